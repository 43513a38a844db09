"""One search of a task, and the best that it has found so far."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING

from strips.ground.task import Task
from strips.limits import LimitReached
from strips.limits.budget import Budget
from strips.search.algorithms.action_elimination import shorten
from strips.search.algorithms.engine import Outcome
from strips.search.heuristics.base import DEAD_END
from strips.search.portfolio import Member, Portfolio
from strips.tables.vectors import Ints

if TYPE_CHECKING:
    from strips.search.first_plan import FirstPlan
    from strips.search.optimal.relay import Relay
    from strips.search.toolkit import Toolkit

LEAST_SHORTENING = 5_000_000
MOST_RUNNERS_UP = 8
POLISHING = 0.6  # of the work that the first plan took
GREEDY_JOINS_OPTIMAL_AT = 10_000_000
GREEDY_SHARE_BESIDE_OPTIMAL = 0.03


class Search:
    """Each method yields ever cheaper plans. The attributes stay true when a limit interrupts it."""

    def __init__(self, task: Task, budget: Budget, threads: int, seed: int) -> None:
        self.task = task
        self.budget = budget
        self.seed = seed
        self.portfolio = Portfolio(budget, threads)
        self.plan: list[int] | None = None
        self.bound = DEAD_END  # the plan's cost
        self.engine = ""  # that found it
        self.runners_up: list[list[int]] = []  # other plans, cheapest first
        self.proved = False  # that no plan is cheaper, or that there is none
        self.prover: Relay | None = None
        self.greedy: FirstPlan | None = None

    def close(self) -> None:
        """Give the memory back now, however the search has ended."""
        if self.greedy is not None:
            self.greedy.retire()
        self.portfolio.clear()

    @cached_property
    def toolkit(self) -> Toolkit:
        from strips.search.toolkit import Toolkit

        return Toolkit(self.task, self.budget)

    def lower_bound(self) -> int:
        return 0 if self.prover is None else self.prover.lower_bound

    def first(self) -> Iterator[list[int]]:
        from strips.search.first_plan import HASTY, FirstPlan

        self.greedy = greedy = FirstPlan(self.portfolio, self.toolkit, self.seed)
        for winner in self.portfolio.epochs():
            if winner:
                self.hear(winner)
                break
            greedy.tend()
        greedy.retire()
        if self.plan is not None:
            if self.engine in HASTY and not self.proved:
                with suppress(LimitReached, MemoryError):
                    self.polish()
            yield self.plan

    def polish(self) -> None:
        """Look for a cheaper plan for a while. The search that found the first keeps the credit."""
        from strips.search.improving.seats import beams, repairs

        stop, engine = self.budget.work + int(POLISHING * self.budget.work), self.engine
        epochs = self.portfolio.epochs()
        try:
            for _ in zip(repairs(self), beams(self), strict=False):
                if self.budget.work >= stop or self.proved:
                    break
                if winner := next(epochs):
                    self.hear(winner)
        finally:
            self.engine = engine
            self.portfolio.clear()

    def alone(self, engine: str) -> Iterator[list[int]]:
        self.portfolio.add(engine, partial(self.toolkit.engine, engine, self.seed, False))
        for winner in filter(None, self.portfolio.epochs()):
            yield from self.hear(winner)

    def cheapest(self, engine: str | None) -> Iterator[list[int]]:
        """A greedy plan, found on the side, bounds the search and is there to return if time runs out."""
        self.start_prover(engine)
        for winner in self.portfolio.epochs():
            if winner:
                yield from self.hear(winner)
                if self.proved:
                    return
                if self.greedy:
                    self.greedy.retire()
            elif self.greedy:
                self.greedy.tend()
            elif engine is None and self.portfolio.clock >= GREEDY_JOINS_OPTIMAL_AT:
                from strips.search.first_plan import FirstPlan

                self.greedy = FirstPlan(self.portfolio, self.toolkit, self.seed, GREEDY_SHARE_BESIDE_OPTIMAL)

    def better(self) -> Iterator[list[int]]:
        """Go on from a plan, until it is proved cheapest."""
        from strips.search.improving.seats import SEATS, repairs

        if self.plan is None or self.proved:
            return
        self.portfolio.out_of_memory = False
        self.start_prover(None)
        repair, seats = repairs(self), [seat(self) for seat in SEATS]
        for winner in self.portfolio.epochs():
            if winner:
                yield from self.hear(winner)
            plan = self.plan
            if not self.proved:
                next(repair, None)
            if self.plan is not plan:
                yield self.plan
            if self.proved:
                return
            if not self.portfolio.out_of_memory:  # otherwise those still seated have what is left
                for seat in seats:
                    next(seat, None)

    def start_prover(self, engine: str | None) -> None:
        from strips.search.optimal import OPTIMAL_ENGINES, OptimalSearch

        self.prover = prover = (OPTIMAL_ENGINES[engine] if engine else OptimalSearch)(self.task, self.budget.fork())
        prover.bound = self.bound
        self.portfolio.add(engine or "optimal", lambda _: prover)

    def hear(self, winner: Member) -> list[list[int]]:
        """Take a member's verdict. Returns its plan, in a list, if that is the best so far."""
        if winner.engine.outcome == Outcome.PROVED:
            self.engine = self.engine or winner.name
            self.proved = self.plan is None or (winner.engine is self.prover and self.bound < DEAD_END - 1)
            return []
        plan = self.greedy.plan_of(winner) if self.greedy else winner.engine.plan.to_list()
        if winner.engine is not self.prover:
            plan = self.shortened(plan, max(LEAST_SHORTENING, winner.engine.budget.work))
        return [plan] if self.offer(plan, winner.name) else []

    def offer(self, plan: list[int], engine: str) -> bool:
        """Whether the plan is the best so far."""
        cost = self.task.cost_of(plan)
        self.proved = self.proved or cost <= self.lower_bound()
        if self.plan is not None and cost >= self.task.cost_of(self.plan):
            if plan != self.plan:
                self.runners_up = sorted([*self.runners_up, plan], key=self.task.cost_of)[:MOST_RUNNERS_UP]
            return False
        self.plan, self.bound, self.engine = plan, min(cost, DEAD_END), engine
        if self.prover is not None:
            self.prover.bound = self.bound
        return True

    def shortened(self, plan: list[int], work: int) -> list[int]:
        with suppress(LimitReached, MemoryError):  # no limit may lose a plan that was found
            steps = Ints(self.budget, plan)
            shorten(steps, self.toolkit.layout, self.budget, work)
            return steps.to_list()
        return plan
