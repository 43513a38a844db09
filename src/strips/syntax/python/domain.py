"""A domain that was built in Python."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from strips.errors import InputError
from strips.limits import NO_LIMITS, Limits
from strips.limits.budget import Budget
from strips.model.formulas import EQUALS, OBJECT, TRUE, And, Atom, Formula, Parameter
from strips.model.hierarchy import ancestors
from strips.model.problem import Action, Axiom, Cost, Domain, Effect, Problem
from strips.syntax.calls import split_call
from strips.syntax.complaints import quoted, unknown, wrong_type
from strips.syntax.numbers import read_number
from strips.syntax.python import fields
from strips.syntax.python.fields import Types, several, within
from strips.syntax.python.names import Checker
from strips.syntax.stratification import negation_cycle


def read_built_domain(given: Domain, limits: Limits = NO_LIMITS) -> Domain:
    """Call it through `domain.memo`. A domain that needs no change is returned itself, with all that it has cached."""
    with within("the types"):
        types = _hierarchy(given.types)
    with within("the constants"):
        constants = fields.merged(fields.declared(fields.typed_names(given.constants), types))
    with within("the predicates"):
        predicates = _signatures(given.predicates, types)
    with within("the functions"):
        functions = _signatures(given.functions, types)
    bare = Domain(str(given.name), types, constants, predicates, functions, ())
    actions = tuple([_action(bare, action) for action in limits.watch(_all(Action, given.actions))])
    axioms = tuple([_axiom(bare, axiom) for axiom in limits.watch(_all(Axiom, given.axioms))])
    if cycle := negation_cycle(axioms, Budget(limits)):
        raise InputError(cycle[1])
    domain = bare.replace(actions=actions, axioms=axioms)
    return given if domain == given else domain


def _all(kind: type, given: Any) -> list[Any]:
    items = several(given)
    for item in items:
        if not isinstance(item, kind):
            raise InputError(f"expected an {kind.__name__}, found {quoted(repr(item))}")
    return items


def _hierarchy(given: Any) -> dict[str, Types]:
    parents = fields.merged(fields.typed_names(given))
    parents = {OBJECT: ()} | {parent: (OBJECT,) for own in parents.values() for parent in own} | parents
    parents[OBJECT] = tuple([parent for parent in parents[OBJECT] if parent != OBJECT])
    above = ancestors(parents)
    for name, own in parents.items():
        if any(name in above[parent] for parent in own):
            raise InputError(f"the type {quoted(name)} is a subtype of itself")
    return parents


def _signatures(given: Any, types: Mapping[str, Types]) -> dict[str, tuple[Parameter, ...]]:
    """From `{"at": "?r - room"}`, or from strings such as `(at ?r - room)`."""
    found: dict[str, tuple[Parameter, ...]] = {}
    for head, rest in given.items() if isinstance(given, Mapping) else map(_head_and_rest, several(given)):
        name = fields.name(head, "a name")
        pairs = fields.declared(fields.typed_names(rest, variable=True), types)
        if name in found:
            raise InputError(f"{quoted(name)} is declared twice")
        found[name] = tuple([Parameter(*pair) for pair in pairs])
    return found


def _head_and_rest(given: Any) -> tuple[str, str]:
    match = re.fullmatch(r"(?s)\(\s*([^\s()]+)(.*)\)|([^\s()]+)(?:\((.*)\))?", str(given).strip())
    if match is None:
        raise InputError(f"expected a declaration such as (at ?r - room), found {quoted(str(given))}")
    return match[1] or match[3], match[2] or match[4] or ""


class Scope:
    """Reads the parts of one schema, as parts of a problem in which each variable is an object of any type."""

    def __init__(self, domain: Domain, parameters: tuple[Parameter, ...]) -> None:
        self.domain = domain
        self.variables = dict(parameters)
        self.problem = Problem("", domain, {**domain.constants, **dict.fromkeys(self.variables, ())}, (), TRUE)

    def condition(self, given: Any) -> Formula:
        formula = fields.condition(self.problem, given)
        self._check_types(formula)
        return formula

    def atoms(self, given: Any) -> tuple[Atom, ...]:
        atoms = []
        for formula in map(self.condition, several(given)):
            for part in formula.parts if isinstance(formula, And) else (formula,):
                if not isinstance(part, Atom) or part.predicate == EQUALS:
                    raise InputError(f"expected an atom, found {quoted(str(part))}")
                atoms.append(part)
        return tuple(atoms)

    def cost(self, given: Any) -> Cost | Atom:
        if isinstance(given, Atom) or (isinstance(given, str) and read_number(given) is None):
            return function_term(self.problem, given)
        return fields.amount(given)

    def _check_types(self, formula: Formula) -> None:
        """A conjunct that no object of a variable's type can satisfy is a slip, most often swapped arguments."""
        if isinstance(formula, And):
            for part in formula.parts:
                self._check_types(part)
        elif isinstance(formula, Atom) and formula.predicate != EQUALS:
            kinds = self.problem.memo(Checker).above.values()
            for position, (_, wanted) in enumerate(self.domain.predicates[formula.predicate]):
                own = self.variables.get(formula.args[position])
                if own and all(above.isdisjoint(own) or above.isdisjoint(wanted) for above in kinds):
                    raise InputError(wrong_type(formula.args[position], own, formula.predicate, position, wanted))


def function_term(problem: Problem, given: Atom | str) -> Atom:
    functions = problem.domain.functions
    call = split_call(str(given))
    if call is None or call[0] not in functions:
        raise InputError(unknown("function", call[0] if call else str(given), functions, "declare it in `functions`"))
    signature = tuple([parameter.types for parameter in functions[call[0]]])
    if fault := problem.memo(Checker).fault_in_terms(*call, signature, frozenset()):
        raise InputError(fault)
    return Atom(*call)


def _action(domain: Domain, given: Action) -> Action:
    with within(f"the action {quoted(str(given.name))}"):
        parameters = fields.parameters(given.parameters, domain.types)
        scope = Scope(domain, parameters)
        precondition = scope.condition(given.precondition)
        effects = tuple([_effect(domain, parameters, effect) for effect in _all(Effect, given.effects)])
        cost = tuple(map(scope.cost, several(given.cost)))
        return Action(fields.name(given.name, "a name"), parameters, precondition, effects, cost, given.origin)


def _effect(domain: Domain, outer: tuple[Parameter, ...], given: Effect) -> Effect:
    own = fields.parameters(given.parameters, domain.types, dict(outer))
    scope = Scope(domain, outer + own)
    return Effect(scope.atoms(given.add), scope.atoms(given.delete), scope.condition(given.condition), own)


def _axiom(domain: Domain, given: Axiom) -> Axiom:
    with within(f"the axiom for {quoted(str(given.head))}"):
        parameters = fields.parameters(given.parameters, domain.types)
        scope = Scope(domain, parameters)
        heads = scope.atoms(given.head)
        if len(heads) != 1:
            raise InputError("an axiom has one atom as its head")
        return Axiom(heads[0], scope.condition(given.body), parameters)
