"""For each slot, a factor that makes all of its values whole numbers, where a small one exists.

Doubles add and multiply whole numbers exactly below 2**53, so one kind of arithmetic serves every task.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from math import lcm

from strips.ground.numeric.forms import ONE, Form, Slots, size
from strips.model.expressions import Number, exact

LARGEST_SCALE = 10**9
LARGEST_NUMBER = 2**44  # of a scaled constant, which leaves room for sums


class Scales:
    """A variable whose factor is 0 is rounded."""

    def __init__(self, slots: Slots, initial: Mapping[int, Number], amounts: Mapping[int, Iterable[Form]]) -> None:
        """`amounts` has the forms that are added or assigned to each variable."""
        self.compounds = slots.compounds
        self.factors = {variable: initial.get(variable, 0).denominator for variable in amounts}
        self.factors[ONE] = 1
        changed = True
        while changed:
            changed = False
            for variable, forms in amounts.items():
                if old := self.factors.get(variable):
                    new = lcm(old, *{self.denominator(form) for form in forms})
                    largest = max([size(initial.get(variable, 0)), *[size(form[ONE]) for form in forms]])
                    self.factors[variable] = new if new <= LARGEST_SCALE and new * largest <= LARGEST_NUMBER else 0
                    changed |= self.factors[variable] != old

    def factor(self, slot: int) -> int:
        """0 if it is rounded."""
        if slot not in self.compounds:
            return self.factors[slot]
        left, divides, right = self.compounds[slot]
        return 0 if divides else self.denominator(left) * self.denominator(right)

    def denominator(self, form: Form) -> int:
        """The least number that makes the form whole when multiplied in, or 0 if there is none."""
        result = 1
        for slot, weight in form.items():
            if weight:
                factor = self.factor(slot)
                result = lcm(result, factor and exact(weight, factor).denominator)
        return result

    def scaled(self, form: Form, factor: Number) -> Form:
        """The form times the factor, over scaled slots."""
        return {slot: weight and exact(weight * factor, self.factor(slot) or 1) for slot, weight in form.items()}
