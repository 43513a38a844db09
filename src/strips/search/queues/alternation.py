"""The open lists of a lazy search, which take turns (Röger and Helmert, 2010).

An entry stands for all the untried edges of one node, so a node costs the same however many
successors it has. Its edges are listed only when it first comes up, and the lists share them.
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.greedy.constants import (
    BY_FF,
    BY_LANDMARKS,
    LISTS,
    NODE_MASK,
    PREFERRED_BY_FF,
    PREFERRED_BY_LANDMARKS,
    UNLISTED,
)
from strips.search.randomness import RandomGenerator
from strips.search.space.registry import Space
from strips.tables.arrays import longs
from strips.tables.heap import Heap
from strips.tables.vectors import Ints

BOOST = 1000
END = -1
TRIED = -2


class Frontier:
    def __init__(self, space: Space, budget: Budget, seed: int) -> None:
        self.space = space
        self.budget = budget
        self.random = RandomGenerator(seed)
        self.edges = Ints(budget)  # runs of operators, each closed by END
        self.first_edge = Ints(budget)  # of each node's full run
        self.turns = longs(budget, LISTS)
        self.by_ff = Heap(budget)
        self.preferred_by_ff = Heap(budget)
        self.by_landmarks = Heap(budget)
        self.preferred_by_landmarks = Heap(budget)
        self.by_novelty = Heap(budget)
        self.operator = END

    def write_run(self, operators: Ints) -> int:
        """Store the edges, shuffled unless the seed is 0, and return where they start."""
        start = self.edges.size
        self.edges.extend(operators, 0, operators.size)
        if self.random.last:
            for i in range(start + 1, self.edges.size):
                j = start + self.random.below(i - start + 1)
                self.edges.items[i], self.edges.items[j] = self.edges.items[j], self.edges.items[i]
        self.edges.push(END)
        return start

    def push(self, index: int, priority: int, node: int, edge: int) -> int:
        """Lower priorities come first, and then older nodes."""
        key = min(priority, NODE_MASK) << 31 | node
        self.budget.work += 30
        if index == BY_FF:
            return self.by_ff.push(key, edge)
        if index == PREFERRED_BY_FF:
            return self.preferred_by_ff.push(key, edge)
        if index == BY_LANDMARKS:
            return self.by_landmarks.push(key, edge)
        if index == PREFERRED_BY_LANDMARKS:
            return self.preferred_by_landmarks.push(key, edge)
        return self.by_novelty.push(key, edge)

    def boost(self) -> None:
        self.turns[PREFERRED_BY_FF] -= BOOST
        self.turns[PREFERRED_BY_LANDMARKS] -= BOOST

    def pop(self) -> bool:
        """Go to the next edge's node and set `operator`. False if no edge is left."""
        empty = 0
        while empty != (1 << LISTS) - 1:
            index = -1
            for other in range(LISTS):
                if not empty >> other & 1 and (index < 0 or self.turns[other] < self.turns[index]):
                    index = other
            if self.pop_list(index):
                self.turns[index] += 1
                return True
            empty |= 1 << index
        return False

    def pop_list(self, index: int) -> bool:
        if index == BY_FF:
            return self.pop_heap(self.by_ff)
        if index == PREFERRED_BY_FF:
            return self.pop_heap(self.preferred_by_ff)
        if index == BY_LANDMARKS:
            return self.pop_heap(self.by_landmarks)
        if index == PREFERRED_BY_LANDMARKS:
            return self.pop_heap(self.preferred_by_landmarks)
        return self.pop_heap(self.by_novelty)

    def pop_heap(self, heap: Heap) -> bool:
        while heap.size:
            node = heap.top_key() & NODE_MASK
            edge = self.all_edges(node) if heap.top_value() == UNLISTED else heap.top_value()
            while self.edges.items[edge] == TRIED:
                edge += 1
            self.budget.spend(60)
            if self.edges.items[edge] != END:
                self.operator = self.edges.items[edge]
                self.edges.items[edge] = TRIED
                heap.values.items[0] = edge + 1
                self.space.go_to(node)
                return True
            heap.pop()
        return False

    def renew(self, node: int) -> None:
        """Let a reopened node's edges be tried again."""
        if node < self.first_edge.size:
            self.first_edge.items[node] = UNLISTED

    def all_edges(self, node: int) -> int:
        if node >= self.first_edge.size:
            self.first_edge.resize(node + 1, UNLISTED)
        if self.first_edge.items[node] == UNLISTED:
            self.space.go_to(node)
            self.space.successors.find(self.space.state)
            start = self.write_run(self.space.successors.applicable)
            self.first_edge.items[node] = start
        return self.first_edge.items[node]
