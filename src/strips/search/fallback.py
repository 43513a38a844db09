"""The default search beside a proof. Its plan bounds the proof, and is there if a limit strikes.

Most plans take little work, so it has a full share only at first, and again as a limit nears. What it finds by that
second haste is held back until it would have come without, so the limits never change which plan is proved.
"""

from __future__ import annotations

from contextlib import closing
from itertools import takewhile
from time import monotonic

from strips.limits.budget import Budget
from strips.search.portfolio import ScheduledTask
from strips.search.recipes import Slot
from strips.search.session import Search
from strips.search.worker import Worker, finish

FULL_SHARE, LOW_SHARE = 0.3, 0.03  # of the others' work; the first is over a fifth of all
HEAD_START = 3_000_000
HASTE_FROM, FULL_HASTE = 0.5, 0.75  # of the way to a limit


def on_the_side(search: Search, slot: Slot) -> ScheduledTask:
    side, portfolio = Search(search.task, search.budget.fork(), 1, search.seed, search.timetables), search.portfolio
    side.is_valid, side.toolkit.relaxation = search.is_valid, search.toolkit.relaxation
    side.twins = search.twins
    worker = portfolio.add(slot.name, Worker(side.budget), 0)
    try:
        with closing(side.epochs(side.timetable("first plan"))) as epochs:
            job = finish(portfolio, worker, takewhile(lambda _: side.plan is None, epochs))
            while True:
                others = search.budget.work - side.budget.work
                due = min(FULL_SHARE * others, HEAD_START + LOW_SHARE * others)
                is_alone = all(member is worker for member in portfolio.members)
                if next(job, job) is job and (side.budget.work <= due or is_alone):
                    return
                haste = min(1, (way_to_limit(search.budget) - HASTE_FROM) / (FULL_HASTE - HASTE_FROM))
                worker.owed = max(due, haste * FULL_SHARE * others, side.budget.work * is_alone)
                worker.share = is_alone
                yield
    finally:
        portfolio.dismiss(worker)
        portfolio.lower_bound = max(portfolio.lower_bound, side.lower_bound)
        search.engine = search.engine or side.engine
        if side.plan is not None:
            search.offer(side.plan, side.engine)


def way_to_limit(budget: Budget) -> float:
    """The greatest part that is used of the work, the time and the memory."""
    limits = budget.limits
    return max(
        budget.work / max(budget.work_limit, 1),
        (monotonic() - limits.started) / max(limits.deadline - limits.started, 1e-9),
        limits.held_bytes / (limits.most_bytes or float("inf")),
    )
