"""Lazy weighted A* with reopening, for plans under a bound (Richter, Thayer and Ruml, 2010).

Nodes are ordered in the heuristic's own small weights; only the bound is held to exact costs.
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.algorithms.lazy import LazySearch
from strips.search.heuristics.ff import FF
from strips.search.space.layout import Layout
from strips.tables.vectors import Longs


class WeightedSearch(LazySearch):
    """`greed` is the heuristic's weight, in tenths. `bound` may fall between calls of `advance`."""

    def __init__(self, layout: Layout, ff: FF, budget: Budget, seed: int, greed: int, bound: int) -> None:
        LazySearch.__init__(self, layout, ff, budget, seed)
        self.greed = greed
        self.bound = bound
        self.cost = Longs(budget, (0,))  # of the best known path to each node
        self.weight = Longs(budget, (0,))

    def follow(self, operator: int) -> int:
        parent = self.space.current
        cost = self.cost.items[parent] + self.space.state.task.cost.items[operator]
        if cost >= self.bound:
            return 0
        node = self.space.reach(operator)
        if node == self.cost.size:
            self.cost.push(cost)
            self.weight.push(0)
        elif cost < self.cost.items[node]:
            self.cost.items[node] = cost
            self.space.relink(node, operator)
            self.frontier.renew(node)
        else:
            return 0
        self.weight.items[node] = self.weight.items[parent] + self.ff.weight_of(operator)
        self.space.go_to(node)
        return self.visit()

    def priority(self) -> int:
        return 10 * self.weight.items[self.space.current] + self.greed * self.estimate

    def exhausted(self) -> int:
        return self.give_up()
