"""Writes a plan step by step, and supplies what a step lacks by means-ends analysis.

It never backtracks: for a fact it takes the achiever that seems nearest, give or take some noise, and sees to
that one's preconditions in turn. So it is quick, and often fails.
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.randomness import RandomGenerator
from strips.search.space.state import State
from strips.tables.arrays import flags, ints
from strips.tables.rows import Rows
from strips.tables.vectors import Ints, Longs
from strips.temporal.makespan.distances import Distances

NONE = -1
FAR = 1 << 48
PASSES = 3  # over conditions that undo one another
DEEPEST = 500


class Mender:
    def __init__(self, distances: Distances, random: RandomGenerator, budget: Budget) -> None:
        self.distances, self.random, self.budget = distances, random, budget
        self.variables, self.task = self.distances.variables, self.distances.task
        self.needs, self.adds = self.task.precondition, self.task.add
        self.state = State(self.variables.layout, budget)
        self.initial = Ints(budget, self.state.packed.to_list())
        self.steps, self.costs = Ints(budget), Longs(budget)
        self.pursued = flags(budget, self.task.fact_count)
        self.needed = ints(budget, self.task.fact_count)  # the number of the `trim` that last found it so
        self.trims = 0
        self.allowance = self.noise = 0  # of facts to pursue; in 256ths of an estimate
        self.discount = 0  # a variable's own way counts 2 to this power times as much as others'

    def take(self, operator: int) -> int:
        self.state.apply(operator)
        self.costs.push(self.state.step_cost(operator))
        self.budget.work += 30
        return self.steps.push(operator)

    def force(self, operator: int, depth: int) -> bool:
        """Take the operator, after whatever it needs. Whether that worked."""
        first, stop = self.needs.starts.items[operator], self.needs.starts.items[operator + 1]
        if not self.supply(self.needs, first, stop, operator, depth):
            return False
        self.take(operator)
        return True

    def supply(self, facts: Ints, first: int, stop: int, operator: int, depth: int) -> bool:
        """What the operator will change comes first: the parcel is fetched before the van goes to deliver it."""
        for _ in range(PASSES * (stop - first) + 1):
            chosen, highest = NONE, -1
            for i in range(first, stop):
                fact = facts.items[i]
                if not self.state.holds[fact]:
                    rank = self.random.below(8) + self.urgency(fact, operator)
                    if rank > highest:
                        chosen, highest = fact, rank
            if chosen == NONE:
                return True
            if not self.achieve(chosen, depth):
                return False
        return False

    def urgency(self, fact: int, operator: int) -> int:
        variable = self.variables.of[fact]
        if variable == NONE:
            return 8
        if operator != NONE and self.changes(operator, variable):
            return 16
        return 6 if self.variables.facts.length(variable) == 1 else 0

    def changes(self, operator: int, variable: int) -> bool:
        return self.variables.writes.contains(operator, variable)

    def achieve(self, fact: int, depth: int) -> bool:
        self.allowance -= 1
        if self.allowance < 0 or depth > DEEPEST:
            return False
        self.pursued[fact] = True
        if self.distances.gauge[fact] == NONE:
            operator = self.nearest(self.variables.achievers, fact, self.variables.of[fact])
        else:
            operator = self.nearest(self.distances.raisers, self.distances.gauge[fact], NONE)
        done = operator != NONE and self.force(operator, depth + 1)
        self.pursued[fact] = False
        return done

    def nearest(self, operators: Rows, row: int, variable: int) -> int:
        best, lowest = NONE, FAR
        for i in range(operators.starts.items[row], operators.starts.items[row + 1]):
            estimate = self.estimate(operators.items[i], variable, lowest)
            if self.noise and estimate < lowest:
                estimate += (estimate * self.random.below(self.noise)) >> 8
            if estimate < lowest:
                best, lowest = operators.items[i], estimate
        self.budget.spend(20 + 12 * operators.length(row))
        return best

    def estimate(self, operator: int, variable: int, bound: int) -> int:
        """A parcel seems to get anywhere in two steps, so its own way must count for more than the van's."""
        total = self.distances.weight(operator) << self.discount
        for i in range(self.needs.starts.items[operator], self.needs.starts.items[operator + 1]):
            fact = self.needs.items[i]
            if total >= bound or self.pursued[fact]:
                return FAR
            distance = self.distances.to(fact, self.state)
            total += distance << self.discount if self.variables.of[fact] == variable else distance
        return min(total, FAR)

    def is_idle(self, operator: int) -> bool:
        """Whether what it is there to add is true already."""
        if self.task.first_effect.items[operator] != self.task.first_effect.items[operator + 1]:
            return False
        has_purpose = False
        for i in range(self.adds.starts.items[operator], self.adds.starts.items[operator + 1]):
            if not self.state.holds[self.adds.items[i]]:
                return False
            has_purpose |= not self.needs.contains(operator, self.adds.items[i])
        return has_purpose

    def trim(self) -> int:
        """Drop the steps that add only what is not needed. With numbers or axioms, the rest may not be a plan."""
        self.trims += 1
        for i in range(self.task.goal.size):
            self.needed[self.task.goal.items[i]] = self.trims
        for position in range(self.steps.size - 1, -1, -1):
            if not self.serves(self.steps.items[position]):
                self.steps.items[position] = NONE
        kept = 0
        for position in range(self.steps.size):
            if self.steps.items[position] != NONE:
                self.steps.items[kept], self.costs.items[kept] = self.steps.items[position], self.costs.items[position]
                kept += 1
        self.budget.spend(20 * self.steps.size)
        self.steps.size = self.costs.size = kept
        return 0

    def serves(self, operator: int) -> bool:
        """If so, its conditions are needed in place of what it adds."""
        first, stop = self.task.first_effect.items[operator], self.task.first_effect.items[operator + 1]
        is_needed, is_numeric = first != stop, self.task.numbers is not None
        for i in range(self.adds.starts.items[operator], self.adds.starts.items[operator + 1]):
            fact = self.adds.items[i]
            if not self.needs.contains(operator, fact):
                is_needed |= self.needed[fact] == self.trims
                is_numeric = False
                self.needed[fact] = 0
        if not is_needed and not is_numeric:
            return False
        for i in range(self.needs.starts.items[operator], self.needs.starts.items[operator + 1]):
            self.needed[self.needs.items[i]] = self.trims
        for i in range(self.task.effect_condition.starts.items[first], self.task.effect_condition.starts.items[stop]):
            self.needed[self.task.effect_condition.items[i]] = self.trims
        return True
