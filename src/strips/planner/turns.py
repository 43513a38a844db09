"""Grounds a problem, and lets lifted search take turns once that has proved to be a lot of work.

The turns are taken inside the grounder's own looks at the limits, so nothing of it has to be resumable. They go by
counted work alone. Lifted search's share rises as grounding goes on, which also slows the growth of memory.
If one of the two runs out of memory, the other goes on; neither is given up before it has had all of it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from strips.ground.grounding import Grounding, GroundTask
from strips.limits import LimitReached, Limits, Status
from strips.limits.budget import Budget
from strips.model.plan import Step
from strips.model.problem import Problem

if TYPE_CHECKING:
    from strips.lifted.search import LiftedSearch

HEAD_START = 40_000_000  # work that grounding has to itself
EVEN_AT = 200_000_000  # grounding's work when lifted search has had as much
LARGEST_SHARE = 3


class Grounded(NamedTuple):
    grounding: Grounding
    ground: GroundTask  # for the problem's own state and goal


class LiftedVerdict(NamedTuple):
    steps: list[Step] | None  # None: it is proved that there is no plan


class Overtaken(Exception):
    """Lifted search came to a verdict first."""


def ground_or_search(problem: Problem, budget: Budget) -> Grounded | LiftedVerdict:
    turns = Turns(problem, budget)
    return turns.ground() or turns.finish()


class Turns(Limits):
    """Stands between the grounder and the real limits."""

    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.problem = problem
        self.budget = budget
        self.grounder: Budget | None = None
        self.counted = 0  # of the grounder's work, on the real budget
        self.lifted: LiftedSearch | None = None
        self.lifted_work = 0
        self.lifted_is_out = self.overtaken = False

    def charge(self, size: int) -> None:
        self.budget.limits.charge(size)

    def refund(self, size: int) -> None:
        self.budget.limits.refund(size)

    def hold(self, table: object, size: int) -> None:
        self.budget.limits.hold(table, size)

    def report(self) -> None:
        """The real budget does that."""

    def check(self) -> None:
        if self.grounder is None:
            return
        work = self.grounder.work
        self.budget.work += work - self.counted
        self.counted = work
        self.budget.check()
        if work > HEAD_START and not self.lifted_is_out:
            self.take_turn(min(work * work // EVEN_AT, LARGEST_SHARE * work))

    def take_turn(self, owed: int) -> None:
        from strips.lifted.task import is_supported

        if self.lifted is None and not is_supported(self.problem, self.budget):
            self.lifted_is_out = True
            return
        try:
            self.overtaken = self.search(owed - self.lifted_work)
        except (LimitReached, MemoryError) as error:
            raise_unless_memory(error)
            self.lifted, self.lifted_is_out = None, True
        if self.overtaken:
            raise Overtaken

    def search(self, work: int) -> bool:
        from strips.lifted.search import LiftedSearch

        before = self.budget.work
        self.lifted = self.lifted or LiftedSearch(self.problem, self.budget)
        over = self.lifted.advance(before + work)
        self.lifted_work += self.budget.work - before
        return over

    def ground(self) -> Grounded | None:
        """None if it was overtaken, or ran out of memory."""
        self.grounder = Budget(self, self.budget.work_limit - self.budget.work)
        try:
            result = grounded(self.problem, self.grounder)
        except Overtaken:
            return None
        except (LimitReached, MemoryError) as error:
            raise_unless_memory(error)
            return None
        finally:
            self.budget.work += self.grounder.work - self.counted
            self.grounder = None
        self.lifted = None
        return result

    def finish(self) -> Grounded | LiftedVerdict:
        from strips.lifted.search import shortened
        from strips.lifted.task import is_supported

        if not is_supported(self.problem, self.budget):
            raise LimitReached(Status.OUT_OF_MEMORY)
        if not self.overtaken:
            shared = self.lifted is not None
            try:
                self.search(self.budget.work_limit + 1)
            except (LimitReached, MemoryError) as error:
                raise_unless_memory(error)
                if not shared:
                    raise
                self.lifted = None
        if self.lifted is None:
            return grounded(self.problem, self.budget)
        steps, self.lifted = self.lifted.steps, None
        try:
            return LiftedVerdict(steps and shortened(self.problem, steps, self.budget))
        except (LimitReached, MemoryError):  # no limit may lose a plan that was found
            return LiftedVerdict(steps)


def grounded(problem: Problem, budget: Budget) -> Grounded:
    grounding = Grounding(problem, budget)
    return Grounded(grounding, grounding.own_task(budget))


def raise_unless_memory(error: LimitReached | MemoryError) -> None:
    if isinstance(error, LimitReached) and error.status is not Status.OUT_OF_MEMORY:
        raise error
