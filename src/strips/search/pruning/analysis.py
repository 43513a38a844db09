"""What is worked out about a task once, for all the searches that prune it. Each job pauses often."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from strips.ground.mutexes.h2 import Mutexes, with_operators
from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.search.heuristics.base import covers
from strips.search.pruning.orbits import Orbits
from strips.search.pruning.stubborn import StubbornSets
from strips.search.pruning.symmetries import Symmetries
from strips.search.space.layout import Layout
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

H2_TURN = 500_000
SYMMETRY_WORK = 20_000_000
SYMMETRY_WORK_PER_PRECONDITION = 1000


class Analysis:
    """For a task of at most `MOST_FACTS` facts. If h² leaves out operators, `task` has only those in `operators`."""

    def __init__(self, task: Task, groups: Rows, budget: Budget) -> None:
        self.task, self.groups, self.budget = task, groups, budget
        self.operators: Ints | None = None
        self.symmetries: Symmetries | None = None

    def find_mutexes(self, with_h2: bool = True) -> Iterator[None]:
        self.mutexes = Mutexes(self.task, self.groups, self.budget)
        while with_h2 and not self.mutexes.refine(H2_TURN):
            yield
        useful = self.mutexes.useful_operators()
        if useful.size < self.task.operator_count and not self.mutexes.unsolvable:
            self.task, self.operators = with_operators(self.task, useful, self.budget), useful

    def find_symmetries(self) -> Iterator[None]:
        if covers(Symmetries.safe_for, self.task.features()):
            symmetries = Symmetries(self.task, self.mutexes.allowed, self.budget)
            yield from symmetries.search(SYMMETRY_WORK + SYMMETRY_WORK_PER_PRECONDITION * self.task.precondition.size)
            self.symmetries = symmetries if symmetries.generators else None

    def pruning(self, techniques: Collection[str], layout: Layout, budget: Budget) -> dict[str, object]:
        """The options of an `EagerSearch` for those of the techniques that are safe for the task."""
        options: dict[str, object] = {"mutexes": self.mutexes}
        if "symmetries" in techniques and self.symmetries is not None:
            options["orbits"] = Orbits(self.symmetries, layout, budget)
        if "stubborn-sets" in techniques and covers(StubbornSets.safe_for, self.task.features()):
            options["stubborn"] = StubbornSets(self.task, budget)
        return options
