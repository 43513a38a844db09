"""Counted work, and the point at which compiled loops look up to check the limits.

One unit of work is about a nanosecond of an inner loop. Counts depend on the input alone, so
whatever is scheduled by them repeats exactly on any machine.
"""

from __future__ import annotations

from collections.abc import Callable

import cython

from strips.limits import LimitReached, Limits, Status

CHECK_INTERVAL = 2_000_000
UNLIMITED = 1 << 62


class Budget:
    """One thread's count of work. Members of a portfolio each have a `fork`."""

    def __init__(self, limits: Limits | None = None, work_limit: int | None = None) -> None:
        self.limits = Limits() if limits is None else limits
        self.work = 0
        self.work_limit = UNLIMITED if work_limit is None else min(work_limit, UNLIMITED)
        self.next_check = 0
        self.allocated = 0  # the bytes of all tables made on it, which is the same on any machine too
        self.reports = True
        self.on_check: Callable[[], object] | None = None  # for work that cannot pause, to let other work take a turn

    def fork(self) -> Budget:
        """A count of its own under the same limits. Whoever forks adds that work to this budget."""
        fork = Budget(self.limits, self.work_limit - self.work)
        fork.reports = False  # progress goes to the caller's thread only
        return fork

    def spend(self, work: int) -> int:
        """Count work, and raise `LimitReached` or `KeyboardInterrupt` if it is time to stop."""
        self.work += work if work >= 0 else CHECK_INTERVAL  # a product of C ints can wrap round
        if self.work >= self.next_check:
            with cython.gil:
                self.check()
        return 0

    def check(self) -> None:
        if self.work > self.work_limit:
            raise LimitReached(Status.NOT_FOUND)
        self.next_check = min(self.work + CHECK_INTERVAL, self.work_limit + 1)
        self.limits.check()
        if self.reports:
            self.limits.report()
        if self.on_check is not None:
            self.on_check()
