"""Random changes to a plan: steps to leave out, and operators to take elsewhere.

A step that is moved or replaced takes with it the steps that only brought other variables into position for it,
such as a van's drives before and after a delivery. Mending puts in the new ones.
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.tables.vectors import Ints
from strips.temporal.makespan.mending import Mender

NONE = -1
FAR = 1 << 48
LONGEST_CHAIN = 12


class Edits:
    """`steps` is the plan, and the state before `steps.items[p]` is packed at `states.items[p * width:]`."""

    def __init__(self, mender: Mender, budget: Budget) -> None:
        self.mender, self.budget = mender, budget
        self.random, self.distances, self.variables = self.mender.random, self.mender.distances, self.mender.variables
        self.reads, self.adds = self.variables.reads, self.mender.adds
        self.width = self.variables.layout.width
        self.steps, self.states = Ints(budget), Ints(budget)
        self.left_out = Ints(budget)  # for each step
        self.first = 0  # nothing changes before this position
        # Triples: an operator, from where it is taken if it applies as things are, and where it is taken at the latest.
        self.extras = Ints(budget)
        self.chain = Ints(budget)

    def clear(self) -> int:
        self.extras.size = self.left_out.size = 0
        self.first = self.steps.size
        return self.left_out.resize(self.steps.size, False)

    def remove(self, position: int) -> int:
        self.leave_out(position)
        return self.free_helpers(self.steps.items[position], position)

    def move(self, position: int) -> int:
        self.remove(position)
        latest = self.near(position)
        return self.insert(self.steps.items[position], self.before(latest), latest)

    def reroute(self, position: int) -> int:
        """Take a variable that the step sets through other values, or by other operators, or at another time."""
        operator = self.steps.items[position]
        if not self.adds.length(operator):
            return self.remove(position)
        target = self.adds.items[self.adds.starts.items[operator] + self.random.below(self.adds.length(operator))]
        if not self.distances.code[target]:
            return self.move(position)
        variable, first, count = self.variables.of[target], position, 1 + self.random.below(5)
        for later in range(position + 1, self.steps.size if self.random.below(2) else 0):
            if count > 1 and self.mender.changes(self.steps.items[later], variable):
                value = self.variables.fact_in(variable, self.states, (later + 1) * self.width)
                if value == NONE:
                    break
                position, target, count = later, value, count - 1
        for earlier in range(position, -1, -1):
            if (count > 0 or earlier >= first) and self.mender.changes(self.steps.items[earlier], variable):
                self.remove(earlier)
                first, count = min(first, earlier), count - (earlier < first or earlier == position)
        self.find_chain(self.variables.fact_in(variable, self.states, first * self.width), target)
        earliest = self.near(first)
        span = max(self.near(position) - earliest, 0) >> self.random.below(4)
        while self.chain.size:
            latest = min(earliest + self.random.below(1 + span // self.chain.size), self.steps.size)
            self.insert(self.chain.pop(), earliest if self.random.below(2) else latest, latest)
            earliest = latest
        return 0

    def find_chain(self, source: int, target: int) -> int:
        """Operators that lead from one value to the other, the last first. The choice among them is noisy."""
        self.chain.size = 0
        variable, noise = self.variables.of[target], 4 << self.random.below(8)
        while target != NONE and target != source and self.chain.size < LONGEST_CHAIN:
            best, lowest = NONE, FAR
            achievers = self.variables.achievers.starts.items[target]
            for i in range(achievers, self.variables.achievers.starts.items[target + 1]):
                operator = self.variables.achievers.items[i]
                before = self.distances.source(operator, variable)
                estimate = 0 if before == NONE else self.distances.between(source, before)
                if before != target and estimate < FAR:
                    estimate += self.distances.weight(operator)
                    estimate += estimate // 16 * self.random.below(noise) + self.random.below(noise)
                    if estimate < lowest:
                        best, lowest = operator, estimate
            self.budget.spend(20 * self.variables.achievers.length(target))
            if best == NONE:
                break
            self.chain.push(best)
            target = self.distances.source(best, variable)
        return 0

    def insert(self, operator: int, earliest: int, latest: int) -> int:
        self.extras.push(operator)
        self.extras.push(earliest)
        self.extras.push(latest)
        self.first = min(self.first, earliest)
        return self.free_helpers(operator, latest) if earliest == latest else 0

    def leave_out(self, position: int) -> None:
        self.left_out.items[position] = True
        self.first = min(self.first, position)

    def free_helpers(self, operator: int, position: int) -> int:
        """Leave out the nearby changes to each variable that the operator only reads."""
        for i in range(self.reads.starts.items[operator], self.reads.starts.items[operator + 1]):
            if not self.mender.changes(operator, self.reads.items[i]) and self.random.below(8):
                self.free(self.reads.items[i], position - 1, -1)
                self.free(self.reads.items[i], position, 1)
        return 0

    def free(self, variable: int, position: int, direction: int) -> int:
        """As far as the next step that relies on the variable."""
        while 0 <= position < self.steps.size:
            operator = self.steps.items[position]
            if self.mender.changes(operator, variable):
                self.leave_out(position)
            elif not self.left_out.items[position] and self.reads.contains(operator, variable):
                break
            position += direction
            self.budget.work += 8
        return 0

    def near(self, position: int) -> int:
        reach = 2 + (self.steps.size >> self.random.below(4))
        lowest = max(position - reach, 0)
        return lowest + self.random.below(min(position + reach, self.steps.size) - lowest + 1)

    def before(self, position: int) -> int:
        return self.random.below(position + 1) if self.random.below(3) == 0 else position

    def write(self) -> bool:
        """Have the mender write the edited plan. Whether it reaches the goal."""
        self.mender.steps.size = 0
        self.mender.steps.extend(self.steps, 0, self.first)
        self.mender.state.load(self.states, self.first * self.width)
        is_stubborn = self.random.below(4) == 0
        for position in range(self.first, self.steps.size):
            self.take_extras(position)
            operator = self.steps.items[position]
            if self.left_out.items[position] or self.mender.is_idle(operator):
                continue
            if self.mender.state.satisfies(self.mender.needs, operator):
                self.mender.take(operator)
            elif is_stubborn or not self.is_off_course(operator):
                self.mender.force(operator, 0)
                if self.mender.allowance < 0:
                    return False
        self.take_extras(self.steps.size)
        return self.mender.supply(self.mender.task.goal, 0, self.mender.task.goal.size, NONE, 0)

    def take_extras(self, position: int) -> int:
        for i in range(0, self.extras.size, 3):
            operator = self.extras.items[i]
            if operator != NONE and position >= self.extras.items[i + 1]:
                if position == self.extras.items[i + 2] or self.mender.state.satisfies(self.mender.needs, operator):
                    self.extras.items[i] = NONE
                    if not self.mender.is_idle(operator):
                        self.mender.force(operator, 0)
        return 0

    def is_off_course(self, operator: int) -> bool:
        """Whether a variable that it changes is no longer where it takes it from. A later step will ask again."""
        for i in range(self.mender.needs.starts.items[operator], self.mender.needs.starts.items[operator + 1]):
            fact = self.mender.needs.items[i]
            if not self.mender.state.holds[fact] and self.mender.changes(operator, self.variables.of[fact]):
                return True
        return False
