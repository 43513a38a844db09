"""A projection as an explicit state space, and the operator costs that are handed out among such spaces.

Saturating a projection takes from each operator only as much cost as its goal distances need, and leaves
the rest to the next. Distances found so add up admissibly. A need may be negative. Seipp, Keller and Helmert,
"Saturated cost partitioning for optimal classical planning" (2020).
"""

from __future__ import annotations

import cython

from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.search.heuristics.abstractions import DEAD, FARTHEST
from strips.search.queues.buckets import BucketQueue
from strips.tables.arrays import flags, ints, longs
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

COST_LIMIT = 1 << 20  # costs are counted in a unit that keeps them below this


class Projection:
    """A label stands for operators with the same transitions. An operator with no label loops everywhere."""

    def __init__(
        self, pattern: tuple[int, ...], shifts: list[int], codes: Ints, transitions: Ints, labels: Rows, budget: Budget
    ) -> None:
        """`transitions` holds triples: source, label, target."""
        self.pattern = pattern
        self.shifts = shifts  # where each variable starts in a code, and last the code's length
        self.count = count = codes.size
        self.codes = Ints(budget)
        self.codes.extend(codes, 0, count)
        self.labels = labels
        self.goals = Ints(budget)
        self.loops = flags(budget, labels.count)
        self.first = ints(budget, count + 2)  # of each state's incoming transitions
        self.source = ints(budget, transitions.size // 3)
        self.label = ints(budget, transitions.size // 3)
        self.size = count + transitions.size // 3 + labels.size
        self.located = Ints(budget)  # the abstract state of each sample, or -1
        self.sort_by_target(transitions)
        budget.spend(3000 + 2 * transitions.size)

    def sort_by_target(self, transitions: Ints) -> None:
        with cython.nogil:
            for i in range(0, transitions.size, 3):
                self.first[transitions.items[i + 2] + 2] += 1
            for state in range(self.count):
                self.first[state + 2] += self.first[state + 1]
            for i in range(0, transitions.size, 3):
                place = self.first[transitions.items[i + 2] + 1]
                self.first[transitions.items[i + 2] + 1] += 1
                self.source[place] = transitions.items[i]
                self.label[place] = transitions.items[i + 1]


class Costs:
    """What is `left` of each operator's cost. `distance` and `need` are those of the projection measured last."""

    def __init__(self, task: Task, budget: Budget, free: bool = False) -> None:
        """With `free` operators, distances tell only which states are dead ends."""
        self.task = task
        self.budget = budget
        self.unit = max(task.cost.to_list(), default=0) // COST_LIMIT + 1
        self.whole = longs(budget, task.operator_count)
        for operator in range(0 if free else task.operator_count):
            self.whole[operator] = self.task.cost.items[operator] // self.unit
        self.left = longs(budget, task.operator_count)
        self.price = ints(budget, task.operator_count)  # by label
        self.need = ints(budget, task.operator_count)
        self.distance = Ints(budget)
        self.settled = Ints(budget)  # the states that reach a goal, nearest first
        self.queue = BucketQueue(budget)
        self.restore()

    def restore(self) -> None:
        for operator in range(self.task.operator_count):
            self.left[operator] = self.whole[operator]
        self.budget.spend(self.task.operator_count)

    def set_prices(self, projection: Projection) -> int:
        for label in range(projection.labels.count):
            price = FARTHEST
            for i in range(projection.labels.starts.items[label], projection.labels.starts.items[label + 1]):
                price = min(price, self.left[projection.labels.items[i]])
            self.price[label] = price
        return self.budget.spend(200 + projection.labels.size + 2 * projection.labels.count)

    def measure(self, projection: Projection, last: int = -1) -> int:
        """Find its goal distances under the costs that are left, and return the greatest finite one.

        With a `last` state, no distance is greater than that state's.
        """
        with cython.nogil:
            self.set_prices(projection)
            self.distance.size = self.settled.size = 0
            self.distance.resize(projection.count, DEAD)
            self.settled.reserve(projection.count)
            for i in range(projection.goals.size):
                self.distance.items[projection.goals.items[i]] = 0
                self.settled.push(projection.goals.items[i])
            self.spread(projection, last)
            if last >= 0:
                return self.cut_off(self.distance.items[last])
        return self.distance.items[self.settled.items[self.settled.size - 1]] if self.settled.size else 0

    def spread(self, projection: Projection, last: int) -> int:
        """Dijkstra's algorithm. A state that is reached for free is settled at once, and skips the queue."""
        done = 0
        while done < self.settled.size or self.settle_next():
            state = self.settled.items[done]
            done += 1
            here = self.distance.items[state]
            if last >= 0 and self.distance.items[last] <= here:
                break
            for i in range(projection.first[state], projection.first[state + 1]):
                source = projection.source[i]
                there = min(here + self.price[projection.label[i]], FARTHEST)
                if there < self.distance.items[source]:
                    self.distance.items[source] = there
                    if there == here:
                        self.settled.push(source)
                    else:
                        self.queue.push(there, source)
            self.budget.spend(15 + 2 * (projection.first[state + 1] - projection.first[state]))
        return 0

    def settle_next(self) -> bool:
        state = self.queue.pop()
        while state >= 0 and self.queue.cost != self.distance.items[state]:
            state = self.queue.pop()
        if state >= 0:
            self.settled.push(state)
            self.budget.work += 35
        return state >= 0

    def cut_off(self, horizon: int) -> int:
        while self.queue.pop() >= 0:
            pass
        for state in range(self.distance.size):
            self.distance.items[state] = min(self.distance.items[state], horizon)
        return horizon

    def find_needs(self, projection: Projection) -> int:
        for label in range(projection.labels.count):
            self.need[label] = 0 if projection.loops[label] else -FARTHEST
        for state in range(projection.count):
            here = self.distance.items[state]
            if here != DEAD:
                for i in range(projection.first[state], projection.first[state + 1]):
                    label = projection.label[i]
                    self.need[label] = max(self.need[label], self.distance.items[projection.source[i]] - here)
        return self.budget.spend(4 * projection.count + projection.size)

    def saturate(self, projection: Projection) -> None:
        """Take away what `distance` needs."""
        with cython.nogil:
            self.find_needs(projection)
            for label in range(projection.labels.count):
                for i in range(projection.labels.starts.items[label], projection.labels.starts.items[label + 1]):
                    operator = projection.labels.items[i]
                    self.left[operator] = min(self.left[operator] - self.need[label], FARTHEST)
