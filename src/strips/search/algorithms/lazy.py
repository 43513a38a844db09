"""Lazy greedy best-first search with the FF heuristic and preferred operators (Helmert, 2006).

A state is evaluated only when it is taken from the frontier, and its edges inherit that value. It drops
nothing but duplicates and proved dead ends, so an empty frontier proves that there is no plan.
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.algorithms.engine import Engine
from strips.search.greedy.constants import BY_FF, PREFERRED_BY_FF, UNLISTED
from strips.search.heuristics.base import DEAD_END
from strips.search.heuristics.ff import FF
from strips.search.queues.alternation import Frontier
from strips.search.space.layout import Layout
from strips.search.space.registry import Space
from strips.tables.vectors import Ints

NONE = -1


class LazySearch(Engine):
    def __init__(self, layout: Layout, ff: FF, budget: Budget, seed: int = 0) -> None:
        Engine.__init__(self, budget)
        self.space = Space(layout, budget)
        self.frontier = Frontier(self.space, budget, seed)
        self.ff = ff
        self.forced = NONE
        self.preferred = Ints(budget)
        self.preferred_edges = UNLISTED
        self.estimate = self.best_estimate = DEAD_END

    def step(self) -> int:
        if not self.evaluated:
            return self.visit()
        if self.forced != NONE:
            operator, self.forced = self.forced, NONE
            return self.follow(operator)
        if not self.frontier.pop():
            return self.exhausted()
        return self.follow(self.frontier.operator)

    def follow(self, operator: int) -> int:
        return self.visit() if self.space.enter(operator) else 0

    def exhausted(self) -> int:
        return self.proved()

    def visit(self) -> int:
        """Judge the state that the space has just entered."""
        if self.space.state.is_goal():
            self.space.path_to(self.space.current, self.plan)
            return self.found()
        self.arrive()
        if self.evaluated and self.is_corridor():
            return 0
        self.evaluated += 1
        self.estimate = self.ff.evaluate(self.space.state)
        if self.estimate != DEAD_END:
            self.expanded += 1
            self.open_node()
        return 0

    def arrive(self) -> int:
        """For what a subclass tracks along a path."""
        return 0

    def is_corridor(self) -> bool:
        """Whether there is no choice to make here, so that an evaluation would be wasted."""
        self.space.successors.find_some(self.space.state, 2)
        if self.space.successors.applicable.size == 1:
            self.forced = self.space.successors.applicable.items[0]
        return self.space.successors.applicable.size < 2

    def priority(self) -> int:
        return self.estimate

    def open_node(self) -> int:
        self.preferred.size = 0
        for i in range(self.ff.plan.size):
            if self.space.state.satisfies(self.space.state.task.precondition, self.ff.plan.items[i]):
                self.preferred.push(self.ff.plan.items[i])
        self.preferred_edges = self.frontier.write_run(self.preferred)
        self.frontier.push(BY_FF, self.priority(), self.space.current, UNLISTED)
        self.frontier.push(PREFERRED_BY_FF, self.priority(), self.space.current, self.preferred_edges)
        if self.estimate < self.best_estimate:
            self.best_estimate = self.estimate
            self.frontier.boost()
        return 0
