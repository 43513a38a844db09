"""The values of the state that a search is looking at, and the comparisons that follow from them.

Only the gauges that read a changed value are summed again, and only the comparisons between a gauge's old and new
level change.
"""

from __future__ import annotations

from array import array

import cython

from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.search.space.facts import Facts
from strips.search.space.layout import Fields
from strips.tables.arrays import flags
from strips.tables.vectors import Ints

NONE = float("nan")


class Values:
    """`value` has the variables, and `level` the gauges. A gauge's comparisons hold up to `first_unmet`.

    `after` is where a step's effects are worked out. Between steps it equals `value`.
    """

    def __init__(self, fields: Fields, budget: Budget) -> None:
        self.fields = fields
        self.numbers = self.fields.numbers
        self.budget = budget
        gauges = self.numbers.first_test.size - 1
        self.value = array("d", [NONE]) * (self.numbers.count + 1)
        self.after = array("d", [NONE]) * (self.numbers.count + 1)
        self.level = array("d", [NONE]) * (gauges + 1)
        self.first_unmet = array("i", self.numbers.first_test.to_list())
        self.is_stale = flags(budget, gauges + 1, True)
        self.stale = Ints(budget, range(gauges))
        self.touched = Ints(budget)
        self.touched.reserve(self.numbers.count)
        self.is_loaded = False
        self.surcharge = 0.0  # of the step that was worked out last
        self.wide = array("d", [0])
        self.halves = memoryview(self.wide).cast("B").cast("i")  # the same eight bytes

    def total(self, form: int, after: bool) -> float:
        total = self.numbers.constant[form]
        for i in range(self.numbers.slots.starts.items[form], self.numbers.slots.starts.items[form + 1]):
            slot = self.numbers.slots.items[i]
            if slot >= self.numbers.count:
                total += self.numbers.weight[i] * self.compound(slot - self.numbers.count, after)
            else:
                total += self.numbers.weight[i] * (self.after[slot] if after else self.value[slot])
        self.budget.work += 4 + self.numbers.slots.length(form)
        return total

    def compound(self, number: int, after: bool) -> float:
        left = self.total(self.numbers.left.items[number], after)
        right = self.total(self.numbers.right.items[number], after)
        if self.numbers.divides.items[number]:
            return left / right if right != 0 else NONE
        return self.watched(left * right)

    def watched(self, value: float) -> float:
        if value > self.numbers.limit or value < -self.numbers.limit:
            self.numbers.overflowed = True
        return value

    def start(self, packed: Ints) -> None:
        """Pack the initial values."""
        for variable in range(self.numbers.count):
            self.write(variable, self.numbers.initial[variable], packed)

    def load(self, packed: Ints, source: Ints, start: int, facts: Facts) -> int:
        """Copy the words that hold values from `source.items[start:]`, and bring the comparisons in line."""
        first, self.is_loaded = not self.is_loaded, True
        for word in range(self.fields.first_word, self.fields.end_word):
            if first or source.items[start + word] != packed.items[word]:
                packed.items[word] = source.items[start + word]
                row = word - self.fields.first_word
                for i in range(self.fields.in_word.starts.items[row], self.fields.in_word.starts.items[row + 1]):
                    self.change(self.fields.in_word.items[i], self.read(self.fields.in_word.items[i], source, start))
        while self.stale.size:
            self.measure(self.stale.pop(), facts)
        self.budget.work += self.fields.end_word - self.fields.first_word
        return 0

    def change(self, variable: int, value: float) -> int:
        self.budget.work += 4
        if value != self.value[variable]:
            self.value[variable] = self.after[variable] = value
            for i in range(
                self.numbers.gauges_on.starts.items[variable], self.numbers.gauges_on.starts.items[variable + 1]
            ):
                gauge = self.numbers.gauges_on.items[i]
                if not self.is_stale[gauge]:
                    self.is_stale[gauge] = True
                    self.stale.push(gauge)
        return 0

    def measure(self, gauge: int, facts: Facts) -> None:
        self.is_stale[gauge] = False
        level = self.level[gauge] = self.total(gauge, False)
        test = self.first_unmet[gauge]
        while test < self.numbers.first_test.items[gauge + 1] and level >= self.numbers.threshold[test]:
            facts.make_true(self.numbers.test_fact.items[test])
            test += 1
        while test > self.numbers.first_test.items[gauge] and not level >= self.numbers.threshold[test - 1]:
            test -= 1
            facts.make_false(self.numbers.test_fact.items[test])
        self.first_unmet[gauge] = test
        self.budget.work += 6

    def apply(self, group: int) -> None:
        """Add a group's updates to those in `after`."""
        for i in range(self.numbers.targets.starts.items[group], self.numbers.targets.starts.items[group + 1]):
            target = self.numbers.targets.items[i]
            amount = self.total(self.numbers.amount.items[i], False)
            if target == self.numbers.count:
                self.surcharge += amount
            else:
                self.after[target] = amount if self.numbers.assigns.items[i] else self.after[target] + amount
                self.touched.items[self.touched.size] = target
                self.touched.size += 1

    def successor(self, task: Task, operator: int, firing: Ints, packed: Ints) -> int:
        self.surcharge = 0
        self.apply(task.operator_group.items[operator])
        for i in range(firing.size):
            self.touched.reserve(self.numbers.count)
            self.apply(task.effect_group.items[firing.items[i]])
        for i in range(self.touched.size):
            self.write(self.touched.items[i], self.watched(self.after[self.touched.items[i]]), packed)
        self.undo()
        self.watched(self.surcharge)
        return 0

    def level_after(self, group: int, gauge: int) -> float:
        """What the group alone would make of the gauge."""
        self.apply(group)
        level = self.total(gauge, True)
        self.undo()
        return level

    def undo(self) -> None:
        while self.touched.size:
            variable = self.touched.pop()
            self.after[variable] = self.value[variable]

    def read(self, variable: int, packed: Ints, start: int) -> float:
        word = start + self.fields.word[variable]
        if not self.fields.mask[variable]:
            self.halves[0], self.halves[1] = packed.items[word], packed.items[word + 1]
            return self.wide[0]
        code = packed.items[word] >> self.fields.shift[variable] & self.fields.mask[variable]
        return self.fields.base[variable] + code if code else NONE

    def write(self, variable: int, value: float, packed: Ints) -> None:
        word, mask, shift = self.fields.word[variable], self.fields.mask[variable], self.fields.shift[variable]
        self.budget.work += 6
        if not mask:
            self.wide[0] = value + 0.0 if value == value else NONE  # equal values need equal bits
            packed.items[word], packed.items[word + 1] = self.halves[0], self.halves[1]
            return
        code = 0
        if 1 <= value - self.fields.base[variable] <= mask:
            code = cython.cast(cython.int, value - self.fields.base[variable])
        elif value == value:
            self.numbers.overflowed = True
        packed.items[word] = (packed.items[word] & ~(mask << shift)) | code << shift
