"""Writes what pruning has left of a graph as a `Task`.

Facts are numbered in the order of the graph's literals, so rows stay sorted. Literals that never change
vanish, and an auxiliary fact that has one rule left is replaced by that rule's body.
"""

from __future__ import annotations

from collections.abc import Sequence

from strips.ground.graph import sort_distinct
from strips.ground.markers import FLUENT, NEVER, NO_PROFILE, RULE
from strips.ground.pruning import Pruning
from strips.ground.relations import Database
from strips.ground.task import Numbers, Task
from strips.tables.arrays import ints
from strips.tables.rows import Rows
from strips.tables.vectors import Ints, Longs


class Assembly:
    def __init__(self, pruning: Pruning, prices: Longs, numbers: Numbers | None, groups: Ints | None) -> None:
        """Each profile has a price and, if the task has numbers, a group of updates."""
        self.pruning = pruning
        self.prices = prices
        self.groups = groups
        self.graph = self.pruning.graph
        self.budget = self.pruning.budget
        self.task = Task(self.budget)
        self.task.numbers = numbers
        self.instances = Ints(self.budget)  # for each operator of the task
        self.fact = ints(self.budget, 2 * self.graph.layer.size, -1)  # for each literal
        self.sole_rule = ints(self.budget, self.graph.layer.size, -1)
        self.inlined_in = ints(self.budget, self.graph.layer.size, -1)  # the last condition that took its body
        self.conditions_written = 0
        self.keeps_idle = False  # operators that change nothing

    def run(self, database: Database, goal: Ints, solvable: bool, tests: list[list[int]]) -> None:
        """`tests` has the graph's facts that each of the task's comparisons stands for."""
        task = self.task
        self.pruning.forget_unmade()
        if not solvable:
            task.goal.push(self.add_fact(NEVER))
            task.atoms.end_row()
        self.number_atoms(database)
        for facts in tests:
            self.add_test(facts)
        self.number_auxiliaries()
        if task.numbers is not None:
            task.numbers.test_of.resize(task.fact_count, -1)
        self.write_condition(goal, 0, goal.size, task.goal)
        sort_distinct(task.goal, 0)
        self.reserve()
        for unit in range(self.graph.owner.size):
            if self.pruning.kept[unit]:
                if self.graph.owner.items[unit] == unit:
                    self.write_operator(unit)
                elif self.graph.owner.items[unit] == RULE:
                    self.write_rule(unit)

    def origins(self) -> Sequence[int]:
        """The instance that each operator came from."""
        return self.instances.storage

    def reserve(self) -> None:
        """Growing step by step would cost a small task more than filling it does."""
        operators = conditions = 0
        for unit in range(self.graph.owner.size):
            if self.pruning.kept[unit] and self.graph.owner.items[unit] == unit:
                operators += 1
                conditions += self.graph.condition.length(unit)
        task = self.task
        task.precondition.reserve(conditions)
        for vector in (self.instances, task.cost, task.first_effect):
            vector.reserve(operators)
        for rows in (task.precondition, task.add, task.delete):
            rows.starts.reserve(operators)

    def is_relevant(self, fact: int) -> bool:
        wanted = self.pruning.wanted[2 * fact] or self.pruning.wanted[2 * fact + 1]
        return wanted != 0 and self.pruning.varies(2 * fact)

    def number_atoms(self, database: Database) -> None:
        for number in range(len(database.relations)):
            if database.vocabulary.layers[number] >= FLUENT:
                relation = database.relations[number]
                self.budget.spend(20 * relation.count)
                for row in range(relation.count):
                    if self.is_relevant(relation.offset + row):
                        self.task.atoms.push(number)
                        for column in range(relation.arity):
                            self.task.atoms.push(relation.item(row, column))
                        self.add_atom(2 * (relation.offset + row))

    def add_atom(self, literal: int) -> int:
        fact = self.add_fact(literal)
        self.task.atoms.end_row()
        if self.pruning.read[literal + 1]:
            self.add_fact(literal + 1)
            self.task.atoms.end_row()
            self.task.negation.items[fact] = fact + 1
            self.task.negated.items[fact + 1] = fact
        return 0

    def add_test(self, facts: list[int]) -> int:
        task = self.task
        test = self.new_fact(0)
        assert task.numbers is not None
        task.numbers.test_of.resize(test, -1)
        task.numbers.test_of.push(task.numbers.test_fact.size)
        task.numbers.test_fact.push(test)
        for fact in facts:
            self.fact[2 * fact] = test
            if self.pruning.read[2 * fact + 1]:
                if task.negation.items[test] < 0:
                    self.new_fact(0)
                    task.negation.items[test], task.negated.items[test + 1] = test + 1, test
                self.fact[2 * fact + 1] = test + 1
        while task.atoms.count < task.fact_count:
            task.atoms.end_row()
        return 0

    def number_auxiliaries(self) -> None:
        makers = self.graph.makers
        for fact in range(self.graph.atom_count, self.graph.layer.size):
            if self.is_relevant(fact):
                rules = 0
                for i in range(makers.starts.items[2 * fact], makers.starts.items[2 * fact + 1]):
                    if self.pruning.kept[makers.items[i]]:
                        rules += 1
                        self.sole_rule[fact] = makers.items[i] if rules == 1 else -1
                if rules > 1:
                    self.add_fact(2 * fact)
                    self.task.atoms.end_row()

    def new_fact(self, layer: int) -> int:
        task = self.task
        task.negation.push(-1)
        task.negated.push(-1)
        task.layer.push(layer)
        task.fact_count += 1
        return task.fact_count - 1

    def add_fact(self, literal: int) -> int:
        task = self.task
        fact = self.fact[literal] = self.new_fact(self.graph.layer.items[literal >> 1])
        if literal < 2 * self.graph.stored_count:
            task.stored_count += 1
            if self.pruning.initial[literal & ~1] != literal & 1:
                task.initial.push(fact)
        return fact

    def write_condition(self, literals: Ints, start: int, stop: int, target: Ints) -> bool:
        """Append the facts, unless they cannot all hold."""
        self.conditions_written += 1
        before = target.size
        if self.append_facts(literals, start, stop, target):
            if self.graph.layer.size > self.graph.atom_count:
                sort_distinct(target, before)
            return True
        target.size = before
        return False

    def append_facts(self, literals: Ints, start: int, stop: int, target: Ints) -> bool:
        self.budget.spend(20 + 4 * (stop - start))
        for i in range(start, stop):
            literal = literals.items[i]
            if self.fact[literal] >= 0:
                target.push(self.fact[literal])
            elif not self.pruning.possible[literal]:
                return False
            elif self.sole_rule[literal >> 1] >= 0 and self.inlined_in[literal >> 1] != self.conditions_written:
                self.inlined_in[literal >> 1] = self.conditions_written
                rule, bodies = self.sole_rule[literal >> 1], self.graph.condition
                if not self.append_facts(bodies, bodies.starts.items[rule], bodies.starts.items[rule + 1], target):
                    return False
        return True

    def write_condition_of(self, unit: int, target: Rows) -> bool:
        starts = self.graph.condition.starts
        return self.write_condition(self.graph.condition, starts.items[unit], starts.items[unit + 1], target)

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

    def write_rule(self, unit: int) -> int:
        head = self.fact[self.graph.change.items[self.graph.change.starts.items[unit]]]
        if head >= 0 and self.write_condition_of(unit, self.task.rule_body):
            self.task.rule_body.end_row()
            self.task.rule_head.push(head)
        return 0

    def write_operator(self, unit: int) -> int:
        task = self.task
        if not self.write_condition_of(unit, task.precondition):
            return 0
        changes = self.write_changes(unit, task.add, task.delete) or self.group_of(unit) > 0
        effect = unit + 1
        while effect < self.graph.owner.size and self.graph.owner.items[effect] == unit:
            if self.pruning.kept[effect] and self.write_effect(effect):
                changes = True
            effect += 1
        if not changes and not self.keeps_idle:
            return drop_row(task.precondition)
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
        return self.instances.push(self.graph.instance.items[unit])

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
            drop_row(task.effect_condition)
            return False
        task.effect_condition.end_row()
        task.effect_add.end_row()
        task.effect_delete.end_row()
        if task.numbers is not None:
            task.effect_group.push(group)
        return True

    def tidy_changes(self) -> int:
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
        return self.budget.spend(5 * (i - open_row(add) + j - open_row(delete)))


def open_row(rows: Rows) -> int:
    """Where the row that is being written starts."""
    return rows.starts.items[rows.count]


def drop_row(rows: Rows) -> int:
    rows.size = open_row(rows)
    return 0
