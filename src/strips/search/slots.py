"""The policies by which a slot of a timetable is filled. Each is a scheduled task."""

from __future__ import annotations

from collections.abc import Generator
from itertools import count
from typing import TYPE_CHECKING

from strips.ground.task import INEXACT
from strips.search.algorithms.engine import Outcome
from strips.search.heuristics.base import covers
from strips.search.portfolio import ScheduledTask
from strips.search.recipes import Recipe, Slot

if TYPE_CHECKING:
    from strips.search.session import Search
    from strips.search.toolkit import Toolkit

WORTH_PRUNING = 0.97  # of the operators left
MOST_BEAM_WORDS = 1 << 25
FIRST_REPAIR = 150_000
SHARE_OF_NEW_REPAIRS, SHARE_OF_OLD_REPAIRS = 5, 2


def in_turn(search: Search, slot: Slot) -> ScheduledTask:
    """One recipe after another. With `growth`, round after round of them, each time with another order of ties."""
    size = search.toolkit.relaxation.size() if any(recipe.work_per_size for recipe in slot.recipes) else 0
    allowances = {i: max(recipe.work, recipe.work_per_size * size) for i, recipe in enumerate(slot.recipes)}
    for seed in count(search.seed + bool(slot.growth)):
        for i, work in list(allowances.items()):
            outcome = yield from run(search, slot.recipes[i], slot.share, seed, work)
            if outcome is Outcome.GAVE_UP or not slot.growth:
                del allowances[i]
            elif outcome is Outcome.RUNNING:
                allowances[i] *= slot.growth
        if not allowances:
            return


def run(search: Search, recipe: Recipe, share: float, seed: int, work: float) -> Generator[None, None, Outcome]:
    toolkit = smaller(search) or search.toolkit
    origins = toolkit.analysis.operators if toolkit.analysis else None
    member = search.portfolio.add(recipe.name, toolkit.engine(recipe, search.budget.fork(), seed), share, origins)
    return (yield from search.portfolio.wait_for(member, work))


def smaller(search: Search) -> Toolkit | None:
    pruned = search.pruned
    return pruned if pruned and pruned.task.operator_count < WORTH_PRUNING * search.task.operator_count else None


def once_pruned(search: Search, slot: Slot) -> ScheduledTask:
    """It joins if h², which another slot runs, rules out enough operators."""
    yield
    while search.pruned is None and any(other.policy == "slots.staged" for other, _ in search.portfolio.tasks):
        yield
    if smaller(search):
        yield from in_turn(search, slot)


def if_goals_flow(search: Search, slot: Slot) -> ScheduledTask:
    """It joins if most goals are derived, and some are comparisons that the flow programme can bound."""
    from strips.search.heuristics.numeric.flow import requirements

    goals = search.task.goal.to_list()
    if 2 * sum([goal >= search.task.stored_count for goal in goals]) > len(goals) and requirements(search.task):
        yield from in_turn(search, slot)


def to_the_end(search: Search, slot: Slot) -> ScheduledTask:
    """For a search whose end is a proof. On rounded values it is none, but nothing better is left to find."""
    yield from in_turn(search, slot)
    if search.task.features() & INEXACT and not search.portfolio.out_of_memory:
        search.last_work = 0


def widening(search: Search, slot: Slot) -> ScheduledTask:
    """Ever wider beams, each with work in proportion to its width."""
    width = 1
    for seed in count(search.seed):
        for recipe in slot.recipes:
            yield from run(search, recipe.but(options={"width": width}), slot.share, seed, recipe.work * width)
        if search.portfolio.out_of_memory or not slot.recipes:
            return
        if 4 * width * len(search.plan or ()) * (search.toolkit.layout.width + 8) < MOST_BEAM_WORDS:
            width *= 4


def repairs(search: Search, slot: Slot) -> ScheduledTask:
    """A new best plan comes first. Then it takes turns with the runners-up, and gets more work each time."""
    from strips.search.algorithms.repair.search import RepairSearch

    numbers = search.task.numbers
    if not covers(RepairSearch.works_for, search.task.features()) or (numbers is not None and numbers.has_surcharges):
        return
    variables, repaired, allowance = search.toolkit.variables, None, FIRST_REPAIR
    for seed in count(search.seed):
        plan, share, work = search.plan or [], SHARE_OF_OLD_REPAIRS, FIRST_REPAIR
        if plan is not repaired:
            share = SHARE_OF_NEW_REPAIRS
        elif search.portfolio.out_of_memory:
            return
        elif search.runners_up and seed % 3:
            plan = search.runners_up.pop(0)
        else:
            allowance = work = allowance * 3 // 2
        engine = RepairSearch(variables, search.budget.fork(), plan, seed, work)
        member, repaired = search.portfolio.add(slot.name, engine, share * slot.share), search.plan
        while member in search.portfolio and search.plan is repaired:
            yield
            steps = engine.track.steps.to_list() if engine.track.cost < search.cost else None
            if steps is not None and search.passes(steps) and search.offer(steps, slot.name):
                repaired = search.plan
        search.portfolio.dismiss(member)


def staged(search: Search, slot: Slot) -> ScheduledTask:
    """A first recipe with no techniques opens, on the task as it is. An easy task ends before the rest is imported."""
    opening, recipes = None, list(slot.recipes)
    if recipes and not recipes[0].techniques:
        recipe = recipes.pop(0)
        opening = search.portfolio.add(slot.name, search.toolkit.engine(recipe, search.budget.fork()), slot.share)
        while opening in search.portfolio and recipe.work:
            if opening.budget.work >= recipe.work and not opening.engine.makes_progress():
                break
            yield
    from strips.search.race import analyse_and_race

    yield from analyse_and_race(search, slot, opening, recipes)
