"""The variables that one repair may change, with a few values each, packed together into one word.

Each free variable has a slot in the word. A slot holds 0 if none of its facts is true, and otherwise
that fact's code. Slot `s` with code `c` is value `first.items[s] + c`, which numbers all values in a row.
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.space.variables import Variables
from strips.tables.arrays import ints
from strips.tables.vectors import Ints, Longs

NONE = -1
WORD_BITS = 62
ONE = 1


class FreeVariables:
    def __init__(self, variables: Variables, budget: Budget) -> None:
        self.variables = variables
        self.budget = budget
        self.free = Ints(budget)  # the variable of each slot
        self.shift = Ints(budget)
        self.mask = Longs(budget)
        self.first = Ints(budget, (0,))
        self.fact = Ints(budget)  # of each value
        self.slot_of = ints(budget, self.variables.count, NONE)
        self.code = ints(budget, self.variables.task.fact_count)  # 0 for a fact that has none
        self.fixed_bits = ints(budget, self.variables.layout.width, -1)  # of each word of a packed state
        self.bits = 0

    def clear(self) -> None:
        self.drop_values(0)
        for slot in range(self.free.size):
            self.slot_of[self.free.items[slot]] = NONE
            self.fixed_bits[self.variables.word[self.free.items[slot]]] = -1
        self.free.size = self.shift.size = self.mask.size = self.bits = 0
        self.first.size = 1

    def drop_values(self, kept: int) -> None:
        while self.fact.size > kept:
            fact = self.fact.pop()
            if fact != NONE:
                self.code[fact] = 0

    def open_slot(self) -> int:
        """Then `admit` facts of one variable, and close the slot."""
        return self.fact.push(NONE)

    def admitted(self) -> int:
        return self.fact.size - self.first.items[self.free.size]

    def admit(self, fact: int) -> int:
        if fact != NONE and not self.code[fact]:
            self.code[fact] = self.admitted()
            self.fact.push(fact)
        return 0

    def close_slot(self, variable: int) -> int:
        """The variable stays fixed if the word has no room for it."""
        bits = 0
        while (self.admitted() - 1) >> bits:
            bits += 1
        if not bits or self.bits + bits > WORD_BITS:
            self.drop_values(self.first.items[self.free.size])
            return 0
        self.slot_of[variable] = self.free.size
        self.fixed_bits[self.variables.word[variable]] &= ~self.variables.mask[variable]
        self.free.push(variable)
        self.first.push(self.fact.size)
        self.shift.push(self.bits)
        self.mask.push(((ONE << bits) - 1) << self.bits)
        self.bits += bits
        return 0

    def slot_of_fact(self, fact: int) -> int:
        return NONE if self.variables.of[fact] == NONE else self.slot_of[self.variables.of[fact]]

    def size_of(self, slot: int) -> int:
        return self.first.items[slot + 1] - self.first.items[slot]

    def value_in(self, slot: int, word: int) -> int:
        return self.first.items[slot] + ((word & self.mask.items[slot]) >> self.shift.items[slot])

    def placed(self, slot: int, code: int) -> int:
        return code << self.shift.items[slot]

    def read(self, slot: int, packed: Ints, start: int) -> int:
        """The slot's part of the word for a packed state. NONE if its true fact has no code."""
        fact = self.variables.fact_in(self.free.items[slot], packed, start)
        if fact == NONE:
            return 0
        return self.placed(slot, self.code[fact]) if self.code[fact] else NONE

    def read_all(self, packed: Ints, start: int) -> int:
        word = 0
        for slot in range(self.free.size):
            word |= self.read(slot, packed, start)
        return word

    def write(self, slot: int, word: int, packed: Ints) -> None:
        variable, fact = self.free.items[slot], self.fact.items[self.value_in(slot, word)]
        packed.items[self.variables.word[variable]] &= ~self.variables.mask[variable]
        if fact != NONE:
            self.variables.layout.add(fact, packed)
