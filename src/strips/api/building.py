"""Domains and problems made and changed in Python. Strings do for atoms, formulas and typed lists."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from itertools import filterfalse
from typing import TYPE_CHECKING, Any, TypeVar

from strips.model.expressions import TOTAL_COST
from strips.model.features import only_derived
from strips.model.formulas import Atom
from strips.model.problem import Action, Axiom, Domain, Effect, Problem, Timing
from strips.model.state import State
from strips.model.walking import effects_of
from strips.syntax.python.actions import is_timed
from strips.syntax.python.checking import Atoms, Condition, checked
from strips.syntax.python.domain import read_built_domain
from strips.syntax.python.fields import several
from strips.syntax.python.values import to_values
from strips.syntax.source import Origin

if TYPE_CHECKING:
    from decimal import Decimal
    from fractions import Fraction

    Amount = int | float | Fraction | Decimal

TypedNames = Mapping[str, str | Iterable[str]] | Iterable[str | tuple[str, Any]] | str
Signatures = Mapping[str, TypedNames] | Iterable[str]

T = TypeVar("T")

UNIT = (1,)
COSTLY = r"(?i)increase\s*\(?\s*total-cost\b|total-cost\s*\+="
AT_A_TIME = r"(?i)\s*(\(\s*at\s+(?:start|end))\s*(\([^()]*\))\s*\)\s*"  # as in (at end (busy ?r))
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
    effects: Iterable[Effect | str] | Effect | str = (),
    cost: Amount | Atom | str | Iterable[Amount | Atom | str] | None = None,
    duration: Amount | Atom | str | Iterable[Amount | Atom | str] | None = None,
) -> Action:
    """A schema, for `build_domain` or `revise`. `effects` has the numeric, conditional, quantified and timed ones.

    The cost is 1, unless it is given or an effect increases total-cost.
    """
    others = several(effects)
    if cost is None:
        cost = () if re.search(COSTLY, str(others)) else UNIT
    timing = None if duration is None else _draft(Timing, several(duration))
    added, deleted = several(add), several(delete)
    others += [each for each in added if is_timed(each)]
    timed = [isinstance(each, str) and re.fullmatch(AT_A_TIME, each) for each in deleted]
    others += [f"{match[1]} (not {match[2]}))" for match in timed if match]
    deleted = [each for each, match in zip(deleted, timed, strict=True) if not match]
    plain = effect(add=[*filterfalse(is_timed, added)], delete=deleted)
    all_effects = [plain, *others]  # a list, which marks them as a draft's
    return _draft(Action, name, parameters, several(pre), all_effects, tuple(several(cost)), None, timing)


def effect(
    *,
    add: Atoms = (),
    delete: Atoms = (),
    assignments: Iterable[str] | str = (),
    when: Condition = (),
    forall: TypedNames = (),
) -> Effect:
    """For all objects in `forall` for which `when` held before the step, add and delete atoms, and change values."""
    return _draft(Effect, several(add), several(delete), several(when), forall, several(assignments))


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
    metric: bool | str | None = None,
    name: str = "problem",
) -> Problem:
    """A checked problem. Costs count if any action has a cost, unless `metric` says otherwise."""
    if metric is None and isinstance(domain, Domain):
        actions = domain.memo(read_built_domain).actions
        costs = {each.cost for each in actions}
        metric = (any(costs) and costs != {UNIT}) or any(map(_changes_cost, actions))
    problem = checked(_draft(Problem, name, domain, objects, init, goal, values or {}, metric))
    problem = _with_values(problem, init, values)
    # PDDL's initial state cannot name a derived predicate, while one that was built in Python may.
    from_pddl = any(isinstance(each.origin, Origin) and each.origin.is_pddl for each in problem.domain.actions)
    return _without(problem, only_derived(problem.replace(init=())) if from_pddl else frozenset())


def _changes_cost(action: Action) -> bool:
    return any(change.target == TOTAL_COST for effect in effects_of(action) for change in effect.assignments)


def revise(problem: Problem, **changes: Any) -> Problem:
    """A checked copy in which arguments of `build_problem` or `build_domain` are replaced."""
    problem = checked(problem)
    if "metric" in changes:
        changes.setdefault("objective", None)
    if inner := {field: changes.pop(field) for field in DOMAIN_FIELDS if field in changes}:
        domain = read_built_domain(changes.get("domain", problem.domain).replace(**inner))
        old = set(problem.domain.actions)
        priced = any(each.cost not in ((), UNIT) or _changes_cost(each) for each in domain.actions if each not in old)
        if priced and not (problem.metric or problem.objective or "metric" in changes):
            # The new costs count, and the others were all 1.
            unit = [
                each.replace(cost=UNIT) if each in old or not (each.cost or _changes_cost(each)) else each
                for each in domain.actions
            ]
            domain, changes["metric"] = domain.replace(actions=tuple(unit)), True
        changes["domain"] = domain
    if "init" not in changes:
        return checked(problem.replace(**changes, origin=None))
    revised = _with_values(checked(problem.replace(**changes, origin=None)), changes["init"], changes.get("values"))
    return _without(revised, only_derived(problem) & only_derived(revised.replace(init=())))


def _with_values(problem: Problem, init: object, values: Any) -> Problem:
    """Values that are asked for by name win over those that come with the initial state."""
    if not values or not isinstance(init, State | Mapping):
        return problem
    return checked(problem.replace(values={**problem.values, **to_values(problem, values)}))


def _without(problem: Problem, derived: frozenset[str]) -> Problem:
    """An atom that only axioms give would stay true for ever if it were stored."""
    init = tuple([atom for atom in problem.init if atom.predicate not in derived]) if derived else problem.init
    return problem if len(init) == len(problem.init) else problem.replace(init=init, origin=problem.origin)
