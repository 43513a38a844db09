"""One task among many: how it is packed for a worker, and what the worker does with it.

Files are read where the call is made and parsed where the work is done, so workers need no shared disk.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar

from strips.api.reading import read_lone_domain, read_sources
from strips.errors import InputError
from strips.limits import LimitReached, Limits
from strips.limits.allocator import give_back
from strips.limits.budget import Budget
from strips.limits.process import Guard
from strips.model.plan import Result
from strips.model.problem import Domain, Problem
from strips.model.validation import Validation, validate
from strips.syntax.pddl.finding import Listing, domain_beside, lacks_domain
from strips.syntax.python.values import to_steps
from strips.syntax.source import Path, Source, read_source

if TYPE_CHECKING:
    from strips.grading.grades import Grade

T = TypeVar("T")

DOMAINS_KEPT = 64


class Text(NamedTuple):
    text: str
    file: str


# A whole problem or its domain, then the problem if it is apart, then any plan to judge. A plain tuple pickles fastest.
Task: TypeAlias = tuple[Problem | Domain | Text, Text | None, Any]


def read_text(path: Path, memory_limit: float | None = None) -> Text:
    source = read_source(path, _budget_for_text(memory_limit))
    return Text(source.text, source.file)


def read_alone(path: Path, listed: Listing, memory_limit: float | None = None) -> tuple[Text, Text | None]:
    """A file that is a whole task. If it is a PDDL problem, the domain beside it comes first."""
    text = read_text(path, memory_limit)
    if not lacks_domain(source := Source(*text)):
        return text, None
    domain = domain_beside(source, _budget_for_text(memory_limit), listed)
    return Text(domain.text, domain.file), text


def _budget_for_text(memory_limit: float | None) -> Budget:
    """It gets half of the limit, because the text is copied on its way to a worker."""
    return Budget(Limits(None, memory_limit and memory_limit / 2))


def answerer(answer: Callable[[Runner, Task], T], options: dict[str, Any]) -> Callable[[Task], T]:
    """With its arguments bound, this is a job for the workers."""
    return partial(answer, Runner(options))


class Runner:
    """Solves, validates or grades the tasks of one chunk, each within limits of its own. A domain is read once."""

    def __init__(self, options: dict[str, Any]) -> None:
        self.options = dict(options)
        self.time_limit = self.options.pop("time_limit", None)
        self.strict = self.options.pop("strict", True)
        self.answers = self.options.pop("answers", False)
        self.latest: tuple[object, Problem] | None = None  # answers to one problem often come in a row
        self.domains: dict[Text, Domain] = {}
        self.guard = None
        if self.options.pop("own_process", False) and self.options.get("memory_limit") is not None:
            give_back()
            self.guard = Guard(self.options["memory_limit"])

    def solve(self, task: Task) -> Result:
        from strips.planner import solve

        budget = self._budget()
        try:
            problem = self._read(task, budget)
        except LimitReached as limit:
            return Result(limit.status)
        return solve(problem, **{"threads": 1, **self.options, **budget.limits.remaining()})

    def validate(self, task: Task) -> Validation:
        """A plan that cannot even be read is the plan's fault and not the task's, so it is just invalid."""
        budget = self._budget()
        problem = self._read(task, budget)
        try:
            steps = to_steps(task[2], budget, problem)
        except InputError as error:
            first = error.diagnostics[0]
            where = f" at line {first.line}" if first.line else ""
            return Validation(False, reason=f"the plan cannot be read{where}: {first.message}")
        return validate(problem, steps, budget, self.strict)

    def grade(self, task: Task) -> Grade:
        from strips.grading.grades import grade_within

        budget = self._budget()
        return grade_within(budget, self._read(task, budget), task[2], self.strict)

    def _budget(self) -> Budget:
        return Budget(Limits(self.time_limit, self.options.get("memory_limit"), self.guard))

    def _read(self, task: Task, budget: Budget) -> Problem:
        first, second, _ = task
        if isinstance(first, Problem):
            return first
        if self.latest is None or self.latest[0] != (first, second):
            self.latest = None  # so that two large problems are never held at once
            self.latest = (first, second), self._parse(first, second, budget)
        return self.latest[1]

    def _parse(self, first: Domain | Text, second: Text | None, budget: Budget) -> Problem:
        if isinstance(first, Text) and second is not None:
            if first not in self.domains:
                self.domains[first] = read_lone_domain(budget, Source(*first))[0]
            first = self.domains[first]
        head = first if isinstance(first, Domain) else Source(*first)
        return read_sources(budget, head, None if second is None else Source(*second))
