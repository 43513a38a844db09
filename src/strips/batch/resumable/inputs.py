"""The tasks that the arguments of `strips batch` stand for: suite files, JSON lines, problems and folders.

Listing the tasks is cheap, and loading one is a second step, so that a fault in a task stays that task's.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple, TypeAlias

from strips.api.reading import read_lone_domain
from strips.batch.tasks import DOMAINS_KEPT, Text, read_text
from strips.errors import Diagnostic, InputError
from strips.limits import MEGABYTE, LimitReached, Limits
from strips.limits.budget import Budget
from strips.syntax.source import MOST_MEGABYTES, TOO_LARGE, Source

LINES_OF_JSON = (".jsonl", ".ndjson", ".json")
SUITE = (".tsv", ".txt", ".suite")
NOTATION = ".strips"


class Task(NamedTuple):
    first: Text  # a domain, or a whole problem in textbook notation
    problem: Text | None
    plan: str | None  # None: find one


Loaded: TypeAlias = tuple[str | int, Task | Exception]  # with its id


class Inputs:
    def __init__(
        self, arguments: Sequence[str], plans: str | None, time_limit: float | None, memory_limit: float | None
    ) -> None:
        self.paths = [Path(argument) for argument in arguments]
        self.plans = None if plans is None else Path(plans)
        self.read = partial(read_text, memory_limit=memory_limit)
        self.read_domain = lru_cache(DOMAINS_KEPT)(self.read)
        self.shared_domain = lru_cache(DOMAINS_KEPT)(partial(Text, file="<domain>"))
        self.domain: Path | None = None
        for path in (*self.paths, *filter(None, [self.plans])):
            if not path.exists():
                raise _error("no such file or folder", path)
        self.planned: dict[Path, Path] = {}  # the problem of each file of `plans`
        for path in self.paths if self.plans else ():
            if path.suffix.lower() in LINES_OF_JSON:
                raise _error("--plans is for problem files and suites; give each line here its 'plan'", path)
        first = self.paths[0]
        if not first.is_dir() and first.suffix.lower() not in (*LINES_OF_JSON, *SUITE, NOTATION):
            self.domain = self.paths.pop(0)
            with suppress(LimitReached):  # an error is told once, and a limit in every row
                read_lone_domain(Budget(Limits(time_limit, memory_limit)), Source(*self.read_domain(self.domain)))
            if not self.paths:
                raise _error("a domain needs problems after it", first)

    def __iter__(self) -> Iterator[Callable[[], Loaded]]:
        for path in self.paths:
            if path.is_dir():
                for file in sorted(path.iterdir()):
                    if file.suffix.lower() in (".pddl", NOTATION):
                        yield from self._problem_file(file)
            elif path.suffix.lower() in (*LINES_OF_JSON, *SUITE):
                load = self._suite_line if path.suffix.lower() in SUITE else self._json_line
                yield from (partial(load, path, number, line) for number, line in _lines(path))
            else:
                yield from self._problem_file(path)

    def count(self) -> int | None:
        """None if the input is a pipe, which can be read only once."""
        return sum(1 for _ in self) if all(path.is_file() or path.is_dir() for path in self.paths) else None

    def _problem_file(self, path: Path) -> Iterator[Callable[[], Loaded]]:
        if path.suffix.lower() == NOTATION:
            yield partial(self._files, path.as_posix(), None, path, None)
        elif self.domain is None:
            raise _error("a PDDL problem needs its domain as the first argument", path)
        elif path.name != self.domain.name or not path.samefile(self.domain):  # *.pddl finds the domain too
            yield partial(self._files, path.as_posix(), self.domain, path, None)

    def _files(self, name: str, domain: Path | None, problem: Path, plan: Path | None) -> Loaded:
        try:
            plan = self._plan_file(name, problem, plan)
            first, second = (
                (self.read(problem), None) if domain is None else (self.read_domain(domain), self.read(problem))
            )
            return name, Task(first, second, None if plan is None else self.read(plan).text)
        except (InputError, LimitReached) as error:
            return name, error.with_traceback(None)
        except UnicodeError:
            return name, _error("a file's name cannot be written in this system's encoding", problem)

    def _plan_file(self, name: str, problem: Path, given: Path | None) -> Path | None:
        """With `plans`, that of `a/p.pddl` is `a/p.plan` in there if it exists, and else `p.plan`."""
        if self.plans is None:
            return given
        if given is not None:
            raise _error("this task has a plan in the suite and another from --plans; give only one", problem)
        plan = self.plans / Path(name.replace("\\", "/")).with_suffix(".plan")
        if not plan.is_relative_to(self.plans) or ".." in name or not plan.exists():
            plan = self.plans / f"{problem.stem}.plan"
        if (owner := self.planned.setdefault(plan, problem)).resolve() != problem.resolve():
            raise _error(f"{plan} is the plan of {owner}; keep the plans in folders, as the problems are", problem)
        return plan

    def _suite_line(self, suite: Path, number: int, line: str) -> Loaded:
        cells = [cell.strip().strip('"') for cell in line.lstrip().split("\t")]
        if cells[0].lower().endswith(NOTATION):
            cells.insert(0, "")
        while len(cells) > 3 and not cells[-1]:
            cells.pop()
        if len(cells) == 3 and not cells[2] and self.plans is not None:
            cells.pop()
        if len(cells) == 3 and not cells[2]:
            return cells[1], _error("the plan's cell is empty; to solve the task, drop the last tab", suite, number)
        if len(cells) not in (2, 3) or "\0" in line:
            message = "expected a domain, a problem and perhaps a plan, with tabs between them"
            return f"{suite.name}:{number}", _error(message, suite, number)
        domain, problem, *plan = (suite.parent / cell.replace("\\", "/") for cell in cells)
        return self._files(cells[1], domain if cells[0] else None, problem, plan[0] if plan else None)

    def _json_line(self, file: Path, number: int, line: str) -> Loaded:
        name: str | int = f"{file.name}:{number}"
        try:
            fields = json.loads(line.rstrip())
            if not isinstance(fields, dict):
                raise ValueError("expected one JSON object on each line")
            name = _id(fields.get("id", name))
            return name, self._json_task(fields)
        except LimitReached as limit:
            return name, limit.with_traceback(None)
        except json.JSONDecodeError as error:
            return name, _error(f"not JSON: {error.msg}", file, number, error.pos + 1)
        except (ValueError, RecursionError) as error:
            return name, _error(str(error), file, number)

    def _json_task(self, fields: dict[str, object]) -> Task:
        domain, problem, plan = fields.get("domain"), fields.get("problem"), fields.get("plan")
        if "plan" not in fields and "plan" in map(str.lower, map(str.strip, fields)):
            raise ValueError("write the field 'plan' in lower case")
        if not isinstance(problem, str):
            raise ValueError("'problem' must be the text of a problem")
        if isinstance(plan, list) and all(isinstance(step, str) for step in plan):
            plan = "\n".join(plan)
        # A null plan is an answer that is missing. To solve the task instead would pass for a success.
        if not isinstance(plan, str) and "plan" in fields:
            raise ValueError("'plan' must be the text of a plan or a list of steps; leave it out to solve the task")
        steps = plan if isinstance(plan, str) else None
        if isinstance(domain, str):
            return Task(self.shared_domain(domain), Text(problem, "<problem>"), steps)
        if domain is not None:
            raise ValueError("'domain' must be the text of a domain")
        if self.domain is None:
            return Task(Text(problem, "<problem>"), None, steps)
        return Task(self.read_domain(self.domain), Text(problem, "<problem>"), steps)


def _id(given: object) -> str | int:
    if isinstance(given, str):
        return given
    if type(given) is int or (isinstance(given, float) and given.is_integer()):  # data frames write 7 as 7.0
        return int(given)
    raise ValueError("'id' must be a string or a whole number")


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    """Those that are neither blank nor a comment, with their numbers."""
    longest = MOST_MEGABYTES * MEGABYTE
    with path.open(encoding="utf-8-sig", errors="replace") as stream:
        for number, line in enumerate(iter(partial(stream.readline, longest), ""), 1):
            if number == 1:
                Source(line, str(path))  # refuses UTF-16 and binary files as a whole
                if line.lstrip().startswith("["):
                    raise _error("this is a JSON array; write one object a line, as `jq -c '.[]'` does", path, 1)
            if len(line) >= longest:
                raise _error(f"this line is {TOO_LARGE}", path, number)
            if not line.isspace() and not line.lstrip().startswith("#"):
                yield number, line


def _error(message: str, path: Path, line: int = 0, column: int = 1) -> InputError:
    return InputError([Diagnostic(message, str(path), line, column)])
