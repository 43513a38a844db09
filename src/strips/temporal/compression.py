"""A durative action's start and end as one plain action, which does what the two do with nothing between them."""

from __future__ import annotations

from strips.model.expressions import Arithmetic
from strips.model.formulas import FALSE, And
from strips.model.numeric import ADDITIVE
from strips.model.problem import Action, Assignment, Effect, Timing
from strips.temporal.regression import Regression, all_of, any_of, negated, result_of


def compressed(regression: Regression, timing: Timing) -> Action:
    """It still reads `?duration` where the action does."""
    action, ends = regression.action, []
    later = regression.after(regression.apart(And((timing.over_all, timing.at_end)), {}))
    for effect in timing.effects:
        own = regression.renamed(effect.replace(condition=And((effect.at_start, effect.over_all, effect.condition))))
        assert isinstance(own.condition, And)
        at_start, *rest = own.condition.parts
        ends.append(own.replace(condition=all_of([at_start, *map(regression.after, rest)])))
    effects = [*_atom_effects(regression, ends), *_assignments(regression, ends)]
    merged: dict[object, Effect] = {}
    for each in effects:
        if each.condition != FALSE and (each.add or each.delete or each.assignments):
            own = merged.get(key := (each.parameters, each.condition), Effect())
            merged[key] = each.replace(
                add=own.add + each.add, delete=own.delete + each.delete, assignments=own.assignments + each.assignments
            )
    return action.replace(precondition=all_of([action.precondition, later]), effects=(*merged.values(),), timing=None)


def _atom_effects(regression: Regression, ends: list[Effect]) -> list[Effect]:
    """In one step adds beat deletes, so only what the start adds and the end deletes needs care."""
    effects = [end.replace(assignments=()) for end in ends]
    for start in regression.effects:
        effects.append(Effect((), start.delete, start.condition, start.parameters))
        for atom in start.add:
            undone = any_of([regression.hits(end, other, atom) for end in ends for other in end.delete])
            effects.append(Effect((atom,), (), all_of([start.condition, negated(undone)]), start.parameters))
    return effects


def _assignments(regression: Regression, ends: list[Effect]) -> list[Effect]:
    """Increases at both ends add up. Any other two assignments to one value become a single `assign`."""
    late = [(end, each) for end in ends for each in end.assignments]
    tangled = [
        (i, j)
        for i, (_, first) in enumerate(regression.assigned)
        for j, (_, second) in enumerate(late)
        if not (first.operator in ADDITIVE and second.operator in ADDITIVE)
        and regression.same(first.target, second.target) != FALSE
    ]
    effects = []
    for i, (start, first) in enumerate(regression.assigned):
        overwritten = any_of(
            [regression.hits(late[j][0], late[j][1].target, first.target) for k, j in tangled if k == i]
        )
        effects.append(Effect((), (), all_of([start.condition, negated(overwritten)]), start.parameters, (first,)))
    for j, (end, second) in enumerate(late):
        firsts = [regression.assigned[i] for i, k in tangled if k == j]
        if firsts and _is_knotted(regression, late, j):
            raise regression.refusal(f"and its end change {second.target} in more than two places")
        overwrites = any_of([regression.hits(start, first.target, second.target) for start, first in firsts])
        for guard, (amount,) in regression.cases([second.value]):
            condition = all_of([end.condition, guard, negated(overwrites)])
            effects.append(Effect((), (), condition, end.parameters, (second.replace(value=amount),)))
        for guard, (before, amount) in regression.cases([second.target, second.value]) if firsts else ():
            if second.operator == "assign":  # what it overwrites must have had a value all the same
                amount = Arithmetic("+", (amount, Arithmetic("*", (0, before))))
            assignment = Assignment("assign", second.target, result_of(second, before, amount))
            effects.append(Effect((), (), all_of([end.condition, guard, overwrites]), end.parameters, (assignment,)))
    return effects


def _is_knotted(regression: Regression, late: list[tuple[Effect, Assignment]], j: int) -> bool:
    """Whether the start, or the end, may assign twice to the target of the end's assignment `j`."""
    target = late[j][1].target
    for assignments in (regression.assigned, late):
        hitting = [(effect, each) for effect, each in assignments if regression.same(each.target, target) != FALSE]
        if len(hitting) > 1 or any(name not in each.target.args for own, each in hitting for name, _ in own.parameters):
            return True
    return False
