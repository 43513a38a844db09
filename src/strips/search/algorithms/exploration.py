"""Breadth-first exploration of every reachable state and transition."""

from __future__ import annotations

from typing import Any

import cython

from strips.limits.budget import Budget
from strips.search.algorithms.engine import Engine
from strips.search.space.edges import Edges
from strips.search.space.layout import Layout
from strips.search.space.sieve import Sieve, sieve_for
from strips.search.space.state import State
from strips.search.space.successors import Successors
from strips.tables.interner import Interner
from strips.tables.vectors import Ints, Longs

if not cython.compiled:  # Python cannot import a C function
    from strips.tables.interner import hash_of

BATCH = 128


class Exploration(Engine):
    """It gives up when nothing is left, since it looks for no plan."""

    def __init__(self, layout: Layout, budget: Budget) -> None:
        Engine.__init__(self, budget)
        self.state = State(layout, budget)
        self.successors = Successors(layout.task, budget)
        self.states = Interner(budget, layout.width)
        self.edges = Edges(layout.task, budget)
        self.sieve = sieve_for(layout, budget)
        # The successors that wait to be looked up: their words, the node and the operator of each, and its cost.
        self.batch, self.moves, self.costs = Ints(budget), Ints(budget), Longs(budget)
        self.key, self.slots = Ints(budget), Ints(budget)
        self.states.intern(self.state.packed)

    def step(self) -> int:
        self.batch.size = self.moves.size = self.costs.size = 0
        while self.expanded < self.states.count and self.costs.size < BATCH:
            if self.expand(self.expanded) if self.sieve is None else self.sift(self.expanded, self.sieve):
                self.edges.goals.push(self.expanded)
            self.expanded += 1
        self.fetch()
        for i in range(self.costs.size):
            self.key.size = 0
            self.key.extend(self.batch, i * self.states.width, (i + 1) * self.states.width)
            target = self.states.intern(self.key)
            self.edges.add(self.moves.items[2 * i], self.moves.items[2 * i + 1], target, self.costs.items[i])
        self.budget.work += (60 + self.states.width) * self.costs.size
        return self.give_up() if self.expanded == self.states.count else 0

    def expand(self, node: int) -> bool:
        """Whether it is a goal."""
        self.state.load(self.states, node * self.states.width)
        self.successors.find(self.state)
        for i in range(self.successors.applicable.size):
            operator = self.successors.applicable.items[i]
            self.state.successor(operator)
            self.note(node, operator, self.state.next, self.state.step_cost(operator))
        return self.state.is_goal()

    def sift(self, node: int, sieve: Sieve) -> bool:
        start = node * self.states.width
        is_goal = sieve.find(self.states, start)
        for i in range(sieve.applicable.size):
            self.key.size = 0
            self.key.extend(self.states, start, start + self.states.width)
            sieve.apply(sieve.applicable.items[i], self.key)
            self.note(node, sieve.applicable.items[i], self.key, 0)
        return is_goal

    def note(self, node: int, operator: int, packed: Ints, cost: int) -> int:
        self.batch.extend(packed, 0, packed.size)
        self.moves.push(node)
        self.moves.push(operator)
        return self.costs.push(cost)

    def fetch(self) -> int:
        """Read what each look-up will. These reads do not wait for one another, so their cache misses overlap."""
        self.slots.size, width, total = 0, self.states.width, 0
        for i in range(self.costs.size):
            self.slots.push(hash_of(self.batch, i * width, (i + 1) * width) & self.states.mask)
        for i in range(self.slots.size):
            self.slots.items[i] = max((self.states.slots[self.slots.items[i]] & self.states.mask) - 1, 0)
        for i in range(self.slots.size):
            total ^= self.states.items[self.slots.items[i] * width] ^ self.edges.latest.items[self.slots.items[i]]
        self.fetched = total  # or the compiler would drop the reads
        return 0

    def tables(self) -> tuple[Any, Any]:
        """The arrays that hold the edges and the distances. They have room to spare at the end."""
        return self.edges.storage, self.edges.distance.storage
