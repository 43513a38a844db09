"""Bounds that no reachable value leaves: the interval relaxation (Aldinger, Mattmüller and Göbelbecker, 2015).

A profile fires once each of its comparisons may hold. An update that can be repeated then moves a bound to infinity,
unless one of those comparisons stops it sooner. A bound that keeps moving is widened, so the fixpoint is reached.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Mapping
from math import inf
from typing import TypeAlias

from strips.ground.graph import Profile
from strips.ground.markers import CONDITIONAL
from strips.ground.numeric.folding import WORK, Folding, Inequality, Update
from strips.ground.numeric.forms import ONE, Form, plus
from strips.limits.budget import Budget
from strips.model.expressions import Number, exact

Bound: TypeAlias = "Number | float"  # a float is infinite
Interval = tuple[Bound, Bound]

MOST_MOVES = 8  # of one bound by updates that read the state


class Intervals:
    """A variable is in `bounds` if it may have a value. If it has one in `initial`, it always has."""

    def __init__(self, folding: Folding, initial: Mapping[int, Number], budget: Budget) -> None:
        self.folding = folding
        self.compounds = folding.slots.compounds
        self.initial = initial
        self.budget = budget
        self.bounds: dict[int, Interval] = {slot: (value, value) for slot, value in initial.items()}
        self.moves: dict[tuple[int, int], int] = {}
        self.fired: set[int] = set()

    def of(self, form: Form) -> Interval | None:
        """None if it never has a value."""
        low: Bound = form[ONE]
        high = low
        for slot, weight in form.items():
            if slot != ONE:
                bounds = self.of_compound(slot) if slot in self.compounds else self.bounds.get(slot)
                if bounds is None:
                    return None
                if weight:
                    least, most = bounds if weight > 0 else bounds[::-1]
                    low = -inf if isinstance(least, float) or isinstance(low, float) else low + weight * least
                    high = inf if isinstance(most, float) or isinstance(high, float) else high + weight * most
        return low, high

    def of_compound(self, slot: int) -> Interval | None:
        first, divides, second = self.compounds[slot]
        left, right = self.of(first), self.of(second)
        if left is None or right is None or (divides and right == (0, 0)):
            return None
        if divides and right[0] <= 0 <= right[1]:
            return -inf, inf
        factors = [0 if isinstance(end, float) else exact(1, end) for end in right] if divides else right
        corners = [a * b if a and b else 0 for a in left for b in factors]
        return min(corners), max(corners)

    def has_value(self, slot: int) -> bool:
        """Whether it has one in every state."""
        if slot not in self.compounds:
            return slot == ONE or slot in self.initial
        left, divides, right = self.compounds[slot]
        divisor = self.of(right) if divides else (1, 1)
        return divisor is not None and not divisor[0] <= 0 <= divisor[1] and all(map(self.has_value, [*left, *right]))

    def verdict(self, test: Inequality) -> tuple[bool, bool]:
        """Whether it may hold, and whether it may fail."""
        bounds = self.of(test.form)
        if bounds is None:
            return False, True
        low, high = bounds
        surely = (low > 0 if test.strict else low >= 0) and all(map(self.has_value, test.form))
        return (high > 0 if test.strict else high >= 0), not surely

    def widen(self, profiles: list[Profile], numbers: Iterable[int]) -> None:
        """Let these profiles fire, in any order and any number of times."""
        folding = self.folding
        updates = {number: each for number in numbers if (each := folding.updates[number]) is not None}
        shared = {target for number in updates if profiles[number][0] == CONDITIONAL for target in updates[number]}
        readers: dict[int, list[int]] = {}
        for number, each in updates.items():
            forms = [folding.tests[fact].form for fact in profiles[number][2]] + [u.amount for u in each.values()]
            for variable in {*folding.slots.variables_in(*forms), *each}:
                readers.setdefault(variable, []).append(number)
        queue, queued = deque(updates), set(updates)
        while queue:
            number = queue.popleft()
            queued.remove(number)
            tests = [folding.tests[fact] for fact in profiles[number][2]]
            self.budget.spend(WORK * (1 + len(tests)))
            if number in self.fired or all(self.verdict(test)[0] for test in tests):
                self.fired.add(number)
                for target, update in updates[number].items():
                    # A comparison cannot stop an increase to which another effect of the step may add.
                    if self.apply(target, update, [] if target in shared and not update.assigns else tests):
                        queue.extend([reader for reader in readers[target] if reader not in queued])
                        queued.update(readers[target])

    def apply(self, target: int, update: Update, tests: list[Inequality]) -> bool:
        """Whether the target's bounds have grown."""
        old, amount = self.bounds.get(target), self.of(update.amount)
        if amount is None or (old is None and not update.assigns):
            return False
        if old is None:
            self.bounds[target] = amount
            return True
        low, high = old
        if not isinstance(low, float) and amount[0] < (low if update.assigns else 0):
            low = min(low, amount[0] if update.assigns else self.stop(target, update.amount, tests, 0))
        if not isinstance(high, float) and amount[1] > (high if update.assigns else 0):
            high = max(high, amount[1] if update.assigns else self.stop(target, update.amount, tests, 1))
        if (low, high) == old:
            return False
        if len(update.amount) > 1 or any(len(test.form) > 2 for test in tests):
            low = -inf if low != old[0] and self.keeps_moving(target, 0) else low
            high = inf if high != old[1] and self.keeps_moving(target, 1) else high
        self.bounds[target] = low, high
        return True

    def keeps_moving(self, target: int, end: int) -> bool:
        moves = self.moves[target, end] = self.moves.get((target, end), 0) + 1
        return moves > MOST_MOVES

    def stop(self, target: int, amount: Form, tests: list[Inequality], end: int) -> Bound:
        """How far repeated additions can take the lower (0) or upper (1) end.

        A multiple of a form that is not negative is added to the new value, so that the target cancels out.
        """
        result, limits = plus(amount, {target: 1}, 1), []
        for test in tests:
            weight = test.form.get(target, 0)
            if result[target] * weight * (1 if end else -1) < 0:
                bounds = self.of(plus(result, test.form, exact(-result[target], weight)))
                if bounds is not None:
                    limits.append(bounds[end])
        return min(limits, default=inf) if end else max(limits, default=-inf)
