"""What every search has in common: it runs for a counted amount of work, and can be resumed."""

from __future__ import annotations

from enum import IntEnum

import cython

from strips.limits.budget import Budget
from strips.tables.vectors import Ints


class Outcome(IntEnum):
    RUNNING = 0
    FOUND = 1  # `plan` holds the operators
    PROVED = 2  # no plan exists, or none below the bound that the engine was given
    GAVE_UP = 3


# The same values as C integers, for code that runs without the GIL.
RUNNING, FOUND, PROVED, GAVE_UP = Outcome


class Engine:
    """A subclass writes `step`, counts its work on `budget`, and ends by calling one of the three verdicts."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.outcome = RUNNING
        self.plan = Ints(budget)
        self.expanded = 0
        self.evaluated = 0
        self.lower_bound = 0

    def advance(self, work: int) -> Outcome:
        """Take steps until `work` more is spent or there is a verdict."""
        target = self.budget.work + work
        with cython.nogil:
            while self.outcome == RUNNING and self.budget.work < target:
                self.step()
                self.budget.spend(10)
        return Outcome(self.outcome)

    def close(self) -> None:
        """Let go of whatever refers back to this engine, so that its memory does not wait for the cycle collector."""

    def step(self) -> int:
        raise NotImplementedError

    def found(self) -> int:
        self.outcome = FOUND
        return 0

    def proved(self) -> int:
        self.outcome = PROVED
        return 0

    def give_up(self) -> int:
        self.outcome = GAVE_UP
        return 0
