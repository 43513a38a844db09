"""A domain in normal form, with the Datalog rules of its delete relaxation. Made once for each domain.

After Helmert, "Concise finite-domain representations for PDDL planning tasks" (2009). Here the rules only
have to reach too much rather than too little, since the ground conditions are worked out exactly afterwards.
"""

from __future__ import annotations

from collections.abc import Sequence

from strips.errors import InputError
from strips.ground.conditions import (
    Condition,
    Junction,
    Literal,
    Quantity,
    Query,
    joined,
    members,
    quantified,
    relaxed_conjunction,
    slots_of,
)
from strips.ground.markers import AUXILIARY, CHARGE, CONSTANT
from strips.ground.vocabulary import RelationVocabulary, Terms
from strips.limits import Limits
from strips.model.expressions import TOTAL_COST
from strips.model.features import changing_functions
from strips.model.formulas import Atom, Parameter
from strips.model.problem import Action, Axiom, Cost, Domain, Effect


class Schema:
    """An action or an axiom. Its `instance` relation holds the bindings of its parameters that were reached."""

    def __init__(self, instance: Literal, conditions: list[Condition]) -> None:
        self.instance = instance
        self.conditions = conditions
        self.open_conditions = [part for part in conditions if not (isinstance(part, Literal) and part.static)]
        self.changes: list[Literal] = []  # a negated one is deleted
        self.effects: list[tuple[Junction, list[Literal]]] = []  # changes for each way that a condition holds
        self.fixed_cost: Cost = 0
        self.cost_terms: list[Literal] = []  # those that are constants
        self.updates: list[Quantity] = []  # changes of values, and the terms of its cost
        self.conditional_updates: list[tuple[Junction, list[Quantity]]] = []


class Rule:
    """Each answer to the query makes the heads true. It has nothing to add if its `instance` was known."""

    def __init__(self, query: Query, gates: list[Literal], instance: Literal | None, heads: list[Literal]) -> None:
        self.query = query
        self.gates = gates  # further conditions, which have no variables
        self.instance = instance
        self.heads = heads
        self.is_distinct = False  # whether each instance comes once, and no other rule reads or writes them


