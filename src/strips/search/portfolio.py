"""Runs several engines in turns, with the same result on any number of threads.

A clock of counted work advances in epochs. A member that joined at clock `joined` is owed
`share * (clock - joined)` work, and members meet only between epochs. The winner is the one whose
verdict falls earliest on that clock, the first listed on a tie.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from strips.limits import LimitReached, Status
from strips.limits.budget import Budget
from strips.search.algorithms.engine import Engine, Outcome

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

SHORTEST_EPOCH = 300_000
LONGEST_EPOCH = 20_000_000
THREADS_PAY_FROM = 20_000_000  # on the clock; before that, starting them costs more than they save


class Member:
    def __init__(self, name: str, engine: Engine, share: float, joined: int) -> None:
        self.name = name
        self.engine = engine
        self.share = share
        self.joined = joined
        self.counted = 0, 0, 0  # the work, expansions and evaluations that the portfolio has seen
        self.out_of_memory = False

    def clock(self) -> float:
        return self.joined + self.engine.budget.work / self.share

    def catch_up(self, clock: float) -> Status | None:
        """The limit that ends the run, if any. Raised through a future, it would tie all frames into a cycle."""
        try:
            self.engine.advance(int((clock - self.clock()) * self.share) + 1)
        except MemoryError:
            self.out_of_memory = True
        except LimitReached as limit:
            if limit.status is not Status.OUT_OF_MEMORY:
                return limit.status
            self.out_of_memory = True
        return None

    def has_verdict(self) -> bool:
        return self.engine.outcome in (Outcome.FOUND, Outcome.PROVED)


class Portfolio:
    def __init__(self, budget: Budget, threads: int = 1) -> None:
        self.budget = budget
        self.threads = threads
        self.members: list[Member] = []
        self.clock = 0
        self.out_of_memory = False
        self.pool: ThreadPoolExecutor | None = None

    def add(self, name: str, build: Callable[[Budget], Engine], share: float = 1) -> Member:
        """A member joins. It is built on a budget of its own, and the building counts as its work."""
        member = Member(name, build(self.budget.fork()), share, self.clock)
        self.members.append(member)
        return member

    def dismiss(self, member: Member) -> None:
        self.members = [other for other in self.members if other is not member]
        member.engine.close()

    def clear(self) -> None:
        for member in self.members:
            self.dismiss(member)

    def __contains__(self, member: Member) -> bool:
        return member in self.members

    def wait_for(self, member: Member, work: int) -> Iterator[None]:
        """Yields, once for each epoch, until the member has left or has had that much work and is dismissed."""
        while member in self and member.engine.budget.work < work:
            yield
        self.dismiss(member)

    def epochs(self) -> Iterator[Member | None]:
        """After each epoch, the member that won it, if any. Members may be added between epochs.

        A member leaves when it wins, gives up or runs out of memory; the run ends when none is left.
        """
        try:
            while self.members:
                yield self.run_epoch()
        finally:
            if self.pool is not None:
                self.pool.shutdown(cancel_futures=True)
                self.pool = None
        if self.out_of_memory:
            raise LimitReached(Status.OUT_OF_MEMORY)

    def run_epoch(self) -> Member | None:
        self.clock += min(max(self.clock // 8, SHORTEST_EPOCH), LONGEST_EPOCH)
        if self.threads > 1 and len(self.members) > 1 and self.clock > THREADS_PAY_FROM:
            limits = self.run_on_threads()
        else:
            limits = [member.catch_up(self.clock) for member in self.members]
        self.take_account()
        finished = [member for member in self.members if member.has_verdict()]
        winner = min(finished, key=Member.clock, default=None)
        self.out_of_memory |= any(member.out_of_memory for member in self.members)
        self.members = [
            member
            for member in self.members
            if member is not winner and not member.out_of_memory and member.engine.outcome != Outcome.GAVE_UP
        ]
        if winner is None:  # a verdict reached in this epoch outranks a limit that struck in it
            for limit in filter(None, limits):
                raise LimitReached(limit)
            self.budget.check()
        return winner

    def run_on_threads(self) -> list[Status | None]:
        if self.pool is None:
            from concurrent.futures import ThreadPoolExecutor

            self.pool = ThreadPoolExecutor(self.threads, "strips")
        longest_first = sorted(self.members, key=lambda member: -member.share)
        turns = []
        try:
            for member in longest_first:
                turns.append(self.pool.submit(member.catch_up, self.clock))
        except RuntimeError:  # the system has no thread to give; those that missed this turn catch up in the next
            self.threads = 1
            self.pool.shutdown()
        return [turn.result() for turn in turns]

    def take_account(self) -> None:
        counts = self.budget.limits.counts
        for member in self.members:
            engine = member.engine
            work, expanded, evaluated = member.counted
            member.counted = engine.budget.work, engine.expanded, engine.evaluated
            self.budget.work += engine.budget.work - work
            counts["expanded"] = counts.get("expanded", 0) + engine.expanded - expanded
            counts["evaluated"] = counts.get("evaluated", 0) + engine.evaluated - evaluated
