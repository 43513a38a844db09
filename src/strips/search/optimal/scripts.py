"""The optimal engines as scripts for a `Relay`. An easy task ends before the rest is even imported."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from strips.ground.task import Task
from strips.search.algorithms.eager import AStar
from strips.search.heuristics.admissible import Admissible
from strips.search.heuristics.hmax import MaxHeuristic
from strips.search.heuristics.lmcut import LandmarkCut
from strips.search.heuristics.relaxation import Relaxation
from strips.search.optimal.relay import Relay
from strips.search.space.layout import Layout

OPENING = 3_000_000


def unpruned(relay: Relay, layout: Layout, heuristic: Admissible) -> Iterator[bool]:
    """Each pause tells whether the search is diving."""
    search = AStar(layout, heuristic, relay.budget)
    while True:
        relay.run(search)
        yield search.is_diving()


def hmax(relay: Relay, task: Task) -> Iterator[bool]:
    budget = relay.budget
    yield from unpruned(relay, Layout(task, budget), MaxHeuristic(Relaxation(task, budget), budget))


def lmcut(relay: Relay, task: Task) -> Iterator[bool]:
    budget = relay.budget
    yield from unpruned(relay, Layout(task, budget), LandmarkCut(Relaxation(task, budget), budget))


def everything(relay: Relay, task: Task, without: Collection[str]) -> Iterator[None]:
    """An opening with LM-cut on the task as it is, and then a race on the analysed task."""
    opening = hmax(relay, task) if "lmcut" in without else lmcut(relay, task)
    stop = relay.budget.work + OPENING
    while "lmcut" not in without:
        is_diving = next(opening)
        yield
        if relay.budget.work >= stop and not is_diving:
            break
    from strips.search.optimal.race import race

    yield from race(relay, task, opening, max(0, relay.budget.work - stop), without)
