"""Breadth-first exploration of every reachable state and transition."""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.algorithms.engine import Engine
from strips.search.space.batch import Batch
from strips.search.space.cursor import Cursor
from strips.search.space.edges import Edges
from strips.tables.interner import Interner
from strips.tables.vectors import Ints

BATCH = 128


class Exploration(Engine):
    """It gives up when nothing is left, since it looks for no plan."""

    def __init__(self, cursor: Cursor, budget: Budget) -> None:
        Engine.__init__(self, budget)
        self.cursor = cursor
        self.states = Interner(budget, self.cursor.words.size)
        self.edges = Edges(self.cursor.task, budget)
        self.batch, self.sources = Batch(self.states.width, budget), Ints(budget)
        self.states.intern(self.cursor.words)

    def step(self) -> int:
        self.batch.count = self.sources.size = 0
        while self.expanded < self.states.count and self.batch.count < BATCH:
            self.expand(self.expanded)
            self.expanded += 1
        for i in range(self.batch.fetch(self.states)):
            self.batch.fetched ^= self.edges.latest.items[self.batch.places.items[i]]
        for i in range(self.batch.count):
            operator = self.batch.take(i, self.cursor.next)
            target = self.states.intern(self.cursor.next)
            self.edges.add(self.sources.items[i], operator, target, self.batch.costs.items[i])
        self.budget.work += (60 + self.states.width) * self.batch.count
        return self.give_up() if self.expanded == self.states.count else 0

    def expand(self, node: int) -> int:
        self.cursor.move_to(self.states, node * self.states.width)
        if self.cursor.is_goal():
            self.edges.goals.push(node)
        self.cursor.find_applicable(False)
        for i in range(self.cursor.applicable.size):
            operator = self.cursor.applicable.items[i]
            cost = self.cursor.generate(operator)
            self.batch.add(self.cursor.next, operator, cost)
        return self.sources.resize(self.batch.count, node)
