"""Numbers the ground updates of a graph, and the distinct profiles that its units make of them."""

from __future__ import annotations

from strips.ground.conditions import Quantity
from strips.ground.expansion import Expansion
from strips.ground.graph import sort
from strips.ground.markers import CONDITIONAL
from strips.tables.interner import Interner
from strips.tables.vectors import Ints


class Profiles:
    def __init__(self, expansion: Expansion, actions: int) -> None:
        """An operator with no update has the profile of its action's own number."""
        self.expansion = expansion
        self.graph = self.expansion.graph
        self.graph.profiles.extend([(action, [], []) for action in range(actions)])
        self.open = Ints(self.expansion.scope.budget)  # the updates of the unit that is being written
        self.prepared = False

    def update(self, quantity: Quantity) -> int:
        """Its number under the binding."""
        if not self.prepared:
            self.prepared = True
            self.expansion.prepare()
            self.updates, self.profiles = Interner(self.open.budget), Interner(self.open.budget)
            self.numbers = Ints(self.open.budget)  # the profile of each entry of that table,
            self.alone = Ints(self.open.budget)  # and that of each update, when it is all that an operator has
        self.open.budget.spend(100)
        self.expansion.write_key(quantity)
        number = self.updates.intern(self.expansion.key)
        if number == len(self.graph.updates):
            self.alone.push(-1)
            self.graph.updates.append((quantity, self.expansion.scope.names(quantity.slots)))
        return number

    def close(self, action: int, operator: int) -> int:
        """The profile of the unit whose condition was written last. Its operator's comparisons hold too."""
        updates, condition = self.open.size, self.graph.condition
        if not updates:
            return action
        if updates == 1 and not self.graph.tests and action != CONDITIONAL:
            return self.of_one(action, self.open.pop())
        self.open.budget.spend(100)
        sort(self.open, 0)
        self.open.push(-2 - action)
        if self.graph.tests:
            self.add_tests(condition.starts.items[condition.count], condition.size)
            if action == CONDITIONAL:
                self.add_tests(condition.starts.items[operator], condition.starts.items[operator + 1])
        entry = self.profiles.intern(self.open)
        if entry == self.numbers.size:
            self.numbers.push(len(self.graph.profiles))
            key = [self.open.items[i] for i in range(self.open.size)]
            self.graph.profiles.append((action, key[:updates], key[updates + 1 :]))
        self.open.size = 0
        return self.numbers.items[entry]

    def of_one(self, action: int, update: int) -> int:
        """Most classical costs are one term, and need no table."""
        if self.alone.items[update] < 0:
            self.alone.items[update] = len(self.graph.profiles)
            self.graph.profiles.append((action, [update], []))
        return self.alone.items[update]

    def add_tests(self, start: int, stop: int) -> None:
        for i in range(start, stop):
            literal = self.graph.condition.items[i]
            number = (literal >> 1) - self.expansion.first_auxiliary
            if number >= 0 and not literal & 1 and self.expansion.is_test(number):
                self.open.push(literal >> 1)
