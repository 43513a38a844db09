"""Breadth-first search on the schemas. Where every step costs 1, its depth is a lower bound on the cost of a plan."""

from __future__ import annotations

from strips.lifted.task import LiftedTask
from strips.lifted.width import LiftedWidth
from strips.limits.budget import Budget


class LiftedBreadth(LiftedWidth):
    def __init__(self, task: LiftedTask, budget: Budget) -> None:
        self.end_of_layer = -2  # the last node of the depth that is being expanded
        LiftedWidth.__init__(self, task, budget)

    def expand(self) -> int:
        if self.space.origins.items[self.space.state] > self.end_of_layer:
            self.end_of_layer = self.last_node
            self.lower_bound += self.space.unmet > 0
        return LiftedWidth.expand(self)

    def rank(self, unmet: int) -> int:
        """Nodes of equal rank come out oldest first."""
        return 0
