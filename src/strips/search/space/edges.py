"""The transitions that a search has made, and each node's distance to a goal along them (Dijkstra, backwards)."""

from __future__ import annotations

import cython

from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.search.heuristics.base import DEAD_END, saturated_sum
from strips.search.queues.buckets import BucketQueue
from strips.tables.vectors import Ints, Longs

SOURCE, OPERATOR, TARGET, EARLIER, WIDTH = range(5)  # EARLIER is the edge before it that has the same target
NONE = -1


class Edges(Ints):
    """Each edge is `WIDTH` items. After `measure`, a node has a `distance`, and the `steps` of such a path."""

    def __init__(self, task: Task, budget: Budget) -> None:
        Ints.__init__(self, budget)
        self.task = task
        self.latest = Ints(budget, (NONE,))  # for each node, where the last edge into it starts
        self.goals = Ints(budget)
        self.costs_vary = task.numbers is not None and task.numbers.has_surcharges
        self.costs = Longs(budget)  # for each edge, if its operator does not tell
        self.distance, self.steps = Longs(budget), Ints(budget)
        self.measured = Ints(budget)

    def add(self, source: int, operator: int, target: int, cost: int) -> int:
        if target >= self.latest.size:
            self.latest.resize(target + 1, NONE)
        self.reserve(WIDTH)
        self.items[self.size + SOURCE] = source
        self.items[self.size + OPERATOR] = operator
        self.items[self.size + TARGET] = target
        self.items[self.size + EARLIER] = self.latest.items[target]
        self.latest.items[target] = self.size
        self.size += WIDTH
        self.budget.work += 15
        return self.costs.push(cost) if self.costs_vary else 0

    def cost(self, edge: int) -> int:
        return self.costs.items[edge // WIDTH] if self.costs_vary else self.task.cost.items[self.items[edge + OPERATOR]]

    def measure(self, budget: Budget, marked_cost: Longs | None = None, bound: int = 0) -> None:
        """Given twice the cost of reaching each node, it keeps to the plans that cost at most `bound`."""
        queue = BucketQueue(budget)
        with cython.nogil:
            self.forget()
            for i in range(self.goals.size):
                if self.lower(self.goals.items[i], 0, 0):
                    queue.push(0, self.goals.items[i])
            node = queue.pop()
            while node >= 0:
                edge = self.latest.items[node] if queue.cost == self.distance.items[node] else NONE
                while edge != NONE:
                    source, distance = self.items[edge + SOURCE], saturated_sum(queue.cost, self.cost(edge))
                    if marked_cost is None or saturated_sum(marked_cost.items[source] >> 1, distance) <= bound:
                        if self.lower(source, distance, self.steps.items[node] + 1):
                            queue.push(distance, source)
                    edge = self.items[edge + EARLIER]
                    budget.spend(30)
                node = queue.pop()

    def forget(self) -> int:
        while self.measured.size:
            self.distance.items[self.measured.pop()] = DEAD_END
        while self.distance.size < self.latest.size:
            self.distance.push(DEAD_END)
        return self.steps.resize(self.latest.size, 0)

    def lower(self, node: int, distance: int, steps: int) -> bool:
        if distance >= self.distance.items[node]:
            return False
        if self.distance.items[node] == DEAD_END:
            self.measured.push(node)
        self.distance.items[node], self.steps.items[node] = distance, steps
        return True

    def on_cheapest_paths(self, budget: Budget) -> bytearray:
        """For each edge, whether a cheapest path from its source to a goal starts with it."""
        result = bytearray(self.size // WIDTH)
        for number in range(len(result)):
            edge = number * WIDTH
            rest, whole = self.distance.items[self.items[edge + TARGET]], self.distance.items[self.items[edge + SOURCE]]
            result[number] = rest != DEAD_END and saturated_sum(rest, self.cost(edge)) == whole
            budget.spend(5)
        return result
