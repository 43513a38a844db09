"""Finds and applies the operators of a small STRIPS task on the packed words alone, without a branch.

Operators are bits, in columns of one word each. Each value of a byte of the state has the set of a column's operators
that it allows, and a state's operators are the intersection of those sets. A field that lies in two bytes is looked up
by itself. Where few look-ups are needed, this is several times as quick as `Successors` with a loaded `State`.
"""

from __future__ import annotations

from strips.ground.mutexes.pairs import lowest_bit
from strips.limits.budget import Budget
from strips.search.space.layout import Layout
from strips.tables.rows import Rows
from strips.tables.vectors import Ints, Longs

MOST_TESTS, MOST_VALUES, MOST_WORDS = 250, 255, 16  # for one state, of one field, and of one state
COLUMN = 63  # operators, so that no set is negative
EVERY = (1 << 63) - 1


def sieve_for(layout: Layout, budget: Budget) -> Sieve | None:
    longest = max([layout.fields.length(field) for field in range(layout.fields.count)], default=0)
    if layout.task.features() or longest > MOST_VALUES or layout.width > MOST_WORDS:
        return None
    sieve = Sieve(layout, budget)
    for first in range(0, layout.task.operator_count, COLUMN):
        sieve.add_column(first, min(COLUMN, layout.task.operator_count - first))
        if sieve.tests.size // 4 + sieve.tests.count > MOST_TESTS:
            return None
    return sieve


class Sieve:
    """Read-only once made."""

    def __init__(self, layout: Layout, budget: Budget) -> None:
        self.layout, self.task = layout, layout.task
        self.tests = Rows(budget)  # for each column, look-ups: a word, a mask, a shift, and the first set in `allowed`
        self.allowed = Longs(budget)
        self.members = Longs(budget)  # of each column
        self.effects = Ints(budget)  # for each operator and word, the bits that stay and those that are set
        self.doubtful = Rows(budget)  # for each operator, the deletes whose field may hold another fact, which stays

    def add_column(self, first: int, count: int) -> None:
        places: dict[tuple[int, int], int] = {}
        for bit in range(count):
            for fact in self.task.precondition.row(first + bit):
                self.require(bit, fact, places)
            self.add_effects(first + bit)
        self.members.push(EVERY >> (COLUMN - count))
        self.tests.end_row()

    def require(self, bit: int, fact: int, places: dict[tuple[int, int], int]) -> None:
        is_negation = self.task.negated.items[fact] >= 0
        fact = self.task.negated.items[fact] if is_negation else fact
        word, mask, wanted = self.layout.word[fact], self.layout.mask[fact], self.layout.value[fact]
        shift, window = lowest_bit(mask) & ~7, 255 if mask < 1 << 24 else 127
        if mask >> shift > window:
            shift = lowest_bit(mask)
            window = mask >> shift
        if (word, window << shift) not in places:
            places[word, window << shift] = self.allowed.size
            for item in (word, window << shift, shift, self.allowed.size):
                self.tests.push(item)
            for _ in range(window + 1):
                self.allowed.push(EVERY)
        place, one = places[word, window << shift], 1
        for value in range(window + 1):
            if (value << shift & mask == wanted) == is_negation:
                self.allowed.items[place + value] &= ~(one << bit)

    def add_effects(self, operator: int) -> None:
        layout, start = self.layout, self.effects.size
        for _ in range(layout.width):
            self.effects.push(-1)
            self.effects.push(0)
        for fact in self.task.delete.row(operator):
            if self.task.precondition.contains(operator, fact) or not layout.mask[fact] & (layout.mask[fact] - 1):
                self.effects.items[start + 2 * layout.word[fact]] &= ~layout.mask[fact]
            else:
                self.doubtful.push(fact)
        self.doubtful.end_row()
        for fact in self.task.add.row(operator):
            at = start + 2 * layout.word[fact]
            self.effects.items[at] &= ~layout.mask[fact]
            self.effects.items[at + 1] = self.effects.items[at + 1] & ~layout.mask[fact] | layout.value[fact]

    def apply(self, operator: int, packed: Ints, result: Ints) -> None:
        width = self.layout.width
        for word in range(width):
            at = 2 * (operator * width + word)
            result.items[word] = packed.items[word] & self.effects.items[at] | self.effects.items[at + 1]
        if self.doubtful.size:  # no operator adds what it deletes, so these may come last
            self.layout.delete_row(self.doubtful, operator, result)

    def find(self, packed: Ints, applicable: Ints) -> int:
        """Fill `applicable`, which has room for every operator, in rising order. Gives the work."""
        size = 0
        for column in range(self.tests.count):
            bits = self.members.items[column]
            for i in range(self.tests.starts.items[column], self.tests.starts.items[column + 1], 4):
                value = (packed.items[self.tests.items[i]] & self.tests.items[i + 1]) >> self.tests.items[i + 2]
                bits &= self.allowed.items[self.tests.items[i + 3] + value]
            while bits:
                applicable.items[size] = COLUMN * column + lowest_bit(bits)
                size += 1
                bits &= bits - 1
        applicable.size = size
        return self.tests.size >> 2
