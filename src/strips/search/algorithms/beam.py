"""Beam search on a quick count, such as that of the landmarks ahead:
of the states at each depth, only the most promising few go on.

A successor is judged from the operator's effects alone, and made only if it is chosen, so the beam can be
thousands of states wide. Novelty breaks ties, which keeps those states varied.
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.algorithms.engine import Engine
from strips.search.heuristics.base import DEAD_END, Heuristic
from strips.search.queues import NODE_MASK
from strips.search.queues.novelty import Novelty
from strips.search.randomness import RandomGenerator
from strips.search.space.changes import Changes
from strips.search.space.layout import Layout
from strips.search.space.registry import Space
from strips.tables.heap import Heap
from strips.tables.vectors import Ints, Longs

COUNT_WEIGHT = 24  # twice that of a typical operator
TIE_BITS = 16
ON_COURSE = 0.7


class BeamSearch(Engine):
    """It follows paths up to a quarter above `bound`, since a plan that comes close is worth repairing."""

    def __init__(
        self,
        layout: Layout,
        heuristics: list[Heuristic],
        budget: Budget,
        seed: int,
        weights: Ints | None,
        width: int = 1,
    ) -> None:
        Engine.__init__(self, budget)
        self.width, self.weights = width, weights
        self.space = Space(layout, budget)
        self.count = heuristics[0]
        self.novelty = Novelty(layout.task.fact_count, budget)
        self.changes = Changes(budget)
        self.random = RandomGenerator(seed)
        self.cost = Longs(budget, (0,))  # of the path to each node
        self.weight = Longs(budget, (0,))
        self.edges = Ints(budget)  # out of this depth's nodes, as pairs of a node and an operator
        self.ranking = Heap(budget)

    def makes_progress(self) -> bool:
        """Whether, at its cost for each unit of the count so far, its plan will be well below `bound`."""
        so_far, first, lowest = self.cost.items[self.cost.size - 1], self.first_estimate, self.lowest_estimate
        return float(so_far) * first < ON_COURSE * self.bound * (first - lowest)

    def step(self) -> int:
        if self.expanded == self.cost.size:
            self.choose()
        return self.give_up() if self.expanded == self.cost.size else self.expand(self.expanded)

    def choose(self) -> int:
        """Make the next depth's nodes."""
        while self.ranking.size and self.cost.size < self.expanded + self.width:
            edge = self.ranking.pop()
            parent, operator = self.edges.items[edge], self.edges.items[edge + 1]
            self.space.go_to(parent)
            self.generated += 1
            if self.space.reach(operator) == self.cost.size:
                self.cost.push(self.cost.items[parent] + self.space.state.task.cost.items[operator])
                self.weight.push(self.weight_after(parent, operator))
            self.budget.spend(100)
        self.ranking.clear()
        self.edges.size = 0
        return 0

    def weight_after(self, node: int, operator: int) -> int:
        return self.weight.items[node] + (1 if self.weights is None else self.weights.items[operator])

    def expand(self, node: int) -> int:
        self.expanded += 1
        self.space.go_to(node)
        if self.space.state.is_goal():
            self.space.path_to(node, self.plan)
            return self.found()
        self.count.arrive(node, max(self.space.parent.items[node], 0), self.space.state)
        estimate = self.count.evaluate(self.space.state)
        if estimate == DEAD_END:
            return 0
        self.note(estimate)
        self.novelty.look_at(self.space.state.true)
        self.space.successors.find(self.space.state)
        for i in range(self.space.successors.applicable.size):
            self.judge(node, min(estimate, NODE_MASK >> 1), self.space.successors.applicable.items[i])
        return 0

    def judge(self, node: int, ahead: int, operator: int) -> int:
        cost = self.cost.items[node] + self.space.state.task.cost.items[operator]
        if cost >= min(self.bound + (self.bound >> 2), DEAD_END):
            return 0
        self.changes.find(operator, self.space.state)
        ahead = self.count.after(ahead, self.changes)
        novelty = self.novelty.judge(ahead, self.changes.added, self.changes.deleted)
        promise = COUNT_WEIGHT * ahead + self.weight_after(node, operator)
        self.ranking.push((promise << 2 | novelty) << TIE_BITS | self.random.below(1 << TIE_BITS), self.edges.size)
        self.edges.push(node)
        self.budget.work += 25
        return self.edges.push(operator)
