"""Ground expressions as weighted sums, with exact weights and the constants folded in.

A slot is a value that changes, or a product or quotient of two sums that is not linear. A weight of zero stays: such
a sum still has no value if the slot has none.
"""

from __future__ import annotations

from collections.abc import Mapping, Set
from typing import TypeAlias

from strips.model.expressions import Arithmetic, Atom, Expression, Number, exact

ONE = -1  # the slot whose weight is the constant. Every form has it
Form: TypeAlias = "dict[int, Number]"
Compound = tuple[Form, bool, Form]  # and whether it divides


class Slots:
    """A compound's slots are lower than its own."""

    def __init__(self, changed: Set[Atom], values: Mapping[Atom, Number]) -> None:
        self.changed = changed
        self.values = values
        self.numbers: dict[object, int] = {}
        self.terms: dict[int, Atom] = {}
        self.compounds: dict[int, Compound] = {}
        self.beneath: list[tuple[int, ...]] = []  # the variables that each slot reads

    def variable(self, term: Atom) -> int:
        slot = self.numbers.setdefault(term, len(self.numbers))
        if slot == len(self.beneath):
            self.terms[slot] = term
            self.beneath.append((slot,))
        return slot

    def variables_in(self, *forms: Form) -> tuple[int, ...]:
        return tuple({each: None for form in forms for slot in form if slot != ONE for each in self.beneath[slot]})

    def fold(self, expression: Expression, binding: dict[str, str]) -> Form | None:
        """None if it can never have a value."""
        if isinstance(expression, Atom):
            term = ground(expression, binding)
            if term in self.changed:
                return {ONE: 0, self.variable(term): 1}
            value = self.values.get(term)
            return None if value is None else {ONE: value}
        if not isinstance(expression, Arithmetic):
            return {ONE: expression}
        result = self.fold(expression.operands[0], binding)
        for operand in expression.operands[1:]:
            right = self.fold(operand, binding)
            if result is None or right is None:
                return None
            result = self.combine(result, expression.operator, right)
        return result

    def combine(self, left: Form, operator: str, right: Form) -> Form | None:
        if operator == "+" or operator == "-":
            return plus(left, right, 1 if operator == "+" else -1)
        divides = operator == "/"
        if len(right) == 1 and divides:
            return times(left, exact(1, right[ONE])) if right[ONE] else None
        if len(right) == 1:
            return times(left, right[ONE])
        if len(left) == 1 and not divides:
            return times(right, left[ONE])
        slot = self.numbers.setdefault((frozenset(left.items()), divides, frozenset(right.items())), len(self.numbers))
        if slot == len(self.beneath):
            self.compounds[slot] = left, divides, right
            self.beneath.append(self.variables_in(left, right))
        return {ONE: 0, slot: 1}


def ground(term: Atom, binding: dict[str, str]) -> Atom:
    return tuple.__new__(Atom, (term[0], tuple([binding.get(name, name) for name in term[1]])))


def plus(left: Form, right: Form, factor: Number) -> Form:
    """`left + factor * right`"""
    total = left.copy()
    for slot, weight in right.items():
        if weight or slot not in total:
            total[slot] = total.get(slot, 0) + (weight if factor == 1 else factor * weight)
    return total


def times(form: Form, factor: Number) -> Form:
    return form if factor == 1 else {slot: factor * weight if weight else 0 for slot, weight in form.items()}


def without_zeros(form: Form) -> Form:
    return {slot: weight for slot, weight in form.items() if weight or slot == ONE}


def size(number: Number) -> Number:
    """`abs`, which mypy cannot type for a union."""
    return -number if number < 0 else number
