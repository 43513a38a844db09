"""What the lifted searches share: a space, an open list of nodes, and the goal test when a node is made."""

from __future__ import annotations

import cython

from strips.lifted.space import Space
from strips.lifted.task import LiftedTask
from strips.limits.budget import Budget
from strips.model.plan import Step
from strips.search.algorithms.engine import Engine
from strips.tables.heap import Heap


class LiftedEngine(Engine):
    """A subclass writes `proceed`. Joins hold the GIL, so these engines gain nothing from threads."""

    def __init__(self, task: LiftedTask, budget: Budget) -> None:
        Engine.__init__(self, budget)
        self.space = Space(task, budget)
        self.open = Heap(budget)
        self.last_node = -1
        if self.space.unmet == 0:
            self.found()

    def step(self) -> int:
        with cython.gil:
            self.proceed()
        return 0

    def proceed(self) -> int:
        raise NotImplementedError

    def offer(self, action: int, unmet: int, key: int) -> int:
        """Open the node of the action under the current binding, or end with it if it meets the whole goal."""
        self.last_node = self.space.add_node(action)
        self.budget.spend(60)
        return self.open.push(key, self.last_node) if unmet else self.found()

    def steps(self) -> list[Step]:
        """The plan, once it is found."""
        return self.space.steps_to(self.last_node)
