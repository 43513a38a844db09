"""Numbers distinct tuples of integers 0, 1, 2, ... in the order first seen.

Open addressing with linear probing. A slot holds a tuple's number in its low bits and part of its
hash in the bits that the number does not need, so a probe seldom touches a tuple that differs.
Equal means equal in every item; the hash only finds candidates.
"""

from __future__ import annotations

import cython

from strips.limits.budget import Budget
from strips.tables.arrays import ints
from strips.tables.vectors import Ints

VARIABLE = -1
GOLDEN = 0x9E3779B97F4A7C15
WORD = 0xFFFFFFFFFFFFFFFF  # masking with it makes Python's integers wrap as C's do
HALF_WORD = 0xFFFFFFFF


class Interner(Ints):
    """Tuple `n` is `items[start(n) : start(n + 1)]`. All have `width` items, unless that is `VARIABLE`."""

    def __init__(self, budget: Budget, width: int = -1) -> None:
        Ints.__init__(self, budget)
        self.width = width
        self.starts = Ints(budget, (0,))
        self.count = 0
        self.mask = 63
        self.slots = ints(budget, self.mask + 1)

    def start(self, number: int) -> int:
        return self.starts.items[number] if self.width == VARIABLE else number * self.width

    def find(self, key: Ints) -> int:
        """The tuple's number, or -1."""
        return (self.slots[self.slot_of(key, hash_of(key, 0, key.size))] & self.mask) - 1

    def intern(self, key: Ints) -> int:
        """The tuple's number. It is new if `count` has risen."""
        code = hash_of(key, 0, key.size)
        slot = self.slot_of(key, code)
        if self.slots[slot]:
            return (self.slots[slot] & self.mask) - 1
        self.extend(key, 0, key.size)
        if self.width == VARIABLE:
            self.starts.push(self.size)
        self.count += 1
        self.slots[slot] = (code & ~self.mask) | self.count
        if self.count > self.mask - (self.mask >> 2):
            self.rehash()
        return self.count - 1

    def slot_of(self, key: Ints, code: int) -> int:
        """The slot that holds the key, or the empty one where it belongs."""
        slot = code & self.mask
        while self.slots[slot]:
            entry = self.slots[slot]
            if (entry ^ code) <= self.mask and self.matches((entry & self.mask) - 1, key):
                break
            slot = (slot + 1) & self.mask
        return slot

    def matches(self, number: int, key: Ints) -> bool:
        start = self.start(number)
        if self.start(number + 1) - start != key.size:
            return False
        difference = 0
        for i in range(key.size):
            difference |= self.items[start + i] ^ key.items[i]
        return difference == 0

    def rehash(self) -> int:
        with cython.gil:
            length = self.mask + 1
            length *= 2
            self.slots = ints(self.budget, 1)  # free the old table first
            self.slots = ints(self.budget, length)
        self.mask = length - 1
        for number in range(self.count):
            self.budget.next_check -= (self.start(number + 1) - self.start(number)) >> 3  # long tuples take longer
            self.budget.spend(8)
            code = hash_of(self, self.start(number), self.start(number + 1))
            slot = code & self.mask
            while self.slots[slot]:
                slot = (slot + 1) & self.mask
            self.slots[slot] = (code & ~self.mask) | (number + 1)
        return 0


def hash_of(source: Ints, start: int, stop: int) -> int:
    """31 well-mixed bits. Items go in two at a time, which halves the chain of multiplications."""
    code = GOLDEN
    i = start
    while i < stop:
        pair = source.items[i] & HALF_WORD
        if i + 1 < stop:
            pair |= (source.items[i + 1] & HALF_WORD) << 32
        code = (code ^ pair) * GOLDEN & WORD
        code ^= code >> 32
        i += 2
    return (code * GOLDEN & WORD) >> 33
