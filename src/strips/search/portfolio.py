"""The scheduler: it runs several engines in turns, with the same result on any number of threads.

A clock of counted work advances in epochs. In each, a member is owed its share of the epoch's work, and members meet
only between epochs. The winner is the one whose verdict falls earliest on that clock, the first listed on a tie.
Members are put in and taken out by scheduled tasks: generators that are resumed between epochs.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from typing import TYPE_CHECKING, TypeVar

from strips.limits import LimitReached, Status
from strips.limits.budget import Budget
from strips.search.algorithms.engine import Engine, Outcome
from strips.search.recipes import Slot, Timetable
from strips.tables.vectors import Ints

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

T = TypeVar("T")
W = TypeVar("W")
ScheduledTask = Generator[None, None, None]

SHORTEST_EPOCH = 300_000
LONGEST_EPOCH = 20_000_000
THREADS_PAY_FROM = 80_000_000  # of all work; before that, starting them costs more than they save


class Member:
    """It gets `share` times `pace` of the clock's work. Its slot sets the one, and others may lower the other.

    If its task is part of another, `origins` has the number there of each operator.
    """

    def __init__(self, name: str, engine: Engine, share: float, origins: Ints | None) -> None:
        self.name, self.engine, self.share, self.origins = name, engine, share, origins
        self.budget = engine.budget
        self.pace, self.owed = 1.0, 0.0
        self.counted = 0, 0, 0, 0  # the work and the three counts of states that the portfolio has seen
        self.out_of_memory = self.is_evicted = False

    def catch_up(self) -> Status | None:
        """The limit that ends the run, if any. Raised through a future, it would tie all frames into a cycle."""
        try:
            self.engine.advance(int(self.owed) - self.budget.work)
        except (LimitReached, MemoryError) as error:
            if isinstance(error, LimitReached) and error.status is not Status.OUT_OF_MEMORY:
                return error.status
            self.out_of_memory = True
        if self.engine.outcome == Outcome.PAUSED:
            self.owed = min(self.owed, self.budget.work)
        return None

    def release(self) -> None:
        """Free the engine's memory now, whoever still knows the member."""
        self.engine = Engine(self.budget)

    def has_verdict(self) -> bool:
        return self.engine.outcome in (Outcome.FOUND, Outcome.PROVED)

    def lateness(self) -> float:
        return (self.budget.work - self.owed) / (self.share * self.pace or 1)

    def plan(self) -> list[int]:
        plan, origins = self.engine.plan.to_list(), None if self.origins is None else self.origins.to_list()
        return plan if origins is None else [origins[operator] for operator in plan]


