"""What happens during an execution, and how it ends. An event prints as one line, in the problem's `spelling`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import Enum

from strips.model.expressions import Number, format_number
from strips.model.formulas import Atom, Formula
from strips.model.plan import Plan, Step
from strips.model.problem import Problem
from strips.model.state import State
from strips.model.value import Value
from strips.syntax.spelling import in_notation

Spelling = Mapping[str, str]

AS_PDDL: Spelling = {}
STEPS_SHOWN = 8


class Ending(Enum):
    REACHED = "reached"
    UNSOLVABLE = "unsolvable"  # proved, from the world as it is believed to be
    NOT_FOUND = "not_found"
    GAVE_UP = "gave_up"  # on steps that keep failing, or after too many new plans
    ROBOT_ERROR = "robot_error"  # `observe` raised
    RAISED = "raised"  # of the outcome that an exception carries
    OUT_OF_TIME = "out_of_time"
    OUT_OF_MEMORY = "out_of_memory"
    CANCELLED = "cancelled"


class Planned(Value):
    plan: Plan
    spelling: Spelling = AS_PDDL

    def __str__(self) -> str:
        return f"planned {_plan(self.spelling, self.plan)}"


class Started(Value):
    """Only where steps may run side by side."""

    step: Step
    spelling: Spelling = AS_PDDL

    def __str__(self) -> str:
        return f"started {_listed(self.spelling, [self.step])}"


class Performed(Value):
    """As the robot told it. A false claim of success shows in the `Discrepancy` that follows."""

    step: Step
    succeeded: bool
    error: Exception | None = None
    spelling: Spelling = AS_PDDL

    def __str__(self) -> str:
        cause = "" if self.error is None else f": {' '.join(repr(self.error).split())}"
        return _listed(self.spelling, [self.step]) + ("" if self.succeeded else f" failed{cause}")


class Stopped(Value):
    """Cancelled while it ran."""

    step: Step
    spelling: Spelling = AS_PDDL

    def __str__(self) -> str:
        return f"stopped {_listed(self.spelling, [self.step])}"


class Discrepancy(Value):
    expected: tuple[Atom, ...]  # to be true, but found false
    seen: tuple[Atom, ...]  # to be true, though not expected
    values: tuple[tuple[Atom, Number], ...] = ()  # as seen, where that is not as expected
    spelling: Spelling = AS_PDDL

    def __str__(self) -> str:
        lists = (("expected", self.expected), ("saw", self.seen))
        parts = [f"{word} {_listed(self.spelling, atoms)}" for word, atoms in lists if atoms]
        parts += [f"{_listed(self.spelling, [term])} is {format_number(value)}" for term, value in self.values]
        return f"surprise: {'; '.join(parts)}"


class Skipped(Value):
    steps: tuple[Step, ...]
    spelling: Spelling = AS_PDDL

    def __str__(self) -> str:
        return f"skipped {_listed(self.spelling, self.steps)}"


class Waiting(Value):
    reason: str
    seconds: float  # at most

    def __str__(self) -> str:
        return f"waiting up to {self.seconds:g} s, since {self.reason}"


class Replanned(Value):
    plan: Plan
    reason: str
    missing: tuple[Formula, ...] = ()  # what the old plan lacked
    avoided: tuple[Step, ...] = ()
    spelling: Spelling = AS_PDDL

    def __str__(self) -> str:
        lack = f" (missing {_listed(self.spelling, self.missing)})" if self.missing else ""
        return f"{self.reason}{lack}; replanned {_plan(self.spelling, self.plan)}"


class Finished(Value):
    status: Ending
    reason: str

    def __str__(self) -> str:
        return f"{self.status.value.replace('_', ' ')}: {self.reason}"


Event = Planned | Started | Performed | Stopped | Discrepancy | Skipped | Waiting | Replanned | Finished


class Outcome(Value):
    """True in an `if` when the goal was reached."""

    status: Ending
    reason: str
    events: tuple[Event, ...]
    state: State  # as believed at the end
    problem: Problem  # with the objects and the goal that it had at the end
    error: BaseException | None = None  # the last that was raised

    @property
    def reached(self) -> bool:
        return self.status is Ending.REACHED

    def __bool__(self) -> bool:
        return self.reached

    def __repr__(self) -> str:
        """Short, since `asyncio.run` works it out for every result."""
        return f"<Outcome {self.status.value}: {self.reason}; {len(self.events)} events>"


class End(Exception):
    """Ends a mission from wherever that is decided."""

    def __init__(self, status: Ending, reason: str) -> None:
        self.status, self.reason = status, reason


def _plan(spelling: Spelling, plan: Plan) -> str:
    cost = "" if plan.unit_cost else f" at cost {format_number(plan.cost)}"
    rest = ", ..." if len(plan) > STEPS_SHOWN else ""
    return f"{len(plan)} step{'s' * (len(plan) != 1)}{cost}: {_listed(spelling, plan[:STEPS_SHOWN])}{rest}"


def _listed(spelling: Spelling, things: Iterable[Formula | Step]) -> str:
    return ", ".join([in_notation(spelling, thing) if spelling else str(thing) for thing in things])
