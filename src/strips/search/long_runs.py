"""Scheduled tasks that look after a long run: its shares, its memory and its symmetric states."""

from __future__ import annotations

from typing import TYPE_CHECKING

from strips.limits import MEGABYTE
from strips.search.algorithms.engine import Outcome
from strips.search.portfolio import Member, ScheduledTask
from strips.search.recipes import Slot

if TYPE_CHECKING:
    from strips.search.session import Search

PATIENCE = 3  # a member is back at its share when its work is this many times what it was at its last gain
LEAST_PACE, MOST_PACE = 0.3, 2.5
FIRST_BYTES, BYTES_PER_WORK = 600 * MEGABYTE, 0.005  # about 5 MB a second
LEAST_LEFT = 0.5


def follow_progress(search: Search, slot: Slot) -> ScheduledTask:
    """Speed up the greedy searches whose estimates have fallen lately, and slow down the others."""
    while search.portfolio.members:
        for member in search.portfolio.members:
            if member.engine.last_gain and member.pace:
                member.pace = max(LEAST_PACE, min(MOST_PACE, PATIENCE * member.engine.last_gain / member.budget.work))
        yield


def bound_memory(search: Search, slot: Slot) -> ScheduledTask:
    """While the members together hold too much, the largest is evicted, or waits if a proof may rest on it.

    Those that wait keep their memory, so the others are always left a part.
    """
    portfolio = search.portfolio
    while portfolio.members:
        for member in portfolio.members:
            member.pace = member.pace or 1
        running = sorted(portfolio.members, key=size)
        held, allowed = sum(map(size, running)), FIRST_BYTES + BYTES_PER_WORK * search.budget.work
        oldest = next((member for member in portfolio.members if member.engine.is_complete), None)
        while held > allowed and sum(member.engine.outcome == Outcome.RUNNING for member in running) > 1:
            largest = running.pop()
            held -= size(largest)
            if largest is oldest or not largest.engine.last_gain:
                largest.pace, allowed = 0, max(allowed - size(largest), allowed * LEAST_LEFT)
            else:
                portfolio.evict(largest)
        yield


def prune_lookalikes(search: Search, slot: Slot) -> ScheduledTask:
    """If some objects are interchangeable, the searches of the slot's recipes go on without symmetric states."""
    if not (twins := search.twins(search.budget)):
        return
    from strips.search.pruning.lookalikes import Lookalikes, Shapes

    shapes, names = Shapes(search.task, twins, search.budget), {recipe.name for recipe in slot.recipes}
    while shapes.twin_count and search.portfolio.members:
        for member in search.portfolio.members:
            if member.name in names and member.engine.pruner is None:
                member.engine.prune_by(Lookalikes(shapes, member.budget), search.task)
        yield


def size(member: Member) -> int:
    return member.budget.allocated
