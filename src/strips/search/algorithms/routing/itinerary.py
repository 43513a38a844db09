"""An order of errands, and the price of another.

An errand is known by its product, the added fact with the fewest achievers. Where its operator no longer applies, as
when it names a load that the vehicle no longer has, the cheapest one with that product stands in. Failing that, the
errand is dropped. So an order has a price only if it really reaches the goal.
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.algorithms.routing.vehicles import Vehicles
from strips.search.randomness import RandomGenerator
from strips.tables.rows import Rows
from strips.tables.vectors import Ints, Longs

NONE = -1
FAR = 1 << 56
MOST_DROPPED = 2


class Itinerary:
    """The state before errand `p` is packed at `states.items[p * width:]`, and costs `costs.items[p]` to reach.

    Write another order in `draft`. There `~operator` asks for a rival: another that makes or uses up what it does.
    """

    def __init__(self, vehicles: Vehicles, random: RandomGenerator, budget: Budget) -> None:
        self.vehicles, self.random, self.budget = vehicles, random, budget
        self.variables = self.vehicles.variables
        self.layout, self.task, self.achievers = self.variables.layout, self.variables.task, self.variables.achievers
        self.needs, self.width = self.task.precondition, self.layout.width
        self.errands, self.draft = Ints(budget), Ints(budget)
        self.packed = Ints(budget, [0] * self.width)
        for i in range(self.task.initial.size):
            self.layout.add(self.task.initial.items[i], self.packed)
        self.states, self.costs = Ints(budget, self.packed.to_list()), Longs(budget, (0,))
        self.goal = Rows(budget, [self.task.goal.to_list()])
        self.cost = FAR
        self.first_change = 0

    def price(self, limit: int) -> int:
        """The draft's cost, or any above the limit. It leaves stand-ins in the draft, and `NONE` for the dropped."""
        start, shift, stop = 0, self.errands.size - self.draft.size, self.draft.size
        while start < min(stop, self.errands.size) and self.draft.items[start] == self.errands.items[start]:
            start += 1
        while stop > max(start, start - shift) and self.draft.items[stop - 1] == self.errands.items[stop - 1 + shift]:
            stop -= 1
        self.first_change, dropped = start, 0
        cost = self.go_to(start)
        self.budget.spend(40 + self.draft.size + self.width)
        for position in range(start, self.draft.size):
            if position >= stop and self.is_at(position + shift):  # the rest goes as before
                return min(cost + self.cost - self.costs.items[position + shift], FAR)
            operator = self.draft.items[position]
            travel = FAR if operator < 0 else self.travel(self.needs, operator)
            if travel == FAR:
                operator = self.draft.items[position] = (
                    self.stand_in(operator) if operator >= 0 else self.rival(~operator)
                )
                travel = FAR if operator == NONE else self.travel(self.needs, operator)
            if operator == NONE:
                dropped += 1
            else:
                cost += travel + self.do(operator)
            if cost > limit or dropped > MOST_DROPPED:
                return FAR
        return min(cost + self.travel(self.goal, 0), FAR)

    def adopt(self, cost: int) -> int:
        """Make the draft just priced the order."""
        self.errands.size, self.cost = self.first_change, cost
        self.states.size, self.costs.size = (self.first_change + 1) * self.width, self.first_change + 1
        cost = self.go_to(self.first_change)
        for position in range(self.first_change, self.draft.size):
            operator = self.draft.items[position]
            if operator != NONE:
                cost += self.travel(self.needs, operator)
                cost += self.do(operator)
                self.errands.push(operator)
                self.costs.push(cost)
                self.states.extend(self.packed, 0, self.width)
        return self.budget.spend((self.draft.size - self.first_change) * (5 + self.width))

    def write_plan(self, plan: Ints) -> int:
        plan.size = 0
        for position in range(self.errands.size):
            self.go_to(position)
            self.write_travel(self.needs, self.errands.items[position], plan)
            plan.push(self.errands.items[position])
        self.go_to(self.errands.size)
        self.write_travel(self.goal, 0, plan)
        return self.budget.spend(20 * plan.size)

    def write_travel(self, facts: Rows, row: int, plan: Ints) -> int:
        for i in range(facts.starts.items[row], facts.starts.items[row + 1]):
            if self.vehicles.is_place[facts.items[i]]:
                self.vehicles.write_path(self.whereabouts(facts.items[i]), facts.items[i], plan)
        return 0

    def go_to(self, position: int) -> int:
        for word in range(self.width):
            self.packed.items[word] = self.states.items[position * self.width + word]
        return self.costs.items[position]

    def is_at(self, position: int) -> bool:
        for word in range(self.width):
            if self.packed.items[word] != self.states.items[position * self.width + word]:
                return False
        return True

    def holds(self, fact: int) -> bool:
        return self.layout.holds(fact, self.packed)

    def whereabouts(self, place: int) -> int:
        return self.variables.fact_in(self.variables.of[place], self.packed, 0)

    def travel(self, facts: Rows, row: int) -> int:
        """What it costs to bring the vehicles to those facts. `FAR` unless the others hold."""
        total = 0
        for i in range(facts.starts.items[row], facts.starts.items[row + 1]):
            self.budget.work += 3
            if not self.vehicles.is_place[facts.items[i]] and not self.holds(facts.items[i]):
                return FAR
        for i in range(facts.starts.items[row], facts.starts.items[row + 1]):
            if self.vehicles.is_place[facts.items[i]] and not self.holds(facts.items[i]):
                total = min(total + self.vehicles.distance(self.whereabouts(facts.items[i]), facts.items[i]), FAR)
        return total

    def do(self, operator: int) -> int:
        """Its own cost."""
        for i in range(self.needs.starts.items[operator], self.needs.starts.items[operator + 1]):
            if self.vehicles.is_place[self.needs.items[i]]:
                self.layout.add(self.needs.items[i], self.packed)
        self.layout.delete_row(self.task.delete, operator, self.packed)
        self.layout.add_row(self.task.add, operator, self.packed)
        self.budget.work += 25
        return min(self.task.cost.items[operator], FAR)

    def rarest(self, facts: Rows, operator: int) -> int:
        """Of the operator's facts that are no places, the one with the fewest achievers. `NONE` if it has none."""
        best = NONE
        for i in range(facts.starts.items[operator], facts.starts.items[operator + 1]):
            fact = facts.items[i]
            if not self.vehicles.is_place[fact] and self.layout.mask[fact]:
                if best == NONE or self.achievers.length(fact) < self.achievers.length(best):
                    best = fact
        return best

    def stand_in(self, operator: int) -> int:
        product, source = self.rarest(self.task.add, operator), self.rarest(self.task.delete, operator)
        if product == NONE or self.holds(product):
            return NONE
        if (
            source != NONE
            and self.holds(source)
            and 0 < self.vehicles.users.length(source) < self.achievers.length(product)
        ):
            return self.cheapest_with(product, self.vehicles.users, source)  # the same ones, from a shorter list
        return self.cheapest_with(product, self.achievers, product)

    def cheapest_with(self, product: int, operators: Rows, row: int) -> int:
        best, lowest = NONE, FAR
        for i in range(operators.starts.items[row], operators.starts.items[row + 1]):
            other = operators.items[i]
            cost = self.travel(self.needs, other) + self.task.cost.items[other]
            if cost < lowest and self.task.add.contains(other, product) and not self.vehicles.needs_two_places(other):
                best, lowest = other, cost
        return best

    def rival(self, operator: int) -> int:
        """Likelier from the shorter list, whose operators differ in fewer ways."""
        product, source = self.rarest(self.task.add, operator), self.rarest(self.task.delete, operator)
        makes = 0 if product == NONE else self.achievers.length(product) - 1
        uses = 0 if source == NONE else max(self.vehicles.users.length(source) - 1, 0)
        if uses and (not makes or self.random.below(makes + uses) < makes):
            return self.any_but(operator, self.vehicles.users, source)
        return self.any_but(operator, self.achievers, product) if makes else NONE

    def any_but(self, operator: int, operators: Rows, row: int) -> int:
        """The first that applies, from a random one on."""
        count = operators.length(row)
        offset = self.random.below(count)
        for i in range(count):
            other = operators.items[operators.starts.items[row] + (offset + i) % count]
            if other != operator and self.travel(self.needs, other) < FAR and not self.vehicles.needs_two_places(other):
                return other
        return NONE
