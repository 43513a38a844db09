"""One saturated cost partitioning, made for one sample state.

Abstractions go in the order of how far they put the sample from the goal, for each unit of cost that they
take from the others (Seipp, Keller and Helmert, 2020). A first pass lets each keep only the distances up to
the sample's, and a second hands out what is left (Seipp and Helmert, "Subset-saturated cost
partitioning for optimal classical planning", 2019).
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.heuristics.abstractions import DEAD
from strips.search.heuristics.abstractions.projection import Costs, Projection
from strips.search.heuristics.base import DEAD_END
from strips.tables.arrays import longs
from strips.tables.vectors import Ints


class Claim:
    """What a projection makes of the whole costs: its `distance`s, and the `need` of each label."""

    def __init__(self, projection: Projection, costs: Costs) -> None:
        self.projection = projection
        self.stolen = 0
        self.assess(costs)

    def assess(self, costs: Costs) -> None:
        costs.measure(self.projection)
        costs.find_needs(self.projection)
        self.distance = Ints(costs.budget)
        self.distance.extend(costs.distance, 0, self.projection.count)
        self.need = Ints(costs.budget)
        for label in range(self.projection.labels.count):
            self.need.push(max(costs.need[label], 0))

    def at(self, sample: int) -> int:
        return self.distance.items[self.projection.located.items[sample]]

    def stake(self, costs: Costs) -> None:
        """Take what it needs from `costs.left`, even below zero."""
        labels = self.projection.labels
        for label in range(labels.count):
            for i in range(labels.starts.items[label], labels.starts.items[label + 1]):
                costs.left[labels.items[i]] -= self.need.items[label]
        costs.budget.spend(200 + 2 * labels.size)

    def count_stolen(self, costs: Costs) -> None:
        """Once all claims are staked: how much of what it needs others need too."""
        labels = self.projection.labels
        self.stolen = 0
        for label in range(labels.count):
            for i in range(labels.starts.items[label], labels.starts.items[label + 1]):
                self.stolen += max(0, min(self.need.items[label], -costs.left[labels.items[i]]))
        costs.budget.spend(200 + 2 * labels.size)


class Partition:
    """`tables` has the distances of each projection that got any, and `estimates` their sums for the samples."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.tables: dict[Projection, Ints] = {}

    def take(self, projection: Projection, costs: Costs, sample: int = -1) -> None:
        """Give it the distances that the costs left allow, up to the sample's if there is one."""
        if not costs.measure(projection, projection.located.items[sample] if sample >= 0 else -1):
            return
        costs.saturate(projection)
        if projection not in self.tables:
            self.tables[projection] = Ints(self.budget)
        table = self.tables[projection]
        table.resize(projection.count, 0)
        for state in range(projection.count):
            if costs.distance.items[state] != DEAD:
                table.items[state] += costs.distance.items[state]
        self.budget.spend(1000 + 2 * projection.count)

    def estimate(self, samples: int) -> None:
        self.estimates = longs(self.budget, samples)
        for projection, table in self.tables.items():
            for sample in range(samples):
                self.estimates[sample] += table.items[projection.located.items[sample]]
        self.budget.spend(len(self.tables) * (50 + samples))

    def total(self) -> int:
        total = 0
        for sample in range(len(self.estimates)):
            total += self.estimates[sample]
        return total


class Record:
    """The best estimate so far for each sample."""

    def __init__(self, samples: int, budget: Budget) -> None:
        self.samples = samples
        self.best = longs(budget, samples)

    def gains(self, partition: Partition) -> int:
        """On how many samples it does better."""
        count = 0
        for sample in range(self.samples):
            count += partition.estimates[sample] > self.best[sample]
        return count

    def admit(self, partition: Partition) -> None:
        for sample in range(self.samples):
            self.best[sample] = max(self.best[sample], partition.estimates[sample])

    def rule_out(self, projection: Projection, distance: Ints) -> int:
        """Mark the samples that are dead ends in the projection, and count those that are news."""
        count = 0
        for sample in range(self.samples):
            if distance.items[projection.located.items[sample]] == DEAD and self.best[sample] != DEAD_END:
                self.best[sample] = DEAD_END
                count += 1
        return count

    def open_samples(self) -> list[int]:
        return [sample for sample in range(self.samples) if self.best[sample] != DEAD_END]
