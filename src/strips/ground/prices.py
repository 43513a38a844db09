"""Costs as the whole numbers that search adds up.

They are multiplied by their common denominator. If that makes one too large, they are rounded down to decimal places
that fit, so that a bound on the rounded costs is a bound on the true ones.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import compress, count
from math import lcm
from operator import is_not

from strips.errors import InputError
from strips.ground.conditions import Quantity
from strips.ground.graph import Graph
from strips.ground.program import Program
from strips.limits.budget import Budget
from strips.model.expressions import TOTAL_COST, Atom, Number, exact, format_number
from strips.model.problem import Problem
from strips.tables.vectors import Longs

LARGEST_SUM = (1 << 62) - 1
MOST_STEPS = 128  # of the highest cost, for which exact costs must leave room. A task with fewer atoms needs less
LARGEST_ROUNDED = 1 << 44
MISSING = -1


class Prices:
    """`whole` has each profile's cost, or `MISSING`. `start` is the metric's value at first, or None if the costs
    are only a guide because a step can lower the metric.
    """

    def __init__(
        self, costs: list[Number | None], start: Number | None, budget: Budget, steps: int, finer: Iterable[int] = ()
    ) -> None:
        """Exact ones leave room for so many `steps` of the highest cost. `finer` has further denominators."""
        budget.spend(200 * len(costs))
        self.start = start
        self.largest = LARGEST_SUM // steps
        given = {cost for cost in costs if cost is not None}
        highest = max(given, default=0)
        scale = 1
        for denominator in {*finer, *[cost.denominator for cost in given]}:
            scale = lcm(scale, denominator)
            if scale * highest > self.largest:
                break
        self.exact = scale * highest <= self.largest
        self.scale: Number = scale if self.exact else rounding_scale(highest)
        up, down = self.scale.numerator, self.scale.denominator
        wholes = [MISSING if cost is None else cost.numerator * up // (cost.denominator * down) for cost in costs]
        self.whole = Longs(budget, wholes)

    def but(self, costs: dict[int, Number | None], start: Number, budget: Budget) -> Prices | None:
        """With other costs for some profiles. None if they need another scale."""
        wholes = {profile: MISSING if cost is None else cost * self.scale for profile, cost in costs.items()}
        if not self.exact or any(whole.denominator > 1 or whole > self.largest for whole in wholes.values()):
            return None
        prices, whole = Prices([], start, budget, MOST_STEPS), self.whole.to_list()
        for profile in wholes:
            whole[profile] = int(wholes[profile])
        prices.scale, prices.whole = self.scale, Longs(budget, whole)
        return prices

    def in_own_unit(self, whole: int) -> Number:
        return exact(whole + (self.start or 0) * self.scale, self.scale)


def rounding_scale(highest: Number) -> Number:
    """A power of ten, so that short decimals stay exact."""
    spare_bits = LARGEST_ROUNDED.bit_length() - highest.numerator.bit_length() + highest.denominator.bit_length()
    places = int(0.30103 * spare_bits)
    return exact(10 ** max(places, 0), 10 ** max(-places, 0))


def cost_term(update: Quantity, objects: tuple[str, ...]) -> Atom:
    """The names of a cost's quantity are its term's arguments."""
    assert isinstance(update.expression, Atom)
    return tuple.__new__(Atom, (update.expression[0], objects))


class ActionCosts:
    """The prices of a task whose only updates are costs: its own, and those under other values."""

    def __init__(self, problem: Problem, graph: Graph, program: Program, budget: Budget) -> None:
        self.problem, self.profiles = problem, graph.profiles
        self.steps = min(graph.atom_count, MOST_STEPS)
        self.fixed = [schema.fixed_cost for schema in program.actions]
        self.terms = [cost_term(update, objects) for update, objects in graph.updates] if problem.metric else []
        self.amounts = list(map(problem.values.get, self.terms))
        self.own = self.priced(self.amounts, problem.values, budget)

    def given(self, values: Mapping[Atom, Number], budget: Budget) -> Prices:
        """Only the profiles that read a changed value are priced again, if the others' scale serves them."""
        amounts = list(map(values.get, self.terms))
        changed = list(compress(count(), map(is_not, amounts, self.amounts)))
        budget.spend(50 * len(amounts) + 1000 * len(changed))
        costs = {profile: self.cost(profile, amounts) for update in changed for profile in self.readers[update]}
        start = values.get(TOTAL_COST, 0) if self.problem.metric else 0
        return self.own.but(costs, start, budget) or self.priced(amounts, values, budget)

    @cached_property
    def readers(self) -> list[list[int]]:
        readers: list[list[int]] = [[] for _ in self.terms]
        for profile, (_, updates, _) in enumerate(self.profiles):
            for update in updates:
                readers[update].append(profile)
        return readers

    def priced(self, amounts: list[Number | None], values: Mapping[Atom, Number], budget: Budget) -> Prices:
        if not self.problem.metric:
            return Prices([1] * len(self.profiles), 0, budget, MOST_STEPS)
        costs = [self.cost(profile, amounts) for profile in range(len(self.profiles))]
        return Prices(costs, values.get(TOTAL_COST, 0), budget, self.steps)

    def cost(self, profile: int, amounts: list[Number | None]) -> Number | None:
        action, updates, _ = self.profiles[profile]
        cost = self.fixed[action]
        for update in updates:
            amount = amounts[update]
            if amount is None:
                return None
            if amount.numerator < 0:
                raise InputError(f"the cost {format_number(amount)} is negative")
            cost = cost + amount if cost else amount
        return cost
