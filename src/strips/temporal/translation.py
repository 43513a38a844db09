"""Each durative action as one plain step: its start, then at once its end (as in MIPS; Edelkamp, 2003).

The plain step applies exactly where the durative one can run with nothing else going on, and does the same.
A duration that may vary is tried at its bounds, with one plain action of the same name for each.
"""

from __future__ import annotations

from typing import NamedTuple

from strips.model.durative import EPSILON
from strips.model.expressions import DURATION, TOTAL_COST, TOTAL_TIME, Arithmetic, Expression
from strips.model.features import changing_functions, counts_cost, objective_of, only_derived
from strips.model.formulas import FALSE, TRUE, And, Atom, Comparison, Formula, Parameter
from strips.model.numeric import RELATIONS
from strips.model.problem import Action, Assignment, Axiom, Domain, Effect, Objective, Problem, Timing
from strips.model.walking import (
    conditions_of,
    conjuncts,
    effects_of,
    map_leaves,
    map_sides,
    map_terms,
    terms_of,
    terms_read,
)
from strips.temporal.compression import compressed
from strips.temporal.regression import Regression, all_of

BUSY_TIME = Atom("busy time")  # the sum of all durations, which stands in for the makespan in a metric


class Translation(NamedTuple):
    problem: Problem
    sources: list[tuple[int, Expression]]  # for each plain action, the number of the given one and its duration


def whole_steps(problem: Problem) -> Problem:
    """A problem without durations that has the same sequences of steps. A step costs its duration."""
    return problem.memo(translation).problem


def translation(problem: Problem) -> Translation:
    """Use `problem.memo`."""
    domain, objective = problem.domain, objective_of(problem)
    several = {" and ".join(own): own for own in problem.objects.values() if len(own) > 1}
    typed = domain.replace(types={**domain.types, **several}) if several else domain
    changing = changing_functions(domain)
    by_time = objective == Objective(TOTAL_TIME) and not counts_cost(problem) and TOTAL_COST.predicate not in changing
    clock = TOTAL_COST if by_time else BUSY_TIME if TOTAL_TIME in terms_of(objective.expression) else None
    actions, axioms, sources = [], list[Axiom](), []
    for number, action in enumerate(domain.actions):
        for plain, duration in _variants(problem, typed, action, f"{action.name} {number}", axioms):
            actions.append(_timed(plain.replace(cost=()) if by_time else plain, clock, duration, changing))
            sources.append((number, duration))
    own = {axiom.head.predicate: tuple([Parameter(f"?{i}") for i in range(len(axiom.head.args))]) for axiom in axioms}
    domain = domain.replace(
        actions=tuple(actions), axioms=(*domain.axioms, *axioms), predicates={**domain.predicates, **own}
    )
    if clock == BUSY_TIME:
        expression = map_terms(objective.expression, lambda term: BUSY_TIME if term == TOTAL_TIME else term)
        problem = problem.replace(
            values={**problem.values, BUSY_TIME: 0},
            objective=objective.replace(expression=expression),
            origin=problem.origin,
        )
        domain = domain.replace(functions={**domain.functions, BUSY_TIME.predicate: ()})
    elif by_time:
        problem = problem.replace(metric=True, objective=None, origin=problem.origin)
    return Translation(problem.replace(domain=domain, origin=problem.origin), sources)


def _timed(action: Action, clock: Atom | None, duration: Expression, changing: frozenset[str]) -> Action:
    if clock is None:
        return action
    if clock == TOTAL_COST and not isinstance(duration, Arithmetic):
        if not any(term.predicate in changing for term in terms_of(duration)):
            return action.replace(cost=(duration,))
    return action.replace(effects=(*action.effects, Effect(assignments=(Assignment("increase", clock, duration),))))


def _variants(
    problem: Problem, domain: Domain, action: Action, label: str, axioms: list[Axiom]
) -> list[tuple[Action, Expression]]:
    if action.timing is None:
        return [(action, 0)]
    variants = []
    for number, (duration, allowed) in enumerate(durations(action, action.timing)):
        regression = Regression(domain, action, f"{label}.{number}")
        plain = compressed(regression, action.timing)
        if stated := regression.copies.keys() - only_derived(problem):
            raise regression.refusal(
                f"changes '{min(stated)}', which it later reads, and which is both stated and derived"
            )
        axioms += [each.replace(body=lasting(each.body, duration)) for each in regression.axioms]
        precondition = And(tuple(conjuncts(all_of([lasting(plain.precondition, duration), allowed]))))
        effects = tuple([lasting_effect(effect, duration) for effect in plain.effects])
        variants.append((plain.replace(precondition=precondition, effects=effects), duration))
    return variants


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


def _decided(comparison: Comparison) -> Formula:
    if isinstance(comparison.left, Atom | Arithmetic) or isinstance(comparison.right, Atom | Arithmetic):
        return comparison
    return TRUE if RELATIONS[comparison.operator](comparison.left, comparison.right) else FALSE


def reads_duration(action: Action) -> bool:
    own = action.timing.duration if action.timing else ()
    terms = [term for condition in conditions_of(action) if condition not in own for term in terms_read(condition)]
    return DURATION in terms + terms_of(*[each.value for effect in effects_of(action) for each in effect.assignments])


def lasting(formula: Formula, duration: Expression) -> Formula:
    """With that in place of `?duration`."""
    return map_leaves(
        formula,
        lambda leaf: leaf if isinstance(leaf, Atom) else map_sides(leaf, lambda t: duration if t == DURATION else t),
    )


def lasting_effect(effect: Effect, duration: Expression) -> Effect:
    assignments = [
        each.replace(value=map_terms(each.value, lambda term: duration if term == DURATION else term))
        for each in effect.assignments
    ]
    return Effect(effect.add, effect.delete, lasting(effect.condition, duration), effect.parameters, (*assignments,))
