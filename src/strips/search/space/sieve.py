"""Finds the applicable operators of a small STRIPS task from the packed words alone, without a branch.

Each value of each field has the set of operators that it allows, as bits, and a state's operators are the intersection
of its fields' sets. Where few words hold those, this is several times as quick as `Successors` with a loaded `State`.
"""

from __future__ import annotations

from strips.ground.mutexes.pairs import lowest_bit
from strips.limits.budget import Budget
from strips.search.space.layout import Layout
from strips.tables.arrays import ints, words
from strips.tables.vectors import Ints

MOST_WORDS = 600  # read for one state
WORD = 0xFFFFFFFFFFFFFFFF


def sieve_for(layout: Layout, budget: Budget) -> Sieve | None:
    small = layout.fields.count * (layout.task.operator_count // 64 + 1) <= MOST_WORDS
    return Sieve(layout, budget) if small and layout.fields.count and not layout.task.features() else None


class Sieve:
    """The goal is one more operator. `find` fills `applicable`, in rising order."""

    def __init__(self, layout: Layout, budget: Budget) -> None:
        self.layout, self.task, self.budget = layout, layout.task, budget
        self.count, self.columns = self.layout.fields.count, self.task.operator_count // 64 + 1
        self.word, self.mask, self.row = ints(budget, self.count), ints(budget, self.count), ints(budget, self.count)
        self.allowed = words(budget, (self.layout.fields.size + self.count) * self.columns, WORD)
        self.applicable = Ints(budget)
        self.applicable.reserve(64 * self.columns)
        self.fill()

    def fill(self) -> None:
        fields, conditions = self.layout.fields, self.task.precondition
        for field in range(self.count):
            first = fields.items[fields.starts.items[field]]
            self.word[field], self.mask[field] = self.layout.word[first], self.layout.mask[first]
        for operator in range(self.task.operator_count):
            for i in range(conditions.starts.items[operator], conditions.starts.items[operator + 1]):
                self.require(operator, conditions.items[i])
        for i in range(self.task.goal.size):
            self.require(self.task.operator_count, self.task.goal.items[i])

    def require(self, operator: int, fact: int) -> int:
        is_negation = self.task.negated.items[fact] >= 0
        fact = self.task.negated.items[fact] if is_negation else fact
        field = self.layout.field_at.items[32 * self.layout.word[fact] + lowest_bit(self.layout.mask[fact])]
        own, bit = self.layout.value[fact] >> self.layout.shift.items[field], 1
        for value in range(self.layout.fields.length(field) + 1):
            if (value == own) == is_negation:
                self.allowed[self.row_of(field, value) + (operator >> 6)] &= WORD ^ (bit << (operator & 63))
        return self.budget.spend(10 + self.layout.fields.length(field))

    def row_of(self, field: int, value: int) -> int:
        return (self.layout.fields.starts.items[field] + field + value) * self.columns

    def find(self, packed: Ints, start: int) -> bool:
        """Whether the state is a goal."""
        for field in range(self.count):
            value = (packed.items[start + self.word[field]] & self.mask[field]) >> self.layout.shift.items[field]
            self.row[field] = self.row_of(field, value)
        size = 0
        for column in range(self.columns):
            bits = WORD if column < self.columns - 1 else WORD >> (63 - (self.task.operator_count & 63))
            for field in range(self.count):
                bits &= self.allowed[self.row[field] + column]
            while bits:
                self.applicable.items[size] = 64 * column + lowest_bit(bits)
                size += 1
                bits &= bits - 1
        is_goal = size > 0 and self.applicable.items[size - 1] == self.task.operator_count
        self.applicable.size = size - is_goal
        self.budget.work += 10 + self.count * self.columns
        return is_goal

    def apply(self, operator: int, packed: Ints) -> None:
        self.layout.delete_row(self.task.delete, operator, packed)
        self.layout.add_row(self.task.add, operator, packed)
