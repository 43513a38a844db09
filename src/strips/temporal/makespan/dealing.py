"""A new plan by list scheduling: each goal in turn goes to the achiever that adds least to the energy.

Edits would take long to spread a long plan over many hands, and this does it in one pass.
"""

from __future__ import annotations

from strips.tables.rows import Rows
from strips.tables.vectors import Ints
from strips.temporal.makespan.clock import Clock
from strips.temporal.makespan.mending import Mender

NONE = -1
MOST_TRIED, MOST_PURSUED, DISCOUNT = 32, 1000, 7


def deal(mender: Mender, clock: Clock, goals: list[int], work: int) -> list[int] | None:
    """None if that gives no plan within the work."""
    achievers: Rows = mender.variables.achievers
    last_work, before = mender.budget.work + work, Ints(mender.budget)
    mender.state.load(mender.initial, 0)
    mender.steps.size = mender.costs.size = mender.noise = 0
    mender.discount = DISCOUNT
    clock.measure(mender.steps, mender.costs)
    for goal in goals:
        if mender.state.holds[goal] or not achievers.length(goal):
            continue
        before.size, length, count = 0, mender.steps.size, achievers.length(goal)
        before.extend(mender.state.packed, 0, mender.state.packed.size)
        best, lowest = NONE, 0.0
        for i in range(min(count, MOST_TRIED)):
            choice = i if count <= MOST_TRIED else mender.random.below(count)
            operator = achievers.items[achievers.starts.items[goal] + choice]
            if append(mender, operator, before, length):
                energy = clock.preview(mender.steps, mender.costs)
                if best == NONE or energy < lowest:
                    best, lowest = operator, energy
        if best == NONE or mender.budget.work > last_work or not append(mender, best, before, length):
            return None
        clock.extend(mender.steps, mender.costs)
    mender.allowance = MOST_PURSUED
    return mender.steps.to_list() if mender.supply(mender.task.goal, 0, mender.task.goal.size, NONE, 0) else None


def append(mender: Mender, operator: int, before: Ints, length: int) -> bool:
    mender.steps.size = mender.costs.size = length
    mender.state.load(before, 0)
    mender.allowance = MOST_PURSUED
    return mender.force(operator, 0)
