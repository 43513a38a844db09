"""Growable vectors. Read and write `items[i]` below `size`; set `size` lower to drop the tail."""

from __future__ import annotations

from array import array
from collections.abc import Iterable

import cython

from strips.limits.budget import Budget
from strips.tables.arrays import lengthened, next_capacity

FIRST_CAPACITY = 32
NO_INTS = array("i", [0])
NO_LONGS = array("q", [0])


class Vector:
    """A subclass sets these. A tiny solve makes hundreds of vectors, and a shared `__init__` would be a slow call."""

    budget: Budget
    storage: array[int]
    size: int
    capacity: int

    def attach(self) -> None:
        """Point `items` at the storage."""
        raise NotImplementedError

    def detach(self) -> None:
        """Let go of the storage, which cannot grow while it is viewed."""
        raise NotImplementedError

    def reserve(self, extra: int) -> int:
        """Make room for `extra` more items, so that a hot loop can write them without a call."""
        if self.size + extra > self.capacity:
            with cython.gil:
                self.grow(self.size + extra)
        return 0

    def grow(self, needed: int) -> None:
        capacity = next_capacity(self.capacity, needed)
        self.detach()
        try:
            self.storage = lengthened(self.budget, self.storage, capacity, 0)
            self.capacity = capacity
        finally:
            self.attach()

    def to_list(self) -> list[int]:
        return self.storage[: self.size].tolist()


class Ints(Vector):
    def __init__(self, budget: Budget, values: Iterable[int] = ()) -> None:
        self.budget, self.size, self.capacity = budget, 0, FIRST_CAPACITY
        self.items = self.storage = NO_INTS * FIRST_CAPACITY
        for value in values:
            self.push(value)

    def attach(self) -> None:
        self.items = self.storage

    def detach(self) -> None:
        self.items = None  # type: ignore[assignment]

    def push(self, value: int) -> int:
        if self.size == self.capacity:
            self.reserve(1)
        self.items[self.size] = value
        self.size += 1
        return 0

    def pop(self) -> int:
        self.size -= 1
        return self.items[self.size]

    def extend(self, source: Ints, start: int, stop: int) -> int:
        """Append `source.items[start:stop]`."""
        self.reserve(stop - start)
        offset = self.size - start
        for i in range(start, stop):
            self.items[offset + i] = source.items[i]
        self.size = offset + stop
        return 0

    def resize(self, size: int, fill: int) -> int:
        self.reserve(size - self.size)
        for i in range(self.size, size):
            self.items[i] = fill
        self.size = size
        return 0


class Longs(Vector):
    def __init__(self, budget: Budget, values: Iterable[int] = ()) -> None:
        self.budget, self.size, self.capacity = budget, 0, FIRST_CAPACITY
        self.items = self.storage = NO_LONGS * FIRST_CAPACITY
        for value in values:
            self.push(value)

    def attach(self) -> None:
        self.items = self.storage

    def detach(self) -> None:
        self.items = None  # type: ignore[assignment]

    def push(self, value: int) -> int:
        if self.size == self.capacity:
            self.reserve(1)
        self.items[self.size] = value
        self.size += 1
        return 0
