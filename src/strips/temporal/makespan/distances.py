"""What it takes to make a fact true, judged by its own variable's transitions alone (as in Helmert, 2004)."""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.space.state import State
from strips.search.space.variables import Variables
from strips.tables.arrays import ints
from strips.tables.heap import Heap
from strips.tables.rows import Rows
from strips.tables.vectors import Longs

NONE = -1
FAR = 1 << 54
MOST_KEPT = 1 << 22


class Distances:
    """The distances to a fact are worked out when it is first asked for."""

    def __init__(self, variables: Variables, budget: Budget) -> None:
        self.variables, self.budget = variables, budget
        self.task = self.variables.task
        self.needs, self.achievers = self.task.precondition, self.variables.achievers
        self.typical = 1  # the cost of a step
        self.code = ints(budget, self.task.fact_count)  # a fact's place in its variable, from 1
        self.row = ints(budget, self.task.fact_count, NONE)
        self.table = Longs(budget)  # at row + code, with code 0 for a variable that has no value
        self.open = Heap(budget)
        self.gauge = ints(budget, self.task.fact_count, NONE)  # of a comparison
        self.raisers = Rows(budget)  # the operators that may raise each gauge
        self.index()

    def index(self) -> None:
        facts, numbers = self.variables.facts, self.task.numbers
        for variable in range(self.variables.count):
            for i in range(facts.length(variable)):
                self.code[facts.items[facts.starts.items[variable] + i]] = i + 1
        if numbers is not None:
            for gauge in range(numbers.first_test.size - 1):
                for i in range(numbers.first_test.items[gauge], numbers.first_test.items[gauge + 1]):
                    if numbers.test_fact.items[i] != NONE:
                        self.gauge[numbers.test_fact.items[i]] = gauge
            for operator in range(self.task.operator_count):
                numbers.raises.append_row_to(self.task.operator_group.items[operator], self.raisers)
                self.raisers.end_row()
            self.raisers = self.raisers.inverted(numbers.first_test.size, self.budget)

    def to(self, fact: int, state: State) -> int:
        if state.holds[fact]:
            return 0
        if not self.code[fact]:
            if self.gauge[fact] != NONE:
                return 2 * self.typical if self.raisers.length(self.gauge[fact]) else FAR
            return self.typical if self.achievers.length(fact) else FAR
        return self.between(self.variables.fact_in(self.variables.of[fact], state.packed, 0), fact)

    def between(self, source: int, fact: int) -> int:
        """Two facts of one variable. The source is NONE if the variable has no value."""
        if self.row[fact] == NONE:
            self.explore(fact)
        return self.table.items[self.row[fact] + (0 if source == NONE else self.code[source])]

    def source(self, operator: int, variable: int) -> int:
        """The value that the operator needs the variable to have, or NONE."""
        for i in range(self.needs.starts.items[operator], self.needs.starts.items[operator + 1]):
            if self.code[self.needs.items[i]] and self.variables.of[self.needs.items[i]] == variable:
                return self.needs.items[i]
        return NONE

    def weight(self, operator: int) -> int:
        """A transition that needs other variables' help is dearer than it looks."""
        return self.task.cost.items[operator] + 1 + self.typical * (self.needs.length(operator) - 1 > 0)

    def explore(self, goal: int) -> int:
        """Dijkstra's algorithm, backwards."""
        if self.table.size > MOST_KEPT:
            self.table.size = 0
            for fact in range(self.task.fact_count):
                self.row[fact] = NONE
        variable, row, anywhere = self.variables.of[goal], self.table.size, FAR
        for _ in range(self.variables.facts.length(variable) + 1):
            self.table.push(FAR)
        self.table.items[row + self.code[goal]] = 0
        self.open.clear()
        self.open.push(0, goal)
        while self.open.size:
            distance = self.open.top_key()
            fact = self.open.pop()
            if distance > self.table.items[row + self.code[fact]]:
                continue
            self.budget.spend(30 + 12 * self.achievers.length(fact))
            for i in range(self.achievers.starts.items[fact], self.achievers.starts.items[fact + 1]):
                source = self.source(self.achievers.items[i], variable)
                further = distance + self.weight(self.achievers.items[i])
                if source == NONE:
                    anywhere = min(anywhere, further)
                elif further < self.table.items[row + self.code[source]]:
                    self.table.items[row + self.code[source]] = further
                    self.open.push(further, source)
        for i in range(row, self.table.size):
            self.table.items[i] = min(self.table.items[i], anywhere)
        self.row[goal] = row
        return 0
