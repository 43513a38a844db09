"""A durative action's start and end as one plain action, which does what the two do with nothing between them."""

from __future__ import annotations

from itertools import product

from strips.model.connectives import all_of, any_of, merged, negated
from strips.model.formulas import FALSE, And, Exists, Formula, Not
from strips.model.problem import ADDITIVE, Action, Assignment, Effect, Timing
from strips.temporal.regression import StartRegression


def compressed(regression: StartRegression, timing: Timing) -> Action:
    """It still reads `?duration` where the action does."""
    action, ends = regression.action, []
    later = regression.after(regression.apart(And((timing.over_all, timing.at_end)), {}))
    for effect in timing.effects:
        own = regression.renamed(effect.replace(condition=And((effect.at_start, effect.over_all, effect.condition))))
        assert isinstance(own.condition, And)
        at_start, *rest = own.condition.parts
        ends.append(own.replace(condition=all_of([at_start, *map(regression.after, rest)])))
    assignments, no_clash = _assignments(regression, ends)
    effects = merged([each for each in (*_atom_effects(regression, ends), *assignments) if each.condition != FALSE])
    return action.replace(precondition=all_of([action.precondition, later, *no_clash]), effects=effects, timing=None)


def _atom_effects(regression: StartRegression, ends: list[Effect]) -> list[Effect]:
    """In one step adds beat deletes, so only what the start adds and the end deletes needs care."""
    effects = [end.replace(assignments=()) for end in ends]
    for start in regression.effects:
        effects.append(Effect((), start.delete, start.condition, start.parameters))
        for atom in start.add:
            undone = any_of([regression.hits(end, other, atom) for end in ends for other in end.delete])
            effects.append(Effect((atom,), (), all_of([start.condition, negated(undone)]), start.parameters))
    return effects


def _assignments(regression: StartRegression, ends: list[Effect]) -> tuple[list[Effect], list[Formula]]:
    """Effects, and conditions. Increases at both ends add up. Where any other two assignments may meet, the last
    one that fires assigns the final value, and a condition rules out what would have clashed within one end.
    """
    early = [regression.alone(effect, each) for effect, each in regression.assigned]
    late = [
        regression.alone(end.replace(condition=all_of([end.condition, guard])), each.replace(value=amount))
        for end in ends
        for each in end.assignments
        for guard, (amount,) in regression.cases([each.value])
    ]
    tangled = {one.target.predicate for (_, one), (_, other) in product(early, late) if _clash(regression, one, other)}
    effects, conditions, every = [], list[Formula](), early + late
    for i, (effect, assignment) in enumerate(every):
        target = assignment.target
        if target.predicate not in tangled:
            effects.append(effect)
            continue
        hits = [regression.hits(other, each.target, target) for other, each in every[i + 1 :]]
        for guard, value in regression.values(target, every[: i + 1]):
            condition = all_of([effect.condition, negated(any_of(hits)), guard])
            effects.append(Effect((), (), condition, effect.parameters, (Assignment("assign", target, value),)))
        for hit, (_, rival) in zip(hits, (early if i < len(early) else every)[i + 1 :], strict=False):
            if _clash(regression, assignment, rival):
                conditions.append(Not(Exists(effect.parameters, all_of([regression.fires(effect), hit]))))
    return effects, conditions


def _clash(regression: StartRegression, one: Assignment, other: Assignment) -> bool:
    both_add = one.operator in ADDITIVE and other.operator in ADDITIVE
    return not both_add and regression.same(one.target, other.target) != FALSE
