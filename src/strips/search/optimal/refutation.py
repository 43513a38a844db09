"""An engine that sets out to prove that there is no plan.

It tries h², and then exhausts the states that neither the mutexes nor any abstraction shows to be dead ends,
with symmetries and stubborn sets. If it meets a goal instead, its plan is a cheapest one.
"""

from __future__ import annotations

from collections.abc import Iterator

from strips.ground.mutexes.h2 import SUPPORTS, Mutexes
from strips.ground.mutexes.pairs import MOST_FACTS
from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.search.heuristics.base import covers
from strips.search.optimal.analysis import Analysis
from strips.search.optimal.relay import Relay
from strips.tables.rows import Rows


class Refutation(Relay):
    """Others may use `mutexes` once they are `finished`. It stays None if h² does not suit the task."""

    def __init__(self, task: Task, groups: Rows, budget: Budget) -> None:
        self.mutexes: Mutexes | None = None
        super().__init__(lambda _: self.script(task, groups), budget)

    def script(self, task: Task, groups: Rows) -> Iterator[None]:
        if task.fact_count > MOST_FACTS:
            return
        analysis = Analysis(task, groups, self.budget)
        if covers(SUPPORTS, task.features()):
            self.mutexes = analysis.mutexes
        yield from analysis.run()
        if analysis.mutexes.unsolvable:
            self.refute()
            yield
        from strips.search.optimal.rounds import with_abstractions

        for _ in with_abstractions(self, analysis, dead_ends_only=True):
            yield
