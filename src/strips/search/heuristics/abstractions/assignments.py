"""A task seen through finite-domain variables, each a set of facts of which at most one holds.

A variable's values are its facts in order, and then "none of them" if that can occur. An assignment
numbers a variable together with a value: `first[variable] + value`. Facts that are in no variable are
ignored, which only makes the task easier, so this view suits tasks with any features.
"""

from __future__ import annotations

from strips.ground.mutexes.pairs import Pairs
from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.tables.arrays import flags, ints
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

NONE = -1
LISTED = -2


class Assignments:
    def __init__(self, task: Task, sets: Rows, allowed: Pairs, budget: Budget) -> None:
        self.task = task
        self.allowed = allowed
        self.budget = budget
        self.count = sets.count
        self.first = ints(budget, self.count + 1)
        self.fact_of = Ints(budget)  # for each assignment, or NONE
        self.variable_of = Ints(budget)
        self.assignments_of = self.number_assignments(sets)
        self.blank = ints(budget, self.count, NONE)  # the value "none of them", where it can occur
        self.marked_by = ints(budget, self.count, NONE)
        self.gives = Rows(budget)  # each operator's assignments
        self.needs = Rows(budget)
        self.allow_blanks_of_initial_state()
        for operator in range(task.operator_count):
            self.list_gives(operator)
        for variable in range(self.count):
            self.marked_by[variable] = NONE
        for operator in range(task.operator_count):
            self.list_needs(operator)
        self.changers = self.variables_in(self.gives).inverted(self.count, budget)
        self.fits_goal = flags(budget, self.fact_of.size, 1)
        self.goals: list[int] = []
        self.mark_goals()

    def number_assignments(self, sets: Rows) -> Rows:
        facts = Rows(self.budget)
        for variable in range(self.count):
            for i in range(sets.starts.items[variable], sets.starts.items[variable + 1]):
                facts.push(sets.items[i])
                facts.end_row()
            facts.end_row()
            sets.append_row_to(variable, self.fact_of)
            self.fact_of.push(NONE)
            self.variable_of.resize(self.fact_of.size, variable)
            self.first[variable + 1] = self.fact_of.size
        return facts.inverted(self.task.fact_count, self.budget)

    def size(self, variable: int) -> int:
        return self.first[variable + 1] - self.first[variable] - (self.blank[variable] == NONE)

    def bits(self, variable: int) -> int:
        bits = 0
        while (self.size(variable) - 1) >> bits:
            bits += 1
        return bits

    def allow_blank(self, variable: int) -> int:
        self.blank[variable] = self.first[variable + 1] - 1 - self.first[variable]
        return self.first[variable + 1] - 1

    def allow_blanks_of_initial_state(self) -> None:
        values = Ints(self.budget)
        self.read(self.task.initial, values)
        for variable in range(self.count):
            if values.items[variable] == NONE:
                self.allow_blank(variable)

    def read(self, facts: Ints, values: Ints) -> bool:
        """The values in the state with these facts. False if one is missing, as in some images of states."""
        values.resize(self.count, 0)
        for variable in range(self.count):
            values.items[variable] = self.blank[variable]
        for i in range(facts.size):
            fact = facts.items[i]
            for j in range(self.assignments_of.starts.items[fact], self.assignments_of.starts.items[fact + 1]):
                variable = self.variable_of.items[self.assignments_of.items[j]]
                values.items[variable] = self.assignments_of.items[j] - self.first[variable]
        signs = 0
        for variable in range(self.count):
            signs |= values.items[variable]
        return signs >= 0

    def append_values(self, facts: Ints, target: Ints) -> bool:
        values = Ints(self.budget)
        self.budget.spend(1000 + 3 * self.count)
        if not self.read(facts, values):
            return False
        target.extend(values, 0, values.size)
        return True

    def may_precede(self, fact: int, operator: int) -> bool:
        needs = self.task.precondition.starts
        return self.allowed.has_with_all(fact, self.task.precondition, needs.items[operator], needs.items[operator + 1])

    def list_gives(self, operator: int) -> None:
        self.budget.spend(100)
        self.list_assignments(self.task.add, operator, self.gives)
        for i in range(self.task.delete.starts.items[operator], self.task.delete.starts.items[operator + 1]):
            fact = self.task.delete.items[i]
            for j in range(self.assignments_of.starts.items[fact], self.assignments_of.starts.items[fact + 1]):
                variable = self.variable_of.items[self.assignments_of.items[j]]
                if self.marked_by[variable] != operator and self.may_precede(fact, operator):
                    self.marked_by[variable] = operator
                    self.gives.push(self.allow_blank(variable))
        self.gives.end_row()

    def list_needs(self, operator: int) -> None:
        """Its preconditions, and the old value of what it changes wherever the mutexes leave only one."""
        self.budget.spend(100)
        self.list_assignments(self.task.precondition, operator, self.needs)
        for i in range(self.gives.starts.items[operator], self.gives.starts.items[operator + 1]):
            variable = self.variable_of.items[self.gives.items[i]]
            if self.marked_by[variable] != operator and (only := self.only_value(variable, operator)) != NONE:
                self.needs.push(only)
        self.needs.end_row()

    def list_assignments(self, facts: Rows, operator: int, target: Rows) -> None:
        """An operator with two facts of one variable is in no plan, so either will do."""
        for i in range(facts.starts.items[operator], facts.starts.items[operator + 1]):
            fact = facts.items[i]
            for j in range(self.assignments_of.starts.items[fact], self.assignments_of.starts.items[fact + 1]):
                variable = self.variable_of.items[self.assignments_of.items[j]]
                if self.marked_by[variable] != operator:
                    self.marked_by[variable] = operator
                    target.push(self.assignments_of.items[j])

    def only_value(self, variable: int, operator: int) -> int:
        only = NONE
        for assignment in range(self.first[variable], self.first[variable] + self.size(variable)):
            if self.fact_of.items[assignment] == NONE or self.may_precede(self.fact_of.items[assignment], operator):
                if only != NONE:
                    return NONE
                only = assignment
        return only

    def variables_in(self, assignments: Rows) -> Rows:
        variables = Rows(self.budget)
        for row in range(assignments.count):
            for i in range(assignments.starts.items[row], assignments.starts.items[row + 1]):
                variables.push(self.variable_of.items[assignments.items[i]])
            variables.end_row()
        return variables

    def mark_goals(self) -> None:
        goal = self.task.goal
        for assignment in range(self.fact_of.size):
            if self.fact_of.items[assignment] != NONE:
                self.fits_goal[assignment] = self.allowed.has_with_all(
                    self.fact_of.items[assignment], goal, 0, goal.size
                )
        for i in range(goal.size):
            for assignment in self.assignments_of.row(goal.items[i]):
                variable = self.variable_of.items[assignment]
                self.fits_goal[self.first[variable + 1] - 1] = False
                self.goals.append(variable)
        self.budget.spend(self.fact_of.size * goal.size)

    def causes(self, variable: int) -> list[int]:
        """The other variables that its changers need."""
        found = []
        for i in range(self.changers.starts.items[variable], self.changers.starts.items[variable + 1]):
            operator = self.changers.items[i]
            for j in range(self.needs.starts.items[operator], self.needs.starts.items[operator + 1]):
                other = self.variable_of.items[self.needs.items[j]]
                if self.marked_by[other] != LISTED and other != variable:
                    self.marked_by[other] = LISTED
                    found.append(other)
        for other in found:
            self.marked_by[other] = NONE
        self.budget.spend(15 * self.changers.length(variable) + 50 * len(found))
        return found
