"""Puts together all that can be said of one plan, valid or not."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from operator import itemgetter
from typing import Any

from strips.analysis.explanation import CausalLink, Change, Explanation, Failure, Unmet
from strips.analysis.footprints import Entry, Footprint, entries, is_strips
from strips.analysis.plan.order import partial_order, stages
from strips.analysis.plan.redundancy import redundant_steps
from strips.analysis.plan.replay import goal_footprint, replay
from strips.analysis.plan.support import Support
from strips.analysis.plan.values import Courses, Series
from strips.limits import Status
from strips.limits.budget import Budget
from strips.model.expressions import Number
from strips.model.features import is_durative, objective_of
from strips.model.formulas import TRUE, Atom, Formula, Not
from strips.model.plan import Plan, Step
from strips.model.problem import Problem
from strips.model.validation import Validation, validate
from strips.model.walking import terms_read
from strips.model.world import World
from strips.syntax.spelling import show

SHORT_PLAN = 100  # up to here it is cheap to validate the plan once without each step
new_tuple: Any = tuple.__new__  # several times faster than a named tuple's own constructor


def explain_plan(problem: Problem, steps: tuple[Step, ...], budget: Budget) -> Explanation:
    verdict = validate(problem, steps, budget, show=lambda thing: show(problem, thing))
    if is_durative(problem):
        from strips.analysis.plan.timed import explain_timed

        return explain_timed(problem, steps, verdict, budget)
    support = Support(World(problem, budget=budget))
    footprints = replay(support, steps, len(steps) if verdict.index is None else verdict.index)
    watch = budget.limits.watch
    footprints.append(goal_footprint(support, problem.goal if verdict else TRUE))
    order = partial_order(footprints, budget)  # first, while the cycle collector has least to look through
    changes = _changes(problem, watch(footprints[:-1]))
    links = _links(watch(entries(watch(footprints))))
    values, compared = _numbers(problem, watch(footprints))
    links = sorted(links + compared, key=itemgetter(2)) if compared else links
    found = Explanation(problem, None, steps).replace(
        links=tuple(links),
        changes=changes,
        values=values,
        order=tuple(order),
        stages=tuple(stages(watch(order), len(changes))),
    )
    if verdict.cost is None:
        return found.replace(failure=_failure(support.world, verdict, changes, values))
    plan = Plan(steps, verdict.cost, not (problem.metric or problem.objective))
    return found.replace(status=Status.SOLVED, plan=plan, redundant=_redundant(problem, plan, footprints, budget))


def _changes(problem: Problem, footprints: Iterable[Footprint]) -> tuple[Change, ...]:
    state = set(problem.init)
    changes = []
    for _, gives, _ in footprints:
        added = tuple([atom for atom, truth in gives.items() if truth and atom not in state])
        deleted = tuple([atom for atom, truth in gives.items() if not truth and atom in state])
        state.symmetric_difference_update(added + deleted)
        changes.append(new_tuple(Change, (added, deleted)))
    return tuple(changes)


def _links(filled: Iterable[Entry]) -> list[CausalLink]:
    negated = cache(Not)
    return [
        new_tuple(CausalLink, (column, atom if truth else negated(atom), row + 1))
        for row, column, atom, truth in filled
    ]


def _numbers(problem: Problem, footprints: Iterable[Footprint]) -> tuple[tuple[Series, ...], list[CausalLink]]:
    """A comparison is linked to the last step that changed one of its values."""
    courses, links = Courses(problem), []
    writers: dict[Atom, int] = {}
    for step, (_, _, numbers) in enumerate(footprints, 1):
        for each in numbers.compared:
            links.append(CausalLink(max([writers.get(term, 0) for term in terms_read(each)], default=0), each, step))
        courses.note(step, numbers.values, numbers.assigned)
        writers.update(dict.fromkeys(numbers.values, step))
    return courses.series(), links


def _failure(world: World, verdict: Validation, changes: Sequence[Change], values: Sequence[Series]) -> Failure:
    """Walks the world back from where the plan fails, to see before which step each condition last held."""
    destroyers: dict[Formula, int] = {}
    watchers = defaultdict(list)  # the conditions that a change to an atom might make true
    support = Support(world)

    def watch(condition: Formula) -> None:
        atoms = [atom for atom, _ in support.of([(condition, {})])]
        for atom in atoms + [term for each in (condition, *support.comparisons()) for term in terms_read(each)]:
            watchers[atom].append(condition)

    earlier: dict[Number, dict[Atom, Number]] = defaultdict(dict)  # the values that each step replaced
    for term, points, _ in values:
        for (_, value), (moment, _) in pairwise(points):
            earlier[moment][term] = value

    for condition in verdict.unmet:
        watch(condition)
    for step in world.budget.limits.watch(range(len(changes), 0, -1)):
        added, deleted = changes[step - 1]
        world.update(deleted, added, earlier[step])
        for condition in {
            each for atom in (*added, *deleted, *earlier[step]) for each in watchers.pop(atom, ())
        } - destroyers.keys():
            if world.holds(condition):
                destroyers[condition] = step
            else:
                watch(condition)
    unmet = tuple([Unmet(condition, destroyers.get(condition)) for condition in verdict.unmet])
    return Failure(None if verdict.index is None else verdict.index + 1, unmet, verdict.reason)


def _redundant(problem: Problem, plan: Plan, footprints: list[Footprint], budget: Budget) -> tuple[int, ...]:
    """A step that improves the metric is not redundant."""
    gone = set() if problem.objective else set(redundant_steps(footprints, set(problem.init), budget))
    sign = -1 if objective_of(problem).maximize else 1

    def is_spare(step: int) -> bool:
        cost = validate(problem, [each for n, each in enumerate(plan, 1) if n != step and n not in gone], budget).cost
        return cost is not None and (not problem.objective or sign * cost <= sign * plan.cost)

    # Beyond STRIPS a step can need more than is necessary, so only running the shorter plan settles it.
    if len(plan) <= SHORT_PLAN and not is_strips(World(problem, (), budget), plan, problem.goal):
        while spare := next((step for step in range(1, len(plan) + 1) if step not in gone and is_spare(step)), 0):
            gone.add(spare)
    return tuple(sorted(gone))
