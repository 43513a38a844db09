"""Projections onto a pattern of variables (Culberson and Schaeffer, 1998; Edelkamp, 2001).

An abstract state's code is its values side by side in one word. Only states that the samples reach are
built, and none with two facts that are mutex (Haslum, Bonet and Geffner, 2005). The result is closed under
the operators, so its distances are admissible for the states that it has. Of others it says nothing.
"""

from __future__ import annotations

import cython

from strips.limits.budget import Budget
from strips.search.heuristics.abstractions.assignments import Assignments
from strips.search.heuristics.abstractions.projection import Projection
from strips.tables.arrays import flags, ints
from strips.tables.interner import Interner
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

MOST_BITS = 24
OUTSIDE = -1
UNSEEN = -1
FORBIDDEN = -2
NEED_MASK, NEED, GIVE_MASK, GIVE = range(4)  # the parts of a label's signature


class Projector:
    """`samples` holds the values of some states, one state after another."""

    def __init__(self, variables: Assignments, samples: Ints, budget: Budget) -> None:
        self.variables = variables
        self.samples = samples
        self.budget = budget
        self.shift = ints(budget, variables.count, OUTSIDE)
        self.mask = ints(budget, variables.count)
        self.pattern = Ints(budget)
        self.is_listed = flags(budget, variables.task.operator_count)
        self.operators = Ints(budget)
        self.signature = Ints(budget, (0, 0, 0, 0))
        self.state_of = Ints(budget)  # by code
        self.codes = Ints(budget)
        self.transitions = Ints(budget)
        self.looping = Ints(budget)
        self.facts = Ints(budget)

    def project(self, pattern: tuple[int, ...], limit: int) -> Projection | None:
        """None if it has more than about `limit` transitions."""
        shifts = self.adopt(pattern)
        if shifts[len(pattern)] > MOST_BITS or 1 << shifts[len(pattern)] > 16 * limit:
            return None
        self.prepare_index(shifts[len(pattern)])
        labels = self.group_operators()
        for sample in range(self.samples.size // self.variables.count):
            self.state_for(self.code_of(sample))
        with cython.nogil:
            complete = self.explore(limit)
        if not complete:
            return None
        projection = Projection(pattern, shifts, self.codes, self.transitions, labels, self.budget)
        for label in range(labels.count):
            projection.loops[label] = self.looping.items[label]
        for state in range(self.codes.size):
            if self.is_goal(self.codes.items[state]):
                projection.goals.push(state)
        return projection if self.place_samples(projection) else None

    def locate(self, projection: Projection) -> bool:
        """Place new samples in a projection that was built earlier. Whether it has them all."""
        self.prepare_index(self.adopt(projection.pattern)[len(projection.pattern)])
        self.codes.extend(projection.codes, 0, projection.count)
        for state in range(projection.count):
            self.state_of.items[self.codes.items[state]] = state
        return self.place_samples(projection)

    def place_samples(self, projection: Projection) -> bool:
        projection.located.size = signs = 0
        for sample in range(self.samples.size // self.variables.count):
            state = self.state_of.items[self.code_of(sample)]
            projection.located.push(state)
            signs |= state
        self.budget.spend(4 * (projection.count + projection.located.size * (2 + self.pattern.size)))
        return signs >= 0

    def adopt(self, pattern: tuple[int, ...]) -> list[int]:
        while self.pattern.size:
            self.shift[self.pattern.pop()] = OUTSIDE
        shifts, shift = [0], 0
        for variable in pattern:
            self.pattern.push(variable)
            self.shift[variable] = shift
            self.mask[variable] = (1 << self.variables.bits(variable)) - 1
            shift += self.variables.bits(variable)
            shifts.append(shift)
        self.budget.spend(500)
        return shifts

    def prepare_index(self, bits: int) -> None:
        self.state_of.size = self.codes.size = self.transitions.size = 0
        self.state_of.resize(1 << bits, UNSEEN)
        self.budget.spend(self.state_of.size >> 2)

    def code_of(self, sample: int) -> int:
        code = 0
        start = sample * self.variables.count
        for i in range(self.pattern.size):
            code |= self.samples.items[start + self.pattern.items[i]] << self.shift[self.pattern.items[i]]
        return code

    def assignment(self, code: int, variable: int) -> int:
        return self.variables.first[variable] + ((code >> self.shift[variable]) & self.mask[variable])

    def group_operators(self) -> Rows:
        """The operators of each label. Also sets `signatures`, and `triggered`: the labels by one of their needs."""
        changers = self.variables.changers
        self.signatures = Interner(self.budget, 4)
        label_of, triggers = Rows(self.budget), Rows(self.budget)
        self.operators.size = 0
        for place in range(self.pattern.size):
            variable = self.pattern.items[place]
            for i in range(changers.starts.items[variable], changers.starts.items[variable + 1]):
                if not self.is_listed[changers.items[i]]:
                    self.is_listed[changers.items[i]] = True
                    self.operators.push(changers.items[i])
        for i in range(self.operators.size):
            self.is_listed[self.operators.items[i]] = False
            self.encode(self.variables.gives, self.operators.items[i], GIVE_MASK)
            trigger = self.encode(self.variables.needs, self.operators.items[i], NEED_MASK)
            label_of.push(self.signatures.intern(self.signature))
            label_of.end_row()
            if triggers.count < self.signatures.count:
                triggers.push(trigger)
                triggers.end_row()
        self.triggered = triggers.inverted(self.variables.fact_of.size + 1, self.budget)
        labels = label_of.inverted(self.signatures.count, self.budget)
        for i in range(labels.size):
            labels.items[i] = self.operators.items[labels.items[i]]
        self.looping.size = 0
        self.looping.resize(labels.count, False)
        self.budget.spend(6000 + 40 * self.operators.size + self.variables.fact_of.size)
        return labels

    def encode(self, assignments: Rows, operator: int, part: int) -> int:
        """Write a mask and a code into `signature`. Returns the most telling assignment, or one past the last."""
        mask = code = widest = 0
        telling = self.variables.fact_of.size
        for i in range(assignments.starts.items[operator], assignments.starts.items[operator + 1]):
            variable = self.variables.variable_of.items[assignments.items[i]]
            if self.shift[variable] != OUTSIDE:
                mask |= self.mask[variable] << self.shift[variable]
                code |= (assignments.items[i] - self.variables.first[variable]) << self.shift[variable]
                if self.mask[variable] > widest:
                    widest, telling = self.mask[variable], assignments.items[i]
        self.signature.items[part] = mask
        self.signature.items[part + 1] = code
        return telling

    def explore(self, limit: int) -> bool:
        state = 0
        while state < self.codes.size:
            if self.transitions.size // 3 > limit:
                return False
            self.follow(state, self.variables.fact_of.size)
            for i in range(self.pattern.size):
                self.follow(state, self.assignment(self.codes.items[state], self.pattern.items[i]))
            state += 1
        return True

    def follow(self, state: int, trigger: int) -> int:
        code = self.codes.items[state]
        count = self.triggered.starts.items[trigger + 1] - self.triggered.starts.items[trigger]
        before = self.transitions.size
        self.transitions.reserve(3 * count)
        for i in range(self.triggered.starts.items[trigger], self.triggered.starts.items[trigger + 1]):
            label = self.triggered.items[i]
            if code & self.signatures.items[4 * label + NEED_MASK] != self.signatures.items[4 * label + NEED]:
                continue
            after = code & ~self.signatures.items[4 * label + GIVE_MASK] | self.signatures.items[4 * label + GIVE]
            target = self.state_for(after)
            if target == state:
                self.looping.items[label] = True
            elif target != FORBIDDEN:
                self.transitions.items[self.transitions.size] = state
                self.transitions.items[self.transitions.size + 1] = label
                self.transitions.items[self.transitions.size + 2] = target
                self.transitions.size += 3
        return self.budget.spend(8 + 2 * count + 2 * (self.transitions.size - before))

    def state_for(self, code: int) -> int:
        if self.state_of.items[code] == UNSEEN:
            self.facts.size = 0
            for i in range(self.pattern.size):
                fact = self.variables.fact_of.items[self.assignment(code, self.pattern.items[i])]
                if fact >= 0:
                    self.facts.push(fact)
            self.budget.work += 10 + self.facts.size * (4 + self.facts.size)
            self.state_of.items[code] = FORBIDDEN
            if self.variables.allowed.has_all(self.facts, 0, self.facts.size):
                self.state_of.items[code] = self.codes.size
                self.codes.push(code)
        return self.state_of.items[code]

    def is_goal(self, code: int) -> bool:
        for i in range(self.pattern.size):
            if not self.variables.fits_goal[self.assignment(code, self.pattern.items[i])]:
                return False
        return True
