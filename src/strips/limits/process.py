"""What only a process that does nothing but our job can go by: its real size, and the signals that it gets."""

from __future__ import annotations

import gc
from time import monotonic

from strips.limits.memory import MEGABYTE
from strips.limits.status import LimitReached, Status

ALLOWANCE = 20 * MEGABYTE  # above a limit, for the modules that are still to be imported and the allocators' slack
SECONDS_PER_LOOK = 0.002


def collect_rarely() -> None:
    """A problem is many tuples with no cycles, and no limit is looked at during a collection."""
    gc.set_threshold(200_000, 4, 1000)
    gc.enable()


class Guard:
    """It is passed as `cancel`, and so reaches every call of the job. The real size covers what no account foresees."""

    def __init__(self, memory_limit: float | None = None) -> None:
        self.cancelled = self.out_of_time = False
        self.next_look = float("inf")
        if memory_limit is not None:
            from strips.limits.machine import resident_bytes

            self.most_bytes = resident_bytes() + memory_limit * MEGABYTE + ALLOWANCE
            self.next_look = 0.0

    def is_set(self) -> bool:
        if self.cancelled:
            return True
        if self.out_of_time:
            raise LimitReached(Status.OUT_OF_TIME)
        if monotonic() >= self.next_look:
            self._look()
        return False

    def _look(self) -> None:
        from strips.limits import allocator, machine

        if machine.resident_bytes() > self.most_bytes:
            allocator.give_back()
            if machine.resident_bytes() > self.most_bytes:
                raise LimitReached(Status.OUT_OF_MEMORY)
        self.next_look = monotonic() + SECONDS_PER_LOOK
