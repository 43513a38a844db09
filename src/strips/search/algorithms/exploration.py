"""Breadth-first exploration of every reachable state and transition."""

from __future__ import annotations

import cython

from strips.limits.budget import Budget
from strips.search.algorithms.engine import Engine
from strips.search.space.cursor import Cursor
from strips.search.space.edges import Edges
from strips.tables.interner import Interner
from strips.tables.vectors import Ints, Longs

if not cython.compiled:  # Python cannot import a C function
    from strips.tables.interner import hash_of

BATCH = 128


class Exploration(Engine):
    """It gives up when nothing is left, since it looks for no plan."""

    def __init__(self, cursor: Cursor, budget: Budget) -> None:
        Engine.__init__(self, budget)
        self.cursor = cursor
        self.states = Interner(budget, self.cursor.words.size)
        self.edges = Edges(self.cursor.task, budget)
        # The successors that wait to be looked up: their words, the node and the operator of each, and its cost.
        self.batch, self.moves, self.costs = Ints(budget), Ints(budget), Longs(budget)
        self.slots = Ints(budget)
        self.states.intern(self.cursor.words)

    def step(self) -> int:
        self.batch.size = self.moves.size = self.costs.size = 0
        while self.expanded < self.states.count and self.costs.size < BATCH:
            self.expand(self.expanded)
            self.expanded += 1
        self.fetch()
        width = self.states.width
        for i in range(self.costs.size):
            for word in range(width):
                self.cursor.next.items[word] = self.batch.items[i * width + word]
            target = self.states.intern(self.cursor.next)
            self.edges.add(self.moves.items[2 * i], self.moves.items[2 * i + 1], target, self.costs.items[i])
        self.budget.work += (60 + width) * self.costs.size
        return self.give_up() if self.expanded == self.states.count else 0

    def expand(self, node: int) -> int:
        width = self.states.width
        self.cursor.move_to(self.states, node * width)
        if self.cursor.is_goal():
            self.edges.goals.push(node)
        self.cursor.find_applicable(False)
        first, count = self.costs.size, self.cursor.applicable.size
        self.batch.resize((first + count) * width, 0)
        self.moves.resize(2 * (first + count), node)
        for i in range(first, first + count):
            operator = self.moves.items[2 * i + 1] = self.cursor.applicable.items[i - first]
            self.costs.push(self.cursor.generate(operator))
            for word in range(width):
                self.batch.items[i * width + word] = self.cursor.next.items[word]
        return 0

    def fetch(self) -> int:
        """Read what each look-up will. These reads do not wait for one another, so their cache misses overlap."""
        width, total = self.states.width, 0
        self.slots.resize(self.costs.size, 0)
        for i in range(self.slots.size):
            self.slots.items[i] = hash_of(self.batch, i * width, (i + 1) * width) & self.states.mask
        for i in range(self.slots.size):
            self.slots.items[i] = max((self.states.slots[self.slots.items[i]] & self.states.mask) - 1, 0)
        for i in range(self.slots.size):
            total ^= self.states.items[self.slots.items[i] * width] ^ self.edges.latest.items[self.slots.items[i]]
        self.fetched = total  # or the compiler would drop the reads
        return 0
