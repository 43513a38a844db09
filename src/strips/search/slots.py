"""The policies by which a slot of a timetable is filled. Each is a scheduled task."""

from __future__ import annotations

from collections.abc import Generator
from itertools import count
from typing import TYPE_CHECKING

from strips.ground.task import INEXACT, Task
from strips.search.algorithms.engine import Outcome
from strips.search.portfolio import ScheduledTask
from strips.search.recipes import Recipe, Slot

if TYPE_CHECKING:
    from strips.search.session import Search
    from strips.search.toolkit import Toolkit

WORTH_PRUNING = 0.97  # of the operators left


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


def if_goals_derived(search: Search, slot: Slot) -> ScheduledTask:
    """It joins if most goals are derived, which searches that judge a successor by its operator cannot see."""
    if has_derived_goals(search.task):
        yield from in_turn(search, slot)


def has_derived_goals(task: Task) -> bool:
    return 2 * sum([goal >= task.stored_count for goal in task.goal.to_list()]) > task.goal.size


def if_goals_flow(search: Search, slot: Slot) -> ScheduledTask:
    """It joins if most goals are derived, and some are comparisons that the flow programme can bound."""
    from strips.search.heuristics.numeric.flow import requirements

    if has_derived_goals(search.task) and requirements(search.task):
        yield from in_turn(search, slot)


def to_the_end(search: Search, slot: Slot) -> ScheduledTask:
    """For a search whose end is a proof. On rounded values it is none, but nothing better is left to find."""
    yield from in_turn(search, slot)
    if search.task.features() & INEXACT and not search.portfolio.out_of_memory:
        search.stop()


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
