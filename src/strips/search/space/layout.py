"""Where each stored fact lives in a packed state.

A state is `width` words of 31 bits, so that Python and C agree on every value. Each mutex group
shares one field, which holds 0 or the position of its true fact plus one; any other fact has a bit
to itself. Fact f holds when `packed[word[f]] & mask[f] == value[f]`. Negations are implied by their
facts and take no room: their masks are 0, so adding or deleting one changes nothing.
"""

from __future__ import annotations

from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.tables.arrays import ints
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

WORD_BITS = 31


class Layout:
    def __init__(self, task: Task, budget: Budget, groups: Rows | None = None) -> None:
        """No two facts of a row of `groups` may hold together. Where rows overlap, the first one wins."""
        self.task = task
        self.word = ints(budget, task.fact_count)
        self.mask = ints(budget, task.fact_count)
        self.value = ints(budget, task.fact_count)
        self.fields = Rows(budget)  # the facts of each field
        self.field_at = Ints(budget)  # by word * 32 + bit
        self.shift = Ints(budget)  # of each field
        self.used = Ints(budget, (0,))  # the bits taken in each word
        self.first_open = 0
        if groups is not None:
            self.claim_groups(groups)
        for fact in range(self.task.stored_count):
            self.claim(fact)
            self.place_field()
        self.width = self.used.size
        budget.spend(20 * task.fact_count)

    def claim_groups(self, groups: Rows) -> None:
        for group in range(groups.count):
            for i in range(groups.starts.items[group], groups.starts.items[group + 1]):
                self.claim(groups.items[i])
            self.place_field()

    def claim(self, fact: int) -> None:
        if fact < self.task.stored_count and self.task.negated.items[fact] < 0 and not self.mask[fact]:
            self.fields.push(fact)

    def place_field(self) -> None:
        """Put the facts just claimed into the first word with room."""
        first = self.fields.starts.items[self.fields.count]
        bits = 0
        while (self.fields.size - first) >> bits:
            bits += 1
        if not bits:
            return
        word = self.word_with_room(bits)
        shift = self.used.items[word]
        self.used.items[word] += bits
        self.field_at.resize(32 * self.used.size, -1)
        for bit in range(shift, shift + bits):
            self.field_at.items[32 * word + bit] = self.fields.count
        for i in range(first, self.fields.size):
            fact = self.fields.items[i]
            self.word[fact] = word
            self.mask[fact] = ((1 << bits) - 1) << shift
            self.value[fact] = (i - first + 1) << shift
        self.shift.push(shift)
        self.fields.end_row()

    def word_with_room(self, bits: int) -> int:
        while self.first_open < self.used.size and self.used.items[self.first_open] == WORD_BITS:
            self.first_open += 1
        # Wide fields try only the last few words, which keeps the packing linear.
        word = self.first_open if bits == 1 else max(self.first_open, self.used.size - 8)
        while word < self.used.size and self.used.items[word] + bits > WORD_BITS:
            word += 1
        if word == self.used.size:
            self.used.push(0)
        return word

    def add_row(self, facts: Rows, row: int, packed: Ints) -> None:
        for i in range(facts.starts.items[row], facts.starts.items[row + 1]):
            self.add(facts.items[i], packed)

    def add(self, fact: int, packed: Ints) -> None:
        word = self.word[fact]
        packed.items[word] = (packed.items[word] & ~self.mask[fact]) | self.value[fact]

    def delete_row(self, facts: Rows, row: int, packed: Ints) -> None:
        for i in range(facts.starts.items[row], facts.starts.items[row + 1]):
            fact = facts.items[i]
            word = self.word[fact]
            if packed.items[word] & self.mask[fact] == self.value[fact]:
                packed.items[word] ^= self.value[fact]