class Portfolio:
    def __init__(self, budget: Budget, threads: int | None = 1) -> None:
        """With `threads` None, it takes the cores that the process may use."""
        self.budget = budget
        self.threads = threads
        self.clock = 0
        self.members: list[Member] = []
        self.pending: list[tuple[float, Slot]] = []
        self.tasks: list[tuple[Slot, ScheduledTask]] = []
        self.lower_bound = 0  # the highest that a member has proved
        self.out_of_memory = False
        self.pool: ThreadPoolExecutor | None = None

    def add(self, name: str, engine: Engine, share: float = 1, origins: Ints | None = None) -> Member:
        """The engine must have a fork of the budget to itself. Building it counts as its work."""
        self.members.append(Member(name, engine, share, origins))
        return self.members[-1]

    def dismiss(self, member: Member) -> None:
        self.members = [other for other in self.members if other is not member]
        member.release()

    def evict(self, member: Member) -> None:
        """Dismiss it as if its time were up, so that its slot may restart it."""
        member.is_evicted = True
        self.dismiss(member)

    def __contains__(self, member: Member) -> bool:
        return member in self.members

    def wait_for(self, member: Member, work: float) -> Generator[None, None, Outcome]:
        """Let the member run until it ends or has had that much work, and then dismiss it."""
        try:
            while member in self and (member.budget.work < work or member.has_verdict()):
                yield
            has_left = member not in self and not member.has_verdict() and not member.is_evicted
            return Outcome.GAVE_UP if has_left else Outcome(member.engine.outcome)
        finally:
            self.dismiss(member)

    def follow(
        self, timetable: Timetable, start: Callable[[Slot], ScheduledTask], size: int = 0
    ) -> Generator[Member | None, None, None]:
        """Pauses after each epoch, with its winner if it has one, and after the scheduled tasks have had their turn.

        A member leaves when it wins, gives up or runs out of memory. The run ends when no task is left.
        """
        self.clock = 0
        self.pending = [(max(slot.joins, slot.joins_per_size * size), slot) for slot in timetable]
        self.pending.sort(key=lambda entry: entry[0])
        self.out_of_memory = False
        try:
            self.tend(start)
            while self.tasks or self.pending:
                yield self.run_epoch()
                self.tend(start)
                yield None
        finally:
            self.close()
        if self.out_of_memory:
            raise LimitReached(Status.OUT_OF_MEMORY)

    def close(self) -> None:
        if self.pool is not None:
            self.pool.shutdown(cancel_futures=True)
            self.pool = None
        for _, task in self.tasks:
            task.close()
        self.members, self.tasks, self.pending = [], [], []

    def tend(self, start: Callable[[Slot], ScheduledTask]) -> None:
        for member in self.members:
            if member.engine.outcome == Outcome.GAVE_UP:
                self.dismiss(member)
        while self.pending and self.pending[0][0] <= self.clock:
            slot = self.pending.pop(0)[1]
            if slot.replaces:
                self.drop(lambda other: other.name == slot.replaces)  # noqa: B023 - called at once
            self.tasks.append((slot, start(slot)))
        self.tasks = [entry for entry in self.tasks if self.resume(entry[1])]

    def resume(self, task: ScheduledTask) -> bool:
        try:
            return next(task, task) is not task
        except (LimitReached, MemoryError) as error:
            if not is_out_of_memory(error):
                raise
            self.out_of_memory = True
            return False

    def drop(self, is_over: Callable[[Slot], bool]) -> None:
        for slot, task in self.tasks:
            if is_over(slot):
                task.close()
        self.tasks = [entry for entry in self.tasks if not is_over(entry[0])]
        self.pending = [entry for entry in self.pending if not is_over(entry[1])]

    def run_epoch(self) -> Member | None:
        length = min(max(self.clock // 8, SHORTEST_EPOCH), LONGEST_EPOCH)
        self.clock += length
        for member in self.members:
            member.owed += member.share * member.pace * length
        if self.threads != 1 and len(self.members) > 1 and self.budget.work > THREADS_PAY_FROM:
            limits = self.run_on_threads()
        else:
            limits = [member.catch_up() for member in self.members]
        self.take_account()
        winner = min(filter(Member.has_verdict, self.members), key=Member.lateness, default=None)
        for member in self.members:
            self.out_of_memory |= member.out_of_memory
            if member.out_of_memory:
                self.dismiss(member)
        if winner is not None:  # a verdict reached in this epoch outranks a limit that struck in it
            self.members.remove(winner)
            return winner
        for limit in filter(None, limits):
            raise LimitReached(limit)
        self.budget.check()
        return None

    def run_on_threads(self) -> list[Status | None]:
        if self.pool is None:
            from concurrent.futures import ThreadPoolExecutor

            from strips.limits.machine import usable_cores

            self.threads = self.threads or usable_cores()
            self.pool = ThreadPoolExecutor(self.threads, "strips")
        turns = []
        try:
            for member in sorted(self.members, key=lambda member: member.budget.work - member.owed):
                turns.append(self.pool.submit(member.catch_up))
        except RuntimeError:  # the system has no thread to give; those that missed this turn catch up in the next
            self.threads = 1
            self.pool.shutdown()
        return [turn.result() for turn in turns]

    def take_account(self) -> None:
        counts = self.budget.limits.counts
        for member in self.members:
            engine = member.engine
            earlier = member.counted
            member.counted = member.budget.work, engine.expanded, engine.generated, engine.evaluated
            self.budget.work += member.counted[0] - earlier[0]
            for i, name in enumerate(("expanded", "generated", "evaluated"), 1):
                counts[name] = counts.get(name, 0) + member.counted[i] - earlier[i]
            self.lower_bound = max(self.lower_bound, engine.lower_bound)

    def beside(self, job: Callable[[Budget], T], epochs: Iterator[W | None], pace: Callable[[int], int]) -> T | W:
        """The result of a job that cannot pause, such as grounding, or the first verdict of the epochs.

        The job's work sets the clock: at each of its looks at the limits, epochs run up to `pace` of that work.
        """
        own, counted = self.budget.fork(), 0

        def catch_up() -> None:
            nonlocal counted
            self.budget.work, counted = self.budget.work + own.work - counted, own.work
            self.budget.check()
            for winner in epochs if self.clock < pace(own.work) else ():
                if winner is not None:
                    raise Overtaken(winner)
                if self.clock >= pace(own.work):
                    break

        own.on_check = catch_up
        try:
            return job(own)
        except Overtaken as overtaken:
            winner: W = overtaken.args[0]
            return winner
        finally:
            own.on_check = None
            self.budget.work += own.work - counted


def is_out_of_memory(error: LimitReached | MemoryError) -> bool:
    return isinstance(error, MemoryError) or error.status is Status.OUT_OF_MEMORY


class Overtaken(Exception):
    """It unwinds the job beside which a member has won."""
