"""An engine whose work is done by a script: a generator that prepares, runs and replaces other engines."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import cython

from strips.limits.budget import Budget
from strips.search.algorithms.eager import AStar
from strips.search.algorithms.engine import Engine, Outcome
from strips.search.heuristics.base import DEAD_END
from strips.tables.vectors import Ints

TURN = 250_000


class Relay(Engine):
    """Only plans that cost less than `bound` count. It may be lowered between calls of `advance`."""

    def __init__(self, script: Callable[[Relay], Iterator[object]], budget: Budget) -> None:
        Engine.__init__(self, budget)
        self.bound = DEAD_END
        self.steps = script(self)

    def step(self) -> int:
        with cython.gil:
            if next(self.steps, self) is self:
                self.give_up()
            elif self.outcome != Outcome.RUNNING:
                self.close()
        return 0

    def close(self) -> None:
        self.steps = iter(())

    def run(self, search: AStar, operators: Ints | None = None) -> int:
        """Give a search a turn, take over its findings and return its work. `operators` maps its task's to ours."""
        work, expanded, evaluated = self.budget.work, search.expanded, search.evaluated
        search.bound = self.bound
        try:
            search.advance(TURN)
        finally:
            self.expanded += search.expanded - expanded
            self.evaluated += search.evaluated - evaluated
            self.lower_bound = max(self.lower_bound, search.lower_bound)
        if search.outcome == Outcome.FOUND:
            for operator in search.plan.to_list():
                self.plan.push(operator if operators is None else operators.items[operator])
            self.found()
        elif self.lower_bound >= self.bound:
            self.refute()
        return self.budget.work - work

    def refute(self) -> None:
        self.lower_bound = self.bound
        self.proved()
