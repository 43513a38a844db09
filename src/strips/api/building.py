"""Domains and problems made and changed in Python. Strings do for atoms, formulas and typed lists."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from strips.model.formulas import Atom
from strips.model.problem import Action, Axiom, Domain, Effect, Problem
from strips.syntax.python.checking import Atoms, Condition, checked
from strips.syntax.python.domain import read_built_domain
from strips.syntax.python.fields import several

if TYPE_CHECKING:
    from decimal import Decimal
    from fractions import Fraction

    Amount = int | float | Fraction | Decimal

TypedNames = Mapping[str, str | Iterable[str]] | Iterable[str | tuple[str, Any]] | str
Signatures = Mapping[str, TypedNames] | Iterable[str]

T = TypeVar("T")

UNIT = (1,)
DOMAIN_FIELDS = ("types", "constants", "predicates", "functions", "actions", "axioms")


def _draft(kind: type[T], *fields: Any) -> T:
    """A value whose fields are still as the user wrote them. It is read when it joins a domain."""
    return kind(*fields)


def action(
    name: str,
    parameters: TypedNames = (),
    *,
    pre: Condition = (),
    add: Atoms = (),
    delete: Atoms = (),
    effects: Iterable[Effect] = (),
    cost: Amount | Atom | str | Iterable[Amount | Atom | str] = 1,
) -> Action:
    """A schema, for `build_domain` or `revise`. `effects` has those with conditions or variables of their own."""
    plain = effect(add=add, delete=delete)
    return _draft(Action, name, parameters, several(pre), (plain, *several(effects)), tuple(several(cost)))


def effect(*, add: Atoms = (), delete: Atoms = (), when: Condition = (), forall: TypedNames = ()) -> Effect:
    """For all objects in `forall` for which `when` held before the step, add and delete atoms."""
    return _draft(Effect, several(add), several(delete), several(when), forall)


def axiom(head: Atom | str, parameters: TypedNames = (), *, when: Condition) -> Axiom:
    """For all objects in `parameters`, the head is true when the condition is."""
    return _draft(Axiom, head, several(when), parameters)


def build_domain(
    *,
    predicates: Signatures,
    actions: Iterable[Action],
    types: TypedNames = (),
    constants: TypedNames = (),
    functions: Signatures = (),
    axioms: Iterable[Axiom] = (),
    name: str = "domain",
) -> Domain:
    """A checked domain. `types` gives each type's parents, in the way that `constants` gives each one's types."""
    return read_built_domain(_draft(Domain, name, types, constants, predicates, functions, actions, axioms))


def build_problem(
    domain: Domain,
    *,
    init: Atoms,
    goal: Condition,
    objects: TypedNames = (),
    values: Mapping[Any, Amount] | None = None,
    metric: bool | None = None,
    name: str = "problem",
) -> Problem:
    """A checked problem. Costs count if any action has a cost, unless `metric` says otherwise."""
    if metric is None and isinstance(domain, Domain):
        costs = {each.cost for each in domain.memo(read_built_domain).actions}
        metric = any(costs) and costs != {UNIT}
    return checked(_draft(Problem, name, domain, objects, init, goal, values or {}, metric))


def revise(problem: Problem, **changes: Any) -> Problem:
    """A checked copy in which arguments of `build_problem` or `build_domain` are replaced."""
    problem = checked(problem)
    if inner := {field: changes.pop(field) for field in DOMAIN_FIELDS if field in changes}:
        domain = read_built_domain(changes.get("domain", problem.domain).replace(**inner))
        old = problem.domain.actions
        priced = any(each.cost not in ((), UNIT) for each in domain.actions if each not in old)
        if priced and not problem.metric and "metric" not in changes:  # the new costs count; the others were all 1
            unit = [each.replace(cost=UNIT) if each in old or not each.cost else each for each in domain.actions]
            domain, changes["metric"] = domain.replace(actions=tuple(unit)), True
        changes["domain"] = domain
    return checked(problem.replace(**changes, origin=None))
