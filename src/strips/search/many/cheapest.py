"""Plans in order of cost. The optimal timetable runs on past its first plan, as in K* (Aljazzar and Leue, 2011).

Now and then the plans are read off the graph of the search that has proved most. Each reading starts afresh and passes
over what has been given, so it waits until the search has done as much work as the last one took.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing

from strips.limits import LimitReached, Status
from strips.search.algorithms.eager import EagerSearch
from strips.search.algorithms.engine import Outcome
from strips.search.heuristics.base import DEAD_END
from strips.search.many.graph import PlanGraph
from strips.search.many.paths import UNORDERED, Paths
from strips.search.portfolio import Member
from strips.search.recipes import NUMERIC_PROOF, PATTERNS, PROOF, Recipe, Slot
from strips.search.session import Search
from strips.search.space.cursor import Cursors
from strips.search.space.packing import Packing

KEEP_EVERY_PLAN = ("h2", "symmetries", *PATTERNS, "costs")  # no other technique may run


def for_every_plan(slot: Slot) -> Slot:
    def changed(recipe: Recipe) -> Recipe:
        techniques = tuple([each for each in recipe.techniques if each in KEEP_EVERY_PLAN])
        return recipe.but(options={"every_plan": True}, techniques=techniques)

    return slot._replace(recipes=tuple(map(changed, slot.recipes)))


class Cheapest:
    def __init__(self, search: Search, kind: str, most: int = DEAD_END - 1) -> None:
        self.search, self.budget, self.kind, self.most = search, search.budget, kind, most
        self.cursors = Cursors(Packing(search.toolkit.layout, self.budget))
        self.paths: dict[object, Paths] = {}
        self.level = 0  # the cost of the last plan given
        self.given: set[tuple[int, ...]] = set()  # at that cost, or at any if the order of a plan does not count

    def plans(self) -> Iterator[tuple[int, list[int]]]:
        portfolio, next_reading = self.search.portfolio, 0
        timetable = tuple(map(for_every_plan, (PROOF,) if self.search.task.numbers is None else NUMERIC_PROOF))
        with closing(portfolio.follow(timetable, self.search.fill)) as epochs:
            for winner in epochs:
                if winner is not None and winner.engine.outcome == Outcome.PROVED:
                    yield from self.read(winner)
                    return
                for member in portfolio.members:
                    member.engine.bound = self.most + 1
                ready = [member for member in portfolio.members if has_plans(member)]
                if ready and self.budget.work >= next_reading:
                    before = self.budget.work
                    yield from self.read(max(ready, key=lambda member: member.engine.lower_bound))
                    next_reading = 2 * self.budget.work - before + 1
        if portfolio.lower_bound <= self.most:
            raise LimitReached(Status.NOT_FOUND)

    def read(self, member: Member) -> Iterator[tuple[int, list[int]]]:
        engine, pruned = member.engine, self.search.pruned
        assert isinstance(engine, EagerSearch)
        analysis = pruned.analysis if pruned is not None and engine.mutexes is not None else None
        if analysis not in self.paths:
            self.paths[analysis] = Paths(self.kind, analysis, self.cursors, self.budget)
        graph = PlanGraph(engine, min(engine.lower_bound, self.most), self.budget)
        for cost, plan in self.paths[analysis].plans(graph):
            key = tuple(sorted(plan) if self.kind == UNORDERED else plan)
            if cost > self.level and self.kind != UNORDERED:
                self.level, self.given = cost, set()
            if cost >= self.level and key not in self.given:
                self.given.add(key)
                self.budget.limits.keep()
                yield cost, plan


def has_plans(member: Member) -> bool:
    engine = member.engine
    return isinstance(engine, EagerSearch) and engine.edges is not None and engine.edges.goals.size > 0
