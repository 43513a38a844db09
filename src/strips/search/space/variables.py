"""The task seen as variables, one for each field of the layout. Read-only once built.

Abstractions have a view of their own, `Assignments`. Their variables overlap and leave facts out, and rest on the table
of mutex pairs. These cover each stored fact once, in any task, and are read straight off a packed state.
"""

from __future__ import annotations

from strips.ground.mutexes.groups import every_effect
from strips.limits.budget import Budget
from strips.search.space.layout import Layout
from strips.tables.arrays import flags, ints
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

NONE = -1


class Variables:
    """`of[fact]` is a stored fact's variable, or that of the fact it negates. Derived facts have none."""

    def __init__(self, layout: Layout, budget: Budget) -> None:
        self.layout = layout
        self.task = layout.task
        self.budget = budget
        self.facts = self.layout.fields
        self.count = self.facts.count
        self.of = ints(budget, self.task.fact_count, NONE)
        self.word = ints(budget, self.count)
        self.mask = ints(budget, self.count)
        self.is_wanted = flags(budget, self.count)  # by the goal
        self.is_ruled = flags(budget, self.count)  # some derived fact rests on it
        self.locate()
        self.reads = self.rows_of(every_effect(self.task, self.task.precondition, self.task.effect_condition, budget))
        adds = every_effect(self.task, self.task.add, self.task.effect_add, budget)
        self.writes = self.rows_of(adds, every_effect(self.task, self.task.delete, self.task.effect_delete, budget))
        self.achievers = adds.inverted(self.task.fact_count, budget)
        self.users = self.task.precondition.inverted(self.task.fact_count, budget)
        self.neighbours = self.transitions(adds)

    def locate(self) -> None:
        for variable in range(self.count):
            for i in range(self.facts.starts.items[variable], self.facts.starts.items[variable + 1]):
                fact = self.facts.items[i]
                self.of[fact] = variable
                self.word[variable], self.mask[variable] = self.layout.word[fact], self.layout.mask[fact]
                if self.task.negation.items[fact] >= 0:
                    self.of[self.task.negation.items[fact]] = variable
        for i in range(self.task.goal.size):
            if self.of[self.task.goal.items[i]] != NONE:
                self.is_wanted[self.of[self.task.goal.items[i]]] = True
        for i in range(self.task.rule_body.size):
            if self.of[self.task.rule_body.items[i]] != NONE:
                self.is_ruled[self.of[self.task.rule_body.items[i]]] = True

    def rows_of(self, first: Rows, second: Rows | None = None) -> Rows:
        """For each operator, the distinct variables of its facts."""
        result = Rows(self.budget)
        listed_for = Ints(self.budget)
        listed_for.resize(self.count, NONE)
        for operator in range(self.task.operator_count):
            self.list_row(first, operator, listed_for, result)
            if second is not None:
                self.list_row(second, operator, listed_for, result)
            result.end_row()
        return result

    def list_row(self, facts: Rows, operator: int, listed_for: Ints, result: Rows) -> int:
        for i in range(facts.starts.items[operator], facts.starts.items[operator + 1]):
            variable = self.of[facts.items[i]]
            if variable != NONE and listed_for.items[variable] != operator:
                listed_for.items[variable] = operator
                result.push(variable)
        return self.budget.spend(5 + 4 * facts.length(operator))

    def transitions(self, adds: Rows) -> Rows:
        """For each fact, those of its variable that one operator leads to from it."""
        result = Rows(self.budget)
        users = self.users
        listed_for = ints(self.budget, self.task.fact_count, NONE)
        for fact in range(self.task.fact_count):
            if self.layout.mask[fact] and self.facts.length(self.of[fact]) > 1:
                for i in range(users.starts.items[fact], users.starts.items[fact + 1]):
                    operator = users.items[i]
                    self.budget.spend(5 + adds.length(operator))
                    for j in range(adds.starts.items[operator], adds.starts.items[operator + 1]):
                        added = adds.items[j]
                        if self.of[added] == self.of[fact] and self.layout.mask[added] and listed_for[added] != fact:
                            listed_for[added] = fact
                            result.push(added)
            result.end_row()
        return result

    def fact_in(self, variable: int, packed: Ints, start: int) -> int:
        """The variable's true fact in the state at `packed.items[start:]`, or NONE."""
        code = (packed.items[start + self.word[variable]] & self.mask[variable]) >> self.layout.shift.items[variable]
        return self.facts.items[self.facts.starts.items[variable] + code - 1] if code else NONE