class Program:
    def __init__(self, domain: Domain, limits: Limits) -> None:
        self.vocabulary = RelationVocabulary(domain)
        self.terms = Terms(self.vocabulary)
        self.assigns = bool(changing_functions(domain))
        self.rules: list[Rule] = []
        self.actions = [self.action(action, limits) for action in domain.actions]
        self.axioms = [self.axiom(axiom, limits) for axiom in domain.axioms]
        self.axioms += [self.bridge(name) for name in limits.watch(self.vocabulary.derived)]
        self.stratify(limits)
        for schema in self.actions + self.axioms:
            limits.keep(1 + len(schema.effects))
            before = len(self.rules)
            self.add_rules(schema.conditions, schema.instance, schema.changes, schema.instance.slots)
            if len(self.rules) == before + 1 and not schema.effects:
                rule = self.rules[before]
                rule.is_distinct = 0 < len(rule.query.outputs) == len(rule.query.variables)
            for condition, changes in limits.watch(schema.effects):
                self.add_rules([schema.instance, *condition.parts], None, changes, ())

    def schema(self, name: str, parameters: tuple[int, ...], condition: Condition) -> Schema:
        mark_single_use(condition, parameters)
        relation = self.vocabulary.declare(name, len(parameters), AUXILIARY)
        return Schema(Literal(relation, parameters, False, False), members(True, condition))

    def action(self, action: Action, limits: Limits) -> Schema:
        variables: dict[str, int] = {}
        parameters = self.terms.bind(action.parameters, variables)
        precondition = self.terms.condition(action.precondition, False, variables)
        if self.assigns:
            from strips.ground.numeric.guards import guards

            precondition = joined(True, [precondition, *guards(self.terms, action, variables)])
        schema = self.schema(action.name, parameters, precondition)
        limits.keep(1 + len(action.effects))
        for effect in limits.watch(action.effects):
            self.add_effect(schema, effect, variables.copy())
        for term in action.cost:
            if not isinstance(term, Atom):
                schema.fixed_cost += term
                continue
            schema.updates.append(Quantity(CHARGE, term, TOTAL_COST, term.args, self.terms.slots(term.args, variables)))
            if term.predicate not in self.vocabulary.changing:
                schema.cost_terms.append(self.terms.literal(self.vocabulary.functions, term, False, variables))
        return schema

    def add_effect(self, schema: Schema, effect: Effect, variables: dict[str, int]) -> None:
        parameters = self.terms.bind(effect.parameters, variables)
        conditions = members(True, self.terms.condition(effect.condition, False, variables))
        changes = [self.terms.literal(self.vocabulary.stored, atom, False, variables) for atom in effect.add]
        changes += [self.terms.literal(self.vocabulary.stored, atom, True, variables) for atom in effect.delete]
        updates = [self.terms.quantity(own.operator, own.value, variables, own.target) for own in effect.assignments]
        if not parameters and not conditions:
            schema.changes += changes
            schema.updates += updates
            return
        if changes:
            schema.effects.append((Junction(True, conditions, parameters, slots_of(changes)), changes))
        if updates:  # they add up, so every binding counts
            schema.conditional_updates.append((Junction(True, conditions, parameters, parameters), updates))

    def axiom(self, axiom: Axiom, limits: Limits) -> Schema:
        limits.keep(2)
        variables: dict[str, int] = {}
        parameters = self.terms.bind(axiom.parameters, variables)
        head = self.terms.literal(self.vocabulary.derived, axiom.head, False, variables)
        hidden = tuple([slot for slot in parameters if slot not in head.slots])
        body = quantified(True, hidden, self.terms.condition(axiom.body, False, variables))
        schema = self.schema(axiom.head.predicate, tuple([slot for slot in parameters if slot in head.slots]), body)
        schema.changes.append(head)
        return schema

    def bridge(self, name: str) -> Schema:
        """The axiom that a derived predicate holds wherever it is stored."""
        atom = Atom(name, tuple([f"?{i}" for i in range(self.vocabulary.arities[self.vocabulary.derived[name]])]))
        variables: dict[str, int] = {}
        parameters = self.terms.bind(tuple(map(Parameter, atom.args)), variables)
        schema = self.schema(name, parameters, self.terms.literal(self.vocabulary.stored, atom, False, variables))
        schema.changes.append(self.terms.literal(self.vocabulary.derived, atom, False, variables))
        return schema

    def stratify(self, limits: Limits) -> None:
        """Raise each derived predicate to the layers that it reads, and above those that it negates."""
        layers = self.vocabulary.layers
        reads = [(axiom.changes[0].relation, read) for axiom in self.axioms for read in literals_in(axiom.conditions)]
        raised = True
        while raised:
            limits.check()
            raised = False
            reads.reverse()  # so that a chain takes two passes, from whichever end it was written
            for head, literal in reads:
                if layers[head] < layers[literal.relation] + literal.negated:
                    layers[head] = layers[literal.relation] + literal.negated
                    raised = True
                    if layers[head] > len(self.vocabulary.derived):
                        raise InputError(f"'{self.vocabulary.names[head]}' is derived from a cycle through negation")

    def add_rules(
        self, conditions: list[Condition], instance: Literal | None, changes: list[Literal], kept: tuple[int, ...]
    ) -> None:
        heads = [change for change in changes if not change.negated]
        if instance is None and not heads:
            return
        outputs = kept or self.variables_in(heads)
        for literals in relaxed_conjunction(self.projected(conditions), False):
            gates: list[Literal] = []
            others: list[Literal] = []
            for literal in literals:
                (gates if self.is_gate(literal) else others).append(literal)
            variables = outputs + tuple([slot for slot in self.variables_in(others) if slot not in outputs])
            self.rules.append(Rule(Query(others, variables, outputs), gates, instance, heads))

    def projected(self, conditions: list[Condition]) -> list[Condition]:
        """The conjuncts with their `exists` taken off. One that only filters and projects a single relation becomes
        a relation of its own, which cannot be larger and is not worked out again for each binding of the rest.
        """
        result: list[Condition] = []
        for condition in conditions:
            if isinstance(condition, Junction) and condition.conjunctive:
                parts, free = self.projected(condition.parts), self.variables_in([condition])
                if is_covered(free, parts):
                    head = Literal(self.vocabulary.declare("exists", len(free), AUXILIARY), free, False, False)
                    self.add_rules(parts, None, [head], ())
                    parts = [head]
                result += parts
            else:
                result.append(condition)
        return result

    def variables_in(self, conditions: Sequence[Condition]) -> tuple[int, ...]:
        return tuple([slot for slot in slots_of(conditions) if self.terms.slot_types[slot] != CONSTANT])

    def is_gate(self, literal: Literal) -> bool:
        for slot in literal.slots:
            if self.terms.slot_types[slot] != CONSTANT:
                return False
        return not literal.static


def program_of(domain: Domain, limits: Limits) -> Program:
    return domain.memo_within(Program, limits)


def mark_single_use(condition: Condition, parameters: tuple[int, ...]) -> None:
    """An outermost quantifier that reads all parameters is met once for each instance, and never again."""
    if isinstance(condition, Junction):
        condition.recurs = not set(parameters).issubset(condition.slots)
        for part in [] if condition.variables else condition.parts:
            mark_single_use(part, parameters)


def is_covered(variables: tuple[int, ...], conditions: list[Condition]) -> bool:
    for part in conditions:
        if isinstance(part, Literal) and not part.negated and set(variables).issubset(part.slots):
            return True
    return False


def literals_in(conditions: list[Condition]) -> list[Literal]:
    found = []
    for condition in conditions:
        if isinstance(condition, Literal):
            found.append(condition)
        elif isinstance(condition, Junction):
            found += literals_in(condition.parts)
    return found
