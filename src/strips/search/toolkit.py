"""What the greedy searches of one task share, and how each is put together. Parts are built on first use."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.search.algorithms.engine import Engine
from strips.search.algorithms.lazy import LazySearch
from strips.search.heuristics.ff import FF
from strips.search.heuristics.relaxation import Relaxation
from strips.search.space.layout import Layout
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

if TYPE_CHECKING:
    from strips.search.heuristics.landmarks.graph import Landmarks
    from strips.search.space.variables import Variables

TYPICAL_WEIGHT = 12
HEAVIEST = 255


class Toolkit:
    def __init__(self, task: Task, budget: Budget, origins: list[int] | None = None) -> None:
        """If the task is part of another, `origins` has the number there of each operator."""
        self.task = task
        self.budget = budget
        self.origins = origins
        self.layout = Layout(task, budget)  # a bit for each fact, until there are groups
        self.relaxation = Relaxation(task, budget)

    @cached_property
    def groups(self) -> Rows:
        from strips.ground.mutexes.groups import find_groups

        groups = find_groups(self.task, self.budget)
        self.layout = Layout(self.task, self.budget, groups)
        return groups

    @cached_property
    def landmarks(self) -> Landmarks:
        from strips.search.heuristics.landmarks.graph import Landmarks

        return Landmarks(self.relaxation, self.layout, self.groups, self.budget)

    @cached_property
    def goals(self) -> Landmarks:
        """The goals as the only landmarks."""
        from strips.search.heuristics.landmarks.graph import Landmarks

        return Landmarks(self.relaxation, self.layout, self.groups, self.budget, goals_only=True)

    @cached_property
    def variables(self) -> Variables:
        from strips.search.space.variables import Variables

        largest_first = sorted(map(self.groups.row, range(self.groups.count)), key=len, reverse=True)
        return Variables(Layout(self.task, self.budget, Rows(self.budget, largest_first)), self.budget)

    @cached_property
    def weights(self) -> Ints | None:
        """Small stand-ins for the costs, none of them 0. None if all costs are the same."""
        costs = self.task.cost.to_list()
        distinct = set(costs)
        if len(distinct) < 2:
            return None
        typical = sum(costs) // (len(costs) - costs.count(0))
        weight = {cost: min(1 + TYPICAL_WEIGHT * cost // typical, HEAVIEST) for cost in distinct}
        return Ints(self.budget, map(weight.__getitem__, costs))

    def ff(self, budget: Budget, by_cost: bool = False) -> FF:
        return FF(self.relaxation, budget, self.weights if by_cost else None)

    def engine(self, name: str, seed: int, by_cost: bool, budget: Budget) -> Engine:
        """One of the catalogue's greedy engines, or "width-goals", which is "width" with no landmarks but the goals."""
        ff = self.ff(budget, by_cost)
        if name == "lazy":
            return LazySearch(self.layout, ff, budget, seed)
        if name.startswith("lookahead"):
            from strips.search.algorithms.lookahead import LookaheadSearch

            return LookaheadSearch(self.layout, ff, budget, seed, careful=name == "lookahead-careful")
        # Before the layout is read: finding them tightens it.
        landmarks = self.goals if name == "width-goals" else self.landmarks
        if name.startswith("lama"):
            from strips.search.greedy.lama import LandmarkSearch

            return LandmarkSearch(self.layout, ff, landmarks, budget, seed, ff_breaks_ties=name == "lama-ff")
        from strips.search.algorithms.width import WidthSearch

        return WidthSearch(self.layout, ff, landmarks, budget, seed, greedy=name == "width-landmarks")
