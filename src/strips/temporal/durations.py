"""Which durations to try for an action, and the action's parts with one of them in place of `?duration`."""

from __future__ import annotations

from functools import partial

from strips.model.connectives import all_of
from strips.model.durative import EPSILON
from strips.model.expressions import DURATION, TOTAL_COST, Arithmetic, Expression
from strips.model.features import changing_functions
from strips.model.formulas import FALSE, TRUE, Atom, Comparison, Formula
from strips.model.numeric import RELATIONS
from strips.model.problem import Action, Domain, Effect, Timing
from strips.model.walking import assignments_of, conditions_of, map_leaves, map_sides, map_terms, terms_of, terms_read


def durations(action: Action, timing: Timing) -> list[tuple[Expression, Formula]]:
    """Those to try, each with the condition under which it is allowed. A longer one helps only if it is read."""
    bounds = {side: [each.right for each in timing.duration if each.operator == side] for side in ("=", ">=", "<=")}
    tried: list[tuple[Expression, str]] = [(bound, ">=") for bound in bounds["="][:1]]
    if not tried:
        tried = [(bound, ">") for bound in bounds[">="]] + [(EPSILON, ">")]
        tried += [(bound, ">=") for bound in bounds["<="] if reads_duration(action) or not bounds[">="]]
    found = {}
    for duration, sign in tried:
        others = [Comparison(each.operator, duration, each.right) for each in timing.duration if each.right != duration]
        found[duration] = all_of(map(_decided, [Comparison(sign, duration, 0), *others]))
    return [(duration, allowed) for duration, allowed in found.items() if allowed != FALSE]


def fixed_duration(domain: Domain, timing: Timing) -> Expression | None:
    """The duration, if only constants decide it."""
    changing = changing_functions(domain) | {TOTAL_COST.predicate}
    fixed = [each.right for each in timing.duration if each.operator == "="]
    return fixed[0] if fixed and changing.isdisjoint([term.predicate for term in terms_of(fixed[0])]) else None


def _decided(comparison: Comparison) -> Formula:
    if isinstance(comparison.left, Atom | Arithmetic) or isinstance(comparison.right, Atom | Arithmetic):
        return comparison
    return TRUE if RELATIONS[comparison.operator](comparison.left, comparison.right) else FALSE


def reads_duration(action: Action) -> bool:
    own = action.timing.duration if action.timing else ()
    terms = [term for condition in conditions_of(action) if condition not in own for term in terms_read(condition)]
    return DURATION in terms + terms_of(*[each.value for each in assignments_of(action)])


def lasting(formula: Formula, duration: Expression) -> Formula:
    """With that in place of `?duration`."""
    change = partial(_unless_duration, duration)
    return map_leaves(formula, lambda leaf: leaf if isinstance(leaf, Atom) else map_sides(leaf, change))


def lasting_effect(effect: Effect, duration: Expression) -> Effect:
    change = partial(_unless_duration, duration)
    assignments = tuple([each.replace(value=map_terms(each.value, change)) for each in effect.assignments])
    return Effect(effect.add, effect.delete, lasting(effect.condition, duration), effect.parameters, assignments)


def _unless_duration(duration: Expression, term: Atom) -> Expression:
    return duration if term == DURATION else term
