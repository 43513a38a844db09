"""Whether costs that were seen to change are a reason to plan again, though the plan still works."""

from __future__ import annotations

from collections.abc import Mapping

from strips.execution.events import Discrepancy
from strips.execution.scene import Scene
from strips.execution.tracking.tracker import Tracker
from strips.model.containers import Values
from strips.model.expressions import TOTAL_COST, Number
from strips.model.features import changing_functions, objective_of
from strips.model.formulas import Atom
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.state import State
from strips.model.validation import validate

MUCH = 0.25


def is_worse(problem: Problem, cost: Number, other: Number | float, share: float) -> bool:
    """By more than that share of the other."""
    return (other - cost if objective_of(problem).maximize else cost - other) > share * max(other, -other)


class Prices:
    """The values that no action changes. They may call for `most` plans, so that a mission ends even if they swing."""

    def __init__(self, optimal: bool, most: int) -> None:
        self.optimal, self.calls_left = optimal, most
        self.planned_with: Mapping[Atom, Number] = {}
        self.changed = False

    def accept(self, scene: Scene) -> None:
        self.planned_with, self.changed = dict(scene.values), False

    def notice(self, problem: Problem, surprise: Discrepancy) -> None:
        self.changed |= any(_is_constant(problem, term) for term, _ in surprise.values)

    def call_for_a_plan(self, tracker: Tracker) -> bool:
        changed, self.changed, problem = self.changed, False, tracker.actions.problem
        if not changed or not self.calls_left:
            return False
        now, steps = tracker.scene.state(), [Step(*tracker.steps[position]) for position in tracker.left()]
        values = {term: value for term, value in now.values.items() if not _is_constant(problem, term)}
        then = State(now.relations, None, Values({**self.planned_with, **values}))
        new, old = [validate(problem, steps, tracker.scene.budget, state=state).cost for state in (now, then)]
        called = new is not None and old is not None and (self.optimal or is_worse(problem, new, old, MUCH))
        self.calls_left -= called
        return called


def _is_constant(problem: Problem, term: Atom) -> bool:
    return term != TOTAL_COST and term.predicate not in changing_functions(problem.domain)
