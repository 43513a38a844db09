"""The limits that one call keeps to, shared by all of its threads.

This module stays uncompiled on purpose: Python runs signal handlers between bytecodes, so a call
from compiled code to `Limits.check` is what lets Ctrl-C through.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from itertools import chain, islice
from time import monotonic
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

T = TypeVar("T")

NEVER = float("inf")
MEGABYTE = 1 << 20
ALWAYS_AVAILABLE = 32 * MEGABYTE  # below this, asking the system would cost more than the task
SHARE_TO_SPARE = 0.2  # of what was available at first, when no limit is given
REVIEWS = 12  # of the real memory, on the way to the limit
LONGEST_UNREVIEWED = 256 * MEGABYTE
FREED_IN_TIME, FREED_PER_SECOND = 2000 * MEGABYTE, 8000 * MEGABYTE  # a process has not ended until its memory is free
PROGRESS_INTERVAL = 0.1
ITEMS_PER_CHECK = 256
BYTES_PER_TALLY = 1 << 17


class Status(Enum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    NOT_FOUND = "not_found"
    OUT_OF_TIME = "out_of_time"
    OUT_OF_MEMORY = "out_of_memory"
    CANCELLED = "cancelled"


class LimitReached(Exception):
    """A limit or a cancellation ended the call. `solve` turns it into a status."""

    def __init__(self, status: Status) -> None:
        super().__init__(status)
        self.status = status

    def __str__(self) -> str:
        return "work limit reached" if self.status is Status.NOT_FOUND else self.status.value.replace("_", " ")


def is_failed_allocation(error: BaseException) -> bool:
    """Modules are imported when first needed, and the loader has its own way to say that there is no room."""
    unmapped = isinstance(error, ImportError) and ("failed to map" in str(error) or "allocate memory" in str(error))
    return unmapped or isinstance(error, MemoryError)


class FailedAllocationAsLimit:
    """In this `with` block, memory that the system refuses ends the call as memory that a limit refuses does."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error is not None and is_failed_allocation(error):
            raise LimitReached(Status.OUT_OF_MEMORY) from None


class Cancel(Protocol):
    """What is needed of a `threading.Event`."""

    def is_set(self) -> bool: ...


class Progress(NamedTuple):
    stage: str
    seconds: float
    megabytes: float
    counts: dict[str, int]


class Ceiling(Protocol):
    def allows(self, size: int) -> bool:
        """Whether the process may become that many bytes larger."""


class Limits:
    ceiling: ClassVar[Ceiling | None] = None  # on the whole process, while that does nothing but one job of ours
    tallied = 0

    def __init__(
        self,
        time_limit: float | None = None,
        memory_limit: float | None = None,
        cancel: Cancel | None = None,
        on_progress: Callable[[Progress], object] | None = None,
    ) -> None:
        for name, limit in (("time_limit", time_limit), ("memory_limit", memory_limit)):
            if limit is not None and not limit >= 0:
                raise ValueError(f"{name} must be zero or more, not {limit}")
        self.started = monotonic()
        self.deadline = self.started + (NEVER if time_limit is None else time_limit)
        self.most_bytes = self.given_bytes = None if memory_limit is None else memory_limit * MEGABYTE
        self.spare_bytes = 0.0
        self.until_review = 0.0
        self.seconds_to_free = 0.0
        self.cancel = cancel
        self.on_progress = on_progress
        self.next_report = self.started + PROGRESS_INTERVAL
        self.held_bytes = 0
        self.peak_bytes = 0
        self.stage = "reading"
        self.counts: dict[str, int] = {}

    def can_stop(self) -> bool:
        """Whether the caller has set any limit."""
        return self.given_bytes is not None or self.deadline < NEVER or self.cancel is not None

    def remaining(self) -> dict[str, Any]:
        """What is left of the limits that were set, as the keyword arguments `time_limit` and `memory_limit`."""
        seconds = None if self.deadline == NEVER else max(0.0, self.deadline - monotonic())
        megabytes = None if self.given_bytes is None else max(0.0, self.given_bytes - self.held_bytes) / MEGABYTE
        return {"time_limit": seconds, "memory_limit": megabytes}

    def check(self) -> None:
        if self.cancel is not None and self.cancel.is_set():
            raise LimitReached(Status.CANCELLED)
        if monotonic() + self.seconds_to_free >= self.deadline:
            raise LimitReached(Status.OUT_OF_TIME)
        if Limits.ceiling is not None:
            self.check_process(0)

    def check_process(self, size: int) -> None:
        if self.given_bytes is not None and Limits.ceiling is not None and not Limits.ceiling.allows(size):
            raise LimitReached(Status.OUT_OF_MEMORY)

    def watch(self, items: Iterable[T]) -> Iterable[T]:
        """The items, with a check now and then. It is for Python loops whose work nothing is scheduled by."""
        few = isinstance(items, (tuple, list, dict)) and len(items) < ITEMS_PER_CHECK
        return items if few else chain.from_iterable(self._batches(iter(items)))

    def _batches(self, items: Iterator[T]) -> Iterator[Iterable[T]]:
        """They take nothing ahead of time, so a list may grow while it is watched."""
        for number, first in enumerate(items):
            if number:
                self.check()
            yield (first,)
            yield islice(items, ITEMS_PER_CHECK - 1)

    def report(self) -> None:
        now = monotonic()
        if self.on_progress is not None and now >= self.next_report:
            self.next_report = now + PROGRESS_INTERVAL
            self.on_progress(Progress(self.stage, now - self.started, self.held_bytes / MEGABYTE, dict(self.counts)))

    def charge(self, size: int) -> None:
        """Account for bytes that are about to be allocated."""
        wanted = self.held_bytes + size
        self.until_review -= size
        if self.until_review < 0 and wanted > ALWAYS_AVAILABLE:
            self.review(wanted)
        if self.most_bytes is not None and wanted > self.most_bytes:
            raise LimitReached(Status.OUT_OF_MEMORY)
        if size >= MEGABYTE:
            self.check_process(size)
        self.held_bytes += size
        self.peak_bytes = max(self.peak_bytes, wanted)

    def tally(self, size: int) -> None:
        """`charge` and `check` for small objects that are made in bulk and last for the rest of the call."""
        self.tallied += size
        if self.tallied >= BYTES_PER_TALLY:
            size, self.tallied = self.tallied, 0
            self.charge(size)
            self.check()

    def review(self, wanted: int) -> None:
        """Look at the real memory, which the account does not wholly predict and which other processes take too."""
        from strips.limits import memory

        self.seconds_to_free = max(0, wanted - FREED_IN_TIME) / FREED_PER_SECOND
        if self.most_bytes is not None and wanted > self.most_bytes / 2:
            memory.give_back()
        if self.given_bytes is None:
            available = memory.available_bytes()
            self.spare_bytes = self.spare_bytes or SHARE_TO_SPARE * available
            self.most_bytes = self.held_bytes + available - self.spare_bytes
        self.until_review = min(max((self.most_bytes or 0) / REVIEWS, MEGABYTE), LONGEST_UNREVIEWED)

    def refund(self, size: int) -> None:
        self.held_bytes -= size


class _NoLimits(Limits):
    def watch(self, items: Iterable[T]) -> Iterable[T]:
        return items

    def charge(self, size: int) -> None:
        """All calls that take no limits share this one, so it keeps no account."""


NO_LIMITS = _NoLimits()
