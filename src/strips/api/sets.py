"""The formal model ⟨P, O, I, G⟩ as a problem (Bylander, 1994).

An operator is ⟨α, β, γ, δ⟩: what must be true, must be false, becomes true and becomes false. The
goal is ⟨N, M⟩: what must be true and must be false.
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
from strips.syntax.python.problem import BUILT
from strips.syntax.source import fold
from strips.syntax.spelling import AS_ACTION, AS_PREDICATE

Conditions = Iterable[Hashable]


def from_sets(P: Conditions, O: Mapping[Any, Sequence[Conditions]], I: Conditions, G: Sequence[Conditions]) -> Problem:
    """Conditions and operators have names such as `lit`, `At(A)` or `(at a)`."""
    if not isinstance(O, Mapping):
        raise InputError("O maps each operator's name to its four sets: {name: (α, β, γ, δ)}")
    conditions, operators = _distinct(several(P), "P"), _distinct(list(O), "O")
    objects = {name: (_own_type(name),) for _, args in [*conditions, *operators] for name in args}
    types = {OBJECT: ()} | dict.fromkeys([own for (own,) in objects.values()], (OBJECT,))
    actions = []
    for (name, args), given in operators.items():
        with within(f"the operator {quoted(str(given))}"):
            true, false, add, delete = _subsets(O[given], "α, β, γ, δ", conditions)
        parameters = tuple([Parameter(f"?x{i}", objects[arg]) for i, arg in enumerate(args, 1)])
        actions.append(Action(name, parameters, _conjunction(true, false), (Effect(add, delete),)))
    with within("I"):
        init = _subset(I, conditions)
    with within("G"):
        goal = _conjunction(*_subsets(G, "N, M", conditions))
    domain = Domain("sets", types, objects, _predicates(conditions), {}, tuple(actions))
    spelling = _spelling({AS_PREDICATE: conditions.values(), AS_ACTION: operators.values()})
    return Problem("sets", domain, objects, init, goal, spelling=spelling, origin=BUILT)


def _own_type(name: str) -> str:
    """Each object is alone in its type, so that an operator such as Move(A, B) is a schema with one instance."""
    return f"only-{name}"


def _text(given: Hashable) -> str:
    return f"({' '.join(map(str, given))})" if type(given) is tuple else str(given)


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


def _subset(given: Any, conditions: Mapping[Call, Hashable]) -> tuple[Atom, ...]:
    calls = {_call(member): member for member in several(given)}
    for call, member in calls.items():
        if call not in conditions:
            raise InputError(unknown("condition", str(member), map(str, conditions.values())) + " (it is not in P)")
    return tuple([Atom(*call) for call in calls])


def _subsets(given: Any, names: str, conditions: Mapping[Call, Hashable]) -> list[tuple[Atom, ...]]:
    count = names.count(",") + 1
    if not isinstance(given, tuple | list) or len(given) != count or any(isinstance(each, str) for each in given):
        raise InputError(f"expected {count} sets ({names}), found {quoted(repr(given))}")
    return [_subset(each, conditions) for each in given]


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
