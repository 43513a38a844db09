"""A packed state as `bytes`, for callers outside the planner.

The words come lowest byte first, and then a mark that is never 0. So NumPy's strings, which drop zeros at the end,
hold a state unharmed. Bytes from outside are checked, because nothing that loads a state checks its bounds.
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.space.layout import Layout
from strips.search.space.sieve import sieve_for
from strips.tables.vectors import Ints


class Packing:
    """Read-only once made, so cursors share it."""

    def __init__(self, layout: Layout, budget: Budget) -> None:
        self.layout = layout
        self.size = 4 * self.layout.width + 1
        self.mark = 1 + (layout.task.fact_count + 7 * layout.task.operator_count) % 255
        self.bounds = Ints(budget)  # triples: a word, some bits of it, and the highest value that they may have
        self.find_bounds()
        self.sieve = sieve_for(layout, budget)

    def find_bounds(self) -> None:
        layout = self.layout
        for word in range(layout.fact_width):
            self.add_bound(word, -(1 << layout.used.items[word]) if layout.used.items[word] < 31 else -(1 << 31), 0)
        for field in range(layout.fields.count):
            last = layout.fields.items[layout.fields.starts.items[field + 1] - 1]
            if layout.value[last] != layout.mask[last]:
                self.add_bound(layout.word[last], layout.mask[last], layout.value[last])

    def add_bound(self, word: int, mask: int, highest: int) -> None:
        self.bounds.push(word)
        self.bounds.push(mask)
        self.bounds.push(highest)

    def read(self, data: bytes, at: int, words: Ints) -> bool:
        """Unpack into `words` the state that starts there. False if it is none of this layout."""
        if at + self.size > len(data) or data[at + self.size - 1] != self.mark:
            return False
        for word in range(self.layout.width):
            highest = (data[at + 3] ^ 128) - 128
            words.items[word] = highest * (1 << 24) + (data[at + 2] << 16 | data[at + 1] << 8 | data[at])
            at += 4
        for i in range(0, self.bounds.size, 3):
            if not 0 <= words.items[self.bounds.items[i]] & self.bounds.items[i + 1] <= self.bounds.items[i + 2]:
                return False
        return True

    def write(self, words: Ints, start: int, data: bytearray, at: int) -> int:
        for i in range(start, start + self.layout.width):
            word = words.items[i]
            data[at] = word & 255
            data[at + 1] = word >> 8 & 255
            data[at + 2] = word >> 16 & 255
            data[at + 3] = word >> 24 & 255
            at += 4
        data[at] = self.mark
        return 0
