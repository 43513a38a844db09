"""What is worked out about a task once, for all the searches that run on it."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from strips.ground.mutexes.h2 import Mutexes, with_operators
from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.search.algorithms.eager import AStar
from strips.search.heuristics.admissible import Admissible
from strips.search.heuristics.base import covers
from strips.search.pruning.orbits import Orbits
from strips.search.pruning.stubborn import StubbornSets
from strips.search.pruning.symmetries import Symmetries
from strips.search.space.layout import Layout
from strips.tables.rows import Rows

H2_TURN = 500_000
SYMMETRY_WORK = 20_000_000
SYMMETRY_WORK_PER_PRECONDITION = 1000


class Analysis:
    """For a task of at most `MOST_FACTS` facts. After `run`, `task` has only the useful `operators`."""

    def __init__(self, task: Task, groups: Rows, budget: Budget, without: Collection[str] = ()) -> None:
        self.task = task
        self.groups = groups
        self.budget = budget
        self.without = without
        self.mutexes = Mutexes(task, groups, budget)
        self.symmetries: Symmetries | None = None

    def may_use(self, technique: str, safe_for: int) -> bool:
        return technique not in self.without and covers(safe_for, self.task.features())

    def run(self) -> Iterator[None]:
        """It pauses often, and stops early if the mutexes show that there is no plan."""
        budget = self.budget
        while "h2" not in self.without and not self.mutexes.refine(H2_TURN):
            yield
        if self.mutexes.unsolvable:
            return
        self.operators = self.mutexes.useful_operators()
        self.task = with_operators(self.task, self.operators, budget)
        self.layout = Layout(self.task, budget, self.groups)
        if self.may_use("symmetries", Symmetries.safe_for):
            symmetries = Symmetries(self.task, self.mutexes.allowed, budget)
            yield from symmetries.search(SYMMETRY_WORK + SYMMETRY_WORK_PER_PRECONDITION * self.task.precondition.size)
            self.symmetries = symmetries if symmetries.generators else None

    def search(self, heuristic: Admissible) -> AStar:
        """A* with every kind of pruning that is safe for the task."""
        orbits = None if self.symmetries is None else Orbits(self.symmetries, self.layout, self.budget)
        stubborn = (
            StubbornSets(self.task, self.budget) if self.may_use("stubborn-sets", StubbornSets.safe_for) else None
        )
        return AStar(self.layout, heuristic, self.budget, self.mutexes, orbits, stubborn)
