"""Why goals fail although everything that they need can be had: something does not last.

For each predicate in turn, solve the problem as if no action destroyed it. A plan for that problem
fails in the real one, and where it fails shows what is used up, and by which step. If no
one predicate is enough, the plan that ignores all deletes takes its place.
"""

from collections.abc import Container, Iterator

from strips.analysis.explanation import Cause, Explanation
from strips.analysis.literals import conjuncts, literals_in
from strips.analysis.no_plan.inquiry import Inquiry
from strips.analysis.plan.analysis import explain_plan
from strips.analysis.relaxation import RelaxedWorld, providers, providing_actions
from strips.ground.grounding import Grounding
from strips.limits import Limits
from strips.limits.budget import Budget
from strips.model.features import features, is_durative
from strips.model.formulas import Formula
from strips.model.plan import Plan
from strips.model.problem import Effect, Problem
from strips.model.world import World
from strips.planner.relaxed import relaxed_plan_of
from strips.temporal.translation import whole_steps

Signed = tuple[str, bool]  # the literals of one predicate and truth

MOST_KINDS = 40


def scarce_conditions(inquiry: Inquiry, goal: Formula, suspects: Container[str]) -> Iterator[Cause]:
    """The suspected predicates go first. Once there is a cause, a rival is not worth a long search."""
    problem = whole_steps(inquiry.problem) if is_durative(inquiry.problem) else inquiry.problem
    problem = problem.replace(goal=goal, origin=problem.origin)
    found, limits = False, inquiry.budget.limits
    for kind in sorted(_perishable(problem, limits), key=lambda kind: kind[0] not in suspects)[:MOST_KINDS]:
        if cause := _cause(inquiry, problem, inquiry.plan_for(_with_lasting(problem, kind, limits), found)):
            found = True
            yield cause
    if not found and not features(problem):
        budget = Budget(limits)
        plan = relaxed_plan_of(problem, Grounding(problem, budget).own_task(budget), budget)
        yield from filter(None, [_cause(inquiry, problem, plan)])


def _perishable(problem: Problem, limits: Limits) -> list[Signed]:
    """What is needed somewhere and destroyed somewhere; first, what the fewest actions give back."""
    givers = problem.memo_within(providers, limits)
    conditions = [problem.goal, *(provider.condition for each in givers.values() for provider in each)]
    needed = dict.fromkeys(
        (atom.predicate, truth) for each in limits.watch(conditions) for atom, truth in literals_in(each)
    )
    takers = {
        (name, truth): sum(bool(each.action) for each in givers.get((name, not truth), ())) for name, truth in needed
    }
    return sorted((kind for kind in needed if takers[kind]), key=lambda kind: len(givers.get(kind, ())) / takers[kind])


def _with_lasting(problem: Problem, kind: Signed, limits: Limits) -> Problem:
    predicate, side = kind[0], "delete" if kind[1] else "add"

    def spared(effect: Effect) -> Effect:
        return effect.replace(**{side: tuple(atom for atom in getattr(effect, side) if atom.predicate != predicate)})

    actions = tuple(
        action.replace(effects=tuple(map(spared, limits.watch(action.effects))))
        for action in limits.watch(problem.domain.actions)
    )
    return problem.replace(domain=problem.domain.replace(actions=actions), origin=problem.origin)


def _cause(inquiry: Inquiry, problem: Problem, plan: Plan | None) -> Cause | None:
    if plan is None:
        return None
    trial = explain_plan(problem, plan.steps, inquiry.budget)
    destroyed = {
        step: condition
        for condition, step in (trial.failure.unmet if trial.failure else ())
        if step and literals_in(condition)
    }
    if not destroyed:
        return None
    step, condition = next(iter(destroyed.items()))
    user, needer = plan[step - 1], next(iter(plan[len(trial.changes) :]), None)
    if user == needer or _is_incidental(trial, step, condition, inquiry.budget):
        return None
    touched = {atom.predicate for atoms in trial.changes[step - 1] for atom in atoms}
    literal = max(literals_in(condition), key=lambda each: each[0].predicate in touched)
    restorers = providing_actions(problem, literal)
    return Cause("used_up", condition, literal[0].predicate, needed_by=needer, used_by=user, restorers=restorers)


def _is_incidental(trial: Explanation, step: int, condition: Formula, budget: Budget) -> bool:
    """Whether, of several goals, the step serves none directly, and what it ends can still be had again."""
    problem, goals = trial.problem, conjuncts(trial.problem.goal)
    if len(goals) == 1 or not set(goals).isdisjoint(trial.changes[step - 1].added):
        return False
    world = World(problem)
    for added, deleted in trial.changes:
        world.update(added, deleted)
    after = problem.replace(init=tuple(world.atoms()), origin=problem.origin)
    return RelaxedWorld(after, Budget(budget.limits)).allows(condition)
