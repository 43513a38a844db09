"""A binary min-heap of (key, value) pairs. Equal keys come out by rising value."""

from strips.limits.budget import Budget
from strips.tables.vectors import Ints, Longs


class Heap:
    def __init__(self, budget: Budget) -> None:
        self.keys = Longs(budget)
        self.values = Ints(budget)
        self.size = 0

    def clear(self) -> None:
        self.size = 0

    def top_key(self) -> int:
        return self.keys.items[0]

    def top_value(self) -> int:
        return self.values.items[0]

    def push(self, key: int, value: int) -> int:
        if self.size == self.values.size:
            self.keys.push(0)
            self.values.push(0)
        hole = self.size
        self.size += 1
        while hole and not self.precedes((hole - 1) >> 1, key, value):
            hole = self.move((hole - 1) >> 1, hole)
        self.keys.items[hole] = key
        self.values.items[hole] = value
        return 0

    def pop(self) -> int:
        """Remove the first pair and return its value."""
        first = self.values.items[0]
        self.size -= 1
        key = self.keys.items[self.size]
        value = self.values.items[self.size]
        hole = 0
        while 2 * hole + 1 < self.size:
            child = 2 * hole + 1
            child += self.precedes(child + 1, self.keys.items[child], self.values.items[child])
            if not self.precedes(child, key, value):
                break
            hole = self.move(child, hole)
        self.keys.items[hole] = key
        self.values.items[hole] = value
        return first

    def precedes(self, position: int, key: int, value: int) -> bool:
        own = self.keys.items[position]
        return own < key or (own == key and self.values.items[position] < value)

    def move(self, source: int, hole: int) -> int:
        self.keys.items[hole] = self.keys.items[source]
        self.values.items[hole] = self.values.items[source]
        return source
