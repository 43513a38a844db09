"""The rows of a results file. They are stored data: a change of meaning needs a new `VERSION`."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from time import perf_counter
from typing import Any, NamedTuple

from strips.batch.inputs import Task
from strips.batch.tasks import Runner
from strips.errors import InputError
from strips.limits import LimitReached
from strips.model.plan import format_cost
from strips.model.problem import Cost

VERSION = 1
OPENING = f'{{"version": {VERSION}, "id": '
ERROR = "error"
BLANK = dict.fromkeys(["plan", "optimal", "failed_step", "reason", "error", "seconds", "stats"])


class Label(NamedTuple):
    """Which task a row is about."""

    id: str | int
    occurrence: int  # among the tasks with that id, from 1
    key: str


class Verdict(NamedTuple):
    status: str
    error: str | None
    members: str  # of a JSON object, with its closing brace; written by the worker, to spare the one parent


def key_of(task: Task | Exception, options: str) -> str:
    """A digest of all that a result depends on. A file's name is no part of that."""
    if isinstance(task, Task):
        parts = [task.first.text, task.problem and task.problem.text, task.plan]
    else:
        parts = [str(task)]
    framed = "".join(["-" if part is None else f"{len(part)}:{part}" for part in (options, *parts)])
    return sha256(framed.encode(errors="surrogatepass")).hexdigest()[:32]


def format_row(label: Label, options: str, verdict: Verdict) -> str:
    about = f'{json.dumps(label.id)}, "occurrence": {label.occurrence}, "key": "{label.key}"'
    return f'{OPENING}{about}, "options": {options}, {verdict.members}\n'


def read_row(line: bytes) -> tuple[Label, str]:
    """A row's label and status. Raises ValueError for anything else."""
    try:
        row = json.loads(line)
        version = row["version"]
        if version == VERSION:
            return Label(row["id"], row["occurrence"], row["key"]), str(row["status"])
    except (ValueError, TypeError, KeyError, RecursionError):
        raise ValueError("this is not a row written by strips batch") from None
    raise ValueError(f"this row has format version {version}, and this strips reads version {VERSION}")


def judge(options: dict[str, Any]) -> Callable[[Task], Verdict]:
    return partial(_judge, Runner(options))


def failure(error: Exception) -> Verdict:
    if isinstance(error, LimitReached):
        return _verdict(error.status.value)
    return _verdict(ERROR, error=str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}")


def _judge(runner: Runner, task: Task) -> Verdict:
    started = perf_counter()
    if task.plan is not None:
        found = runner.validate(task[:2], task.plan)
        status, cost = "valid" if found.valid else "invalid", found.cost
        fields: dict[str, Any] = {"reason": found.reason or None}
        fields["failed_step"] = None if found.index is None else found.index + 1
    else:
        result = runner.solve(task[:2])
        status, cost = result.status.value, None if result.plan is None else result.plan.cost
        fields = {"optimal": result.optimal, "reason": result.reason, "stats": dict(result.stats)}
        fields["plan"] = None if result.plan is None else list(map(str, result.plan))
    return _verdict(status, cost, seconds=round(perf_counter() - started, 6), **fields)


def _verdict(status: str, cost: Cost | None = None, **fields: Any) -> Verdict:
    digits = "null" if cost is None else format_cost(cost)  # a float would round it
    return Verdict(
        status, fields.get("error"), f'"status": "{status}", "cost": {digits}, {json.dumps(BLANK | fields)[1:]}'
    )
