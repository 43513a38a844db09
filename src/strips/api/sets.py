"""The formal model ⟨P, O, I, G⟩ as a problem (Bylander, 1994).

An operator is ⟨α, β, γ, δ⟩: what must be true, must be false, becomes true and becomes false. The
goal is ⟨N, M⟩: what must be true and must be false. The form ⟨F, A, I, G⟩ (Geffner and Bonet, 2013) has nothing that
must be false: an action is ⟨Pre, Add, Del⟩, and the goal is one set.
"""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from strips.errors import InputError
from strips.model.formulas import EQUALS, OBJECT, And, Atom, Not, Parameter
from strips.model.problem import Action, Domain, Effect, Problem
from strips.syntax.calls import Call, split_call
from strips.syntax.complaints import quoted, unknown
from strips.syntax.python.fields import several, within
from strips.syntax.python.formulas import to_truth
from strips.syntax.python.problem import BUILT
from strips.syntax.source import fold
from strips.syntax.spelling import AS_ACTION, AS_PREDICATE

Atoms = tuple[Atom, ...]
Conditions = Iterable[Hashable]
Operators = Mapping[Any, Sequence[Conditions]] | Iterable[Sequence[Conditions]]


def from_sets(P: Conditions, O: Operators, I: Conditions, G: Sequence[Conditions] | Conditions) -> Problem:
    """Conditions and operators have names such as `lit`, `At(A)` or `(at a)`."""
    named: Mapping[Any, Any] = O if isinstance(O, Mapping) else {f"a{i}": each for i, each in enumerate(several(O), 1)}
    conditions, operators = (
        _distinct(list(P) if isinstance(P, Mapping) else several(P), "P"),
        _distinct(list(named), "O"),
    )
    objects = {name: (_own_type(name),) for _, args in [*conditions, *operators] for name in args}
    types = {OBJECT: ()} | dict.fromkeys([own for (own,) in objects.values()], (OBJECT,))
    actions = []
    for (name, args), given in operators.items():
        with within(f"the operator {quoted(str(given))}"):
            true, false, add, delete = _operator(named[given], conditions)
        parameters = tuple([Parameter(f"?x{i}", objects[arg]) for i, arg in enumerate(args, 1)])
        actions.append(Action(name, parameters, _conjunction(true, false), (Effect(add, delete),)))
    with within("I"):
        init = _by_truth(I, conditions)[0]
    with within("G"):
        goal = _conjunction(*_goal(G, conditions))
    domain = Domain("sets", types, objects, _predicates(conditions), {}, tuple(actions))
    spelling = _spelling({AS_PREDICATE: conditions.values(), AS_ACTION: operators.values()})
    return Problem("sets", domain, objects, init, goal, spelling=spelling, origin=BUILT)


def _own_type(name: str) -> str:
    """Each object is alone in its type, so that an operator such as Move(A, B) is a schema with one instance."""
    return f"only-{name}"


def _text(given: Hashable) -> str:
    if type(given) is tuple:
        return f"({' '.join(map(_text, given))})"
    return str.__str__(given) if isinstance(given, str) else str(given)


def _call(given: Hashable) -> Call:
    call = split_call(_text(given))
    if call is None or call[0] in (EQUALS, "not") or any(word[0] == "?" for word in (call[0], *call[1])):
        raise InputError(f"expected a name such as lit, At(A) or (at a), found {quoted(str(given))}")
    return call


def _distinct(names: list[Hashable], where: str) -> dict[Call, Hashable]:
    found: dict[Call, Hashable] = {}
    with within(where):
        for given in names:
            if (earlier := found.setdefault(_call(given), given)) != given:
                raise InputError(f"{earlier!r} and {given!r} are one name, since case and spacing are ignored")
    return found


def _by_truth(given: Any, conditions: Mapping[Call, Hashable]) -> tuple[Atoms, Atoms]:
    """The members of a set, or the keys of a mapping to True, and then those of a mapping to False."""
    entries = given.items() if isinstance(given, Mapping) else [(member, True) for member in several(given)]
    found: dict[bool, dict[Atom, None]] = {True: {}, False: {}}
    for member, value in entries:
        if (call := _call(member)) not in conditions:
            raise InputError(unknown("condition", _text(member), map(_text, conditions.values())) + " (it is not in P)")
        found[to_truth(member, value)][Atom(*call)] = None
    return tuple(found[True]), tuple(found[False])


def _subset(given: Any, conditions: Mapping[Call, Hashable]) -> Atoms:
    true, false = _by_truth(given, conditions)
    for atom in false:
        raise InputError(f"expected a set, found a mapping with False for {atom}")
    return true


def _are_sets(given: Any, *counts: int) -> bool:
    return isinstance(given, tuple | list) and len(given) in counts and not any(isinstance(each, str) for each in given)


def _operator(given: Any, conditions: Mapping[Call, Hashable]) -> list[Atoms]:
    if not _are_sets(given, 3, 4):
        raise InputError(f"expected 4 sets (α, β, γ, δ) or 3 (Pre, Add, Del), found {quoted(repr(given))}")
    needs = _by_truth(given[0], conditions) if len(given) == 3 else [_subset(each, conditions) for each in given[:2]]
    return [*needs, *[_subset(each, conditions) for each in given[-2:]]]


def _goal(given: Any, conditions: Mapping[Call, Hashable]) -> Sequence[Atoms]:
    """Two conditions such as ("at", "a") look like a pair of sets, unless their words are conditions too."""

    def is_condition(each: Any) -> bool:
        return split_call(_text(each)) in conditions

    if _are_sets(given, 2):
        as_conditions = all(isinstance(each, tuple) and is_condition(each) for each in given)
        if not as_conditions or all(is_condition(word) for each in given for word in each):
            return [_subset(each, conditions) for each in given]
    return _by_truth(given, conditions)


def _conjunction(true: tuple[Atom, ...], false: tuple[Atom, ...]) -> And:
    return And((*true, *map(Not, false)))


def _predicates(conditions: Mapping[Call, Hashable]) -> dict[str, tuple[Parameter, ...]]:
    first: dict[str, Call] = {}
    for call in conditions:
        other = first.setdefault(call[0], call)
        if len(other[1]) != len(call[1]):
            pair = f"{conditions[other]!r} and {conditions[call]!r}"
            raise InputError(
                f"in P: {pair} give {quoted(call[0])} two numbers of arguments; join a name's words by '-'"
            )
    return {name: tuple([Parameter(f"?x{i + 1}") for i in range(len(args))]) for name, args in first.values()}


def _spelling(roles: Mapping[str, Iterable[Hashable]]) -> dict[str, str]:
    """How each name was typed, or nothing if they were written as in PDDL."""
    spelling: dict[str, str] = {}
    for role, names in roles.items():
        for text in map(_text, names):
            if not text.lstrip().startswith("("):
                head, *args = re.findall(r"[^\s(),]+", text)
                spelling.setdefault(fold(head) + role, head)
                spelling.update({fold(arg): arg for arg in args if fold(arg) not in spelling})
    return spelling
