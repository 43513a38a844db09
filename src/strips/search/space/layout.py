"""Where each stored fact lives in a packed state.

A state is `width` words of 31 bits, so that Python and C agree on every value. Each mutex group
shares one field, which holds 0 or the position of its true fact plus one; any other fact has a bit
to itself. Fact f holds when `packed[word[f]] & mask[f] == value[f]`. Negations are implied by their
facts and take no room: their masks are 0, so adding or deleting one changes nothing.

Values come after the facts. A whole number takes the bits that its bounds need, and 0 there means that it has no
value. Any other value is a double in two words, which use all 32 bits.
"""

from __future__ import annotations

from array import array

from strips.ground.task import Numbers, Task
from strips.limits.budget import Budget
from strips.tables.arrays import ints
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

WORD_BITS = 31
LARGEST_CODE = (1 << 31) - 1
SMALL_STEP = 512  # a value without bounds that takes only such steps needs a million to leave its word


class Fields:
    """Variable v is `base[v] + (packed[word[v]] >> shift[v] & mask[v])`, or a double if its mask is 0."""

    def __init__(self, numbers: Numbers, first_word: int, budget: Budget) -> None:
        self.numbers = numbers
        self.first_word = first_word
        self.word, self.shift, self.mask = [ints(budget, numbers.count + 1) for _ in range(3)]
        self.base = array("d", [0]) * (numbers.count + 1)
        self.in_word = Rows(budget)  # the variables that each word after the facts holds a part of
        self.place(self.taking_large_steps())
        self.end_word = first_word + self.in_word.count
        budget.spend(100 * numbers.count + 20 * numbers.targets.size)

    def taking_large_steps(self) -> set[int]:
        numbers = self.numbers
        return {
            target
            for target, form in zip(numbers.targets.to_list(), numbers.amount.to_list(), strict=True)
            if numbers.slots.length(form) or abs(numbers.constant[form]) > SMALL_STEP
        }

    def place(self, erratic: set[int]) -> None:
        numbers, used = self.numbers, 0
        for variable in range(numbers.count):
            low, high = numbers.low[variable], numbers.high[variable]
            if high - low >= LARGEST_CODE and variable not in erratic and abs(numbers.initial[variable]) < 1 << 29:
                low, high = max(low, 2 - (1 << 30)), min(high, (1 << 30) - 2)
            narrow = numbers.whole.items[variable] and high - low < LARGEST_CODE - 1
            bits = (int(high - low) + 2).bit_length() if narrow else WORD_BITS
            if used + bits > WORD_BITS:
                used = self.in_word.end_row()
            self.word[variable], self.shift[variable] = self.first_word + self.in_word.count, used
            self.in_word.push(variable)
            used += bits
            if narrow:
                self.mask[variable], self.base[variable] = LARGEST_CODE >> (WORD_BITS - bits), low // 1 - 1
            else:
                self.in_word.end_row()
                self.in_word.push(variable)
        self.in_word.end_row()


class Layout:
    def __init__(self, task: Task, budget: Budget, groups: Rows | None = None) -> None:
        """No two facts of a row of `groups` may hold together. Where rows overlap, the first one wins."""
        self.task = task
        self.word = ints(budget, task.fact_count)
        self.mask = ints(budget, task.fact_count)
        self.value = ints(budget, task.fact_count)
        self.fields = Rows(budget)  # the facts of each field
        self.field_at = Ints(budget)  # by 37 * word + 2**bit % 37: no two bits leave the same remainder
        self.shift = Ints(budget)  # of each field
        self.used = Ints(budget, (0,))  # the bits taken in each word
        self.first_open = 0
        if groups is not None:
            self.claim_groups(groups)
        for fact in range(self.task.stored_count):
            self.claim(fact)
            self.place_field()
        self.width = self.fact_width = self.used.size
        self.value_fields: Fields | None = None
        if task.numbers is not None:
            self.value_fields = Fields(task.numbers, self.fact_width, budget)
            self.width = self.value_fields.end_word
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
        self.field_at.resize(37 * self.used.size, -1)
        for bit in range(shift, shift + bits):
            self.field_at.items[37 * word + (1 << bit) % 37] = self.fields.count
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

    def holds(self, fact: int, packed: Ints) -> bool:
        """Of a stored fact or its negation."""
        negated = self.task.negated.items[fact]
        stored = fact if negated < 0 else negated
        return (packed.items[self.word[stored]] & self.mask[stored] == self.value[stored]) == (negated < 0)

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
