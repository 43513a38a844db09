"""Packed states that wait to be looked up together, so that their cache misses overlap."""

from __future__ import annotations

import cython

from strips.limits.budget import Budget
from strips.tables.interner import Interner
from strips.tables.vectors import Ints, Longs

if not cython.compiled:  # Python cannot import a C function
    from strips.tables.interner import hash_of

CACHED = 1 << 13  # so few states need no fetching


class Batch:
    """Each of its `count` states comes with the operator that leads to it, and the cost of that step."""

    def __init__(self, width: int, budget: Budget) -> None:
        self.width, self.count = width, 0
        self.words, self.operators, self.costs = Ints(budget), Ints(budget), Longs(budget)
        self.places = Ints(budget)
        self.fetched = 0  # it only keeps the compiler from dropping the reads

    def add(self, packed: Ints, operator: int, cost: int) -> int:
        if self.count == self.places.size:
            self.words.resize(self.words.size + self.width, 0)
            self.operators.push(0)
            self.costs.push(0)
            self.places.push(0)
        start = self.count * self.width
        for word in range(self.width):
            self.words.items[start + word] = packed.items[word]
        self.operators.items[self.count], self.costs.items[self.count] = operator, cost
        self.count += 1
        return 0

    def fetch(self, states: Interner) -> int:
        """Read what each look-up will. No branch depends on these reads, so none waits for another.

        Returns how many `places` now hold a guess at their state's number, for the caller to read its own tables by.
        """
        count = self.count if states.count > CACHED else 0
        for i in range(count):
            self.places.items[i] = hash_of(self.words, i * self.width, (i + 1) * self.width)
        for i in range(count):
            entry = states.slots[self.places.items[i] & states.mask]
            is_alike = (entry ^ self.places.items[i]) <= states.mask
            self.places.items[i] = max((entry & states.mask) * is_alike - 1, 0)
        for i in range(count):
            self.fetched ^= states.items[self.places.items[i] * self.width]
        return count

    def take(self, number: int, packed: Ints) -> int:
        """Copy a state into `packed`, and return its operator."""
        start = number * self.width
        for word in range(self.width):
            packed.items[word] = self.words.items[start + word]
        return self.operators.items[number]
