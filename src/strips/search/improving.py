"""The scheduled tasks that look for a cheaper plan than the one at hand."""

from __future__ import annotations

from itertools import count
from math import inf
from typing import TYPE_CHECKING

from strips.search.heuristics.base import covers
from strips.search.portfolio import ScheduledTask
from strips.search.recipes import Slot
from strips.search.slots import run

if TYPE_CHECKING:
    from strips.search.session import Search

FIRST_WIDTH, WIDENING = 2, 8
MOST_BEAM_WORDS, LONG_PLAN = 1 << 25, 500
FIRST_REPAIR = 150_000
SHARE_OF_NEW_REPAIRS, SHARE_OF_OLD_REPAIRS = 5, 2
LEAST_TRAVEL = 0.1  # of a plan's cost
PATIENCE, FIRST_ROUTING, STALE_PACE = 2.5, 1_000_000, 0.1


def widening(search: Search, slot: Slot) -> ScheduledTask:
    """Ever wider beams, each with work in proportion to its width and, for a long plan, to its depth."""
    width = FIRST_WIDTH
    for seed in count(search.seed):
        for recipe in slot.recipes:
            work = recipe.work * width * max(1, len(search.plan or ()) / LONG_PLAN)
            yield from run(search, recipe.but(options={"width": width}), slot.share, seed, work)
        if search.portfolio.out_of_memory or not slot.recipes:
            return
        if WIDENING * width * len(search.plan or ()) * (search.toolkit.layout.width + 8) < MOST_BEAM_WORDS:
            width *= WIDENING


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
            if search.engine == slot.name and search.cost == engine.plan_cost:
                repaired = search.plan
        search.portfolio.dismiss(member)


def routing(search: Search, slot: Slot) -> ScheduledTask:
    """It joins if vehicles make up enough of the plan, and slows down when it has gone long without a gain."""
    from strips.search.algorithms.routing.search import RoutingSearch
    from strips.search.algorithms.routing.vehicles import Vehicles

    if not covers(RoutingSearch.works_for, search.task.features()):
        return
    budget, known = search.budget.fork(), inf
    vehicles = Vehicles(search.toolkit.variables, budget)
    if vehicles.travel_in(search.plan or []) <= LEAST_TRAVEL * search.cost:
        return
    engine = RoutingSearch(vehicles, budget, search.seed)
    member = search.portfolio.add(slot.name, engine, slot.share)
    while member in search.portfolio and search.plan is not None:
        if search.cost < min(known, engine.plan_cost):
            engine.start_from(search.plan)
        known = search.cost
        member.pace = 1 if budget.work < FIRST_ROUTING + PATIENCE * engine.last_gain else STALE_PACE
        yield
