"""Plan neighbourhood graph search (Nakhost and Müller, 2010).

Collect the states nearest to a plan, breadth first from all of its states at once. Then find the
cheapest way to the goal that stays among them.
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.algorithms.engine import Engine
from strips.search.space.layout import Layout
from strips.search.space.registry import Space
from strips.tables.heap import Heap
from strips.tables.vectors import Longs


class NeighbourhoodSearch(Engine):
    """It gives up if no plan among `size` states costs less than `bound`."""

    def __init__(self, layout: Layout, budget: Budget, plan: list[int], size: int, bound: int) -> None:
        Engine.__init__(self, budget)
        self.space = Space(layout, budget)
        self.size = size
        self.bound = bound
        self.collected = 0  # the nodes whose successors are all known
        self.cost = Longs(budget)
        self.open = Heap(budget)
        for operator in plan:
            self.space.go_to(self.space.reach(operator))

    def step(self) -> int:
        if self.cost.size:
            return self.settle()
        if self.collected < self.space.parent.size < self.size:
            return self.collect()
        self.cost.push(0)
        for _ in range(1, self.space.parent.size):
            self.cost.push(self.bound)
        return self.open.push(0, 0)

    def collect(self) -> int:
        self.space.go_to(self.collected)
        self.collected += 1
        self.space.successors.find(self.space.state)
        for i in range(self.space.successors.applicable.size):
            self.space.reach(self.space.successors.applicable.items[i])
        return 0

    def settle(self) -> int:
        if not self.open.size or self.open.top_key() >= self.bound:
            return self.give_up()
        cost = self.open.top_key()
        node = self.open.pop()
        if cost > self.cost.items[node]:
            return 0
        self.expanded += 1
        self.space.go_to(node)
        if self.space.state.is_goal():
            self.space.path_to(node, self.plan)
            return self.found()
        self.space.successors.find(self.space.state)
        for i in range(self.space.successors.applicable.size):
            self.relax(self.space.successors.applicable.items[i], cost)
        self.budget.work += 150
        return 0

    def relax(self, operator: int, cost: int) -> int:
        cost += self.space.state.task.cost.items[operator]
        self.space.state.successor(operator)
        node = self.space.states.find(self.space.state.next)
        self.budget.work += 30 + self.space.states.width
        if node >= 0 and cost < self.cost.items[node]:
            self.cost.items[node] = cost
            self.space.relink(node, operator)
            self.open.push(cost, node)
        return 0
