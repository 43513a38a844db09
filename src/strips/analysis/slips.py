"""Things that are allowed in a model but seldom meant. `strips check` warns of them."""

from collections.abc import Iterator, Mapping

from strips.analysis.literals import conjuncts
from strips.analysis.no_plan.subsets import separate_goals
from strips.analysis.relaxation import Relaxation, providers
from strips.analysis.wording import listed, name_of_action
from strips.errors import Diagnostic
from strips.limits import LimitReached, Status
from strips.limits.budget import Budget
from strips.model.formulas import Atom, Exists, Formula
from strips.model.hierarchy import objects_of
from strips.model.problem import Action, Domain, Problem
from strips.syntax.polarity import literals_in
from strips.syntax.spelling import AS_ACTION, show, spell

MOST_WORK = 40_000_000  # a check is meant to be quick, also on a task that is hard to ground
MOST_ALIKE = 20


def likely_slips(problem: Problem, budget: Budget) -> list[Diagnostic]:
    slips = [*_empty_types(problem), *unused_parameters(problem.domain, problem.spelling)]
    try:
        relaxation = Relaxation(problem, Budget(budget.limits, MOST_WORK))
        slips += _unreachable_goals(relaxation) + _dead_actions(relaxation)
    except LimitReached as limit:
        if limit.status is not Status.NOT_FOUND:
            raise
        slips += _goals_without_provider(problem)
    return slips


def _warning(place: Diagnostic | None, message: str) -> Diagnostic:
    return (place or Diagnostic(""))._replace(message=message, severity="warning")


def _empty_types(problem: Problem) -> Iterator[Diagnostic]:
    for name in problem.domain.types:
        if problem.objects and not objects_of(problem, (name,)):
            yield _warning(problem.origin, f"no object has the type '{spell(problem.spelling, name)}'")


def unused_parameters(domain: Domain, spelling: Mapping[str, str]) -> Iterator[Diagnostic]:
    """The one slip that shows in a domain alone."""
    for action in domain.actions:
        formulas: list[Formula] = [action.precondition, *(term for term in action.cost if isinstance(term, Atom))]
        for effect in action.effects:
            formulas += [effect.condition, *effect.add, *effect.delete]
        used = {term for formula in formulas for atom, _ in literals_in(formula) for term in atom.args}
        for name, _ in action.parameters:
            if name not in used:
                owner, variable = spell(spelling, action.name, AS_ACTION), spell(spelling, name)
                yield _warning(action.origin, f"action '{owner}' never uses its parameter {variable}")


def _unreachable_goals(relaxation: Relaxation) -> list[Diagnostic]:
    problem = relaxation.problem
    return _of_goals(problem, [goal for goal in separate_goals(problem) if not relaxation.allows(goal)])


def _goals_without_provider(problem: Problem) -> list[Diagnostic]:
    initial = set(problem.init)
    return _of_goals(problem, [g for g in conjuncts(problem.goal) if _unprovided(problem, g) and g not in initial])


def _unprovided(problem: Problem, goal: Formula) -> bool:
    return isinstance(goal, Atom) and goal.predicate != "=" and (goal.predicate, True) not in problem.memo(providers)


def _of_goals(problem: Problem, goals: list[Formula]) -> list[Diagnostic]:
    messages = [
        f"the goal {show(problem, goal)} "
        + ("is not in the initial state, and no action adds it" if _unprovided(problem, goal) else "is unreachable")
        for goal in goals[:MOST_ALIKE]
    ]
    if len(goals) > MOST_ALIKE:
        messages.append(f"{len(goals) - MOST_ALIKE} more goals are unreachable")
    return [_warning(problem.origin, message) for message in messages]


def _dead_actions(relaxation: Relaxation) -> list[Diagnostic]:
    problem = relaxation.problem
    dead = [action for number, action in enumerate(problem.domain.actions) if not relaxation.can_apply(number)]
    slips = []
    for action in dead[:MOST_ALIKE]:
        name = name_of_action(problem, action.name)
        slips.append(_warning(action.origin, f"action '{name}' can never apply: {_why_dead(relaxation, action)}"))
    if len(dead) > MOST_ALIKE:
        slips.append(_warning(dead[MOST_ALIKE].origin, f"{len(dead) - MOST_ALIKE} more actions can never apply"))
    return slips


def _why_dead(relaxation: Relaxation, action: Action) -> str:
    problem = relaxation.problem
    for name, types in action.parameters:
        if not objects_of(problem, types):
            return f"no object fits its parameter {spell(problem.spelling, name)}"
    parts = conjuncts(action.precondition)
    never = [show(problem, part) for part in parts if not relaxation.allows(Exists(action.parameters, part))]
    return f"{listed(never)} can never hold" if never else "its preconditions never hold for the same objects"
