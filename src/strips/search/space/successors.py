"""Finds the applicable operators without scanning them all.

Operators sit in a trie over their preconditions, the most telling fact first, and only branches whose
fact holds are entered. A node is split when it is first visited, so a short search of a large task
builds little of the trie.
"""

from __future__ import annotations

from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.search.space.state import State
from strips.tables.arrays import ints, longs
from strips.tables.vectors import Ints

SMALL_NODE = 3  # so few operators are quicker to test than to split
UNSPLIT = -1
NONE = -1


class Successors:
    """`find(state)` fills `applicable`."""

    def __init__(self, task: Task, budget: Budget) -> None:
        self.task = task
        self.budget = budget
        self.applicable = Ints(budget)
        self.pending = Ints(budget)
        self.keys = Ints(budget)
        self.sorting = Ints(budget)
        self.operators = Ints(budget)  # each node owns a range of these
        self.tally = ints(budget, task.fact_count)
        self.rank = longs(budget, task.fact_count)
        self.root_child = ints(budget, task.fact_count, NONE)
        # The nodes. The children of one node are neighbours, and follow its own operators in `operators`.
        self.fact = Ints(budget)
        self.start = Ints(budget)
        self.stop = Ints(budget)
        self.first_child = Ints(budget)
        self.last_child = Ints(budget)
        self.rank_facts()
        self.plant_root()

    def rank_facts(self) -> None:
        """Facts that few operators need tell most. Negations hold nearly always, and tell least."""
        for i in range(self.task.precondition.size):
            self.rank[self.task.precondition.items[i]] += 1
        for fact in range(self.task.fact_count):
            if self.task.negated.items[fact] >= 0:
                self.rank[fact] += self.task.operator_count
            self.rank[fact] = self.rank[fact] * self.task.fact_count + fact

    def plant_root(self) -> None:
        for operator in range(self.task.operator_count):
            self.operators.push(operator)
        self.add_node(NONE, 0, self.operators.size)
        self.split(0)
        for child in range(self.first_child.items[0], self.last_child.items[0]):
            self.root_child[self.fact.items[child]] = child

    def add_node(self, fact: int, start: int, stop: int) -> int:
        self.fact.push(fact)
        self.start.push(start)
        self.stop.push(stop)
        self.first_child.push(UNSPLIT)
        return self.last_child.push(UNSPLIT)

    def find(self, state: State) -> int:
        return self.find_some(state, self.operators.size + 1)

    def find_some(self, state: State, enough: int) -> int:
        """It may stop once it has found enough."""
        self.applicable.size = self.pending.size = 0
        self.applicable.extend(self.operators, 0, self.stop.items[0])
        for i in range(state.true.size):
            if self.root_child[state.true.items[i]] != NONE:
                self.pending.push(self.root_child[state.true.items[i]])
        self.budget.work += state.true.size
        while self.pending.size and self.applicable.size < enough:
            self.visit(self.pending.pop(), state)
        return 0

    def visit(self, node: int, state: State) -> int:
        self.budget.work += 12
        if self.first_child.items[node] == UNSPLIT:
            if self.stop.items[node] - self.start.items[node] <= SMALL_NODE:
                for i in range(self.start.items[node], self.stop.items[node]):
                    if state.satisfies(self.task.precondition, self.operators.items[i]):
                        self.applicable.push(self.operators.items[i])
                return 0
            self.split(node)
        if self.start.items[node] < self.stop.items[node]:
            self.applicable.extend(self.operators, self.start.items[node], self.stop.items[node])
        self.budget.work += self.last_child.items[node] - self.first_child.items[node]
        for child in range(self.first_child.items[node], self.last_child.items[node]):
            if state.holds[self.fact.items[child]]:
                self.pending.push(child)
        return 0

    def split(self, node: int) -> int:
        """Sort the node's operators by their next precondition. It keeps those that have none left."""
        start, stop = self.start.items[node], self.stop.items[node]
        passed = -1 if node == 0 else self.rank[self.fact.items[node]]
        self.sorting.size = self.keys.size = 0
        kept = start
        self.first_child.items[node] = self.fact.size
        for i in range(start, stop):
            operator = self.operators.items[i]
            fact = self.next_precondition(operator, passed)
            if fact == NONE:
                self.operators.items[kept] = operator
                kept += 1
                continue
            if not self.tally[fact]:
                self.add_node(fact, 0, 0)
            self.tally[fact] += 1
            self.sorting.push(operator)
            self.keys.push(fact)
        self.last_child.items[node] = self.fact.size
        self.stop.items[node] = kept
        return self.distribute(node)

    def distribute(self, node: int) -> int:
        cursor = self.stop.items[node]
        for child in range(self.first_child.items[node], self.last_child.items[node]):
            fact = self.fact.items[child]
            self.start.items[child] = cursor
            self.stop.items[child] = cursor + self.tally[fact]
            self.tally[fact] = cursor
            cursor = self.stop.items[child]
        for i in range(self.sorting.size):
            self.operators.items[self.tally[self.keys.items[i]]] = self.sorting.items[i]
            self.tally[self.keys.items[i]] += 1
        for child in range(self.first_child.items[node], self.last_child.items[node]):
            self.tally[self.fact.items[child]] = 0
        return 0

    def next_precondition(self, operator: int, passed: int) -> int:
        best = NONE
        for i in range(
            self.task.precondition.starts.items[operator], self.task.precondition.starts.items[operator + 1]
        ):
            fact = self.task.precondition.items[i]
            if self.rank[fact] > passed and (best == NONE or self.rank[fact] < self.rank[best]):
                best = fact
        self.budget.work += 10 + 2 * self.task.precondition.length(operator)
        return best
