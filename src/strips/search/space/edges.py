"""The transitions that a search has made, and each node's distance to a goal along them (Dijkstra, backwards)."""

from __future__ import annotations

import cython

from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.search.heuristics.base import DEAD_END
from strips.search.queues.buckets import BucketQueue
from strips.tables.vectors import Ints, Longs

SOURCE, OPERATOR, TARGET, EARLIER, WIDTH = range(5)  # EARLIER is the edge before it that has the same target
NONE = -1
LANES = 64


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
        edge = self.size
        if self.capacity - edge < WIDTH:
            self.reserve(WIDTH)
        self.items[edge + SOURCE], self.items[edge + OPERATOR], self.items[edge + TARGET] = source, operator, target
        self.items[edge + EARLIER], self.latest.items[target] = self.latest.items[target], edge
        self.size += WIDTH
        self.budget.work += 15
        return self.costs.push(cost) if self.costs_vary else 0

    def cost(self, edge: int) -> int:
        return self.costs.items[edge // WIDTH] if self.costs_vary else self.task.cost.items[self.items[edge + OPERATOR]]

    def measure(self, budget: Budget, marked_cost: Longs | None = None, bound: int = 0) -> None:
        """Given twice the cost of reaching each node, it keeps to the plans that cost at most `bound`."""
        queue, lanes = BucketQueue(budget), Ints(budget)
        with cython.nogil:
            self.forget()
            for i in range(self.goals.size):
                if self.lower(self.goals.items[i], 0, 0):
                    queue.push(0, self.goals.items[i])
            while self.fill(lanes, queue):
                while lanes.size:
                    budget.spend(30 * lanes.size)
                    self.relax(lanes, queue, marked_cost, bound)

    def fill(self, lanes: Ints, queue: BucketQueue) -> int:
        """Take several nodes at once, so that the cache misses along their lists overlap. One whose distance falls
        after all is queued again."""
        while lanes.size < LANES:
            node = queue.pop()
            if node < 0:
                break
            if queue.cost == self.distance.items[node] and self.latest.items[node] != NONE:
                lanes.push(self.latest.items[node])
        return lanes.size

    def relax(self, lanes: Ints, queue: BucketQueue, marked_cost: Longs | None, bound: int) -> int:
        """One edge of each list."""
        count, going = lanes.size, 0
        lanes.resize(2 * count, 0)
        for i in range(count):  # no branch here, which would hold up the reads
            edge = lanes.items[count + i] = lanes.items[i]
            lanes.items[going] = self.items[edge + EARLIER]
            going += lanes.items[going] != NONE
        for i in range(count, 2 * count):
            edge = lanes.items[i]
            source, target = self.items[edge + SOURCE], self.items[edge + TARGET]
            distance = min(self.distance.items[target] + self.cost(edge), DEAD_END - 1)
            if marked_cost is None or distance <= bound - (marked_cost.items[source] >> 1):
                if self.lower(source, distance, self.steps.items[target] + 1):
                    queue.push(distance, source)
        lanes.size = going
        return 0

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
            result[number] = min(rest + self.cost(edge), DEAD_END - 1) == whole and rest != DEAD_END
            budget.spend(5)
        return result

    def tables(self) -> tuple[object, object]:
        """The arrays that hold the edges and the distances. They have room to spare at the end."""
        return self.storage, self.distance.storage
