"""Starts and ends as plain actions of their own (Long and Fox, 2003), for proving that there is no plan.

Time is left out, and what a step needs over all is asked for just once while it runs. So every timed plan, with
any overlap, gives a plan here, and a problem that has none here has none at all. The converse does not hold.
"""

from __future__ import annotations

from strips.model.connectives import all_of
from strips.model.expressions import DURATION, TOTAL_COST
from strips.model.features import changing_functions, counts_cost
from strips.model.formulas import FALSE, TRUE, And, Atom, Comparison, Formula, Not, Parameter
from strips.model.problem import Action, Domain, Effect, EndEffect, Problem, Timing
from strips.model.walking import map_parts
from strips.temporal.durations import durations, fixed_duration, lasting, lasting_effect, reads_duration
from strips.temporal.regression import derived_from, reads_any

UNKNOWN = Atom("? unknown")


def starts_and_ends(problem: Problem) -> Problem:
    """The relaxation. A start keeps its action's name, and the other new actions have a blank in theirs."""
    return problem.memo(_split)


def _split(problem: Problem) -> Problem:
    domain = problem.domain
    changing = changing_functions(domain) | {TOTAL_COST.predicate}
    is_exact = all(_keeps_values(domain, action) for action in domain.actions)
    unknown = {DURATION.predicate, UNKNOWN.predicate} | (frozenset() if is_exact else changing)
    unknown |= derived_from(domain, unknown, unknown)
    predicates, actions = dict(domain.predicates), list[Action]()
    for number, action in enumerate(domain.actions):
        if not counts_cost(problem) or not is_exact:
            action = action.replace(cost=())
        for part in [action] if action.timing is None else _parts(domain, action, action.timing, number, predicates):
            actions += _vague(part, unknown, is_exact, len(actions))
    domain = domain.replace(predicates=predicates, actions=tuple(actions))
    goal = _lenient(problem.goal, unknown)
    return problem.replace(domain=domain, goal=goal, objective=None, origin=problem.origin)


def _keeps_values(domain: Domain, action: Action) -> bool:
    """Whether its assignments can be made without knowing when it started."""
    if action.timing is None:
        return True
    if any(effect.assignments and _is_promised(effect) for effect in action.timing.effects):
        return False
    return not reads_duration(action) or fixed_duration(domain, action.timing) is not None


def _is_promised(effect: EndEffect) -> bool:
    return effect.at_start != TRUE or effect.over_all != TRUE


def _parts(
    domain: Domain, action: Action, timing: Timing, number: int, predicates: dict[str, tuple[Parameter, ...]]
) -> list[Action]:
    """Once a step has overlapped itself, its runs are no longer counted: it may then end any number of times."""
    names = tuple([name for name, _ in action.parameters])
    running, held, repeated = [Atom(f"{action.name} {number} {word}", names) for word in ("runs", "held", "repeats")]
    predicates.update({atom.predicate: action.parameters for atom in (running, held, repeated)})
    duration = fixed_duration(domain, timing)
    allowed = TRUE if duration is None else next((own for _, own in durations(action, timing)), FALSE)
    duration = DURATION if duration is None else duration

    def part(name: str, conditions: list[Formula], effects: list[Effect]) -> Action:
        condition = lasting(And((all_of(conditions),)), duration)
        return Action(name, action.parameters, condition, tuple([lasting_effect(each, duration) for each in effects]))

    opening = [Effect((running,)), Effect((repeated,), (), running)]
    start = part(action.name, [action.precondition, allowed], [*action.effects, *opening]).replace(cost=action.cost)
    parts = [start.replace(origin=action.origin)]
    if timing.over_all == TRUE:
        held = running
    else:
        parts.append(part(f"{action.name} goes on", [running, timing.over_all], [Effect((held,))]))
    effects = [_guessed(effect) if _is_promised(effect) else effect for effect in timing.effects]
    closing = Effect((), tuple(dict.fromkeys((running, held))), Not(repeated))
    return [*parts, part(f"{action.name} ends", [held, timing.at_end], [*effects, closing])]


def _guessed(effect: Effect) -> Effect:
    """With a condition that nobody knows the truth of."""
    return Effect(effect.add, effect.delete, UNKNOWN, effect.parameters)


def _lenient(formula: Formula, unknown: set[str], positive: bool = True) -> Formula:
    """With the benefit of every doubt."""
    if isinstance(formula, Atom | Comparison) and reads_any(formula, unknown, unknown):
        return TRUE if positive else FALSE
    return map_parts(formula, lambda part: _lenient(part, unknown, positive != isinstance(formula, Not)))


def _vague(action: Action, unknown: set[str], is_exact: bool, number: int) -> list[Action]:
    """The action without what is unknown. An effect that may or may not fire becomes actions that always apply."""
    effects, optional = [], list[Action]()
    for effect in action.effects:
        effect = effect if is_exact else effect.replace(assignments=())
        if not reads_any(effect.condition, unknown, unknown):
            effects.append(effect)
            continue
        own = action.parameters + effect.parameters
        changes = [Effect((atom,)) for atom in effect.add] + [Effect((), (atom,)) for atom in effect.delete]
        for change in changes:
            optional.append(Action(f"{action.name} may {number}.{len(optional)}", own, TRUE, (change,)))
    return [action.replace(precondition=_lenient(action.precondition, unknown), effects=tuple(effects)), *optional]
