"""A graph's comparisons, updates and metric as forms. It serves every query that has the same constants."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from strips.ground.graph import Graph, GroundQuantity
from strips.ground.markers import CAN_BE_CHARGED, CHARGE, CONDITIONAL, HAS_VALUE
from strips.ground.numeric.forms import ONE, Form, Slots, ground, plus, times
from strips.ground.prices import MISSING
from strips.ground.program import Program
from strips.limits.budget import Budget
from strips.model.expressions import TOTAL_COST, TOTAL_TIME, Atom, Number
from strips.model.features import counts_cost, objective_of
from strips.model.problem import Problem
from strips.tables.vectors import Longs

WORK = 3000  # of folding one expression


class Inequality(NamedTuple):
    """`form > 0` if it is strict, else `form >= 0`."""

    form: Form
    strict: bool


class Update(NamedTuple):
    amount: Form
    assigns: bool  # or else it adds

    def change(self, target: int) -> Form:
        return plus(self.amount, {target: 1}, -1) if self.assigns else self.amount


NEVER_HOLDS = Inequality({ONE: 0}, True)
ALWAYS_HOLDS = Inequality({ONE: 0}, False)


class Folding:
    """`updates` has, for each profile, the update of each variable; or None if one of them can have no value."""

    def __init__(
        self, problem: Problem, graph: Graph, program: Program, values: Mapping[Atom, Number], budget: Budget
    ) -> None:
        self.counts_cost, objective = counts_cost(problem), objective_of(problem)
        self.budget = budget
        targets = [ground(each.target, dict(zip(each.names, objects, strict=True))) for each, objects in graph.updates]
        self.slots = slots = Slots({TOTAL_COST, TOTAL_TIME, *targets}, values)
        self.tests = {fact: self.inequality(test) for fact, test in graph.tests.items()}
        self.metric = slots.fold(objective.expression, {})
        self.maximize = objective.maximize
        self.cost = slots.variable(TOTAL_COST)
        self.time = slots.numbers.get(TOTAL_TIME)
        self.cost_may_fall = False  # a plain increase of total-cost cannot do that: it would be an error
        singles = [self.update(*pair) for pair in zip(graph.updates, targets, strict=True)]
        self.updates = [self.merged(action, program, [singles[i] for i in own]) for action, own, _ in graph.profiles]
        self.marks = Longs(budget, [MISSING if updates is None else 0 for updates in self.updates])

    def serves(self, values: Mapping[Atom, Number]) -> bool:
        """Whether these values have the constants that were folded in."""
        own = self.slots.values
        return values is own or all(term in self.slots.changed for term, _ in values.items() ^ own.items())

    def fold(self, each: GroundQuantity) -> Form | None:
        self.budget.spend(WORK)
        self.budget.limits.keep(3)
        return self.slots.fold(each[0].expression, dict(zip(each[0].names, each[1], strict=True)))

    def inequality(self, test: GroundQuantity) -> Inequality:
        use = test[0].use
        if use == CAN_BE_CHARGED and not self.counts_cost:
            return ALWAYS_HOLDS
        form = self.fold(test)
        if form is None:
            return NEVER_HOLDS
        return Inequality(times(form, 0) if use in (HAS_VALUE, CAN_BE_CHARGED) else form, use == ">")

    def update(self, each: GroundQuantity, term: Atom) -> tuple[int, Update] | None:
        use, target = each[0].use, self.slots.variable(term)
        amount: Form | None = {ONE: 0} if use == CHARGE and not self.counts_cost else self.fold(each)
        self.cost_may_fall |= term == TOTAL_COST and use not in (CHARGE, "increase")
        if amount is not None and use.startswith("scale"):
            amount = self.slots.combine({ONE: 0, target: 1}, "*" if use == "scale-up" else "/", amount)
        if amount is None:
            return None
        if use in (CHARGE, "increase", "decrease"):
            return target, Update(times(amount, -1 if use == "decrease" else 1), False)
        if amount.get(target) == 1:
            return target, Update({slot: weight for slot, weight in amount.items() if slot != target}, False)
        return target, Update(amount, True)

    def merged(self, action: int, program: Program, parts: list[tuple[int, Update] | None]) -> dict[int, Update] | None:
        """Two updates of one variable add up. If they cannot, the unit's precondition is false."""
        self.budget.spend(WORK)
        if action != CONDITIONAL:
            if self.counts_cost and program.actions[action].fixed_cost:
                parts.append((self.cost, Update({ONE: program.actions[action].fixed_cost}, False)))
            if self.time is not None:
                parts.append((self.time, Update({ONE: 1}, False)))
        updates: dict[int, Update] = {}
        for part in parts:
            if part is None:
                return None
            target, update = part
            if target in updates:
                update = Update(plus(updates[target].amount, update.amount, 1), update.assigns)
            updates[target] = update
        return updates
