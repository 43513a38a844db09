"""The partial order behind a timed plan."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from heapq import heapify, heappop, heappush

from strips.errors import InputError
from strips.limits.budget import Budget
from strips.model.durative import END, EPSILON
from strips.model.expressions import Number, exact
from strips.model.formulas import Atom
from strips.model.interference import READ, SET, Key
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.timeline import Timeline
from strips.model.trouble import Trouble
from strips.model.world import World

Happening = tuple[int, Number]  # a step's position, and the time since its start


def precedences(
    problem: Problem, steps: Sequence[Step], state: Iterable[Atom] | None = None, budget: Budget | None = None
) -> list[tuple[int, int, Number]]:
    """Triples (i, j, lag): step j must start at least `lag` after step i does. Steps count from 0.

    Any times that keep to them make the same plan. A lag is negative where only j's end has to wait.
    Steps that must overlap give a cycle. The steps must all apply; the goal does not matter.
    """
    timeline = Timeline(World(problem, state, budget), steps, True, None, [])
    timeline.log = []
    try:
        timeline.run()
    except Trouble as trouble:
        raise InputError(f"step {trouble.position + 1}, {steps[trouble.position]}{trouble.why(str)[1]}") from None
    lags: dict[tuple[int, int], Number] = {}
    groups: dict[Key, tuple[int, list[Happening], list[Happening]]] = {}  # the last mode, its users, and those before
    for position, phase, accesses, held in timeline.log:
        offset = (steps[position].duration or 0) if phase == END else 0
        modes = dict.fromkeys(held, READ)
        for key, mode in accesses:
            modes[key] = mode if modes.get(key, mode) == mode else SET
        for key, mode in modes.items():
            last, users, before = groups.get(key) or (mode, [], [])
            if mode != last or mode == SET:
                users, before = [], users
            users.append((position, offset))
            groups[key] = mode, users, before
            timeline.world.budget.spend(1000 * len(before))
            for other, since in before:
                lag = since - offset if offset else since
                if other != position and lags.get((other, position), lag) <= lag:
                    lags[other, position] = lag
    starts = [step.start or 0 for step in steps]
    return [(i, j, exact(min(lag + EPSILON, starts[j] - starts[i]))) for (i, j), lag in lags.items()]


def sequence(
    problem: Problem, steps: Sequence[Step], state: Iterable[Atom] | None = None, budget: Budget | None = None
) -> list[int] | None:
    """The positions in an order in which the steps work one after another. None if some overlap and interact.

    It is the order of their starts, except where a step starts early since only its end has to wait.
    """
    waiting, later = [0] * len(steps), [list[int]() for _ in steps]
    for i, j, _ in precedences(problem, steps, state, budget):
        waiting[j] += 1
        later[i].append(j)
    ready = [(step.start or 0, i) for i, step in enumerate(steps) if not waiting[i]]
    heapify(ready)
    order = []
    while ready:
        order.append(heappop(ready)[1])
        for j in later[order[-1]]:
            waiting[j] -= 1
            if not waiting[j]:
                heappush(ready, (steps[j].start or 0, j))
    return order if len(order) == len(steps) else None
