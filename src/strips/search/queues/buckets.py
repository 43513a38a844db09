"""The priority queue of Dijkstra's algorithm: buckets for small costs (Dial, 1969), and a heap for the rest."""

from strips.limits.budget import Budget
from strips.tables.arrays import ints
from strips.tables.heap import Heap
from strips.tables.vectors import Ints

BUCKETS = 512
END = -1


class BucketQueue:
    def __init__(self, budget: Budget) -> None:
        self.first = ints(budget, BUCKETS, END)
        self.entries = Ints(budget)  # an item, then the next entry of its bucket
        self.lowest = BUCKETS  # no bucket below this one holds anything
        self.in_buckets = 0
        self.heap = Heap(budget)
        self.cost = 0  # of the item popped last
        self.budget = budget

    def push(self, cost: int, item: int) -> int:
        if cost >= BUCKETS:
            self.budget.work += 25
            return self.heap.push(cost, item)
        entry = self.entries.size
        if entry + 2 > self.entries.capacity:
            self.entries.reserve(2)
        self.entries.size = entry + 2
        self.entries.items[entry] = item
        self.entries.items[entry + 1] = self.first[cost]
        self.first[cost] = entry
        self.in_buckets += 1
        if cost < self.lowest:
            self.lowest = cost
        return 0

    def pop(self) -> int:
        """The cheapest item, or -1 if there is none."""
        if self.in_buckets:
            while self.first[self.lowest] == END:
                self.lowest += 1
            entry = self.first[self.lowest]
            self.first[self.lowest] = self.entries.items[entry + 1]
            self.in_buckets -= 1
            self.cost = self.lowest
            return self.entries.items[entry]
        self.entries.size = 0
        self.lowest = BUCKETS
        if not self.heap.size:
            return -1
        self.cost = self.heap.top_key()
        return self.heap.pop()
