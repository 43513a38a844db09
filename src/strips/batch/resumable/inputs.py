"""The tasks that the arguments of `strips batch` stand for: suite files, JSON lines, problems and folders.

Listing the tasks is cheap, and loading one is a second step, so that a fault in a task stays that task's.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeAlias

from strips.api.reading import holds_problem, is_pddl, read_lone_domain
from strips.batch.resumable.lines import NOTATION, input_error, read_cells, read_fields, read_id, read_lines
from strips.batch.tasks import DOMAINS_KEPT, Text, read_alone, read_text
from strips.errors import InputError
from strips.limits import LimitReached, Limits
from strips.limits.budget import Budget
from strips.syntax.pddl.finding import files_in
from strips.syntax.source import Source

LINES_OF_JSON = (".jsonl", ".ndjson", ".json")
SUITE = (".tsv", ".txt", ".suite")

Texts: TypeAlias = tuple[Text, Text | None, str | None]  # a task; with no plan, one is to be found
Loaded: TypeAlias = tuple[str | int, Texts | Exception]  # with its id


class Inputs:
    def __init__(
        self,
        arguments: Sequence[str],
        plans: str | None,
        time_limit: float | None,
        memory_limit: float | None,
        answers: bool,
    ) -> None:
        self.answers = answers
        self.memory_limit = memory_limit
        self.paths = [Path(argument) for argument in arguments]
        self.plans = None if plans is None else Path(plans)
        self.read = partial(read_text, memory_limit=memory_limit)
        self.read_domain = lru_cache(DOMAINS_KEPT)(self.read)
        self.shared_domain = lru_cache(DOMAINS_KEPT)(partial(Text, file="<domain>"))
        self.listed = lru_cache(DOMAINS_KEPT)(files_in)
        self.domain: Path | None = None
        for path in (*self.paths, *filter(None, [self.plans])):
            if not path.exists():
                raise input_error("no such file or folder", path)
            if self.plans and path.suffix.lower() in LINES_OF_JSON and path is not self.plans:
                raise input_error("--plans is for problem files and suites; give each line here its 'plan'", path)
        self.planned: dict[Path, Path] = {}  # the problem of each file of `plans`
        first = self.paths[0]
        lists_tasks = first.is_dir() or first.suffix.lower() in (*LINES_OF_JSON, *SUITE, NOTATION)
        if not lists_tasks and self._is_domain(first):
            self.domain = self.paths.pop(0)
            with suppress(LimitReached):  # an error is told once, and a limit in every row
                read_lone_domain(Budget(Limits(time_limit, memory_limit)), Source(*self.read_domain(self.domain)))
            if not self.paths:
                raise input_error("a domain needs problems after it", first)

    def __iter__(self) -> Iterator[Callable[[], Loaded]]:
        for path in self.paths:
            if path.is_dir():
                for file in sorted(path.iterdir()):
                    if file.suffix.lower() in (".pddl", NOTATION):
                        yield from self._problem_file(file)
            elif path.suffix.lower() in (*LINES_OF_JSON, *SUITE):
                load = self._suite_line if path.suffix.lower() in SUITE else self._json_line
                yield from (partial(load, path, number, line) for number, line in read_lines(path))
            else:
                yield from self._problem_file(path)

    def count(self) -> int | None:
        """None if the input is a pipe, which can be read only once."""
        return sum(1 for _ in self) if all(path.is_file() or path.is_dir() for path in self.paths) else None

    def _is_domain(self, path: Path, in_doubt: bool = True) -> bool:
        try:
            source = Source(*self.read_domain(path))
        except (InputError, LimitReached):
            return in_doubt
        return not holds_problem(source) if is_pddl(source) else in_doubt

    def _problem_file(self, path: Path) -> Iterator[Callable[[], Loaded]]:
        is_notation = path.suffix.lower() == NOTATION
        if is_notation or self.domain is None:
            if is_notation or not self._is_domain(path, False):  # a folder has one among its problems
                yield partial(self._files, path.as_posix(), None, path, None)
        elif path.name != self.domain.name or not path.samefile(self.domain):  # *.pddl finds the domain too
            yield partial(self._files, path.as_posix(), self.domain, path, None)

    def _files(self, name: str, domain: Path | None, problem: Path, plan: Path | None) -> Loaded:
        try:
            plan = self._plan_file(name, problem, plan)
            if domain is None:
                texts = read_alone(problem, self.listed, self.memory_limit)
            else:
                texts = self.read_domain(domain), self.read(problem)
            return name, (*texts, None if plan is None else self.read(plan).text)
        except (InputError, LimitReached) as error:
            return name, error.with_traceback(None)
        except UnicodeError:
            return name, input_error("a file's name cannot be written in this system's encoding", problem)

    def _plan_file(self, name: str, problem: Path, given: Path | None) -> Path | None:
        """With `plans`, that of `a/p.pddl` is `a/p.plan` in there if it exists, and else `p.plan`."""
        if self.plans is None:
            if given is None and self.answers:
                raise input_error("--answers needs this task's answer: use --plans, or a suite's third cell", problem)
            return given
        if given is not None:
            raise input_error("this task has a plan in the suite and another from --plans; give only one", problem)
        plan = self.plans / Path(name.replace("\\", "/")).with_suffix(".plan")
        if not plan.is_relative_to(self.plans) or ".." in name or not plan.exists():
            plan = self.plans / f"{problem.stem}.plan"
        if (owner := self.planned.setdefault(plan, problem)).resolve() != problem.resolve():
            raise input_error(f"{plan} is the plan of {owner}; keep the plans in folders, as the problems are", problem)
        return plan

    def _suite_line(self, suite: Path, number: int, line: str) -> Loaded:
        name = f"{suite.name}:{number}"
        try:
            domain, problem, plan = read_cells(line)
            if plan == "" and self.plans is None:
                name = problem
                raise ValueError("the plan's cell is empty; to solve the task, drop the last tab")
        except ValueError as error:
            return name, input_error(str(error), suite, number)
        first, second, third = (suite.parent / cell.replace("\\", "/") for cell in (domain, problem, plan or ""))
        return self._files(problem, first if domain else None, second, third if plan else None)

    def _json_line(self, file: Path, number: int, line: str) -> Loaded:
        name: str | int = f"{file.name}:{number}"
        try:
            fields = json.loads(line.rstrip())
            if not isinstance(fields, dict):
                raise ValueError("expected one JSON object on each line")
            name = read_id(fields.get("id", name))
            domain, problem, plan = read_fields(fields, self.answers)
            if domain is None and self.domain is None:
                return name, (Text(problem, "<problem>"), None, plan)
            first = self.read_domain(self.domain) if domain is None else self.shared_domain(domain)
            return name, (first, Text(problem, "<problem>"), plan)
        except LimitReached as limit:
            return name, limit.with_traceback(None)
        except json.JSONDecodeError as error:
            return name, input_error(f"not JSON: {error.msg}", file, number, error.pos + 1)
        except (ValueError, RecursionError) as error:
            return name, input_error(str(error), file, number)
