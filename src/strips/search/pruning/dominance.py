"""Drops a state if one already expanded has the same facts, cost no more, and is as good in every value.

Grounding has found which values are only ever wanted higher, such as a battery, or only lower. Whatever plan leads on
from the worse state also leads on from the better one. States that agree in all else share a list of those that none
of the others beats.
"""

from __future__ import annotations

from strips.ground.task import CONDITIONAL_EFFECTS, DERIVED_FACTS, NUMBERS
from strips.limits.budget import Budget
from strips.search.algorithms.engine import Pruner
from strips.search.space.layout import Layout
from strips.search.space.state import State
from strips.tables.interner import Interner
from strips.tables.vectors import Ints, Longs

END = -1
LONGEST_SCAN = 48
TRIAL, LEAST_YIELD = 3000, 100  # after so many states, it goes on only if it drops one in so many
BETTER, WORSE = 1, 2


class Dominance(Pruner):
    safe_for = CONDITIONAL_EFFECTS | DERIVED_FACTS | NUMBERS

    def __init__(self, layout: Layout, budget: Budget) -> None:
        self.budget = budget
        self.ordered = Ints(budget)  # the variables that are wanted one way
        self.shared = Ints(budget, [-1] * layout.width)  # the bits of each word that hold none of them
        self.key = Ints(budget, [0] * layout.width)
        self.classes = Interner(budget, layout.width)
        self.first = Ints(budget)  # entry of each class
        self.node, self.following, self.cost = Ints(budget), Ints(budget), Longs(budget)  # of each entry
        self.asked = self.dropped = 0
        self.find_ordered(layout)

    def find_ordered(self, layout: Layout) -> None:
        fields = layout.value_fields
        assert fields is not None
        self.preference = fields.numbers.preference
        for variable in range(fields.numbers.count):
            if self.preference.items[variable]:
                self.ordered.push(variable)
                word = fields.word[variable]
                if fields.mask[variable]:
                    self.shared.items[word] &= ~(fields.mask[variable] << fields.shift[variable])
                else:
                    self.shared.items[word] = self.shared.items[word + 1] = 0

    def drops(self, state: State, states: Interner, node: int, cost: int) -> bool:
        if not self.ordered.size or self.asked > TRIAL + LEAST_YIELD * self.dropped:
            return False
        self.asked += 1
        group = self.class_of(state)
        entry, previous, scanned = self.first.items[group], END, 0
        while entry != END and scanned < LONGEST_SCAN:
            scanned += 1
            other = self.node.items[entry]
            ways = self.compare(state, states, other, cost - self.cost.items[entry])
            if other == node or ways == BETTER:
                self.unlink(group, previous, entry)
            elif not ways & BETTER:
                self.dropped += 1
                return True
            else:
                previous = entry
            entry = self.following.items[entry]
        self.following.push(self.first.items[group])
        self.first.items[group] = self.node.size
        self.node.push(node)
        self.cost.push(cost)
        return False

    def class_of(self, state: State) -> int:
        for word in range(self.key.size):
            self.key.items[word] = state.packed.items[word] & self.shared.items[word]
        group = self.classes.intern(self.key)
        if group == self.first.size:
            self.first.push(END)
        self.budget.work += 60 + 2 * self.key.size
        return group

    def compare(self, state: State, states: Interner, other: int, dearer: int) -> int:
        """Whether the state is `BETTER` than the other in some respect, `WORSE` in some, or both."""
        ways = BETTER if dearer < 0 else WORSE if dearer > 0 else 0
        for i in range(self.ordered.size):
            variable = self.ordered.items[i]
            lead = state.values.value[variable] - state.values.read(variable, states, other * states.width)
            if lead != 0:
                ways |= BETTER if (lead > 0) == (self.preference.items[variable] > 0) else WORSE
                if ways == BETTER | WORSE:
                    break
            self.budget.work += 2
        self.budget.work += 15
        return ways

    def unlink(self, group: int, previous: int, entry: int) -> None:
        if previous == END:
            self.first.items[group] = self.following.items[entry]
        else:
            self.following.items[previous] = self.following.items[entry]
