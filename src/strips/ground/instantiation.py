"""Writes the reached instances of actions and axioms into the graph, in their simplest form.

An add wins over a delete. A change that the precondition has settled is dropped, as is the part of an
effect's condition that the precondition implies. Effects of one operator with equal conditions become one.
"""

from __future__ import annotations

from strips.ground.conditions import Junction, Literal, Quantity
from strips.ground.expansion import Expansion
from strips.ground.graph import Graph, is_consistent, sort_distinct
from strips.ground.markers import CONDITIONAL, FALSE, NO_PROFILE, TRUE
from strips.ground.profiles import Profiles
from strips.ground.program import Program, Schema
from strips.ground.scope import JoinScope
from strips.tables.arrays import ints
from strips.tables.vectors import Ints


class Instantiation:
    def __init__(self, scope: JoinScope, graph: Graph) -> None:
        self.scope = scope
        self.graph = graph
        self.expansion = Expansion(scope, graph)
        self.changes = Ints(scope.budget)
        self.instance = 0
        # For each literal, the last instance that needed it and the last that made it true without a condition.
        self.needed = ints(scope.budget, 2 * graph.atom_count, -1)
        self.made = ints(scope.budget, 2 * graph.atom_count, -1)
        # The conditional changes of one operator: a chain of (literal or ~update, next link) pairs for each condition.
        self.conditions = Ints(scope.budget)
        self.first_link = Ints(scope.budget)
        self.links = Ints(scope.budget)

    def run(self, program: Program) -> None:
        self.profiles = Profiles(self.expansion, len(program.actions))
        for action in range(len(program.actions)):
            schema = program.actions[action]
            relation = self.scope.relations[schema.instance.relation]
            relation.offset = self.instance
            for row in range(relation.count):
                self.scope.bind(schema.instance.slots, relation, row)
                self.add_operator(schema, action)
                self.instance += 1
        for schema in program.axioms:
            relation = self.scope.relations[schema.instance.relation]
            for row in range(relation.count):
                self.scope.bind(schema.instance.slots, relation, row)
                self.add_rules(schema)
        self.expansion.define_auxiliaries()

    def add_rules(self, axiom: Schema) -> None:
        self.expansion.prepare()
        head = self.ground(axiom.changes[0]) >> 1
        for _ in range(self.expansion.split(axiom.open_conditions)):
            self.expansion.add_rule(head, self.expansion.cases.pop())

    def add_operator(self, schema: Schema, action: int) -> None:
        stack = self.expansion.stack
        stack.size = self.changes.size = 0
        self.scope.budget.spend(60 + 30 * len(schema.changes))
        if not self.expansion.conjoin_all(schema.open_conditions) or not is_consistent(stack, 0):
            return
        self.graph.condition.extend(stack, 0, stack.size)
        for i in range(stack.size):
            if stack.items[i] < 2 * self.graph.atom_count:
                self.needed[stack.items[i]] = self.instance
        self.gather(schema.changes, TRUE)
        for condition, changes in schema.effects:
            self.gather_effect(condition, changes)
        if schema.updates:
            self.gather_updates(schema.updates, TRUE)
        for condition, updates in schema.conditional_updates:
            self.gather_each(condition, updates)
        self.write_changes(True)
        operator = self.graph.owner.size
        self.graph.end_unit(operator, self.instance, self.profiles.close(action, operator))
        self.write_effects(operator)

    def ground(self, change: Literal) -> int:
        """Its literal in the graph, or -1 if its atom was never reached."""
        row = self.scope.find(change)
        relation = self.scope.relations[change.relation]
        return 2 * (relation.offset + row) + change.negated if row >= 0 else -1

    def gather_effect(self, condition: Junction, changes: list[Literal]) -> None:
        self.expansion.prepare()
        for _ in range(self.expansion.push_bindings(condition)):
            self.expansion.pop_binding(condition)
            for _ in range(self.expansion.split(condition.open_parts)):
                self.gather(changes, self.given_precondition(self.expansion.cases.pop()))

    def gather_each(self, condition: Junction, updates: list[Quantity]) -> None:
        """Unlike a change of an atom, an update must not come twice: neither for two guards nor for two cases."""
        expansion, seen = self.expansion, set()
        expansion.prepare()
        for _ in range(expansion.push_bindings(condition)):
            expansion.pop_binding(condition)
            objects = self.scope.names(condition.outputs)
            if objects not in seen:
                seen.add(objects)
                start = expansion.stack.size
                whole = expansion.close(start, expansion.conjoin_all(condition.open_parts))
                if whole != FALSE:
                    self.gather_updates(updates, self.given_precondition(whole))

    def gather_updates(self, updates: list[Quantity], condition: int) -> None:
        for update in updates:
            if condition == TRUE:
                self.profiles.open.push(self.profiles.update(update))
            elif condition != FALSE:
                self.link(condition, ~self.profiles.update(update))

    def given_precondition(self, conjunction: int) -> int:
        table, stack = self.expansion.conjunctions, self.expansion.stack
        start, holds = stack.size, True
        for i in range(table.start(conjunction), table.start(conjunction + 1)):
            literal = table.items[i]
            if literal >= 2 * self.graph.atom_count:
                stack.push(literal)
            elif self.needed[literal ^ 1] == self.instance:
                holds = False
            elif self.needed[literal] != self.instance:
                stack.push(literal)
        return self.expansion.close(start, holds)

    def gather(self, changes: list[Literal], condition: int) -> None:
        if condition == FALSE:
            return
        for change in changes:
            literal = self.ground(change)
            if literal < 0:
                continue
            if condition == TRUE:
                self.changes.push(literal)
                self.made[literal] = self.instance
            else:
                self.link(condition, literal)

    def link(self, condition: int, literal: int) -> None:
        self.scope.budget.spend(40)
        if condition >= self.first_link.size:
            self.first_link.resize(condition + 1, -1)
        if self.first_link.items[condition] < 0:
            self.conditions.push(condition)
        self.links.push(literal)
        self.links.push(self.first_link.items[condition])
        self.first_link.items[condition] = self.links.size - 2

    def write_effects(self, operator: int) -> None:
        for i in range(self.conditions.size):
            condition = self.conditions.items[i]
            link = self.first_link.items[condition]
            self.first_link.items[condition] = -1
            self.changes.size = 0
            while link >= 0:
                if self.links.items[link] >= 0:
                    self.changes.push(self.links.items[link])
                else:
                    self.profiles.open.push(~self.links.items[link])
                link = self.links.items[link + 1]
            updates = self.profiles.open.size
            if self.write_changes(False) or updates:
                self.expansion.append(condition, self.graph.condition)
                profile = self.profiles.close(CONDITIONAL, operator) if updates else NO_PROFILE
                self.graph.end_unit(operator, self.instance, profile)
        self.conditions.size = self.links.size = 0

    def write_changes(self, unconditional: bool) -> int:
        """Write those of `changes` that can make a difference, and count them."""
        sort_distinct(self.changes, 0)
        before = self.graph.change.size
        for i in range(self.changes.size):
            literal = self.changes.items[i]
            if literal & 1:
                added = self.made[literal ^ 1] == self.instance or (i > 0 and self.changes.items[i - 1] == literal ^ 1)
                idle = added or self.needed[literal] == self.instance
            else:  # a conditional add may be there to undo a delete
                idle = unconditional and self.needed[literal] == self.instance
            if not idle and (unconditional or self.made[literal] != self.instance):
                self.graph.change.push(literal)
        return self.graph.change.size - before
