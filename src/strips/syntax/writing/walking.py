"""Visiting and rewriting every formula of a problem."""

from collections.abc import Callable, Iterator
from typing import TypeVar, cast

from strips.model.expressions import TOTAL_COST
from strips.model.features import NUMBERS, counts_cost, features
from strips.model.formulas import Atom, Comparison, Formula, Not, Parameter
from strips.model.problem import Action, Axiom, Effect, EndEffect, Problem
from strips.model.walking import effects_of, map_parts, parts_of, terms_of

Owner = Action | Axiom | Effect | Formula
T = TypeVar("T", bound=Owner)


def within(owner: Owner) -> Iterator[Owner]:
    """The owner, and all effects, formulas, atoms and function terms in it."""
    yield owner
    parts: list[Owner]
    if isinstance(owner, Action):
        timing = owner.timing
        parts = [owner.precondition, *([*timing.duration, timing.over_all, timing.at_end] if timing else [])]
        parts += [*effects_of(owner), *terms_of(*owner.cost)]
    elif isinstance(owner, Effect):
        parts = [owner.condition, *([owner.at_start, owner.over_all] if isinstance(owner, EndEffect) else [])]
        parts += [*owner.add, *owner.delete]
        parts += [term for change in owner.assignments for term in terms_of(change.target, change.value)]
    elif isinstance(owner, Axiom):
        parts = [owner.head, owner.body]
    else:
        parts = [*terms_of(owner.left, owner.right)] if isinstance(owner, Comparison) else [*parts_of(owner)]
    for each in parts:
        yield from within(each)


def terms(*owners: Owner) -> dict[str, None]:
    """The objects and variables that atoms name, in order."""
    return {term: None for owner in owners for each in within(owner) if isinstance(each, Atom) for term in each.args}


def parameters(*owners: Owner) -> list[Parameter]:
    """Every variable that is bound."""
    return [parameter for owner in owners for each in within(owner) for parameter in getattr(each, "parameters", ())]


def literals_of(effect: Effect) -> list[Formula]:
    return [*map(Not, effect.delete), *effect.add]


def owners(problem: Problem) -> tuple[Owner, ...]:
    return (*problem.domain.actions, *problem.domain.axioms, problem.goal)


def rewritten(problem: Problem, change: Callable[[Owner], Owner]) -> Problem:
    """The problem with each action, axiom, effect and condition changed, from the inside out.

    `change` gives back a formula for a formula, an action for an action, and so on.
    """

    def visit(owner: T) -> T:
        return cast(T, change(rebuilt(owner)))

    def rebuilt(owner: Owner) -> Owner:
        if isinstance(owner, Action):
            timing = owner.timing and owner.timing.replace(
                over_all=visit(owner.timing.over_all),
                at_end=visit(owner.timing.at_end),
                effects=tuple(map(visit, owner.timing.effects)),
            )
            effects = tuple(map(visit, owner.effects))
            return owner.replace(precondition=visit(owner.precondition), effects=effects, timing=timing)
        if isinstance(owner, EndEffect):
            owner = owner.replace(at_start=visit(owner.at_start), over_all=visit(owner.over_all))
        if isinstance(owner, Effect):
            return owner.replace(condition=visit(owner.condition))
        return owner.replace(body=visit(owner.body)) if isinstance(owner, Axiom) else map_parts(owner, visit)

    actions, axioms = tuple(map(visit, problem.domain.actions)), tuple(map(visit, problem.domain.axioms))
    return problem.replace(domain=problem.domain.replace(actions=actions, axioms=axioms), goal=visit(problem.goal))


def names_total_cost(problem: Problem) -> bool:
    """Whether the written problem will. If not, `Action.cost` has no bearing on it."""
    if counts_cost(problem):
        return True
    return NUMBERS in features(problem) and any(TOTAL_COST in within(owner) for owner in owners(problem))
