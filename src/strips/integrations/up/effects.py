"""unified-planning's assignments as adds and deletes, with the conditions under which they make sense."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from unified_planning import model as up

from strips.integrations.up.expressions import Binding, Expressions, Lookups
from strips.integrations.up.folding import all_of, any_of, exists, forall, negate, same
from strips.integrations.up.symbols import Term
from strips.model.formulas import FALSE, Atom, Formula, Parameter
from strips.model.problem import Effect
from strips.model.walking import conjuncts


class Assignment(NamedTuple):
    """For each binding of `parameters` under which `condition` holds, the fluent takes the value."""

    parameters: tuple[Parameter, ...]
    condition: Formula
    fluent: up.Fluent
    args: list[Term]
    value: Term


def translate_effects(
    expressions: Expressions, effects: Sequence[up.Effect], binding: Binding, required: Formula
) -> Iterator[Effect]:
    """Where what is `required` names a fluent's old value, only that one needs to be deleted."""
    symbols = expressions.symbols
    held = {(atom.predicate, atom.args[:-1]): atom for atom in conjuncts(required) if isinstance(atom, Atom)}
    for effect in effects:
        for parameters, condition, fluent, args, value in _assignments(expressions, effect, binding):
            add = [symbols.defined(fluent, args)] if fluent in symbols.partial else []
            if value is not False:
                add.append(symbols.atom(fluent, args if value is True else [*args, value]))
            yield Effect(tuple(add), (symbols.atom(fluent, args),) if value is False else (), condition, parameters)
            if isinstance(value, bool):
                continue
            if old_atom := held.get((add[-1].predicate, add[-1].args[:-1])):
                yield Effect((), (old_atom,), condition, parameters)
            else:  # every old value goes; the add wins over its own delete
                old = expressions.variable("old", symbols.type(fluent.type))
                yield Effect((), (symbols.atom(fluent, [*args, old.name]),), condition, (*parameters, old))


def effects_defined(expressions: Expressions, effects: Sequence[up.Effect], binding: Binding) -> Iterator[Formula]:
    """An effect reads its condition, and its value only when that holds."""
    for effect in effects if expressions.symbols.partial else ():
        parameters, bindings = expressions.bind(effect.forall, binding)
        for inner in bindings:
            idle = negate(expressions.formula(effect.condition, inner))
            needs = [expressions.defined(effect.condition, inner), expressions.defined(effect.value, inner, True)]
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


def written_alike(expressions: Expressions, effects: Sequence[up.Effect], binding: Binding) -> Iterator[Formula]:
    """The library refuses two unconditional assignments to one fluent that differ as text, even if not in value."""
    changes = expressions.symbols.reads_changing
    plain = [e for e in effects if e.is_assignment() and not (e.is_forall() or e.fluent.type.is_bool_type())]
    for one, two in combinations([effect for effect in plain if not changes(effect.condition)], 2):
        if one.fluent.fluent() == two.fluent.fluent() and (changes(one.value) or changes(two.value)):
            fire = [expressions.formula(effect.condition, binding) for effect in (one, two)]
            meet = all_of([*fire, _alike(expressions, one.fluent, two.fluent, binding)])
            yield any_of([negate(meet), _alike(expressions, one.value, two.value, binding)])


def _alike(expressions: Expressions, one: up.FNode, two: up.FNode, binding: Binding) -> Formula:
    """When two expressions are the same text, once parameters and static fluents are filled in."""
    changing = [expressions.symbols.reads_changing(node) for node in (one, two)]
    if not any(changing):
        nodes = one.environment.expression_manager
        return expressions.formula((nodes.Iff if one.type.is_bool_type() else nodes.Equals)(one, two), binding)
    shapes = [(node.node_type, node.is_fluent_exp() and node.fluent(), len(node.args)) for node in (one, two)]
    if not all(changing) or shapes[0] != shapes[1]:
        return FALSE
    return all_of(_alike(expressions, left, right, binding) for left, right in zip(one.args, two.args, strict=True))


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
