"""Gives a task its facts: the literals of a graph that pruning has left, in the graph's order, so rows stay sorted.

Literals that never change vanish, and an auxiliary fact that has one rule left is replaced by that rule's body.
"""

from __future__ import annotations

from strips.ground.graph import sort_distinct
from strips.ground.markers import FLUENT, NEVER
from strips.ground.pruning import Pruning
from strips.ground.relations import Database
from strips.ground.task import Task
from strips.tables.arrays import ints
from strips.tables.vectors import Ints


class Numbering:
    def __init__(self, pruning: Pruning, task: Task) -> None:
        self.pruning, self.task = pruning, task
        self.graph, self.budget = self.pruning.graph, self.pruning.budget
        self.fact = ints(self.budget, 2 * self.graph.layer.size, -1)  # for each literal
        self.sole_rule = ints(self.budget, self.graph.layer.size, -1)
        self.inlined_in = ints(self.budget, self.graph.layer.size, -1)  # the last condition that took its body
        self.conditions_written = 0

    def run(self, database: Database, goal: Ints, solvable: bool, tests: list[list[int]]) -> None:
        """Write the facts and the goal. `tests` has the graph's facts that each comparison stands for."""
        task = self.task
        self.pruning.forget_unmade()
        if not solvable:
            task.goal.push(self.add_literal(NEVER))
        self.add_atoms(database)
        for facts in tests:
            self.add_test(facts)
        self.add_auxiliaries()
        if task.numbers is not None:
            task.numbers.test_of.resize(task.fact_count, -1)
        self.write_condition(goal, 0, goal.size, task.goal)
        sort_distinct(task.goal, 0)

    def is_relevant(self, fact: int) -> bool:
        wanted = self.pruning.wanted[2 * fact] or self.pruning.wanted[2 * fact + 1]
        return wanted != 0 and self.pruning.varies(2 * fact)

    def add_atoms(self, database: Database) -> None:
        for number in range(len(database.relations)):
            if database.vocabulary.layers[number] >= FLUENT:
                relation = database.relations[number]
                self.budget.spend(20 * relation.count)
                for row in range(relation.count):
                    if self.is_relevant(relation.offset + row):
                        self.task.atoms.push(number)
                        for column in range(relation.arity):
                            self.task.atoms.push(relation.item(row, column))
                        self.add_literal(2 * (relation.offset + row))
                        if self.pruning.read[2 * (relation.offset + row) + 1]:
                            self.add_literal(2 * (relation.offset + row) + 1)

    def add_test(self, facts: list[int]) -> None:
        numbers, test = self.task.numbers, self.add_fact(0, -1)
        assert numbers is not None
        numbers.test_of.resize(test, -1)
        numbers.test_of.push(numbers.test_fact.size)
        numbers.test_fact.push(test)
        for fact in facts:
            self.fact[2 * fact] = test
            if self.pruning.read[2 * fact + 1]:
                self.fact[2 * fact + 1] = test + 1 if self.task.fact_count > test + 1 else self.add_fact(0, test)

    def add_auxiliaries(self) -> None:
        makers = self.graph.makers
        for fact in range(self.graph.atom_count, self.graph.layer.size):
            if self.is_relevant(fact):
                rules = 0
                for i in range(makers.starts.items[2 * fact], makers.starts.items[2 * fact + 1]):
                    if self.pruning.kept[makers.items[i]]:
                        rules += 1
                        self.sole_rule[fact] = makers.items[i] if rules == 1 else -1
                if rules > 1:
                    self.add_literal(2 * fact)

    def add_literal(self, literal: int) -> int:
        negated = self.fact[literal ^ 1] if literal & 1 else -1
        fact = self.fact[literal] = self.add_fact(self.graph.layer.items[literal >> 1], negated)
        if literal < 2 * self.graph.stored_count:
            self.task.stored_count += 1
            if self.pruning.initial[literal & ~1] != literal & 1:
                self.task.initial.push(fact)
        return fact

    def add_fact(self, layer: int, negated: int) -> int:
        """Its atom is what has been pushed on the task's `atoms` since the last one."""
        task = self.task
        task.atoms.end_row()
        task.layer.push(layer)
        task.negated.push(negated)
        task.negation.push(-1)
        if negated >= 0:
            task.negation.items[negated] = task.fact_count
        task.fact_count += 1
        return task.fact_count - 1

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
