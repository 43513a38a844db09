"""For each fact, the facts that every relaxed plan for it passes through (Zhu and Givan, 2003).

A node passes on the union of its body's labels, and a fact keeps the intersection of what reaches it.
Labels only shrink, so each is edited in place. Facts that hold at the start are left out.
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.heuristics.relaxation import Relaxation
from strips.search.space.state import State
from strips.tables.arrays import flags, ints
from strips.tables.vectors import Ints

UNREACHED = -1


class Labels:
    """Fact f's label is `members.items[start[f] : stop[f]]`."""

    def __init__(self, graph: Relaxation, state: State, budget: Budget) -> None:
        self.graph = graph
        self.budget = budget
        self.members = Ints(budget)
        self.start = ints(budget, graph.fact_count, UNREACHED)
        self.stop = ints(budget, graph.fact_count, UNREACHED)
        self.missing = ints(budget, graph.body.count)
        self.is_counted = flags(budget, graph.fact_count)
        self.is_queued = flags(budget, graph.fact_count)
        self.is_gathered = flags(budget, graph.fact_count)
        self.gathered = Ints(budget)
        self.queue = Ints(budget)
        self.start_from(state)

    def start_from(self, state: State) -> None:
        for i in range(state.true.size):
            self.start[state.true.items[i]] = self.stop[state.true.items[i]] = 0
            self.enqueue(state.true.items[i])
        for node in range(self.graph.body.count):
            self.missing[node] = self.graph.body.length(node)
            if not self.missing[node]:
                self.fire(node)

    def propagate(self, work: int) -> bool:
        """Whether the labels settled within that much work. If not, they say too much."""
        stop = self.budget.work + work
        position = 0
        while position < self.queue.size and self.budget.work < stop:
            fact = self.queue.items[position]
            position += 1
            self.is_queued[fact] = False
            first_visit = not self.is_counted[fact]
            self.is_counted[fact] = True
            for i in range(self.graph.users.starts.items[fact], self.graph.users.starts.items[fact + 1]):
                node = self.graph.users.items[i]
                self.missing[node] -= first_visit
                if not self.missing[node]:
                    self.fire(node)
            self.budget.spend(10 + 4 * self.graph.users.length(fact))
        return position == self.queue.size

    def fire(self, node: int) -> int:
        for i in range(self.graph.heads.starts.items[node], self.graph.heads.starts.items[node + 1]):
            fact = self.graph.heads.items[i]
            if self.start[fact] == UNREACHED:
                self.gather(node)
                self.start[fact] = self.members.size
                self.members.push(fact)
                self.members.extend(self.gathered, 0, self.gathered.size)
                self.stop[fact] = self.members.size
                self.enqueue(fact)
            elif self.stop[fact] - self.start[fact] > 1:
                self.gather(node)
                self.narrow(fact)
        for i in range(self.gathered.size):
            self.is_gathered[self.gathered.items[i]] = False
        self.budget.work += 10 + 6 * self.gathered.size
        self.gathered.size = 0
        return 0

    def gather(self, node: int) -> int:
        if self.gathered.size:
            return 0
        for i in range(self.graph.body.starts.items[node], self.graph.body.starts.items[node + 1]):
            for j in range(self.start[self.graph.body.items[i]], self.stop[self.graph.body.items[i]]):
                if not self.is_gathered[self.members.items[j]]:
                    self.is_gathered[self.members.items[j]] = True
                    self.gathered.push(self.members.items[j])
        return 0

    def narrow(self, fact: int) -> int:
        kept = self.start[fact] + 1  # the fact itself comes first, and stays
        for i in range(kept, self.stop[fact]):
            self.members.items[kept] = self.members.items[i]
            kept += self.is_gathered[self.members.items[i]]
        if kept < self.stop[fact]:
            self.stop[fact] = kept
            self.enqueue(fact)
        return 0

    def enqueue(self, fact: int) -> int:
        if not self.is_queued[fact]:
            self.is_queued[fact] = True
            self.queue.push(fact)
        return 0

    def precedes(self, earlier: int, fact: int) -> bool:
        """Whether `fact` cannot be reached without `earlier`."""
        self.budget.work += 2 + self.stop[fact] - self.start[fact]
        for i in range(self.start[fact], self.stop[fact]):
            if self.members.items[i] == earlier:
                return True
        return False

    def can_be_first(self, node: int, fact: int) -> bool:
        """Whether the node can fire before the fact has ever held."""
        for i in range(self.graph.body.starts.items[node], self.graph.body.starts.items[node + 1]):
            if self.precedes(fact, self.graph.body.items[i]):
                return False
        return not self.missing[node]
