"""Work on a first plan, in proportion to what can be won.

A plan's stretch is its length over that of a relaxed plan. It says little about any one plan, but the higher it is,
the more a plan tends to gain. Work is measured against the call so far, so that no task gets much slower.
"""

from __future__ import annotations

from math import log
from typing import TYPE_CHECKING

from strips.search.recipes import LONG_PLANS, LOOKAHEADS
from strips.search.space.state import State

if TYPE_CHECKING:
    from strips.search.session import Search

START_UP = 30_000_000  # what any command takes
PER_STRETCH, MOST = 0.12, 0.6  # of the work so far
PER_GAIN = 0.5  # more of it, for each relative fall in cost
PER_SQUARED_STEP = 3000  # a short plan, as a caller in a loop may want thousands of, gets less
# With less, setting up would be most of a quick call. That is worth it only for a plan that is likely to be poor.
LEAST_WORK, LEAST_FOR_LONG_PLANS = 6_000_000, 1_500_000
SUSPECT_STRETCH, SECOND_SEARCH = 4, 3  # a plan so long gets a second search, for that many times the work so far


def post_optimise(search: Search) -> None:
    engine, work, steps = search.engine, search.budget.work, len(search.plan or ())
    most, total = PER_SQUARED_STEP * steps**2 + work * MOST / 2, work + START_UP
    if most < (LEAST_FOR_LONG_PLANS if engine in LONG_PLANS else LEAST_WORK) or search.proved:
        return
    relaxed = max(1, search.toolkit.heuristic("ff", search.budget)(State(search.toolkit.layout, search.budget)))

    def improve(per_stretch: float) -> None:
        cost, allowance = search.cost, min(total * min(per_stretch * len(search.plan or ()) / relaxed, MOST), most)
        for _ in search.follow(search.timetable("post-optimisation"), search.budget.work + allowance):
            search.last_work += PER_GAIN * total * log((cost + 1) / (search.cost + 1))
            cost = search.cost

    improve(PER_STRETCH if engine in LONG_PLANS else PER_STRETCH / 2)
    is_same_plan = search.engine in (engine, "repair") and 3 * len(search.plan or ()) > 2 * SUSPECT_STRETCH * relaxed
    if engine in LOOKAHEADS and steps >= SUSPECT_STRETCH * relaxed and is_same_plan:
        if search.until_plan(search.timetable("second search"), search.budget.work + SECOND_SEARCH * total):
            improve(PER_STRETCH / 2)
