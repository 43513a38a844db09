"""The rows of a results file. They are stored data: a change of meaning needs a new `VERSION`."""

from __future__ import annotations

import json
import re
from time import perf_counter
from typing import Any, NamedTuple

from strips.batch.tasks import Runner, Task
from strips.errors import InputError, UnsupportedError
from strips.limits import LimitReached
from strips.model.expressions import Number, decimal_places, format_number
from strips.report.fields import cost_fields, plan_fields

VERSION = 1
OPENING = f'{{"version": {VERSION}, "id": '
ERROR, CRASH = "error", "crash"
# Every row has these fields. It has any other only where that applies.
BLANK = dict.fromkeys(["plan", "optimal", "failed_step", "reason", "error", "seconds", "stats"])
# Rows from before 0.3 have no `error_kind`. These words tell of input that may be supported by now.
ONCE_UNSUPPORTED = r" are not supported \(| does not support | handles only | is too large"

_encode = json.JSONEncoder(default=float).encode


class Label(NamedTuple):
    """Which task a row is about."""

    id: str | int
    occurrence: int  # among the tasks with that id, from 1
    key: str


class Verdict(NamedTuple):
    status: str
    error: str | None
    members: str  # of a JSON object, with its closing brace; written by the worker, to spare the one parent


def format_row(label: Label, options: str, verdict: Verdict) -> str:
    about = f'{json.dumps(label.id)}, "occurrence": {label.occurrence}, "key": "{label.key}"'
    return f'{OPENING}{about}, "options": {options}, {verdict.members}\n'


def read_row(line: bytes) -> tuple[Label, str, bool]:
    """A row's label, its status, and whether another try would end the same way. Raises ValueError if it is no row."""
    try:
        row = json.loads(line)
        version = row["version"]
        if version == VERSION:
            return Label(row["id"], row["occurrence"], row["key"]), str(row["status"]), _is_final(row)
    except (ValueError, TypeError, KeyError, RecursionError):
        raise ValueError("this is not a row written by strips batch") from None
    raise ValueError(f"this row has format version {version}, and this strips reads version {VERSION}")


def _is_final(row: dict[str, Any]) -> bool:
    if "error_kind" in row:
        return bool(row["error_kind"] != CRASH)
    return row["status"] != ERROR or not re.search(ONCE_UNSUPPORTED, row["error"])


def failure(error: Exception) -> Verdict:
    if isinstance(error, LimitReached):
        return _verdict(error.status.value)
    if isinstance(error, InputError):
        kind = "unsupported" if isinstance(error, UnsupportedError) else "bad_input"
        return _verdict(ERROR, error=str(error), error_kind=kind)
    return _verdict(ERROR, error=f"{type(error).__name__}: {error}", error_kind=CRASH)


def judge(runner: Runner, task: Task) -> Verdict:
    started = perf_counter()
    if task[2] is None:
        result = runner.solve(task)
        status = result.status.value
        fields = {**plan_fields(result.plan), "optimal": result.optimal, "reason": result.reason}
        fields["stats"] = dict(result.stats)
    else:
        if runner.answers:
            grade = runner.grade(task)
            found = grade.validation
            fields = {"plan": list(map(str, grade.steps)), "fault": grade.fault, "goals_met": grade.goals_met}
        else:
            found, fields = runner.validate(task), {}
        status = "valid" if found.valid else "invalid"
        fields |= {**cost_fields(found.cost), "reason": found.reason or None, "makespan": found.makespan}
        fields["failed_step"] = None if found.index is None else found.index + 1
        if runner.answers or not runner.strict:
            fields["skipped"] = [index + 1 for index in found.skipped]
    return _verdict(status, seconds=round(perf_counter() - started, 6), **fields)


def _verdict(status: str, cost: Number | None = None, **fields: Any) -> Verdict:
    """The cost is written by hand, since a float would round it."""
    is_plain = cost is None or type(cost) is int
    digits = "null" if cost is None else str(cost) if is_plain else format_number(cost)
    if cost is None or is_plain or decimal_places(cost) is not None:
        fields.pop("exact_cost", None)
    if fields.get("makespan") is None:
        fields.pop("makespan", None)
        fields.pop("schedule", None)
    members = f'"status": "{status}", "cost": {digits}, {_encode(BLANK | fields)[1:]}'
    return Verdict(status, fields.get("error"), members)
