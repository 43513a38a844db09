"""What every search has in common: it runs for a counted amount of work, can be resumed, and says what it proves."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum

import cython

from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.search.heuristics.base import DEAD_END, NEVER, Heuristic, covers
from strips.search.space.state import State
from strips.tables.interner import Interner
from strips.tables.vectors import Ints


class Outcome(IntEnum):
    RUNNING = 0
    FOUND = 1  # `plan` holds the operators
    PROVED = 2  # no plan costs less than `bound`
    GAVE_UP = 3
    PAUSED = 4  # it has nothing to do for now


# The same values as C integers, for code that runs without the GIL.
RUNNING, FOUND, PROVED, GAVE_UP = range(4)


class Pruner:
    """`safe_for` lists the task features under which it never drops the last way to a goal."""

    safe_for = NEVER

    def drops(self, state: State, states: Interner, node: int, cost: int) -> bool:
        """Whether an earlier node makes this one needless. If not, the search must expand it."""
        raise NotImplementedError


class Engine:
    """A subclass writes `step`, counts its work on `budget`, and ends by calling one of the verdicts.

    `complete_for` lists the task features under which it drops only duplicates and its heuristics' dead ends.
    No plan costs less than `lower_bound`. Plans that cost `bound` or more are of no use; it may fall at any time.
    """

    complete_for = NEVER

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.outcome = RUNNING
        self.plan = Ints(budget)
        self.plan_cost = DEAD_END  # for a search that has a `plan` all along, and makes it cheaper
        self.expanded = self.generated = self.evaluated = 0
        self.lower_bound, self.bound = 0, DEAD_END
        self.is_complete = False
        self.last_gain = 0  # for a greedy search, the work at which an estimate was last the lowest so far
        self.first_estimate = self.lowest_estimate = DEAD_END
        self.pruner: Pruner | None = None

    def declare(self, task: Task, heuristics: Iterable[Heuristic]) -> None:
        """Work out whether running out of states will be a proof."""
        features = task.features()
        self.is_complete = covers(self.complete_for, features)
        for heuristic in heuristics:
            self.is_complete &= covers(heuristic.safe_for, features)

    def prune_by(self, pruner: Pruner, task: Task) -> None:
        """From now on, even if the search is under way."""
        self.pruner = pruner
        self.is_complete &= covers(pruner.safe_for, task.features())

    def advance(self, work: int) -> Outcome:
        """Take steps until `work` more is spent or there is a verdict."""
        target = self.budget.work + work
        with cython.nogil:
            while self.outcome == RUNNING and self.budget.work < target:
                self.step()
                self.budget.spend(10)
        return Outcome(self.outcome)

    def search_on(self) -> None:
        """The plan that it found has been turned down."""
        self.outcome, self.plan.size = RUNNING, 0

    def makes_progress(self) -> bool:
        """Whether it is heading straight for a goal, and should not be held up."""
        return False

    def step(self) -> int:
        raise NotImplementedError

    def note(self, estimate: int) -> None:
        """A greedy search tells how near it is."""
        if estimate < self.lowest_estimate:
            if self.first_estimate == DEAD_END:
                self.first_estimate = estimate
            self.lowest_estimate, self.last_gain = estimate, self.budget.work

    def found(self) -> int:
        self.outcome = FOUND
        return 0

    def exhausted(self) -> int:
        return self.proved() if self.is_complete else self.give_up()

    def proved(self) -> int:
        self.outcome, self.lower_bound = PROVED, self.bound
        return 0

    def give_up(self) -> int:
        self.outcome = GAVE_UP
        return 0
