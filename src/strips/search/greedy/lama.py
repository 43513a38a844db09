"""Lazy search that also takes turns by landmarks (LAMA: Richter and Westphal, 2010) and by novelty among
states with the same landmark count (NOLAN: Corrêa and Seipp, 2025)."""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.algorithms.lazy import LazySearch
from strips.search.greedy.constants import BY_LANDMARKS, BY_NOVELTY, MOST_COUNTED, PREFERRED_BY_LANDMARKS, UNLISTED
from strips.search.heuristics.ff import FF
from strips.search.heuristics.landmarks.count import LandmarkCount
from strips.search.heuristics.landmarks.graph import Landmarks
from strips.search.queues.novelty import Novelty
from strips.search.space.changes import Changes
from strips.search.space.layout import Layout


class LandmarkSearch(LazySearch):
    """With `ff_breaks_ties`, FF orders the states that have the same landmark count."""

    def __init__(
        self, layout: Layout, ff: FF, landmarks: Landmarks, budget: Budget, seed: int, ff_breaks_ties: bool
    ) -> None:
        LazySearch.__init__(self, layout, ff, budget, seed)
        self.landmarks = LandmarkCount(landmarks, budget)
        self.novelty = Novelty(layout.task.fact_count, budget)
        self.changes = Changes(budget)
        self.fewest_ahead = self.landmarks.count + 1
        self.ff_breaks_ties = ff_breaks_ties

    def follow(self, operator: int) -> int:
        self.changes.find(operator, self.space.state)
        return LazySearch.follow(self, operator)

    def arrive(self) -> int:
        node = self.space.current
        return self.landmarks.record(node, max(self.space.parent.items[node], 0), self.space.state)

    def open_node(self) -> int:
        LazySearch.open_node(self)
        node = self.space.current
        ahead = self.landmarks.evaluate(node)
        priority = min(ahead, MOST_COUNTED) << 14
        if self.ff_breaks_ties:
            priority |= min(self.estimate, MOST_COUNTED)
        self.frontier.push(BY_LANDMARKS, priority, node, UNLISTED)
        self.frontier.push(PREFERRED_BY_LANDMARKS, priority, node, self.preferred_edges)
        self.novelty.look_at(self.space.state.true)
        novelty = self.novelty.judge(ahead, self.changes.added, self.changes.deleted)
        self.frontier.push(BY_NOVELTY, novelty << 28 | priority, node, UNLISTED)
        if ahead < self.fewest_ahead:
            self.fewest_ahead = ahead
            self.frontier.boost()
        return 0
