"""Drops a state that looks like an earlier one when interchangeable objects lose their names.

An object's colour sums up the true facts that name it, and a state's code sums up its facts with colours in place of
names: one round of colour refinement. That needs no permutation of the ground task, which often has none, since
objects that start in different places reach different ones. Codes may collide, so a search that uses it proves nothing.
"""

from __future__ import annotations

from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.search.algorithms.engine import Pruner
from strips.search.randomness import mix
from strips.search.space.state import State
from strips.tables.arrays import words
from strips.tables.interner import Interner
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

WORD = 0xFFFFFFFFFFFFFFFF
LOW_BITS = 0x7FFFFFFF


class Shapes:
    """Each stored fact without the names of its twins, as a number above 0 in `shape`, and those twins in `named`."""

    def __init__(self, task: Task, twins: dict[int, int], budget: Budget) -> None:
        self.shape, self.named = Ints(budget), Rows(budget)
        self.describe(task, twins, budget)

    def describe(self, task: Task, twins: dict[int, int], budget: Budget) -> None:
        shapes: dict[tuple[int, ...], int] = {}
        numbers: dict[int, int] = {}
        for fact in range(task.fact_count):
            budget.spend(600)
            shape = 0
            if fact < task.stored_count and task.negated.items[fact] < 0:
                predicate, *objects = task.atoms.row(fact) or [~fact]
                shape = shapes.setdefault((predicate, *map(twins.get, objects, objects)), len(shapes) + 1)
                for twin in filter(twins.__contains__, objects):
                    self.named.push(numbers.setdefault(twin, len(numbers)))
            self.shape.push(shape)
            self.named.end_row()
        self.twin_count = len(numbers)


class Lookalikes(Pruner):
    def __init__(self, shapes: Shapes, budget: Budget) -> None:
        self.budget = budget
        self.shape, self.named = shapes.shape, shapes.named
        self.colour = words(budget, shapes.twin_count)
        self.key = Ints(budget, (0, 0))
        self.seen = Interner(budget, 2)

    def drops(self, state: State, states: Interner, node: int, cost: int) -> bool:
        for twin in range(len(self.colour)):
            self.colour[twin] = 0
        for i in range(state.true.size):
            fact = state.true.items[i]
            code = mix(self.shape.items[fact])
            for j in range(self.named.starts.items[fact], self.named.starts.items[fact + 1]):
                code = mix(code)
                self.colour[self.named.items[j]] = (self.colour[self.named.items[j]] + code) & WORD
        total = 0
        for i in range(state.true.size):
            fact = state.true.items[i]
            code = mix(self.shape.items[fact])
            for j in range(self.named.starts.items[fact], self.named.starts.items[fact + 1]):
                code = mix(code ^ mix(self.colour[self.named.items[j]]))
            total = (total + code) & WORD
        self.budget.work += 50 + 4 * state.true.size
        self.key.items[0], self.key.items[1] = total & LOW_BITS, total >> 32 & LOW_BITS
        known = self.seen.count
        return self.seen.intern(self.key) < known
