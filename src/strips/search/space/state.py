"""The one state that a search is looking at, both packed and as a set of facts.

Loading another state touches only the fields in which the two differ.
"""

from __future__ import annotations

import cython

from strips.limits.budget import Budget
from strips.search.space.facts import Facts
from strips.search.space.layout import Layout
from strips.search.space.values import Values
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

HIGHEST_SURCHARGE = 2.0**60


class State(Facts):
    """It starts as the task's initial state."""

    values: Values  # if it `has_values`

    def __init__(self, layout: Layout, budget: Budget) -> None:
        Facts.__init__(self, layout.task, budget)
        self.layout = layout
        self.packed = Ints(budget)
        self.packed.resize(self.layout.width, 0)
        self.next = Ints(budget)
        self.next.resize(self.layout.width, 0)
        self.firing = Ints(budget)
        for i in range(self.task.initial.size):
            self.layout.add(self.task.initial.items[i], self.next)
        self.has_values = self.layout.value_fields is not None
        if self.layout.value_fields is not None:
            self.values = Values(self.layout.value_fields, budget)
            self.values.start(self.next)
        self.load(self.next, 0)

    def load(self, source: Ints, start: int) -> int:
        """Become the state that is packed at `source.items[start:]`."""
        for word in range(self.layout.fact_width):
            if source.items[start + word] != self.packed.items[word]:
                self.change_word(word, source.items[start + word])
        if self.has_values:
            self.values.load(self.packed, source, start, self)
        self.derive()
        self.budget.work += 10 + self.layout.width
        return 0

    def change_word(self, word: int, new: int) -> None:
        old = self.packed.items[word]
        self.packed.items[word] = new
        different = old ^ new
        while different:
            field = self.layout.field_at.items[37 * word + (different & -different) % 37]
            first = self.layout.fields.starts.items[field]
            mask = self.layout.mask[self.layout.fields.items[first]]
            shift = self.layout.shift.items[field]
            if old & mask:
                self.make_false(self.layout.fields.items[first + ((old & mask) >> shift) - 1])
            if new & mask:
                self.make_true(self.layout.fields.items[first + ((new & mask) >> shift) - 1])
            different &= ~mask
            self.budget.work += 8

    def successor(self, operator: int) -> int:
        """Pack into `next` what an applicable operator leads to, and list in `firing` its effects that fire."""
        for word in range(self.layout.width):
            self.next.items[word] = self.packed.items[word]
        self.layout.delete_row(self.task.delete, operator, self.next)
        self.firing.size = 0
        for effect in range(self.task.first_effect.items[operator], self.task.first_effect.items[operator + 1]):
            self.budget.work += 3
            if self.satisfies(self.task.effect_condition, effect):
                self.firing.push(effect)
                self.layout.delete_row(self.task.effect_delete, effect, self.next)
        self.layout.add_row(self.task.add, operator, self.next)
        for i in range(self.firing.size):
            self.layout.add_row(self.task.effect_add, self.firing.items[i], self.next)
        if self.has_values:
            self.values.successor(self.task, operator, self.firing, self.next)
        self.budget.work += 20 + (self.layout.width >> 2) + 10 * self.firing.size
        return 0

    def step_cost(self, operator: int) -> int:
        """The cost of the operator whose successor was made last."""
        if not self.has_values or not self.values.surcharge > 0:
            return self.task.cost.items[operator]
        surcharge: int = cython.cast(cython.longlong, min(self.values.surcharge, HIGHEST_SURCHARGE))
        return self.task.cost.items[operator] + surcharge

    def apply(self, operator: int) -> int:
        self.successor(operator)
        return self.load(self.next, 0)

    def satisfies(self, conditions: Rows, row: int) -> bool:
        for i in range(conditions.starts.items[row], conditions.starts.items[row + 1]):
            if not self.holds[conditions.items[i]]:
                return False
        return True

    def is_goal(self) -> bool:
        for i in range(self.task.goal.size):
            if not self.holds[self.task.goal.items[i]]:
                return False
        return True
