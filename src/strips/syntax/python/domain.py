"""A domain that was built in Python."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from strips.errors import InputError
from strips.limits import NO_LIMITS, Limits
from strips.limits.budget import Budget
from strips.model.expressions import TOTAL_COST, TOTAL_TIME
from strips.model.formulas import OBJECT, Atom, Parameter
from strips.model.hierarchy import ancestors
from strips.model.problem import Action, Axiom, Domain
from strips.syntax.complaints import quoted
from strips.syntax.python import fields
from strips.syntax.python.actions import read_built_action, read_built_axiom
from strips.syntax.python.fields import Types, several, within
from strips.syntax.stratification import negation_cycle

DECLARATION = r"(?s)\(\s*([^\s()]+)(.*)\)|([^\s()]+)(?:\((.*)\))?"


def read_built_domain(given: Domain, limits: Limits = NO_LIMITS) -> Domain:
    """Call it through `domain.memo`. A domain that needs no change is returned itself, with all that it has cached."""
    capitals = dict(given.capitals)
    with within("the types"):
        types = _hierarchy(given.types)
    with within("the constants"):
        constants = fields.merged(fields.declared(fields.typed_names(given.constants, capitals=capitals), types))
    with within("the predicates"):
        predicates = _signatures(given.predicates, types)
    with within("the functions"):
        functions = _signatures(given.functions, types)
    for built_in in (TOTAL_COST.predicate, TOTAL_TIME.predicate):
        if functions.get(built_in) == ():
            del functions[built_in]
    bare = Domain(str(given.name), types, constants, predicates, functions, ())
    axioms = tuple([read_built_axiom(bare, axiom) for axiom in limits.watch(_all(Axiom, given.axioms))])
    if cycle := negation_cycle(axioms, Budget(limits)):
        raise InputError(cycle[1])
    bare, drafts = bare.replace(axioms=axioms) if axioms else bare, _all(Action, given.actions)
    actions = tuple([read_built_action(bare, action) for action in limits.watch(drafts)])
    for draft, action in zip(drafts, actions, strict=True):
        fields.note_capitals(draft.name, action.name, capitals)
    domain = bare.replace(actions=actions, capitals=capitals)
    return given if domain == given else domain


def _all(kind: type, given: Any) -> list[Any]:
    items = several(given)
    for item in items:
        if not isinstance(item, kind):
            raise InputError(f"expected an {kind.__name__}, found {quoted(repr(item))}")
    return items


def _hierarchy(given: Any) -> dict[str, Types]:
    listed = fields.merged(fields.typed_names(given))
    parents = {name: tuple([each for each in own if each != name]) or (OBJECT,) for name, own in listed.items()}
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
    given = str(given) if isinstance(given, Atom) else given
    match = re.fullmatch(DECLARATION, given.strip()) if isinstance(given, str) else None
    if match is None:
        raise InputError(f"expected a declaration such as (at ?r - room), found {quoted(str(given))}")
    return match[1] or match[3], match[2] or match[4] or ""
