"""Work on a first plan, in proportion to what can be won.

A plan's stretch is its length over that of a relaxed plan. It says little about any one plan, but the higher it is,
the more a plan tends to gain. Work is measured against the call so far, so that no task gets much slower.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from math import log
from typing import TYPE_CHECKING

from strips.search.portfolio import SHORTEST_EPOCH
from strips.search.recipes import LONG_PLANS, LOOKAHEADS, SHORT_NUMERIC_PLANS
from strips.search.space.state import State

if TYPE_CHECKING:
    from strips.search.session import Search

START_UP = 30_000_000  # what any command takes
PER_STRETCH, MOST = 0.08, 0.6  # of the work so far
ON_COURSE = 1.5  # for a beam that is on course for a much cheaper plan
PER_GAIN = 0.5  # more of it, for each relative fall in cost
PER_SQUARED_STEP = 3000  # a short plan, as a caller in a loop may want thousands of, gets less
# With less, setting up would be most of a quick call. That is worth it only for a plan that is likely to be poor.
LEAST_WORK, LEAST_IF_LIKELY_POOR = 6_000_000, 1_500_000
MUCH_TRAVEL = 0.5  # of the steps
# A second search gets nothing at a stretch of 2, and all its share of the work so far from 4.
FAIR_STRETCH, SUSPECT_STRETCH, SECOND_SEARCH = 2, 4, 3
MENDED = 0.9  # of the first cost
NEAR, LAST_STRETCH = 0.55, 1.2  # of a search's first estimate; and of its work, for going the rest of the way
LONGEST_RUN_ON = 400_000_000


def run_on(search: Search, plans: Iterator[list[int]]) -> None:
    """The first search to find a plan often has a far longer one than the next. So some go on for a while."""
    portfolio, more = search.portfolio, 0.0
    if search.task.numbers is not None and portfolio.clock > SHORTEST_EPOCH:
        more = search.budget.work * (0.5 if search.engine in SHORT_NUMERIC_PLANS else 2)
    elif search.engine in LOOKAHEADS:
        near = {
            member.name: member.budget.work
            for member in portfolio.members
            if member.engine.lowest_estimate < NEAR * member.engine.first_estimate and member.name not in LONG_PLANS
        }
        portfolio.drop(lambda slot: slot.name not in near)
        more = LAST_STRETCH * sum(near.values())
    if more:
        search.last_work = search.budget.work + min(more, LONGEST_RUN_ON)
        list(plans)


def post_optimise(search: Search) -> None:
    engine, work, plan = search.engine, search.budget.work, search.plan or []
    most, total = PER_SQUARED_STEP * len(plan) ** 2 + work * MOST / 2, work + START_UP
    if most < LEAST_IF_LIKELY_POOR or search.proved:
        return
    is_likely_poor = engine in LONG_PLANS or travel(search, plan) > MUCH_TRAVEL
    if most < LEAST_WORK and not is_likely_poor:
        return
    relaxed = max(1, search.toolkit.heuristic("ff", search.budget)(State(search.toolkit.layout, search.budget)))

    def improve(per_stretch: float) -> None:
        cost, allowance = search.cost, min(total * min(per_stretch * len(search.plan or ()) / relaxed, MOST), most)
        latest = search.budget.work + min(total * ON_COURSE, most)
        with closing(search.epochs(search.timetable("post-optimisation"), search.budget.work + allowance)) as epochs:
            for _ in epochs:
                search.last_work += PER_GAIN * total * log((cost + 1) / (search.cost + 1))
                cost = search.cost
                if any(member.engine.makes_progress() for member in search.portfolio.members):
                    search.last_work = max(search.last_work, min(search.budget.work + 1, latest))

    first_cost, stretch = search.cost, len(plan) / relaxed
    improve(PER_STRETCH if is_likely_poor else PER_STRETCH / 2)
    if engine not in LOOKAHEADS or stretch <= FAIR_STRETCH:
        return
    if stretch < SUSPECT_STRETCH:
        doubt = (stretch - FAIR_STRETCH) / (SUSPECT_STRETCH - FAIR_STRETCH)
        is_mended, allowance = search.cost < MENDED * first_cost, min(SECOND_SEARCH * doubt**1.5 * total, most)
    else:  # so long a plan can lose much, and still be far too long
        is_mended = search.engine == "beam" or 3 * len(search.plan or ()) <= 2 * SUSPECT_STRETCH * relaxed
        allowance = SECOND_SEARCH * total
    if not is_mended and search.until_plan(search.timetable("second search"), search.budget.work + allowance):
        improve(PER_STRETCH / 2)


def travel(search: Search, plan: list[int]) -> float:
    """The share of steps that look like a vehicle's moves, with one precondition and one added fact."""
    task = search.task
    return sum([len(task.precondition.row(step)) == len(task.add.row(step)) == 1 for step in plan]) / max(len(plan), 1)
