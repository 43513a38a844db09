"""Novelty over facts, comparisons and values (after Chen and Thiébaux, 2024).

Each value stands for one of a few made-up facts: the band in which its distance from the initial value lies. Bands
widen with that distance, so that a value which only drifts away is soon no longer new.
"""

from __future__ import annotations

from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.search.heuristics.base import Heuristic
from strips.search.queues import MOST_COUNTED
from strips.search.queues.alternation import Queue
from strips.search.queues.novelty import Novelty
from strips.search.space.state import State
from strips.tables.arrays import ints
from strips.tables.vectors import Ints

BANDS = 32  # each way
WIDENING = 1.3


class ValueNoveltyQueue(Queue):
    """Novel nodes first, among those with the same estimate."""

    def __init__(
        self, task: Task, budget: Budget, by: Heuristic, ties: Heuristic | None = None, preferred: bool = False
    ) -> None:
        Queue.__init__(self, task, budget, by, ties, preferred)
        assert task.numbers is not None
        self.numbers = task.numbers
        count = task.fact_count + 2 * BANDS * task.numbers.count
        self.novelty = Novelty(count, budget)
        self.features, self.added, self.deleted = Ints(budget), Ints(budget), Ints(budget)
        self.left_at = ints(budget, count)  # the last edge whose parent had the feature
        self.edge = 1

    def leave(self, state: State, operator: int) -> int:
        self.edge += 1
        self.describe(state)
        for i in range(self.features.size):
            self.left_at[self.features.items[i]] = self.edge
        return Queue.leave(self, state, operator)

    def describe(self, state: State) -> int:
        self.features.size = 0
        self.features.extend(state.true, 0, state.true.size)
        for variable in range(self.numbers.count):
            distance = state.values.value[variable] - self.numbers.initial[variable]
            band = BANDS + band_of(distance) if distance >= 0 else BANDS - band_of(-distance)
            self.features.push(state.task.fact_count + 2 * BANDS * variable + band)
        self.budget.work += state.true.size + 8 * self.numbers.count
        return 0

    def priority(self, state: State) -> int:
        self.describe(state)
        self.added.size = 0
        for i in range(self.features.size):
            if self.left_at[self.features.items[i]] != self.edge:
                self.added.push(self.features.items[i])
        self.novelty.look_at(self.features)
        novelty = self.novelty.judge(min(self.by.estimate, MOST_COUNTED), self.added, self.deleted)
        return novelty << 28 | self.counts()


def band_of(distance: float) -> int:
    band, edge = 0, 0.0
    while distance > edge and band < BANDS - 1:
        band += 1
        edge = max(edge + 1, edge * WIDENING)
    return band
