"""What the searches of one task share, and the building of a recipe from it. Parts are made on first use."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.search.algorithms.engine import Engine
from strips.search.heuristics.base import NEVER, Heuristic, covers
from strips.search.heuristics.relaxation import Relaxation
from strips.search.recipes import ALGORITHMS, HEURISTICS, NUMERIC_HEURISTICS, QUEUES, Recipe
from strips.search.space.layout import Layout
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

if TYPE_CHECKING:
    from strips.search.heuristics.landmarks.graph import Landmarks
    from strips.search.pruning.analysis import Analysis
    from strips.search.space.variables import Variables

TYPICAL_WEIGHT = 12
HEAVIEST = 255


class Toolkit:
    """Use it from one thread. What it has made is read-only, so engines on other threads may share that."""

    def __init__(self, task: Task, budget: Budget, analysis: Analysis | None = None) -> None:
        """With an `analysis`, the task is the one that it has pruned."""
        self.task = task
        self.budget = budget
        self.analysis = analysis
        if analysis is not None:
            self.groups = analysis.groups

    @cached_property
    def layout(self) -> Layout:
        """A bit for each fact, until something has needed the groups."""
        return Layout(self.task, self.budget, self.__dict__.get("groups"))

    @cached_property
    def relaxation(self) -> Relaxation:
        return Relaxation(self.task, self.budget)

    @cached_property
    def groups(self) -> Rows:
        from strips.ground.mutexes.groups import SAFE_FOR, find_groups

        self.__dict__.pop("layout", None)
        return find_groups(self.task, self.budget) if covers(SAFE_FOR, self.task.features()) else Rows(self.budget)

    @cached_property
    def landmarks(self) -> Landmarks:
        from strips.search.heuristics.landmarks.graph import Landmarks

        groups = self.groups
        return Landmarks(self.relaxation, self.layout, groups, self.budget)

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

    def parts(self, names: list[str], by_cost: bool) -> list[Any]:
        return [getattr(self, name) if by_cost or name != "weights" else None for name in names]

    def heuristic(self, name: str | Callable[..., Heuristic], budget: Budget, by_cost: bool = False) -> Heuristic:
        if not isinstance(name, str):
            return name(self, budget)
        path, *needs = (HEURISTICS if self.task.numbers is None else HEURISTICS | NUMERIC_HEURISTICS)[name]
        parts = self.parts(needs, by_cost)
        heuristic: Heuristic = load(path)(*parts[:1], budget, *parts[1:])
        return heuristic

    def engine(self, recipe: Recipe, budget: Budget, seed: int = 0) -> Engine:
        heuristics = {name: self.heuristic(name, budget, recipe.by_cost) for name in recipe.heuristics}
        options = dict(recipe.options)
        if recipe.queues:
            options["queues"] = [
                load(QUEUES[kind])(self.task, budget, *[heuristics[name] for name in by], preferred=kind == "preferred")
                for kind, *by in recipe.queues
            ]
        if recipe.techniques and self.analysis is not None:
            options |= self.analysis.pruning(recipe.techniques, self.layout, budget)
        path, *needs = ALGORITHMS[recipe.algorithm]
        layout, *others = self.parts(needs, recipe.by_cost)  # after the heuristics, whose analyses tighten the layout
        engine: Engine = load(path)(layout, list(heuristics.values()), budget, seed, *others, **options)
        if "dominance" in recipe.techniques and self.task.numbers is not None:
            engine.prune_by(load("pruning.dominance.Dominance")(layout, budget), self.task)
        return engine


@cache
def load(path: str) -> Any:
    module, _, name = path.rpartition(".")
    return getattr(__import__(f"strips.search.{module}", fromlist=[name]), name)


def seeks_optimum(recipe: Recipe) -> bool:
    """Whether it is A* with a heuristic that is admissible for some tasks."""
    if recipe.algorithm != "eager" or recipe.options.get("weight", 1) != 1:
        return False
    return all(
        isinstance(name, str) and load(HEURISTICS[name][0]).admissible_for != NEVER for name in recipe.heuristics
    )
