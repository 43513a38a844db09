"""Which searches look for a cheaper plan. Each seat is a generator that is resumed between epochs."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import count, cycle
from typing import TYPE_CHECKING

from strips.limits.budget import Budget
from strips.search.algorithms.engine import Engine
from strips.search.heuristics.base import DEAD_END
from strips.search.improving.neighbourhood import NeighbourhoodSearch

if TYPE_CHECKING:
    from strips.search.session import Search

GREEDS = (50, 30, 20, 15, 12, 10)  # in tenths
RESTARTED = ("lama", "width", "lazy", "width-landmarks", "lookahead-careful", "lama-ff")
LONG_RUN_SHARE = 2
LONG_RUNS = {"width-goals": 200_000_000, "width": 1_000_000_000, "lama": 3_000_000_000}  # and the most work for each
FIRST_REPAIR = 700_000
SHARE_OF_NEW_REPAIRS = 5
SHARE_OF_OLD_REPAIRS = 2
FIRST_NEIGHBOURHOOD = 1 << 12
MOST_WORDS = 1 << 25  # that a neighbourhood or a beam should store
BEAM_WORK = 20_000_000  # at most, for each unit of width


def neighbourhoods(search: Search) -> Iterator[None]:
    """Ever larger ones until the plan changes."""
    size, layout = FIRST_NEIGHBOURHOOD, search.toolkit.layout
    while (plan := search.plan) is not None:
        build = partial(NeighbourhoodSearch, layout, plan=plan, size=size + len(plan), bound=search.bound)
        member = search.portfolio.add("neighbourhood", build)
        while member in search.portfolio and search.plan is plan:
            yield
        search.portfolio.dismiss(member)
        del member
        while search.plan is plan and 3 * size * (layout.width + 8) > MOST_WORDS:
            yield
        size = size * 3 if search.plan is plan else max(size // 3, FIRST_NEIGHBOURHOOD)


def repairs(search: Search) -> Iterator[None]:
    """A new best plan comes first. Then it takes turns with the runners-up, and gets more work each time."""
    from strips.search.algorithms.repair.search import RepairSearch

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
        build = partial(RepairSearch, variables, plan=plan, seed=seed, allowance=work)
        member = search.portfolio.add("repair", build, share)
        assert isinstance(member.engine, RepairSearch)
        track, repaired = member.engine.track, search.plan
        while member in search.portfolio and search.plan is repaired:
            yield
            if track.cost < search.bound and search.offer(track.steps.to_list(), member.name):
                repaired = search.plan
        search.portfolio.dismiss(member)


def weighted(search: Search) -> Iterator[None]:
    """Less greedy after each success. After a failure it goes round all greeds, with more work each time."""
    from strips.search.improving.weighted import WeightedSearch

    def build(seed: int, greed: int, budget: Budget) -> Engine:
        ff = search.toolkit.ff(budget, by_cost=True)
        return WeightedSearch(search.toolkit.layout, ff, budget, seed, greed, search.bound)

    level, work = 0, first_allowance(search)
    for seed in count(search.seed):
        member = search.portfolio.add("weighted", partial(build, seed, GREEDS[level]))
        assert isinstance(member.engine, WeightedSearch)
        for _ in search.portfolio.wait_for(member, work):
            member.engine.bound = search.bound
            yield
        if member.has_verdict():
            level = min(level + 1, len(GREEDS) - 1)
        else:
            level, work = (level + 1) % len(GREEDS), work * 3 // 2


def beams(search: Search) -> Iterator[None]:
    """Ever wider ones, on the landmarks and on the goals alone. A plan near the best in cost is worth repairing."""
    from strips.search.algorithms.beam import BeamSearch

    toolkit, width = search.toolkit, 1
    for seed in count(search.seed):
        for landmarks in (toolkit.landmarks, toolkit.goals):
            bound = min(search.bound * 5 // 4, DEAD_END)
            build = partial(
                BeamSearch, toolkit.layout, landmarks, seed=seed, width=width, bound=bound, weights=toolkit.weights
            )
            yield from search.portfolio.wait_for(search.portfolio.add("beam", build), BEAM_WORK * width)
        if 4 * width * len(search.plan or ()) * (toolkit.layout.width + 8) < MOST_WORDS:
            width *= 4


def restarts(search: Search) -> Iterator[None]:
    """Fresh greedy plans that mind costs. Once shortened, one may beat the best."""
    work = dict.fromkeys(RESTARTED, first_allowance(search))
    for seed, name in enumerate(cycle(RESTARTED), search.seed + 1):
        member = search.portfolio.add(name, partial(search.toolkit.engine, name, seed, True))
        yield from search.portfolio.wait_for(member, work[name])
        if not member.has_verdict():
            work[name] *= 4


def long_runs(search: Search) -> Iterator[None]:
    """On a large task the searches with the shortest plans need more work than a restart gets."""
    for name, work in LONG_RUNS.items():
        member = search.portfolio.add(name, partial(search.toolkit.engine, name, search.seed, False), LONG_RUN_SHARE)
        yield from search.portfolio.wait_for(member, work)


def first_allowance(search: Search) -> int:
    return max(50_000_000, 500 * search.toolkit.relaxation.size())


SEATS = (neighbourhoods, weighted, beams, restarts, long_runs)
