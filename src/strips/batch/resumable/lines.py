"""The lines of a suite and of a JSON lines file. A ValueError is the fault of one line."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from strips.errors import Diagnostic, InputError
from strips.limits import MEGABYTE
from strips.syntax.source import MOST_MEGABYTES, TOO_LARGE, Source

NOTATION = ".strips"


def read_cells(line: str) -> tuple[str, str, str | None]:
    """The domain, which is empty for a file that stands alone, the problem, and the plan if it has a cell."""
    cells = [cell.strip().strip('"') for cell in line.lstrip().split("\t")]
    if cells[0].lower().endswith(NOTATION if len(cells) > 1 else (NOTATION, ".pddl")):
        cells.insert(0, "")
    if len(cells) < 2 or not cells[1] or any(cells[3:]) or "\0" in line:
        raise ValueError("expected a domain, a problem and perhaps a plan, with tabs between them")
    return cells[0], cells[1], cells[2] if len(cells) > 2 else None


def read_fields(fields: dict[str, object], answers: bool) -> tuple[str | None, str, str | None]:
    """The texts of the domain, the problem and the plan. A missing plan must not be solved for: it would pass."""
    key = "answer" if answers and ("answer" in fields or "plan" not in fields) else "plan"
    domain, problem, plan = fields.get("domain"), fields.get("problem"), fields.get(key)
    if not isinstance(problem, str):
        raise ValueError("'problem' must be the text of a problem")
    if answers and isinstance(plan, list | dict):
        plan = json.dumps({"plan": plan}, ensure_ascii=False)
    elif isinstance(plan, list) and all(isinstance(step, str) for step in plan):
        plan = "\n".join(plan)
    if answers and not isinstance(plan, str):
        raise ValueError(f"'{key}' must be the text of an answer")
    if key in fields and not isinstance(plan, str):
        raise ValueError("'plan' must be the text of a plan or a list of steps; leave it out to solve the task")
    if key not in fields and key in map(str.lower, map(str.strip, fields)):
        raise ValueError("write the field 'plan' in lower case")
    if not isinstance(domain, str | None):
        raise ValueError("'domain' must be the text of a domain")
    return domain, problem, plan if isinstance(plan, str) else None


def read_id(given: object) -> str | int:
    if isinstance(given, str):
        return given
    if type(given) is int or (isinstance(given, float) and given.is_integer()):  # data frames write 7 as 7.0
        return int(given)
    raise ValueError("'id' must be a string or a whole number")


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Those that are neither blank nor a comment, with their numbers."""
    longest = MOST_MEGABYTES * MEGABYTE
    with path.open(encoding="utf-8-sig", errors="replace") as stream:
        for number, line in enumerate(iter(partial(stream.readline, longest), ""), 1):
            if number == 1:
                Source(line, str(path))  # refuses UTF-16 and binary files as a whole
                if line.lstrip().startswith("["):
                    raise input_error("this is a JSON array; write one object a line, as `jq -c '.[]'` does", path, 1)
            if len(line) >= longest:
                raise input_error(f"this line is {TOO_LARGE}", path, number)
            if not line.isspace() and not line.lstrip().startswith("#"):
                yield number, line


def input_error(message: str, path: Path, line: int = 0, column: int = 1) -> InputError:
    return InputError([Diagnostic(message, str(path), line, column)])
