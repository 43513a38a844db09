"""A race between two A* searches, one with LM-cut and one with abstractions.

Neither heuristic wins everywhere, and nothing tells beforehand which will. The one that had proved the higher
bound, at the work that both have done, gets more of what follows.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Collection, Iterator

from strips.ground.mutexes.groups import find_groups
from strips.ground.mutexes.pairs import MOST_FACTS
from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.search.heuristics.lmcut import LandmarkCut
from strips.search.heuristics.relaxation import Relaxation
from strips.search.optimal.analysis import Analysis
from strips.search.optimal.relay import Relay
from strips.search.optimal.rounds import with_abstractions

QUICK_ANALYSIS = 10_000_000  # a longer one gives the opening a third as much work as it takes
# LM-cut's work for each unit of the abstractions'.
AHEAD = 1.0
LEVEL = 0.25
BEHIND = 0.05


class Runner:
    """A script that yields lower bounds, with the work that it took to prove each."""

    def __init__(self, steps: Iterator[int], budget: Budget, work: int = 0) -> None:
        self.steps = steps
        self.budget = budget
        self.work = work
        self.bounds = [0]
        self.proved_at = [0]

    def take_turn(self) -> None:
        before = self.budget.work
        bound = next(self.steps)
        self.work += self.budget.work - before
        if bound > self.bounds[-1]:
            self.bounds.append(bound)
            self.proved_at.append(self.work)

    def bound_after(self, work: int) -> int:
        return self.bounds[bisect_right(self.proved_at, work) - 1]


def race(relay: Relay, task: Task, opening: Iterator[bool], overrun: int, without: Collection[str]) -> Iterator[None]:
    """`opening` is a search of the task as it is. It goes on until the analysis is done.

    `overrun` is how far it went past its time. LM-cut starts with that debt.
    """
    budget = relay.budget
    if task.fact_count > MOST_FACTS:
        yield from (None for _ in opening)
    start, opener = budget.work, Runner((0 for _ in opening), budget, overrun)
    analysis = Analysis(task, find_groups(task, budget), budget, without)
    for _ in analysis.run():
        yield
        while 4 * opener.work < budget.work - start - QUICK_ANALYSIS:
            opener.take_turn()
            yield
    if analysis.mutexes.unsolvable:
        relay.refute()
        yield
    landmarks = Runner(with_landmarks(relay, analysis), budget, overrun)
    abstractions = Runner(with_abstractions(relay, analysis), budget)
    while True:
        if "lmcut" in without or "abstractions" in without:
            (abstractions if "lmcut" in without else landmarks).take_turn()
        else:
            next_to_run(landmarks, abstractions).take_turn()
        yield


def next_to_run(landmarks: Runner, abstractions: Runner) -> Runner:
    work = min(landmarks.work, abstractions.work)
    lead = landmarks.bound_after(work) - abstractions.bound_after(work)
    share = AHEAD if lead > 0 else BEHIND if lead < 0 else LEVEL
    return landmarks if landmarks.work <= share * abstractions.work else abstractions


def with_landmarks(relay: Relay, analysis: Analysis) -> Iterator[int]:
    search = analysis.search(LandmarkCut(Relaxation(analysis.task, relay.budget), relay.budget))
    while True:
        relay.run(search, analysis.operators)
        yield search.lower_bound
