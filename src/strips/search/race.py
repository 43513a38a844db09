"""The stages of a proof: the task is analysed, and then A* searches race on what is left of it.

Neither LM-cut nor abstractions win everywhere, and nothing tells beforehand which will. The one that had proved the
higher bound, at the work that both have done, gets more of what follows. Abstractions grow in rounds, each longer
than the last, for states that their search has met. The analysis and the growth are a member of their own.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Generator, Iterator
from random import Random
from typing import TYPE_CHECKING

from strips.ground.mutexes.pairs import MOST_FACTS
from strips.search.algorithms.eager import EagerSearch
from strips.search.heuristics.abstractions.growth import Growth
from strips.search.heuristics.base import DEAD_END
from strips.search.portfolio import Member, ScheduledTask
from strips.search.pruning.analysis import Analysis
from strips.search.recipes import PATTERNS, Recipe, Slot
from strips.search.toolkit import Toolkit
from strips.search.worker import Worker, finish

if TYPE_CHECKING:
    from strips.search.session import Search

QUICK_ANALYSIS = 10_000_000  # a longer one leaves the opening a quarter of the work
AHEAD, LEVEL, BEHIND = 1.0, 0.25, 0.05  # the first racer's work for each unit of the last one's
FIRST_ROUND, FIRST_ROUND_PER_OPERATOR = 3_000_000, 200
LONGEST_ROUND = 5_000_000_000  # which bounds the size of the abstractions
ROUND_GROWTH = 1.6
SAMPLES = 300
SMALL_GAIN = 0.1
SLIGHT_RISE = 0.25  # of the estimates, for each unit that the search has added to its bound meanwhile
AFTER_GAIN, AFTER_SMALL_GAIN, AFTER_SLIGHT_RISE = 1.5, 3, 6  # the search's work for each unit of a round's
# A long round leaves the search half of the share, which a second thread can run.
LONG_ROUND, GROWING = 25_000_000, 0.5


def analyse_and_race(search: Search, slot: Slot, opening: Member | None, recipes: list[Recipe]) -> ScheduledTask:
    """Without an analysis, the opening is all there is."""
    portfolio, toolkit = search.portfolio, None
    worker = portfolio.add("analysis", Worker(search.budget.fork()), slot.share)
    if recipes and search.task.fact_count <= MOST_FACTS:
        toolkit = yield from analyse(search, slot, worker, opening, recipes[0].techniques)
    if toolkit is not None:
        if opening is not None:
            portfolio.dismiss(opening)
        yield from race(slot, [Racer(search, slot.name, toolkit, recipe, worker) for recipe in recipes])
    portfolio.dismiss(worker)
    if opening is not None and toolkit is None:
        opening.share = slot.share
        yield from portfolio.wait_for(opening, float("inf"))
    search.engine = search.engine or slot.name


def analyse(
    search: Search, slot: Slot, worker: Member, opening: Member | None, techniques: tuple[str, ...]
) -> Generator[None, None, Toolkit | None]:
    """The toolkit of the pruned task. None if there is no plan, or no memory."""

    def beside_opening(job: Iterator[None]) -> Iterator[None]:
        for _ in finish(search.portfolio, worker, job):
            if opening is not None:
                opening.share = slot.share / 4 if worker.budget.work > QUICK_ANALYSIS else 0
                worker.share = slot.share - opening.share
            yield

    analysis = Analysis(search.task, search.toolkit.groups, worker.budget)
    yield from beside_opening(analysis.find_mutexes("h2" in techniques))
    if worker not in search.portfolio:
        return None
    if analysis.mutexes.unsolvable:
        search.portfolio.lower_bound = DEAD_END
        return None
    toolkit = search.pruned = Toolkit(analysis.task, search.budget, analysis)
    if "symmetries" in techniques:
        yield from beside_opening(analysis.find_symmetries())
    return toolkit


def race(slot: Slot, racers: list[Racer]) -> ScheduledTask:
    """There are one or two racers. The first waits while it has had more than its due, all told."""
    growths = [racer.grow() for racer in racers if set(PATTERNS) & set(racer.techniques)]
    while racers := [racer for racer in racers if racer.member in racer.portfolio]:
        for rounds in growths:
            next(rounds, None)
        first, last = racers[0], racers[-1]
        work = min(first.work(), last.work())
        lead = first.bound_after(work) - last.bound_after(work)
        ratio = AHEAD if lead > 0 else BEHIND if lead < 0 else LEVEL
        part = 0 if first is last or first.work() > ratio * last.work() else ratio / (1 + ratio)
        for racer in racers:
            racer.tend(slot.share * (1 - part if racer is last else part))
        yield


class Racer:
    """One A* search, with the work that it took to prove each of its lower bounds."""

    def __init__(self, search: Search, name: str, toolkit: Toolkit, recipe: Recipe, worker: Member) -> None:
        assert toolkit.analysis is not None
        engine = toolkit.engine(recipe, search.budget.fork())
        self.portfolio = search.portfolio
        self.member = self.portfolio.add(name, engine, 0, toolkit.analysis.operators)
        self.bounds, self.proved_at = [0], [0]
        self.worker, self.growing, self.grown = worker, 0.0, 0
        self.analysis, self.techniques = toolkit.analysis, recipe.techniques

    def work(self) -> int:
        return self.member.budget.work + self.grown

    def bound_after(self, work: int) -> int:
        return self.bounds[bisect_right(self.proved_at, work) - 1]

    def tend(self, share: float) -> None:
        if self.member.engine.lower_bound > self.bounds[-1]:
            self.bounds.append(self.member.engine.lower_bound)
            self.proved_at.append(self.work())
        self.member.share = share * (1 - self.growing)
        if self.growing:
            self.worker.share = share * self.growing

    def grow(self) -> Iterator[None]:
        """Give the search better heuristics until memory runs short."""
        growth = Growth(self.analysis, self.worker.budget, self.techniques)
        random, work = Random(0), FIRST_ROUND + FIRST_ROUND_PER_OPERATOR * self.analysis.task.operator_count
        before = self.worker.budget.work
        yield
        while isinstance(search := self.member.engine, EagerSearch):
            count = search.states.count  # the newer half is most like the states still to come
            samples = [0, *random.sample(range(count // 2, count), min(SAMPLES, count // 2))]
            job = growth.improve(list(map(search.facts_of, samples)), min(work, LONGEST_ROUND))
            started, bound = search.budget.work, search.lower_bound
            self.growing = GROWING if work > LONG_ROUND else 1
            for _ in finish(self.portfolio, self.worker, job):
                self.grown = self.worker.budget.work - before
                yield
            self.growing = 0
            if self.worker not in self.portfolio:
                return
            search.guide_by(growth.heuristic)
            after = AFTER_GAIN if growth.gain > SMALL_GAIN else AFTER_SMALL_GAIN
            if "costs" in self.techniques and growth.rise < SLIGHT_RISE * (search.lower_bound - bound):
                after = AFTER_SLIGHT_RISE
            while search.budget.work < started + work * after:
                yield
            work = int(work * ROUND_GROWTH)
