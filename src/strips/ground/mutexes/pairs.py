"""A symmetric relation on facts as a bit matrix: the pairs that may hold together.

A fact that is not paired with itself never holds. Row `count` is a spare one, for working in.
"""

from __future__ import annotations

from array import array

from strips.limits.budget import Budget
from strips.tables.arrays import words
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

MOST_FACTS = 1 << 14  # 32 MB
ONE = 1
WORD = 0xFFFFFFFFFFFFFFFF
# The 64 powers of two leave different remainders when divided by 67.
POSITIONS = array("i", [0] * 67)
for position in range(64):
    POSITIONS[(ONE << position) % 67] = position


class Pairs:
    def __init__(self, count: int, budget: Budget) -> None:
        """No pairs at all."""
        self.count = count
        self.width = (count >> 6) + 1
        self.bits = words(budget, (count + 1) * self.width)
        budget.spend(count * self.width)

    def has(self, fact: int, other: int) -> bool:
        return (self.bits[fact * self.width + (other >> 6)] >> (other & 63)) & ONE != 0

    def put(self, row: int, fact: int) -> None:
        self.bits[row * self.width + (fact >> 6)] |= ONE << (fact & 63)

    def remove(self, row: int, fact: int) -> None:
        self.bits[row * self.width + (fact >> 6)] &= ~(ONE << (fact & 63))

    def fill(self, row: int) -> None:
        for word in range(self.width - 1):
            self.bits[row * self.width + word] = WORD
        self.bits[(row + 1) * self.width - 1] = (ONE << (self.count & 63)) - ONE

    def clear(self, row: int) -> None:
        for word in range(row * self.width, (row + 1) * self.width):
            self.bits[word] = 0

    def intersect(self, row: int, source: Pairs, source_row: int) -> None:
        width = self.width
        target, start = row * width, source_row * width
        for word in range(width):
            self.bits[target + word] &= source.bits[start + word]

    def has_with_all(self, fact: int, facts: Ints, start: int, stop: int) -> bool:
        for i in range(start, stop):
            if not self.has(fact, facts.items[i]):
                return False
        return True

    def has_all(self, facts: Ints, start: int, stop: int) -> bool:
        """Whether every pair of `facts.items[start:stop]` is there."""
        for i in range(start, stop):
            if not self.has_with_all(facts.items[i], facts, i, stop):
                return False
        return True

    def has_row(self, rows: Rows, row: int) -> bool:
        return self.has_all(rows, rows.starts.items[row], rows.starts.items[row + 1])


def lowest_bit(word: int) -> int:
    """The position of the lowest one of a word that is not zero."""
    return POSITIONS[(word & ~(word - ONE)) % 67]
