"""Costs as the whole numbers that search adds up.

They are multiplied by their common denominator. If that makes one too large, they are rounded down to decimal places
that fit, so that a bound on the rounded costs is a bound on the true ones.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from math import lcm

from strips.errors import InputError
from strips.ground.conditions import Quantity
from strips.ground.graph import Graph
from strips.ground.program import Program
from strips.limits.budget import Budget
from strips.model.expressions import TOTAL_COST, Atom, Number, exact, format_number
from strips.tables.vectors import Longs

LARGEST_EXACT = 1 << 52  # a thousand such steps still add up
LARGEST_ROUNDED = 1 << 44
MISSING = -1


class Prices:
    """`whole` has each profile's cost, or `MISSING`. `start` is the metric's value at first, or None if the costs
    are only a guide because a step can lower the metric.
    """

    def __init__(
        self, costs: list[Number | None], start: Number | None, budget: Budget, denominators: Iterable[int] = ()
    ) -> None:
        budget.spend(200 * len(costs))
        self.start = start
        given = {cost for cost in costs if cost is not None}
        dearest = max(given, default=0)
        scale = 1
        for denominator in {*denominators, *[cost.denominator for cost in given]}:
            scale = lcm(scale, denominator)
            if scale * dearest >= LARGEST_EXACT:
                break
        self.exact = scale * dearest < LARGEST_EXACT
        self.scale: Number = scale if self.exact else rounding_scale(dearest)
        up, down = self.scale.numerator, self.scale.denominator
        self.whole = Longs(
            budget, [MISSING if cost is None else cost.numerator * up // (cost.denominator * down) for cost in costs]
        )

    def in_own_unit(self, whole: int) -> Number:
        return exact(whole + (self.start or 0) * self.scale, self.scale)


def rounding_scale(dearest: Number) -> Number:
    """A power of ten, so that short decimals stay exact."""
    places = int(
        0.30103 * (LARGEST_ROUNDED.bit_length() - dearest.numerator.bit_length() + dearest.denominator.bit_length())
    )
    return exact(10 ** max(places, 0), 10 ** max(-places, 0))


def cost_term(update: Quantity, objects: tuple[str, ...]) -> Atom:
    """The names of a cost's quantity are its term's arguments."""
    assert isinstance(update.expression, Atom)
    return tuple.__new__(Atom, (update.expression[0], objects))


def classical_prices(graph: Graph, program: Program, values: Mapping[Atom, Number] | None, budget: Budget) -> Prices:
    """For a task whose only updates are costs. Without values, steps are counted."""
    if values is None:
        return Prices([1] * len(graph.profiles), 0, budget)
    amounts = [values.get(cost_term(update, objects)) for update, objects in graph.updates]
    costs: list[Number | None] = []
    for action, updates, _ in graph.profiles:
        cost: Number | None = program.actions[action].fixed_cost
        for update in updates:
            amount = amounts[update]
            if amount is not None and amount.numerator < 0:
                raise InputError(f"the cost {format_number(amount)} is negative")
            cost = None if cost is None or amount is None else cost + amount if cost else amount
        costs.append(cost)
    return Prices(costs, values.get(TOTAL_COST, 0), budget)
