"""Exact distances for a task too large to explore.

LM-cut guides the first searches. If they take long, abstractions grow in rounds, each half as long as the searching
before it. They serve every later state at little cost, so they take over whenever they estimate a sample as highly.
"""

from __future__ import annotations

from random import Random

from strips.errors import UnsupportedError
from strips.ground.mutexes.pairs import MOST_FACTS
from strips.search.algorithms.engine import Outcome
from strips.search.algorithms.labelling import Labelling
from strips.search.heuristics.abstractions.growth import Growth
from strips.search.heuristics.abstractions.lookup import SaturatedCosts
from strips.search.heuristics.base import covers
from strips.search.pruning.analysis import Analysis
from strips.search.recipes import ABSTRACTIONS
from strips.search.space.cursor import Cursor
from strips.search.toolkit import Toolkit
from strips.tables.vectors import Ints

FIRST_ROUND, LONGEST_ROUND = 10_000_000, 5_000_000_000  # the last bounds the size of the abstractions
SEARCH_PER_ROUND = 2
SAMPLES = 100  # of the states to label, and as many of those that the search has met


class Distances:
    def __init__(self, cursor: Cursor, toolkit: Toolkit, packeds: list[bytes]) -> None:
        self.cursor, self.toolkit, self.packeds, self.budget = cursor, toolkit, packeds, cursor.budget
        features = toolkit.task.features()
        guides = (toolkit.heuristic(name, self.budget) for name in ("lmcut", "max", "blind"))
        guide = next((each for each in guides if covers(each.admissible_for, features)), None)
        if guide is None:
            raise UnsupportedError("this task's numbers are rounded for the search, so no distance can be proved")
        self.guide, self.search = guide, Labelling(cursor.packing.layout, guide, self.budget)
        self.can_grow = covers(SaturatedCosts.admissible_for, features) and toolkit.task.fact_count <= MOST_FACTS
        self.growth: Growth | None = None

    def all(self) -> list[int]:
        found: list[int] = []
        work, next_round = FIRST_ROUND, self.budget.work + SEARCH_PER_ROUND * FIRST_ROUND
        for packed in self.packeds:
            self.cursor.go_to(packed)
            self.search.begin(self.cursor.words)
            while self.search.advance(next_round - self.budget.work) == Outcome.RUNNING:
                if self.can_grow:
                    self.grow(self.packeds[len(found) :], min(work, LONGEST_ROUND))
                work *= 2
                next_round = self.budget.work + SEARCH_PER_ROUND * work
            found.append(self.search.conclude())
            self.cursor.check_values()
        return found

    def grow(self, pending: list[bytes], work: int) -> None:
        if self.growth is None:
            analysis = Analysis(self.toolkit.task, self.toolkit.groups, self.budget)
            list(analysis.find_mutexes(with_h2=False))  # h² holds only for states that the initial one leads to
            self.growth = Growth(analysis, self.budget, ABSTRACTIONS.techniques)
        search, random = self.search, Random(work)
        nodes = [0, *random.sample(range(search.states.count), min(SAMPLES, search.states.count))]
        samples = list(map(search.facts_of, nodes))
        for packed in random.sample(pending, min(SAMPLES, len(pending))):
            self.cursor.go_to(packed)
            search.state.load(self.cursor.words, 0)
            samples.append(Ints(self.budget, search.state.true.to_list()))
        list(self.growth.improve(samples, work))
        grown, lead = self.growth.heuristic, 0
        for node in nodes:
            search.facts_of(node)
            lead += grown(search.state) - self.guide(search.state)
        search.learnt.base = grown if lead >= 0 else self.guide
