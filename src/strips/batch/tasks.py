"""One task among many: how it is packed for a worker, and what the worker does with it.

Files are read where the call is made and parsed where the work is done, so workers need no shared disk.
"""

from __future__ import annotations

from functools import lru_cache
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from strips.api.reading import files_read, is_pddl, read_lone_domain, read_sources
from strips.errors import InputError
from strips.limits import LimitReached, Limits
from strips.limits.allocator import give_back
from strips.limits.budget import Budget
from strips.limits.process import Guard
from strips.model.plan import Result
from strips.model.problem import Domain, Problem
from strips.model.validation import Validation, validate
from strips.syntax.python.values import to_steps
from strips.syntax.source import Path, Source, read_source

if TYPE_CHECKING:
    from strips.grading.grades import Grade

DOMAINS_KEPT = 64


class Text(NamedTuple):
    text: str
    file: str


Packed: TypeAlias = Problem | tuple[Domain | Text, Text | None]


def read_text(path: Path, memory_limit: float | None = None) -> Text:
    """It gets half of the limit, because the text is copied on its way to a worker."""
    source = read_source(path, Budget(Limits(None, memory_limit and memory_limit / 2)))
    return Text(source.text, source.file)


def read_alone(path: Path, memory_limit: float | None = None) -> tuple[Text, Text | None]:
    """A file that is a whole task. If it is a PDDL problem, the domain beside it comes first."""
    text = read_text(path, memory_limit)
    files = files_read([text.file]) if is_pddl(Source(*text)) else []
    return (read_text(files[0], memory_limit), text) if len(files) == 2 else (text, None)


class Packer:
    def __init__(self) -> None:
        # Equal domains become one object, which a chunk's pickle holds once. A file is read anew for each
        # task, because a generator may well write its next domain over the last.
        self.shared = lru_cache(DOMAINS_KEPT)(Text)

    def pack(self, task: object) -> Packed:
        match task:
            case Problem():
                return task
            case [Domain() as domain, problem]:
                return domain, _text(problem, "<problem>")
            case [domain, problem]:
                return self.shared(*_text(domain, "<domain>")), _text(problem, "<problem>")
            case str() | PathLike() if not _is_text(task):
                return read_alone(task)
        return _text(task, "<input>"), None


def _is_text(given: object) -> bool:
    return isinstance(given, str) and ("\n" in given or given.lstrip().startswith("("))


def _text(given: object, name: str) -> Text:
    if isinstance(given, str) and _is_text(given):
        return Text(given, name)
    if isinstance(given, str | PathLike):
        return read_text(given)
    raise TypeError(f"expected a Problem, a text, a path or a (domain, problem) pair, not {type(given).__name__}")


class Runner:
    """Solves, validates or grades the tasks of one chunk, each within limits of its own. A domain is read once."""

    def __init__(self, options: dict[str, Any]) -> None:
        self.options = dict(options)
        self.time_limit = self.options.pop("time_limit", None)
        self.strict = self.options.pop("strict", True)
        self.answers = self.options.pop("answers", False)
        self.latest: tuple[Packed, Problem] | None = None  # answers to one problem often come in a row
        self.domains: dict[Text, Domain] = {}
        self.guard = None
        if self.options.pop("own_process", False) and self.options.get("memory_limit") is not None:
            give_back()
            self.guard = Guard(self.options["memory_limit"])

    def solve(self, task: Packed) -> Result:
        from strips.planner import solve

        budget = self._budget()
        try:
            problem = self._read(task, budget)
        except LimitReached as limit:
            return Result(limit.status)
        return solve(problem, **{"threads": 1, **self.options, **budget.limits.remaining()})

    def validate(self, task: Packed, plan: Any) -> Validation:
        """A plan that cannot even be read is the plan's fault and not the task's, so it is just invalid."""
        budget = self._budget()
        problem = self._read(task, budget)
        try:
            steps = to_steps(plan, budget, problem)
        except InputError as error:
            first = error.diagnostics[0]
            where = f" at line {first.line}" if first.line else ""
            return Validation(False, reason=f"the plan cannot be read{where}: {first.message}")
        return validate(problem, steps, budget, self.strict)

    def grade(self, task: Packed, answer: str) -> Grade:
        from strips.grading.grades import grade_within

        budget = self._budget()
        return grade_within(budget, self._read(task, budget), answer, self.strict)

    def _budget(self) -> Budget:
        return Budget(Limits(self.time_limit, self.options.get("memory_limit"), self.guard))

    def _read(self, task: Packed, budget: Budget) -> Problem:
        if isinstance(task, Problem):
            return task
        if self.latest is None or self.latest[0] != task:
            self.latest = None  # so that two large problems are never held at once
            self.latest = task, self._parse(*task, budget)
        return self.latest[1]

    def _parse(self, first: Domain | Text, second: Text | None, budget: Budget) -> Problem:
        if isinstance(first, Text) and second is not None:
            if first not in self.domains:
                self.domains[first] = read_lone_domain(budget, Source(*first))[0]
            first = self.domains[first]
        head = first if isinstance(first, Domain) else Source(*first)
        return read_sources(budget, head, None if second is None else Source(*second))
