"""The delete relaxation of a task, as an AND/OR graph (Keyder, Richter and Helmert, 2010).

A node reaches all of its heads once all of its body is reached. An operator is a node, and so is each
conditional effect and each rule. Besides the task's facts there are auxiliary ones: an operator with conditional
effects reaches one, which those effects need, so its precondition is written once.

The negation of a derived fact is taken to be free, which keeps every estimate optimistic.
"""

from __future__ import annotations

from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.tables.arrays import flags
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

LONGEST_BODY = 255  # so that a count of missing facts fits a byte; longer bodies are chained through auxiliary facts
NO_OPERATOR = -1


class Relaxation:
    """It is read-only once built, so searches on several threads may share it."""

    def __init__(self, task: Task, budget: Budget) -> None:
        self.task = task
        self.budget = budget
        self.fact_count = task.fact_count  # the auxiliary ones included
        self.body = Rows(budget)
        self.heads = Rows(budget)
        self.operator = Ints(budget)  # that a node costs, or NO_OPERATOR
        self.needed = flags(budget, task.fact_count)
        for facts in (task.goal, task.precondition, task.effect_condition, task.rule_body):
            self.mark_needed(facts)
        for operator in range(self.task.operator_count):
            self.add_operator(operator)
        self.add_rules()
        self.users = self.body.inverted(self.fact_count, budget)

    def size(self) -> int:
        """About the work of one exploration."""
        nodes, facts = self.body.count, self.fact_count
        return 3 * nodes + 10 * facts + self.body.size + self.heads.size

    def mark_needed(self, facts: Ints) -> None:
        for i in range(facts.size):
            self.needed[facts.items[i]] = True

    def add_operator(self, operator: int) -> None:
        first, stop = self.task.first_effect.items[operator], self.task.first_effect.items[operator + 1]
        self.require_row(self.task.precondition, operator)
        if first == stop:
            self.reach_row(self.task.add, operator)
            self.end_node(operator)
            return
        auxiliary = self.new_auxiliary()
        self.heads.push(auxiliary)
        self.end_node(NO_OPERATOR)
        self.require(auxiliary)
        self.reach_row(self.task.add, operator)
        self.end_node(operator)
        for effect in range(first, stop):
            if self.task.effect_add.length(effect):
                self.require(auxiliary)
                self.require_row(self.task.effect_condition, effect)
                self.reach_row(self.task.effect_add, effect)
                self.end_node(operator)

    def add_rules(self) -> None:
        for rule in range(self.task.rule_head.size):
            self.require_row(self.task.rule_body, rule)
            self.heads.push(self.task.rule_head.items[rule])
            self.end_node(NO_OPERATOR)
        for fact in range(self.task.stored_count, self.task.fact_count):
            if self.task.negated.items[fact] >= 0:
                self.heads.push(fact)
                self.end_node(NO_OPERATOR)

    def require_row(self, facts: Rows, row: int) -> None:
        for i in range(facts.starts.items[row], facts.starts.items[row + 1]):
            self.require(facts.items[i])

    def reach_row(self, facts: Rows, row: int) -> None:
        for i in range(facts.starts.items[row], facts.starts.items[row + 1]):
            if self.needed[facts.items[i]]:
                self.heads.push(facts.items[i])

    def require(self, fact: int) -> int:
        """Add a fact to the body of the node being written. Its heads come after its body."""
        if self.body.size - self.body.starts.items[self.body.count] == LONGEST_BODY:
            auxiliary = self.new_auxiliary()
            self.heads.push(auxiliary)
            self.end_node(NO_OPERATOR)
            self.body.push(auxiliary)
        return self.body.push(fact)

    def new_auxiliary(self) -> int:
        self.fact_count += 1
        return self.fact_count - 1

    def end_node(self, operator: int) -> int:
        self.budget.spend(40)
        self.body.end_row()
        self.heads.end_row()
        return self.operator.push(operator)
