"""The solver's reasoning as values. `depth` is the number of operators that wait on the goal list."""

from typing import Literal

from strips.model.formulas import Atom, Formula
from strips.model.plan import Step
from strips.model.value import Value

Why = Literal["dearer", "hopeless", "circular", "repeated"]


class Event(Value):
    """`str` gives its line of the trace, with formulas in PDDL. A term that starts with `?` is still open."""

    depth: int

    def __str__(self) -> str:
        from strips.report.trace import format_event

        return format_event(self)


class GoalSet(Event):
    """A goal is taken up: the main goal at depth 0, and deeper an operator's precondition."""

    goal: Formula


class DifferenceFound(Event):
    """The proof of the goal failed, and this is what was left of it."""

    difference: Formula


class OperatorChosen(Event):
    """An operator is relevant, because one of its effects would supply `purpose`."""

    operator: Step
    purpose: Formula


class GoalProved(Event):
    """The goal follows from the world model. It is given with the bindings that the proof found."""

    goal: Formula


class OperatorApplied(Event):
    step: Step
    added: tuple[Atom, ...]
    deleted: tuple[Atom, ...]


class ModelRevisited(Event):
    """The last application led to a known world model. `plan` gets there at least as quickly, and takes over."""

    plan: tuple[Step, ...]


class Dropped(Event):
    """The search leaves the branch that it was on. `goal` is the one that is hopeless, or else the last one set."""

    why: Why
    goal: Formula


class Resumed(Event):
    """The search goes back to a goal that now looks more promising, in the world model that `plan` leads to."""

    goal: Formula
    plan: tuple[Step, ...]


class GaveUp(Event):
    reason: str
