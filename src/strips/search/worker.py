"""A member of a portfolio that does jobs other than search."""

from __future__ import annotations

from collections.abc import Iterator

from strips.limits.budget import Budget
from strips.search.algorithms.engine import Engine, Outcome
from strips.search.portfolio import Member, Portfolio


class Worker(Engine):
    """Runs jobs that are generators, for counted work. It is paused between them."""

    def __init__(self, budget: Budget) -> None:
        super().__init__(budget)
        self.outcome = Outcome.PAUSED
        self.job: Iterator[object] = iter(())

    def advance(self, work: int) -> Outcome:
        target = self.budget.work + work
        while self.outcome == Outcome.RUNNING and self.budget.work < target:
            if next(self.job, self) is self:
                self.outcome = Outcome.PAUSED
            self.budget.spend(10)
        return Outcome(self.outcome)


def finish(portfolio: Portfolio, worker: Member, job: Iterator[object]) -> Iterator[None]:
    """Wait until the worker has done the job, or has left for lack of memory."""
    if isinstance(worker.engine, Worker):
        worker.engine.job, worker.engine.outcome = job, Outcome.RUNNING
    del job
    while worker in portfolio and worker.engine.outcome == Outcome.RUNNING:
        yield
