"""Regression: breadth-first search backwards from the goal, over sets of facts that are still to be achieved.

An operator is relevant to a set if it adds one of its facts and deletes none. The set before it has the operator's
precondition in place of what it adds (Waldinger, 1977). A set with two facts of one mutex group is dropped.
"""

from __future__ import annotations

from strips.errors import UnsupportedError
from strips.ground.graph import sort_distinct
from strips.limits.budget import Budget
from strips.search.algorithms.engine import Engine
from strips.search.heuristics.base import Heuristic
from strips.search.space.layout import Layout
from strips.search.space.state import State
from strips.tables.arrays import ints
from strips.tables.interner import Interner
from strips.tables.rows import Rows
from strips.tables.vectors import Ints


class Regression(Engine):
    complete_for = 0

    def __init__(self, layout: Layout, heuristics: list[Heuristic], budget: Budget, seed: int, groups: Rows) -> None:
        Engine.__init__(self, budget)
        self.task = layout.task
        self.declare(self.task, ())
        if not self.is_complete:
            raise UnsupportedError(
                "the engine 'regression' handles only conjunctions of literals and plain effects on atoms"
            )
        self.initial = State(layout, budget)
        self.adders = self.task.add.inverted(self.task.fact_count, budget)
        self.groups_of = groups.inverted(self.task.fact_count, budget)
        self.sets = Interner(budget)
        self.parent, self.operator = Ints(budget, (-1,)), Ints(budget, (-1,))
        self.before = Ints(budget)
        # The last node whose set had each fact, and the last for which each operator was tried.
        self.wanted, self.tried = ints(budget, self.task.fact_count, -1), ints(budget, self.task.operator_count, -1)
        self.claimed = ints(budget, groups.count)
        self.sets.intern(self.task.goal)

    def step(self) -> int:
        node = self.expanded
        if node == self.sets.count:
            return self.exhausted()
        self.expanded += 1
        start, stop, unmet = self.sets.start(node), self.sets.start(node + 1), 0
        for i in range(start, stop):
            self.wanted[self.sets.items[i]] = node
            unmet += not self.initial.holds[self.sets.items[i]]
        if not unmet:
            while node:
                self.plan.push(self.operator.items[node])
                node = self.parent.items[node]
            return self.found()
        for i in range(start, stop):
            fact = self.sets.items[i]
            for j in range(self.adders.starts.items[fact], self.adders.starts.items[fact + 1]):
                self.regress(node, self.adders.items[j])
        return 0

    def regress(self, node: int, operator: int) -> int:
        self.budget.spend(10)
        if self.tried[operator] == node:
            return 0
        self.tried[operator] = node
        for i in range(self.task.delete.starts.items[operator], self.task.delete.starts.items[operator + 1]):
            if self.wanted[self.task.delete.items[i]] == node:
                return 0
        self.before.size = 0
        for i in range(self.sets.start(node), self.sets.start(node + 1)):
            if not self.task.add.contains(operator, self.sets.items[i]):
                self.before.push(self.sets.items[i])
        self.task.precondition.append_row_to(operator, self.before)
        sort_distinct(self.before, 0)
        self.budget.work += 60 + 15 * self.before.size
        self.generated += 1
        if self.is_consistent() and self.sets.intern(self.before) == self.parent.size:
            self.parent.push(node)
            self.operator.push(operator)
        return 0

    def is_consistent(self) -> bool:
        clashes = 0
        for change in range(1, -2, -2):  # count the facts of each group, and then take them out again
            for i in range(self.before.size):
                fact = self.before.items[i]
                clashes += i > 0 and self.task.negated.items[fact] == self.before.items[i - 1]
                for j in range(self.groups_of.starts.items[fact], self.groups_of.starts.items[fact + 1]):
                    self.claimed[self.groups_of.items[j]] += change
                    clashes += self.claimed[self.groups_of.items[j]] > 1
        return clashes == 0
