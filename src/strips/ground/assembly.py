"""Gives a task its operators and rules: the units of a graph that pruning has kept, over the facts of a numbering."""

from __future__ import annotations

from collections.abc import Sequence

from strips.ground.graph import sort_distinct
from strips.ground.markers import NO_PROFILE, RULE
from strips.ground.numbering import Numbering
from strips.tables.rows import Rows
from strips.tables.vectors import Ints, Longs


class Assembly:
    def __init__(self, numbering: Numbering, prices: Longs, groups: Ints | None, keeps_idle: bool) -> None:
        """Each profile has a price and, if the task has numbers, a group of updates."""
        self.numbering, self.prices, self.groups = numbering, prices, groups
        self.graph, self.task = self.numbering.graph, self.numbering.task
        self.fact, self.kept = self.numbering.fact, self.numbering.pruning.kept
        self.instances = Ints(self.numbering.budget)
        self.keeps_idle = keeps_idle  # operators that change nothing

    def run(self) -> Sequence[int]:
        """Gives the instance that each operator came from."""
        self.reserve()
        for unit in range(self.graph.owner.size):
            if self.kept[unit]:
                if self.graph.owner.items[unit] == unit:
                    self.write_operator(unit)
                elif self.graph.owner.items[unit] == RULE:
                    self.write_rule(unit)
        return self.instances.storage

    def reserve(self) -> None:
        """Growing step by step would cost a small task more than filling it does."""
        operators = conditions = 0
        for unit in range(self.graph.owner.size):
            if self.kept[unit] and self.graph.owner.items[unit] == unit:
                operators += 1
                conditions += self.graph.condition.length(unit)
        task = self.task
        task.precondition.reserve(conditions)
        for vector in (self.instances, task.cost, task.first_effect):
            vector.reserve(operators)
        for rows in (task.precondition, task.add, task.delete):
            rows.starts.reserve(operators)

    def write_condition_of(self, unit: int, target: Rows) -> bool:
        starts = self.graph.condition.starts
        return self.numbering.write_condition(self.graph.condition, starts.items[unit], starts.items[unit + 1], target)

    def write_changes(self, unit: int, add: Rows, delete: Rows) -> bool:
        """Whether there are any."""
        before = add.size + delete.size
        for i in range(self.graph.change.starts.items[unit], self.graph.change.starts.items[unit + 1]):
            literal = self.graph.change.items[i]
            if self.fact[literal] >= 0:
                add.push(self.fact[literal])
            if self.fact[literal ^ 1] >= 0:
                delete.push(self.fact[literal ^ 1])
        return add.size + delete.size > before

    def write_rule(self, unit: int) -> None:
        head = self.fact[self.graph.change.items[self.graph.change.starts.items[unit]]]
        if head >= 0 and self.write_condition_of(unit, self.task.rule_body):
            self.task.rule_body.end_row()
            self.task.rule_head.push(head)

    def write_operator(self, unit: int) -> None:
        task = self.task
        if not self.write_condition_of(unit, task.precondition):
            return
        changes = self.write_changes(unit, task.add, task.delete) or self.group_of(unit) > 0
        effect = unit + 1
        while effect < self.graph.owner.size and self.graph.owner.items[effect] == unit:
            if self.kept[effect] and self.write_effect(effect):
                changes = True
            effect += 1
        if not changes and not self.keeps_idle:
            task.precondition.size = open_row(task.precondition)
            return
        if effect > unit + 1:
            self.tidy_changes()
        task.precondition.end_row()
        task.add.end_row()
        task.delete.end_row()
        task.first_effect.push(task.effect_condition.count)
        task.cost.push(self.prices.items[self.graph.profile.items[unit]])
        if task.numbers is not None:
            task.operator_group.push(self.group_of(unit))
        task.operator_count += 1
        self.instances.push(self.graph.instance.items[unit])

    def group_of(self, unit: int) -> int:
        profile = self.graph.profile.items[unit]
        return 0 if self.groups is None or profile == NO_PROFILE else self.groups.items[profile]

    def write_effect(self, unit: int) -> bool:
        """Whether it changes anything.

        If its condition has vanished and it changes no value, it joins the operator's own changes.
        """
        task = self.task
        if not self.write_condition_of(unit, task.effect_condition):
            return False
        group = self.group_of(unit)
        if task.effect_condition.size == open_row(task.effect_condition) and not group:
            return self.write_changes(unit, task.add, task.delete)
        if not self.write_changes(unit, task.effect_add, task.effect_delete) and not group:
            task.effect_condition.size = open_row(task.effect_condition)
            return False
        task.effect_condition.end_row()
        task.effect_add.end_row()
        task.effect_delete.end_row()
        if task.numbers is not None:
            task.effect_group.push(group)
        return True

    def tidy_changes(self) -> None:
        """Sort the operator's changes, and let an added atom win over its deletion."""
        add, delete = self.task.add, self.task.delete
        sort_distinct(add, open_row(add))
        sort_distinct(delete, open_row(delete))
        i, j, adds, deletes = open_row(add), open_row(delete), open_row(add), open_row(delete)
        while i < add.size or j < delete.size:
            added = i < add.size and (j == delete.size or add.items[i] <= delete.items[j])
            deleted = j < delete.size and (i == add.size or delete.items[j] <= add.items[i])
            fact = add.items[i] if added else delete.items[j]
            i, j = i + added, j + deleted
            if added and not (deleted and self.task.negated.items[fact] >= 0):
                add.items[adds] = fact
                adds += 1
            else:
                delete.items[deletes] = fact
                deletes += 1
        add.size, delete.size = adds, deletes
        self.numbering.budget.spend(5 * (i - open_row(add) + j - open_row(delete)))


def open_row(rows: Rows) -> int:
    """Where the row that is being written starts."""
    return rows.starts.items[rows.count]
