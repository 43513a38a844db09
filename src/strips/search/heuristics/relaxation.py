"""The delete relaxation of a task, as an AND/OR graph (Keyder, Richter and Helmert, 2010).

A node reaches all of its heads once all of its body is reached. An operator is a node, and so is each
conditional effect and each rule. Besides the task's facts there are auxiliary ones: an operator with conditional
effects reaches one, which those effects need, so its precondition is written once.

The negation of a derived fact is taken to be free, which keeps every estimate optimistic.

With numbers, each group of updates is an auxiliary fact, called a trigger, that its operators reach. A way to raise a
gauge that needs an enabler has a trigger of its own. The last nodes, one for each way, lead from its trigger to the
gauge's comparisons, as if one step could close any gap.
"""

from __future__ import annotations

from strips.ground.task import Numbers, Task
from strips.limits.budget import Budget
from strips.tables.arrays import flags
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

LONGEST_BODY = 255  # so that a count of missing facts fits a byte; longer bodies are chained through auxiliary facts
NO_OPERATOR = -1
HIGHEST_LEVEL = 1.7e308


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
        self.trigger_group = Ints(budget)  # trigger t is the fact `task.fact_count + t`
        self.triggered = Rows(budget)  # the ways of each trigger, as positions in `numbers.raises`
        if task.numbers is not None:
            self.add_triggers(task.numbers)
        for operator in range(self.task.operator_count):
            self.add_operator(operator)
        self.add_rules()
        self.first_raising_node = self.body.count
        if task.numbers is not None:
            self.add_ways(task.numbers)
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
            self.reach_group(self.task.operator_group, operator)
            self.end_node(operator)
            return
        auxiliary = self.new_auxiliary()
        self.heads.push(auxiliary)
        self.end_node(NO_OPERATOR)
        self.require(auxiliary)
        self.reach_row(self.task.add, operator)
        self.reach_group(self.task.operator_group, operator)
        self.end_node(operator)
        for effect in range(first, stop):
            if self.task.effect_add.length(effect) or (
                self.task.effect_group.size and self.task.effect_group.items[effect]
            ):
                self.require(auxiliary)
                self.require_row(self.task.effect_condition, effect)
                self.reach_row(self.task.effect_add, effect)
                self.reach_group(self.task.effect_group, effect)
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

    def add_triggers(self, numbers: Numbers) -> None:
        """The first triggers are the groups themselves."""
        for group in range(numbers.raises.count):
            for way in range(numbers.raises.starts.items[group], numbers.raises.starts.items[group + 1]):
                if numbers.enabler.items[way] < 0:
                    self.triggered.push(way)
            self.end_trigger(group)
        for group in range(numbers.raises.count):
            for way in range(numbers.raises.starts.items[group], numbers.raises.starts.items[group + 1]):
                if numbers.enabler.items[way] >= 0:
                    self.triggered.push(way)
                    self.require(self.task.fact_count + group)
                    self.require(numbers.test_fact.items[numbers.enabler.items[way]])
                    self.heads.push(self.end_trigger(group))
                    self.end_node(NO_OPERATOR)

    def end_trigger(self, group: int) -> int:
        self.triggered.end_row()
        self.trigger_group.push(group)
        return self.new_auxiliary()

    def reach_group(self, groups: Ints, index: int) -> None:
        if self.task.numbers is not None and self.task.numbers.raises.length(groups.items[index]):
            self.heads.push(self.task.fact_count + groups.items[index])

    def add_ways(self, numbers: Numbers) -> None:
        """Those without a ceiling reach a fact for their gauge, from which one node leads to each comparison."""
        triggers, first_gauge = self.triggered.inverted(numbers.raises.size, self.budget), self.fact_count
        for way in range(numbers.raises.size):
            self.require(self.task.fact_count + triggers.items[way])
            if numbers.ceiling[way] > HIGHEST_LEVEL:
                self.heads.push(first_gauge + numbers.raises.items[way])
            else:
                self.reach_tests(numbers, numbers.raises.items[way], numbers.ceiling[way])
            self.end_node(NO_OPERATOR)
        self.fact_count += numbers.first_test.size - 1
        for test in range(numbers.test_fact.size):
            self.require(first_gauge + numbers.gauge_of.items[test])
            self.heads.push(numbers.test_fact.items[test])
            self.end_node(NO_OPERATOR)

    def reach_tests(self, numbers: Numbers, gauge: int, ceiling: float) -> None:
        for test in range(numbers.first_test.items[gauge], numbers.first_test.items[gauge + 1]):
            if numbers.threshold[test] <= ceiling:
                self.heads.push(numbers.test_fact.items[test])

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
