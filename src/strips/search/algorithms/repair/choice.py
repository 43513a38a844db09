"""Chooses at random which variables to free in a window of the plan, and which values they may take.

It starts from one step and takes in steps that share a variable with those taken. Variables that seldom
change come first: they are the parcels, and those that often change are the vehicles. Now and then it also
takes in an operator that is not in the plan, as another way to what a step achieves.
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.algorithms.repair.free_variables import FreeVariables
from strips.search.algorithms.repair.track import Track
from strips.search.randomness import RandomGenerator
from strips.tables.arrays import flags, ints
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

NONE = -1
NARROW = 1  # a chosen variable keeps to the values that its steps and operators name
WIDE = 2
FAR = 1 << 30
MOST_VARIABLES = 62  # the scope has room for no more
FEW_VALUES = 8
MOST_VALUES = 127
DEEPEST_SUPPORT = 3
MOST_DRAWN = 40
SELDOM = 4  # changes in the window


class Choice:
    def __init__(self, track: Track, scope: FreeVariables, random: RandomGenerator, budget: Budget) -> None:
        self.track, self.scope, self.random, self.budget = track, scope, random, budget
        self.variables = self.track.variables
        self.task = self.variables.task
        self.reads, self.writes, self.neighbours = (
            self.variables.reads,
            self.variables.writes,
            self.variables.neighbours,
        )
        self.needs = self.task.precondition
        self.start = self.stop = self.centre = 0
        self.chosen = Ints(budget)
        self.breadth = flags(budget, self.variables.count)
        self.changes = ints(budget, self.variables.count)  # steps of the window that write each variable
        self.is_taken = Ints(budget)  # for each step of the window
        self.named = Ints(budget)  # facts of the operators taken in

    def choose(self, start: int, stop: int, centre: int, size: int) -> int:
        """Fill the scope, from `size` steps."""
        self.start, self.stop, self.centre = start, stop, centre
        self.is_taken.size = self.named.size = self.chosen.size = 0
        self.is_taken.resize(stop - start, False)
        self.count_changes(1)
        self.track.go_to(centre)
        rivals = self.random.below(4)  # for that many steps in four, another way is taken in
        position = centre
        while size and position != NONE and self.chosen.size < MOST_VARIABLES:
            self.is_taken.items[position - start] = True
            operator = self.track.steps.items[position]
            self.take_in(operator)
            if self.random.below(4) < rivals and self.task.add.length(operator):
                self.take_in_achiever(self.rarest_add(operator), DEEPEST_SUPPORT)
            position = self.next_step()
            size -= 1
        self.scope.clear()
        edges = 1 << (5 + self.random.below(10))
        for i in range(self.chosen.size):
            self.give_values(self.chosen.items[i], edges)
        for i in range(self.chosen.size):
            self.breadth[self.chosen.items[i]] = 0
        return self.count_changes(-1)

    def count_changes(self, sign: int) -> int:
        for position in range(self.start, self.stop):
            operator = self.track.steps.items[position]
            for i in range(self.writes.starts.items[operator], self.writes.starts.items[operator + 1]):
                self.changes[self.writes.items[i]] += sign
        return self.budget.spend(8 * (self.stop - self.start))

    def next_step(self) -> int:
        best, lowest = NONE, FAR
        for position in range(self.start, self.stop):
            if not self.is_taken.items[position - self.start]:
                score = self.remoteness(position)
                if score < lowest:
                    best, lowest = position, score
        self.budget.spend(15 * (self.stop - self.start))
        return best

    def remoteness(self, position: int) -> int:
        """Of a step from those taken, with noise. FAR if it shares no variable with them."""
        operator = self.track.steps.items[position]
        changes = min(self.fewest_changes(self.writes, operator), self.fewest_changes(self.reads, operator) + 2)
        if changes == FAR:
            return FAR
        distance = abs(position - self.centre) * 32 // (self.stop - self.start)
        return (16 * min(changes, 8) + distance) * (4 + self.random.below(4))

    def fewest_changes(self, variables: Rows, operator: int) -> int:
        """Among the operator's chosen variables."""
        fewest = FAR
        for i in range(variables.starts.items[operator], variables.starts.items[operator + 1]):
            if self.breadth[variables.items[i]]:
                fewest = min(fewest, self.changes[variables.items[i]])
        return fewest

    def take_in(self, operator: int) -> int:
        for i in range(self.writes.starts.items[operator], self.writes.starts.items[operator + 1]):
            self.free(self.writes.items[i], NARROW + self.random.below(2))
        for i in range(self.reads.starts.items[operator], self.reads.starts.items[operator + 1]):
            self.free(self.reads.items[i], WIDE)
        self.needs.append_row_to(operator, self.named)
        self.task.add.append_row_to(operator, self.named)
        return self.budget.spend(20 + 5 * self.reads.length(operator))

    def free(self, variable: int, breadth: int) -> int:
        if not self.breadth[variable]:
            self.breadth[variable] = breadth
            self.chosen.push(variable)
        return 0

    def rarest_add(self, operator: int) -> int:
        best, lowest = NONE, FAR
        for i in range(self.task.add.starts.items[operator], self.task.add.starts.items[operator + 1]):
            fact = self.task.add.items[i]
            score = self.changes[self.variables.of[fact]] * (4 + self.random.below(4))
            if score < lowest:
                best, lowest = fact, score
        return best

    def take_in_achiever(self, fact: int, depth: int) -> int:
        """With achievers of what it lacks, and of the value that a seldom changed variable must have before."""
        if not depth or not self.variables.achievers.length(fact):
            return 0
        operator, variable = self.draw_achiever(fact), self.variables.of[fact]
        for i in range(self.needs.starts.items[operator], self.needs.starts.items[operator + 1]):
            need = self.needs.items[i]
            is_earlier = self.variables.of[need] == variable and self.changes[variable] <= SELDOM
            if self.is_lacking(need) or (is_earlier and not self.track.state.holds[need]):
                self.free(self.variables.of[need], WIDE)
                self.take_in_achiever(need, depth - 1)
        return self.take_in(operator)

    def draw_achiever(self, fact: int) -> int:
        """Of some drawn at random, the one that lacks least."""
        first, count = self.variables.achievers.starts.items[fact], self.variables.achievers.length(fact)
        best, fewest = NONE, FAR
        for _ in range(1 + self.random.below(min(count, MOST_DRAWN))):
            operator = self.variables.achievers.items[first + self.random.below(count)]
            lacks = 0
            for i in range(self.needs.starts.items[operator], self.needs.starts.items[operator + 1]):
                lacks += self.is_lacking(self.needs.items[i])
            if lacks < fewest:
                best, fewest = operator, lacks
            self.budget.work += 30
        return best

    def is_lacking(self, fact: int) -> bool:
        variable = self.variables.of[fact]
        return variable != NONE and not self.track.state.holds[fact] and not self.breadth[variable]

    def give_values(self, variable: int, edges: int) -> int:
        """A wide variable gets as many as have about that many transitions between them."""
        self.scope.open_slot()
        first = self.scope.fact.size
        for position in range(self.start, self.stop + 1):
            self.scope.admit(self.variables.fact_in(variable, self.track.states, position * self.track.width))
        for i in range(self.named.size):
            if self.variables.of[self.named.items[i]] == variable and self.variables.layout.mask[self.named.items[i]]:
                self.scope.admit(self.named.items[i])
        start, count = self.variables.facts.starts.items[variable], self.variables.facts.length(variable)
        is_wide = self.breadth[variable] == WIDE
        if count <= FEW_VALUES or (is_wide and self.fits(count, self.variables.facts.items[start], edges)):
            for i in range(start, start + count):
                self.scope.admit(self.variables.facts.items[i])
        elif is_wide:
            self.add_neighbours(first, edges)
        self.budget.spend(4 * (self.stop - self.start) + self.named.size + 5 * self.scope.admitted())
        return self.scope.close_slot(variable)

    def fits(self, count: int, typical: int, edges: int) -> bool:
        return count <= MOST_VALUES and count * min(count, self.neighbours.length(typical)) < edges

    def add_neighbours(self, value: int, edges: int) -> int:
        """Breadth first from the values that the open slot has."""
        while value < self.scope.fact.size:
            fact = self.scope.fact.items[value]
            for i in range(self.neighbours.starts.items[fact], self.neighbours.starts.items[fact + 1]):
                if not self.fits(self.scope.admitted(), fact, edges):
                    return 0
                self.scope.admit(self.neighbours.items[i])
            value += 1
        return 0
