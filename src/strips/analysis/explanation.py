"""What `explain` finds, as plain values. Steps count from 1; 0 is the initial state, and the goal follows the last."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from strips.analysis.literals import literal_of
from strips.analysis.mentions import Edit
from strips.analysis.plan.values import Series, regressed
from strips.limits import Status
from strips.model.expressions import Number
from strips.model.features import NUMBERS, is_durative, require
from strips.model.formulas import Atom, Formula
from strips.model.plan import Plan, Step
from strips.model.problem import Problem
from strips.model.value import Value

CauseKind = Literal["missing", "circular", "blocked", "used_up"]


class CausalLink(NamedTuple):
    producer: int
    condition: Formula
    consumer: int


class Cell(NamedTuple):
    """What the step of a column supplies to the step of a row."""

    row: int
    column: int
    conditions: tuple[Formula, ...]


def interval(step: Step) -> tuple[Number, Number]:
    """When it starts and ends."""
    start = step.start or 0
    return start, start + (step.duration or 0)


def cells(links: Iterable[CausalLink]) -> tuple[Cell, ...]:
    place_of, condition_of = itemgetter(2, 0), itemgetter(1)
    grouped = groupby(sorted(links, key=place_of), place_of)
    return tuple([Cell(row, column, tuple(map(condition_of, own))) for (row, column), own in grouped])


class Change(NamedTuple):
    """The atoms whose truth one step changes."""

    added: tuple[Atom, ...]
    deleted: tuple[Atom, ...]


class Unmet(NamedTuple):
    condition: Formula
    destroyed_by: int | None  # the step that made it false; None if it never held


class Failure(NamedTuple):
    """Where a plan goes wrong."""

    step: int | None  # None if every step applies and only the goal is unmet
    unmet: tuple[Unmet, ...]
    reason: str


class Reason(NamedTuple):
    """One link in a chain from a goal down to a cause."""

    condition: Formula  # it can never hold
    providers: tuple[str, ...]  # the actions that could bring it about
    step: Step | None  # one of their instances that comes closest; None for an axiom, or at a dead end
    lacks: tuple[Formula, ...]  # what that needs and can never have


class Cause(NamedTuple):
    """A condition that stands between the initial state and the goal.

    It is `missing` if nothing provides it, `circular` if its providers need what only follows from it,
    `blocked` if they need something else that cannot be had, and `used_up` if it holds but does not last.
    """

    kind: CauseKind
    condition: Formula
    predicate: str
    text: str = ""  # `report` words it
    needed_by: Step | None = None  # None for the goal or an axiom
    used_by: Step | None = None  # the step that uses it up
    chain: tuple[Reason, ...] = ()  # from a goal to this condition, unless it is used up
    alternative: bool = False  # another reading of the same failure, rather than a further fault
    restorers: tuple[str, ...] = ()  # the actions that could give back what was used up
    values: tuple[tuple[Atom, Number | None], ...] = ()  # that a comparison reads where it fails


class Unblocking(NamedTuple):
    """With `facts` in the initial state, `plan` reaches `goals`."""

    facts: tuple[Formula, ...]
    goals: tuple[Formula, ...]
    plan: Plan


class Revaluation(NamedTuple):
    """Another initial value."""

    term: Atom
    old: Number | None
    new: Number


class Fix(NamedTuple):
    """One edit of the model, the `problem` that results, and a `plan` for that."""

    edit: Edit | Revaluation
    problem: Problem
    plan: Plan
    text: str = ""  # `report` words it
    line: int = 0  # where to make the edit; 0 if the model has no text


class Explanation(Value):
    """`str` tells it in words. The fields that do not apply are empty."""

    problem: Problem
    status: Status | None  # None for a plan that was given and is invalid
    steps: tuple[Step, ...] = ()
    plan: Plan | None = None  # the steps with their cost, if they are valid

    links: tuple[CausalLink, ...] = ()
    changes: tuple[Change, ...] = ()  # of each step that applies
    order: tuple[tuple[int, int], ...] = ()
    stages: tuple[tuple[int, ...], ...] = ()
    redundant: tuple[int, ...] = ()
    values: tuple[Series, ...] = ()  # of each function term that the steps change
    slack: tuple[Number, ...] = ()  # of each step of a timed plan
    critical_path: tuple[int, ...] = ()
    failure: Failure | None = None

    fixes: tuple[Fix, ...] = ()  # the likeliest first
    causes: tuple[Cause, ...] = ()  # likewise
    unblocking: Unblocking | None = None
    unreachable_goals: tuple[Formula, ...] = ()  # each proved out of reach even alone
    conflicting_goals: tuple[Formula, ...] = ()  # proved out of reach together
    conflict_minimal: bool = False  # True only when proved
    reached_goals: tuple[Formula, ...] = ()
    partial_plan: Plan | None = None  # it reaches `reached_goals`
    reached_maximal: bool = False  # True only when proved
    undecided_goals: tuple[Formula, ...] = ()  # not known to fit, or not to fit, with `reached_goals`
    stopped: Status | None = None  # the limit that left something unproved
    reason: str | None = None  # why a search that no limit ended proves nothing

    @cached_property
    def triangle(self) -> tuple[Cell, ...]:
        """The filled cells, by row and column."""
        return () if is_durative(self.problem) else cells(self.links)

    def kernel(self, skipped: int) -> tuple[Formula, ...]:
        """What is enough for the plan to reach the goal without its first `skipped` steps."""
        require(self.problem, "the triangle table", NUMBERS)
        later = [(link, literal_of(link.condition)) for link in self.links if link.consumer > skipped]
        literals = [link.condition for link, literal in later if literal and link.producer <= skipped]
        compared = [(link.condition, link.consumer - 1) for link, literal in later if not literal]
        return (*dict.fromkeys(literals), *regressed(compared, skipped, self.values, self.problem))

    def as_json(self) -> dict[str, Any]:
        """Lists, dictionaries, strings and numbers: what `strips explain --json` prints."""
        from strips.report.export import as_json

        return as_json(self)

    def __str__(self) -> str:
        from strips.report.text import as_text

        return as_text(self)

    def _repr_html_(self) -> str:
        from strips.report.notebook import explanation_html

        return explanation_html(self)
