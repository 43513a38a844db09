"""Things that are allowed in a model but seldom meant. `strips check` warns of them."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from strips.analysis.literals import conjuncts
from strips.analysis.no_plan.subsets import separate_goals
from strips.analysis.relaxation import Relaxation, providers
from strips.limits import LimitReached, Status
from strips.limits.budget import Budget
from strips.model.formulas import EQUALS, Atom, Exists, Formula
from strips.model.hierarchy import objects_of
from strips.model.problem import Action, Domain, Problem
from strips.model.walking import conditions_of, effects_of, leaves, terms_of, terms_read

MOST_WORK = 100_000_000  # a check is meant to be quick, also on a task that is hard to ground

Kind = Literal[
    "empty_type",
    "unused_parameter",
    "unprovided_goal",
    "unreachable_goal",
    "empty_parameter",
    "impossible_condition",
    "impossible_together",
]


class Lint(NamedTuple):
    kind: Kind
    action: Action | None = None
    name: str = ""  # of a type or a parameter
    formulas: tuple[Formula, ...] = ()


def lint(problem: Problem, budget: Budget) -> list[Lint]:
    empty = [name for name in problem.domain.types if problem.objects and not objects_of(problem, (name,))]
    found = [*lint_domain(problem.domain), *[Lint("empty_type", name=name) for name in empty]]
    try:
        relaxation = Relaxation(problem, Budget(budget.limits, MOST_WORK))
        goals = [goal for goal in separate_goals(problem) if not relaxation.allows(goal)]
        dead = [_why_dead(relaxation, action) for action in relaxation.dead_actions()]
    except LimitReached as limit:
        if limit.status is not Status.NOT_FOUND:
            raise
        initial = set(problem.init)
        goals, dead = (
            [goal for goal in conjuncts(problem.goal) if _unprovided(problem, goal) and goal not in initial],
            [],
        )
    for goal in goals:
        found.append(Lint("unprovided_goal" if _unprovided(problem, goal) else "unreachable_goal", formulas=(goal,)))
    return found + dead


def lint_domain(domain: Domain) -> Iterator[Lint]:
    """What shows without a problem."""
    for action in domain.actions:
        atoms = terms_of(*action.cost)
        for condition in conditions_of(action):
            atoms += [leaf for leaf, _ in leaves(condition) if isinstance(leaf, Atom)] + terms_read(condition)
        for effect in effects_of(action):
            atoms += [*effect.add, *effect.delete]
            atoms += [term for each in effect.assignments for term in terms_of(each.target, each.value)]
        used = {term for atom in atoms for term in atom.args}
        yield from [Lint("unused_parameter", action, name) for name, _ in action.parameters if name not in used]


def _unprovided(problem: Problem, goal: Formula) -> bool:
    return isinstance(goal, Atom) and goal.predicate != EQUALS and (goal.predicate, True) not in problem.memo(providers)


def _why_dead(relaxation: Relaxation, action: Action) -> Lint:
    for name, types in action.parameters:
        if not objects_of(relaxation.problem, types):
            return Lint("empty_parameter", action, name)
    never = [part for part in conjuncts(action.precondition) if not relaxation.allows(Exists(action.parameters, part))]
    return Lint("impossible_condition" if never else "impossible_together", action, formulas=tuple(never))
