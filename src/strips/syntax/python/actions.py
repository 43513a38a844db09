"""Actions and axioms that were built in Python."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from strips.errors import InputError
from strips.model.connectives import conjoin, merged
from strips.model.expressions import DURATION, TOTAL_COST, Expression, Number
from strips.model.formulas import EQUALS, TRUE, Atom, Comparison, Formula, Not, Parameter
from strips.model.problem import Action, Assignment, Axiom, Domain, Effect, EndEffect, Problem
from strips.model.walking import conjuncts
from strips.syntax.complaints import quoted
from strips.syntax.numbers import ASSIGNMENTS, cost_fault, cost_terms
from strips.syntax.python import fields
from strips.syntax.python.fields import several, within
from strips.syntax.python.formulas import to_condition, to_expression
from strips.syntax.python.fragments import read_fragment

TIMED = r"(?i)\(\s*(at\s+(start|end)|over\s+all)\s*\("


class SchemaReader:
    """Reads the parts of one schema, as parts of a problem in which each variable is an object of any type."""

    def __init__(self, domain: Domain, parameters: tuple[Parameter, ...]) -> None:
        self.domain = domain
        self.parameters = parameters
        self.variables = dict(parameters)
        self.problem = Problem("", domain, {**domain.constants, **dict.fromkeys(self.variables, ())}, (), TRUE)

    def condition(self, given: Any) -> Formula:
        return to_condition(self.problem, given, self.variables)

    def expression(self, given: Any) -> Expression:
        return to_expression(self.problem, given, self.variables)

    def atoms(self, given: Any, opposite: list[Atom] | None = None, values: list[Any] | None = None) -> list[Atom]:
        """A mapping's false entries go to `opposite` and its numbers to `values`, where those are given."""
        atoms = []
        for item in several(given):
            mapped = isinstance(item, Mapping)
            for part in conjuncts(self.condition(item)):
                if isinstance(part, Atom) and part.predicate != EQUALS:
                    atoms.append(part)
                elif mapped and opposite is not None and isinstance(part, Not):
                    opposite += self.atoms(part.part)
                elif mapped and values is not None and isinstance(part, Comparison):
                    values.append(Assignment("assign", part.left, part.right))  # type: ignore[arg-type]
                else:
                    hint = "; only a mapping under `add` can hold False or a number" if mapped else ""
                    raise InputError(f"expected an atom, found {quoted(str(part))}{hint}")
        return atoms

    def effects(self, given: Any) -> list[Effect]:
        """From `Effect`s, `Assignment`s, and strings in either syntax."""
        found: list[Effect] = []
        for item in several(given):
            if isinstance(item, str):
                found += map(self._effect, read_fragment(item, self.problem, "effect"))
            elif isinstance(item, Effect | Assignment):
                found.append(self._effect(item if isinstance(item, Effect) else Effect(assignments=(item,))))
            else:
                raise InputError(f"expected an Effect or a string, found {quoted(repr(item))}")
        return found

    def _effect(self, given: Effect) -> Effect:
        own = fields.parameters(given.parameters, self.domain.types, self.variables)
        inner = SchemaReader(self.domain, self.parameters + own) if own else self
        delete, changes = inner.atoms(given.delete), list(several(given.assignments))
        add = inner.atoms(given.add, delete, changes)
        assignments = tuple([assignment for change in changes for assignment in inner._assignments(change)])
        parts = tuple(add), tuple(delete), inner.condition(given.condition), own, assignments
        if isinstance(given, EndEffect):
            return EndEffect(*parts, inner.condition(given.at_start), inner.condition(given.over_all))
        return Effect(*parts)

    def _assignments(self, given: Any) -> list[Assignment]:
        if isinstance(given, str):
            effects = self.effects(given)
            if all(effect == Effect(assignments=effect.assignments) for effect in effects):
                return [assignment for effect in effects for assignment in effect.assignments]
        elif isinstance(given, Assignment) and given.operator in ASSIGNMENTS:
            target, value = self.expression(given.target), self.expression(given.value)
            if target == TOTAL_COST and given.operator == "increase" and cost_fault(value):
                raise InputError(cost_fault(value))
            if isinstance(target, Atom) and target != DURATION:
                return [Assignment(given.operator, target, value)]
        raise InputError(f"expected a change such as (decrease (fuel ?r) 4), found {quoted(str(given))}")


def read_built_action(domain: Domain, given: Action) -> Action:
    with within(f"the action {quoted(str(given.name))}"):
        parameters = fields.parameters(given.parameters, domain.types)
        action = Action(fields.name(given.name, "a name"), parameters, origin=given.origin)
        if given.timing is not None:
            from strips.syntax.python.timing import read_built_timing

            return read_built_timing(domain, action, given)
        if any(is_timed(part) for part in [*several(given.precondition), *several(given.effects)]):
            raise InputError("only an action with a `duration` has a start and an end")
        reader = SchemaReader(domain, parameters)
        action = action.replace(precondition=reader.condition(given.precondition))
        return with_effects(reader, action, reader.effects(given.effects), given)


def with_effects(reader: SchemaReader, action: Action, effects: list[Effect], given: Action) -> Action:
    """With these effects, and the cost that was given. A cost that is more than a sum of values is an effect."""
    if any(isinstance(effect, EndEffect) for effect in effects):
        raise InputError("an EndEffect belongs in the action's timing")
    cost: list[Number | Atom] = []
    for amount in map(reader.expression, several(given.cost)):
        if cost_fault(amount):
            raise InputError(f"a cost is a number, zero or more, unlike {amount}")
        terms = cost_terms(amount)
        cost += terms or []
        effects += [] if terms else [Effect(assignments=(Assignment("increase", TOTAL_COST, amount),))]
    if isinstance(given.effects, list):  # as `strips.action` left them
        effects = list(merged([_without_costs(effect, cost) for effect in merged(effects)]))
    return action.replace(effects=tuple(effects), cost=tuple(cost))


def _without_costs(effect: Effect, cost: list[Number | Atom]) -> Effect:
    """Moves plain increases of total-cost to `cost`."""
    kept = []
    for change in effect.assignments:
        plain = conjoin([effect.condition]) == TRUE and not effect.parameters and change.operator == "increase"
        terms = cost_terms(change.value) if plain and change.target == TOTAL_COST else None
        cost += terms or []
        kept += [] if terms else [change]
    return effect.replace(assignments=tuple(kept))


def is_timed(given: object) -> bool:
    return isinstance(given, str) and re.search(TIMED, given) is not None


def read_built_axiom(domain: Domain, given: Axiom) -> Axiom:
    with within(f"the axiom for {quoted(str(given.head))}"):
        parameters = fields.parameters(given.parameters, domain.types)
        reader = SchemaReader(domain, parameters)
        heads = reader.atoms(given.head)
        if len(heads) != 1:
            raise InputError("an axiom has one atom as its head")
        return Axiom(heads[0], reader.condition(given.body), parameters)
