"""unified-planning's assignments as adds and deletes, with the conditions under which they make sense."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from unified_planning import model as up

from strips.integrations.up.expressions import Binding, Expressions, Lookups
from strips.integrations.up.folding import all_of, any_of, exists, forall, negate, same
from strips.integrations.up.symbols import Term
from strips.model.formulas import FALSE, Formula, Parameter
from strips.model.problem import Effect


class Assignment(NamedTuple):
    """For each binding of `parameters` under which `condition` holds, the fluent takes the value."""

    parameters: tuple[Parameter, ...]
    condition: Formula
    fluent: up.Fluent
    args: list[Term]
    value: Term


def translate_effects(expressions: Expressions, effects: Sequence[up.Effect], binding: Binding) -> Iterator[Effect]:
    symbols = expressions.symbols
    for effect in effects:
        for parameters, condition, fluent, args, value in _assignments(expressions, effect, binding):
            add = [symbols.has_value(fluent, args)] if fluent in symbols.partial else []
            if value is not False:
                add.append(symbols.atom(fluent, args if value is True else [*args, value]))
            yield Effect(tuple(add), (symbols.atom(fluent, args),) if value is False else (), condition, parameters)
            if not isinstance(value, bool):  # every old value goes; the add wins over its own delete
                old = expressions.variable("old", symbols.type(fluent.type))
                yield Effect((), (symbols.atom(fluent, [*args, old.name]),), condition, (*parameters, old))


def effects_defined(expressions: Expressions, effects: Sequence[up.Effect], binding: Binding) -> Iterator[Formula]:
    """An effect reads its condition, and its value only when that holds."""
    for effect in effects if expressions.symbols.partial else ():
        parameters, bindings = expressions.bind(effect.forall, binding)
        for inner in bindings:
            idle = negate(expressions.formula(effect.condition, inner))
            needs = [expressions.defined(node, inner) for node in (effect.condition, effect.value)]
            yield forall(parameters, all_of([needs[0], any_of([idle, needs[1]])]))


def no_conflicts(expressions: Expressions, effects: Sequence[up.Effect], binding: Binding) -> Iterator[Formula]:
    """An action that would give one fluent two different objects at once does not apply."""
    name = expressions.symbols.name
    valued = [effect for effect in effects if effect.fluent.type.is_user_type()]
    for position, effect in enumerate(valued):
        for other in valued[position if effect.is_forall() else position + 1 :]:
            if other.fluent.fluent() != effect.fluent.fluent():
                continue
            for one in _assignments(expressions, effect, binding):
                for two in _assignments(expressions, other, binding):
                    places = map(same, map(name, one.args), map(name, two.args))
                    differ = negate(same(name(one.value), name(two.value)))
                    clash = all_of([one.condition, two.condition, *places, differ])
                    yield negate(exists(one.parameters + two.parameters, clash))


def _assignments(expressions: Expressions, effect: up.Effect, binding: Binding) -> Iterator[Assignment]:
    """Every call uses new variables."""
    parameters, bindings = expressions.bind(effect.forall, binding)
    for inner in bindings:
        lookups: Lookups = {}
        args = expressions.arguments(effect.fluent, inner, lookups)
        cases: dict[Term, list[Formula]]
        if effect.fluent.type.is_bool_type():
            holds = expressions.formula(effect.value, inner)
            cases = {True: [holds], False: [negate(holds)]}
        else:
            cases = {expressions.term(effect.value, inner, lookups): []}
        for value, when in cases.items():
            condition = all_of([expressions.formula(effect.condition, inner), *lookups.values(), *when])
            if condition != FALSE:
                yield Assignment((*parameters, *lookups), condition, effect.fluent.fluent(), args, value)
