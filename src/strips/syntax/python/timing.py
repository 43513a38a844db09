"""A durative action that was built in Python.

What has no time of its own gets the cautious one, much as in TGP (Smith and Weld, 1999): the action uses things up at
its start and gives its results at its end, and what it needs must last, unless its own start may end that.
"""

from __future__ import annotations

from typing import Any

from strips.errors import InputError
from strips.model.connectives import conjoin, merged
from strips.model.expressions import DURATION
from strips.model.features import derived_predicates
from strips.model.formulas import TRUE, Atom, Comparison, Formula
from strips.model.problem import Action, Domain, Effect, EndEffect, Timing
from strips.model.walking import conjuncts, leaves, terms_of
from strips.syntax.complaints import quoted
from strips.syntax.pddl.durative import (
    END,
    FLIPPED,
    START,
    THROUGHOUT,
    DurativeAction,
    at_end,
    duration_fault,
    no_conditions,
)
from strips.syntax.pddl.names import ANY, Names, overlap
from strips.syntax.python.actions import SchemaReader, is_timed, with_effects
from strips.syntax.python.fields import several
from strips.syntax.python.fragments import read_lists
from strips.syntax.python.names import Checker


def read_built_timing(domain: Domain, action: Action, given: Action) -> Action:
    timing = given.timing
    if not isinstance(timing, Timing):
        raise InputError(f"expected a Timing, found {quoted(repr(timing))}")
    if DURATION.predicate in dict(action.parameters):
        raise InputError("'?duration' is the action's own duration, and cannot be a parameter")
    reader = SchemaReader(domain.memo(_with_duration), action.parameters)
    if isinstance(given.effects, list):  # as `strips.action` left them
        given = _placed(reader, given, timing)
        timing = given.timing or timing
    ends = tuple(map(at_end, reader.effects(timing.effects)))
    conditions = reader.condition(timing.over_all), reader.condition(timing.at_end)
    timing = Timing(_constraints(reader, timing.duration), *conditions, ends)
    action = action.replace(precondition=reader.condition(given.precondition), timing=timing)
    return with_effects(reader, action, reader.effects(given.effects), given)


def _with_duration(domain: Domain) -> Domain:
    return domain.replace(functions={**domain.functions, DURATION.predicate: ()})


def _constraints(reader: SchemaReader, given: Any) -> tuple[Comparison, ...]:
    """From an expression, a pair of the least and the most, or comparisons with `?duration`."""
    items, found = several(given), []
    if not all(isinstance(item, Comparison) or DURATION.predicate in str(item).lower() for item in items):
        if len(items) > 2:
            raise InputError("a duration is one amount, or a pair of the least and the most")
        operators = ("=",) if len(items) == 1 else (">=", "<=")
        items = [Comparison(operator, DURATION, item) for operator, item in zip(operators, items, strict=True)]
    for part in conjuncts(reader.condition(items)):
        if not isinstance(part, Comparison) or part.operator not in FLIPPED or DURATION not in (part.left, part.right):
            raise InputError(f"expected (= ?duration EXPRESSION), or the same with <= or >=, found {quoted(str(part))}")
        found.append(part if part.left == DURATION else Comparison(FLIPPED[part.operator], DURATION, part.left))
    if fault := duration_fault(found):
        raise InputError(fault)
    return tuple(found)


def _placed(reader: SchemaReader, given: Action, timing: Timing) -> Action:
    """The draft with each of its conditions and effects at a time."""
    conditions, untimed = no_conditions(), []
    start: list[Effect] = []
    end: list[EndEffect] = []

    def read_effect(names: Names, node: int) -> list[Effect]:
        timed = DurativeAction(names, frozenset())
        timed.read_effect(node, no_conditions(), (), 1)
        end.extend(timed.at_end)
        return timed.at_start.effects

    def read_condition(names: Names, node: int) -> list[Formula]:
        DurativeAction(names, frozenset()).read_condition(node, conditions)
        return []

    for item in several(given.effects):
        if is_timed(item):
            start += read_lists(item, reader.problem, read_effect)
            continue
        for effect in reader.effects(item):
            spent = tuple([change for change in effect.assignments if change.operator == "decrease"])
            rest = tuple([change for change in effect.assignments if change.operator != "decrease"])
            start.append(effect.replace(add=(), assignments=spent))
            end.append(EndEffect(effect.add, (), TRUE, effect.parameters, rest, effect.condition))
    for item in several(given.precondition):
        if is_timed(item):
            read_lists(item, reader.problem, read_condition)
        else:
            untimed += conjuncts(reader.condition(item))
    start = list(merged(start))
    lasting = [part for part in untimed if not _may_end(reader, part, start)]
    timing = Timing(timing.duration, conjoin(lasting + conditions[THROUGHOUT]), conjoin(conditions[END]), merged(end))
    return given.replace(precondition=conjoin(untimed + conditions[START]), effects=start, timing=timing)


def _may_end(reader: SchemaReader, condition: Formula, effects: list[Effect]) -> bool:
    """Whether the effects can make the condition false, for some objects in place of the variables."""
    above, types = reader.problem.memo(Checker).above, {**reader.domain.constants, **reader.variables}

    def may_be_one(first: Atom, second: Atom) -> bool:
        return first.predicate == second.predicate and all(map(may_match, first.args, second.args))

    def may_match(first: str, second: str) -> bool:
        if first[0] != "?" and second[0] != "?":
            return first == second
        return overlap(above, types.get(first, ANY), types.get(second, ANY))

    for leaf, positive in leaves(condition):
        for effect in effects:
            if isinstance(leaf, Comparison):
                read, changed = terms_of(leaf.left, leaf.right), [change.target for change in effect.assignments]
            elif leaf.predicate in derived_predicates(reader.domain):
                return True
            else:
                read, changed = [leaf], list(effect.delete if positive else effect.add)
            if any(may_be_one(first, second) for first in read for second in changed):
                return True
    return False
