"""Improves the abstraction heuristic round by round, for states that the search has met.

A round adds projections, makes partitionings for some of the samples, and keeps those that are the best on
enough samples, with the projections that they use (Seipp, "Online saturated cost partitioning for classical
planning", 2021). A small pattern is taken if the costs that earlier ones leave still give it a distance
(Seipp, "Pattern selection for optimal classical planning with saturated cost partitioning", 2019).
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from random import Random

from strips.limits.budget import Budget
from strips.search.heuristics.abstractions.assignments import Assignments
from strips.search.heuristics.abstractions.cover import Cover
from strips.search.heuristics.abstractions.flaws import Flaws
from strips.search.heuristics.abstractions.lookup import SaturatedCosts
from strips.search.heuristics.abstractions.partition import Claim, Partition, Record
from strips.search.heuristics.abstractions.patterns import Pattern, SmallPatterns
from strips.search.heuristics.abstractions.projection import Costs, Projection
from strips.search.heuristics.abstractions.projector import Projector
from strips.search.heuristics.base import DEAD_END, Blind, Heuristic
from strips.search.pruning.analysis import Analysis
from strips.tables.vectors import Ints

# The parts of a round's work.
SMALL_SHARE = 0.3
LARGE_SHARE = 0.3
ORDER_SHARE = 0.4
WORK_PER_TRANSITION = 1000  # sets the size of a round's largest projection
LEAST_TRANSITIONS = 200
LEAST_GAIN = 0.01  # the part of the samples on which a partitioning must be the best
NOISE = 0.5  # in the order of abstractions, which makes partitionings differ


class Growth:
    """`techniques` may have "small-patterns", "large-patterns" and "costs". Without that, it finds only dead ends."""

    def __init__(self, analysis: Analysis, budget: Budget, techniques: Collection[str]) -> None:
        self.analysis = analysis
        self.budget = budget
        self.techniques = techniques
        self.random = Random(0)
        self.heuristic: Heuristic = Blind(budget)
        self.samples = Ints(budget)
        self.sample_count = 0
        self.is_prepared = False
        self.tried: set[Pattern] = set()
        self.claims: dict[Projection, Claim] = {}
        self.partitions: list[Partition] = []
        self.record = Record(0, budget)
        self.gain = self.rise = 0.0  # the part of the samples that the last round raised, and their mean rise

    def prepare(self) -> None:
        task, allowed, budget = self.analysis.task, self.analysis.mutexes.allowed, self.budget
        self.variables = Assignments(task, Cover(task, self.analysis.groups, allowed, budget).sets, allowed, budget)
        self.costs = Costs(task, budget, free="costs" not in self.techniques)
        self.whole_costs = Costs(task, budget, free="costs" not in self.techniques)  # nothing is ever taken from these
        self.projector = Projector(self.variables, self.samples, budget)
        self.flaws = Flaws(self.variables, self.samples, budget)
        self.small_patterns = SmallPatterns(self.variables, budget)
        self.is_prepared = True

    def improve(self, states: Iterable[Ints], work: int) -> Iterator[None]:
        """One round of about `work`, for the states with these facts. It pauses often."""
        if not self.is_prepared:
            self.prepare()
        self.take_samples(states)
        if not (self.sample_count and self.variables.goals):
            return
        before = self.select()
        limit = max(work // WORK_PER_TRANSITION, LEAST_TRANSITIONS)
        if "small-patterns" in self.techniques:
            yield from self.for_a_while(self.add_small(limit), work * SMALL_SHARE)
        if "large-patterns" in self.techniques:
            yield from self.for_a_while(self.add_large(limit), work * LARGE_SHARE)
        if "costs" in self.techniques:
            yield from self.for_a_while(self.add_partitions(), work * ORDER_SHARE)
        rises = list(map(int.__sub__, self.select(), before))
        self.gain = sum([rise > 0 for rise in rises]) / self.sample_count
        self.rise = sum([rise for rise in rises if rise < DEAD_END // 2]) * self.costs.unit / self.sample_count
        self.heuristic = SaturatedCosts(self.variables, self.claims, self.partitions, self.costs.unit, self.budget)

    def for_a_while(self, steps: Iterator[bool], work: float) -> Iterator[None]:
        """Each pause of `steps` says whether it may be the last."""
        stop = self.budget.work + work
        for may_end in steps:
            if may_end and self.budget.work >= stop:
                return
            yield

    def take_samples(self, states: Iterable[Ints]) -> None:
        self.samples.size = self.sample_count = 0
        for facts in states:
            self.sample_count += self.variables.append_values(facts, self.samples)
        # A projection can miss the symmetric image of a state. It may then be built again.
        strangers = {projection for projection in self.claims if not self.projector.locate(projection)}
        for projection in strangers:
            del self.claims[projection]
            self.tried.remove(projection.pattern)
        self.partitions = [partition for partition in self.partitions if strangers.isdisjoint(partition.tables)]
        for partition in self.partitions:
            partition.estimate(self.sample_count)

    def select(self) -> list[int]:
        """Drop what does too little for the samples, and return their estimates."""
        self.record = Record(self.sample_count, self.budget)
        used = {
            projection for projection, claim in self.claims.items() if self.record.rule_out(projection, claim.distance)
        }
        needed = max(1, LEAST_GAIN * len(self.record.open_samples()))
        candidates, self.partitions = self.partitions, []
        for partition in sorted(candidates, key=Partition.total, reverse=True):
            if self.record.gains(partition) >= needed:
                self.record.admit(partition)
                self.partitions.append(partition)
                used.update(partition.tables)
        self.claims = {projection: claim for projection, claim in self.claims.items() if projection in used}
        return list(self.record.best)

    def admit(self, projection: Projection) -> None:
        self.tried.add(projection.pattern)
        self.claims[projection] = claim = Claim(projection, self.whole_costs)
        self.record.rule_out(projection, claim.distance)

    def add_small(self, limit: int) -> Iterator[bool]:
        before = -1
        while len(self.claims) > before:
            before = len(self.claims)
            self.costs.restore()
            for pattern in self.small_patterns:
                self.budget.spend(200)
                if pattern not in self.tried and (projection := self.projector.project(pattern, limit)):
                    if self.costs.measure(projection) or self.record.rule_out(projection, self.costs.distance):
                        self.costs.saturate(projection)
                        self.admit(projection)
                yield True

    def add_large(self, limit: int) -> Iterator[bool]:
        """Add one variable after another that a sample's abstract plan trips over, while that fits the limit."""
        while samples := self.record.open_samples():
            sample = self.random.choice(samples)
            self.costs.restore()
            best, pattern = None, self.starting_point(sample)
            while larger := self.projector.project(pattern, limit):
                best = larger
                yield False
                lacking = [each for each in self.flaws.find(best, sample, self.costs) if each not in pattern]
                if not lacking:
                    break
                pattern = tuple(sorted((*pattern, self.random.choice(lacking))))
            if best is not None and best.pattern not in self.tried:
                self.admit(best)
            self.budget.spend(10_000 + 200 * len(self.claims))
            yield True

    def starting_point(self, sample: int) -> Pattern:
        """A goal; or a strong pattern; or a goal outside of one, which first takes its share of the costs."""
        goals, way = self.variables.goals, self.random.choice(("anew", "extend", "complement"))
        if self.claims and way != "anew":
            ranked = sorted(self.claims, key=lambda projection: -self.claims[projection].at(sample))
            strong = ranked[min(len(ranked) - 1, int(self.random.expovariate(0.7)))]
            if way == "extend":
                return strong.pattern
            self.costs.measure(strong)
            self.costs.saturate(strong)
            goals = [goal for goal in goals if goal not in strong.pattern] or goals
        return (self.random.choice(goals),)

    def add_partitions(self) -> Iterator[bool]:
        self.costs.restore()
        for claim in self.claims.values():
            claim.stake(self.costs)
        for claim in self.claims.values():
            claim.count_stolen(self.costs)
        samples = self.record.open_samples()
        self.random.shuffle(samples)
        for sample in samples:
            scores = {
                projection: claim.at(sample) / max(1, claim.stolen) * (1 + NOISE * self.random.random())
                for projection, claim in self.claims.items()
            }
            self.budget.spend(500 * len(scores))
            partition, order = Partition(self.budget), sorted(scores, key=scores.__getitem__, reverse=True)
            self.costs.restore()
            for projection in order:
                partition.take(projection, self.costs, sample)
                yield False
            for projection in order:
                partition.take(projection, self.costs)
                yield False
            partition.estimate(self.sample_count)
            self.partitions.append(partition)
            yield True
