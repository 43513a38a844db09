"""Visiting and rewriting every formula of a problem."""

from collections.abc import Callable, Iterator
from typing import Any

from strips.model.expressions import TOTAL_COST
from strips.model.features import NUMBERS, counts_cost, features
from strips.model.formulas import Atom, Formula, Not, Parameter
from strips.model.problem import Effect, Problem
from strips.model.value import Value

Owner = Value | Atom  # an action, an axiom, a formula, or any part of one


def within(owner: Owner) -> Iterator[Owner]:
    """The owner, and all effects, formulas, expressions and atoms in it."""
    yield owner
    for name in owner._fields if isinstance(owner, Value) else ():
        field = getattr(owner, name)
        for part in field if type(field) is tuple else (field,):
            if isinstance(part, Owner):
                yield from within(part)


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
    """The problem with all that is within its owners changed, from the inside out, each into another of its kind."""

    def visit(part: Any) -> Any:
        if isinstance(part, Value):
            part = type(part)(*[visit(getattr(part, name)) for name in part._fields])
        return tuple(map(visit, part)) if type(part) is tuple else change(part) if isinstance(part, Owner) else part

    domain = problem.domain.replace(actions=visit(problem.domain.actions), axioms=visit(problem.domain.axioms))
    return problem.replace(domain=domain, goal=visit(problem.goal))


def names_total_cost(problem: Problem) -> bool:
    """Whether the written problem will. If not, `Action.cost` has no bearing on it."""
    if counts_cost(problem):
        return True
    return NUMBERS in features(problem) and any(TOTAL_COST in within(owner) for owner in owners(problem))
