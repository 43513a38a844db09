"""What it takes to make a fact true, judged by its own variable's transitions alone (as in Helmert, 2004)."""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.space.state import State
from strips.search.space.variables import Variables
from strips.tables.arrays import ints, longs
from strips.tables.heap import Heap
from strips.tables.rows import Rows
from strips.tables.vectors import Longs

NONE = -1
FAR = 1 << 48
TYPICAL, HEAVIEST = 256, 1 << 24
MOST_KEPT = 1 << 22


class Distances:
    """The distances from a value are worked out when a variable first has it."""

    def __init__(self, variables: Variables, typical: int, budget: Budget) -> None:
        self.variables, self.budget = variables, budget
        self.task = self.variables.task
        self.needs, self.achievers = self.task.precondition, self.variables.achievers
        self.scale = max(typical, 1)  # the cost of a typical step, which weighs TYPICAL
        self.code = ints(budget, self.task.fact_count)  # a fact's place in its variable, from 1
        self.row = ints(budget, self.task.fact_count + self.variables.count, NONE)  # the last are for no value
        self.table = Longs(budget)  # at row + code
        self.leaving = Rows(budget)  # for each fact, the operators that change its variable from there
        self.entry = longs(budget, self.task.fact_count, FAR)  # the least weight that sets it from any value
        self.open = Heap(budget)
        self.gauge = ints(budget, self.task.fact_count, NONE)  # of a comparison
        self.raisers = Rows(budget)  # the operators that may raise each gauge
        self.index()

    def index(self) -> None:
        facts, numbers = self.variables.facts, self.task.numbers
        for variable in range(self.variables.count):
            for i in range(facts.length(variable)):
                self.code[facts.items[facts.starts.items[variable] + i]] = i + 1
        for operator in range(self.task.operator_count):
            for i in range(self.task.add.starts.items[operator], self.task.add.starts.items[operator + 1]):
                fact = self.task.add.items[i]
                source = self.source(operator, self.variables.of[fact]) if self.code[fact] else fact
                if source == NONE:
                    self.entry[fact] = min(self.entry[fact], self.weight(operator))
                elif source != fact:
                    self.leaving.push(source)
            self.leaving.end_row()
            self.budget.spend(30)
        self.leaving = self.leaving.inverted(self.task.fact_count, self.budget)
        if numbers is not None:
            for i in range(numbers.test_fact.size):
                self.gauge[numbers.test_fact.items[i]] = numbers.gauge_of.items[i]
            for operator in range(self.task.operator_count):
                numbers.raises.append_row_to(self.task.operator_group.items[operator], self.raisers)
                self.raisers.end_row()
            self.raisers = self.raisers.inverted(numbers.first_test.size, self.budget)

    def to(self, fact: int, state: State) -> int:
        if state.holds[fact]:
            return 0
        if not self.code[fact]:
            if self.gauge[fact] != NONE:
                return 2 * TYPICAL if self.raisers.length(self.gauge[fact]) else FAR
            return TYPICAL if self.achievers.length(fact) else FAR
        return self.between(self.variables.fact_in(self.variables.of[fact], state.packed, 0), fact)

    def between(self, source: int, fact: int) -> int:
        """Two facts of one variable. The source is NONE if the variable has no value."""
        start = self.task.fact_count + self.variables.of[fact] if source == NONE else source
        if self.row[start] == NONE:
            self.row[start] = self.explore(self.variables.of[fact], source)
        return self.table.items[self.row[start] + self.code[fact]]

    def source(self, operator: int, variable: int) -> int:
        """The value that the operator needs the variable to have, or NONE."""
        for i in range(self.needs.starts.items[operator], self.needs.starts.items[operator + 1]):
            if self.code[self.needs.items[i]] and self.variables.of[self.needs.items[i]] == variable:
                return self.needs.items[i]
        return NONE

    def weight(self, operator: int) -> int:
        """A transition that needs other variables' help is dearer than it looks."""
        weight = min(self.task.cost.items[operator] * TYPICAL // self.scale, HEAVIEST) + 1
        return weight + TYPICAL * (self.needs.length(operator) > 1)

    def explore(self, variable: int, source: int) -> int:
        """Dijkstra's algorithm. Gives the row that it has filled."""
        if self.table.size > MOST_KEPT:
            self.table.size = 0
            for i in range(self.task.fact_count + self.variables.count):
                self.row[i] = NONE
        row = self.table.size
        self.table.push(FAR)
        for i in range(self.variables.facts.starts.items[variable], self.variables.facts.starts.items[variable + 1]):
            fact = self.variables.facts.items[i]
            self.table.push(FAR)
            self.lower(row, fact, 0 if fact == source else self.entry[fact])
        while self.open.size:
            distance = self.open.top_key()
            fact = self.open.pop()
            if distance == self.table.items[row + self.code[fact]]:
                self.budget.spend(30 + 8 * self.leaving.length(fact))
                for i in range(self.leaving.starts.items[fact], self.leaving.starts.items[fact + 1]):
                    operator = self.leaving.items[i]
                    for j in range(self.task.add.starts.items[operator], self.task.add.starts.items[operator + 1]):
                        if self.code[self.task.add.items[j]] and self.variables.of[self.task.add.items[j]] == variable:
                            self.lower(row, self.task.add.items[j], distance + self.weight(operator))
        return row

    def lower(self, row: int, fact: int, distance: int) -> int:
        if distance >= self.table.items[row + self.code[fact]]:
            return 0
        self.table.items[row + self.code[fact]] = distance
        return self.open.push(distance, fact)
