"""The limits that one call keeps to, shared by all of its threads.

This module stays uncompiled on purpose: Python runs signal handlers between bytecodes, so a call
from compiled code to `Limits.check` is what lets Ctrl-C through.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from time import monotonic
from typing import Any, NamedTuple, Protocol, TypeVar

from strips.limits.memory import MEGABYTE, Account
from strips.limits.status import LimitReached, Status

T = TypeVar("T")

NEVER = float("inf")
PROGRESS_INTERVAL = 0.1
ITEMS_PER_CHECK = 256
VALUES_PER_CHARGE = 32
VALUE_BYTES = 256  # what any small Python value is taken to need, with its parts and its places in tables


class Cancel(Protocol):
    """What is needed of a `threading.Event`."""

    def is_set(self) -> bool: ...


class Progress(NamedTuple):
    stage: str
    seconds: float
    megabytes: float
    counts: dict[str, int]


class Limits(Account):
    """The clock, cancellation and progress, beside the account of memory."""

    _uncharged_values = 0

    def __init__(
        self,
        time_limit: float | None = None,
        memory_limit: float | None = None,
        cancel: Cancel | None = None,
        on_progress: Callable[[Progress], object] | None = None,
    ) -> None:
        if time_limit is not None and not time_limit >= 0:
            raise ValueError(f"time_limit must be zero or more, not {time_limit}")
        if memory_limit is not None and not memory_limit >= 0:
            raise ValueError(f"memory_limit must be zero or more, not {memory_limit}")
        Account.__init__(self, memory_limit)
        self.started = monotonic()
        self.deadline = self.started + (NEVER if time_limit is None else time_limit)
        self.cancel = cancel
        self.on_progress = on_progress
        self.next_report = self.started + PROGRESS_INTERVAL
        self.stage = "reading"
        self.counts: dict[str, int] = {}

    def can_stop(self) -> bool:
        """Whether the caller has set any limit."""
        return self.given_bytes is not None or self.deadline < NEVER or self.cancel is not None

    def remaining(self) -> dict[str, Any]:
        """What is left of the limits that were set, as the keyword arguments of another call."""
        seconds = None if self.deadline == NEVER else max(0.0, self.deadline - monotonic())
        megabytes = None if self.given_bytes is None else max(0.0, self.given_bytes - self.held_bytes) / MEGABYTE
        return {"time_limit": seconds, "memory_limit": megabytes, "cancel": self.cancel}

    def check(self) -> None:
        if self.cancel is not None and self.cancel.is_set():
            self.free_later()
            raise LimitReached(Status.CANCELLED)
        if monotonic() + self.seconds_to_free >= self.deadline:
            raise LimitReached(Status.OUT_OF_TIME)
        if self.given_bytes == 0:  # a tiny task is never charged for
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

    def keep(self, values: int = 1) -> None:
        """Charge for atoms, steps or other Python values that last for the rest of the call, and check now and then."""
        self._uncharged_values += values
        if self._uncharged_values >= VALUES_PER_CHARGE:
            values, self._uncharged_values = self._uncharged_values, 0
            self.charge(values * VALUE_BYTES)
            self.check()

    def afford(self, values: int) -> None:
        """Stop unless there is room for that many short-lived values. Nothing stays charged."""
        self.charge(values * VALUE_BYTES)
        self.refund(values * VALUE_BYTES)

    def report(self) -> None:
        if self.on_progress is not None and (now := monotonic()) >= self.next_report:
            self.next_report = now + PROGRESS_INTERVAL
            self.on_progress(Progress(self.stage, now - self.started, self.held_bytes / MEGABYTE, dict(self.counts)))


class _NoLimits(Limits):
    """All calls that take no limits share this one, so it keeps no account."""

    def watch(self, items: Iterable[T]) -> Iterable[T]:
        return items

    def _ignore(self, *_: object) -> None:
        pass

    charge = refund = hold = keep = _ignore  # type: ignore[assignment]


NO_LIMITS = _NoLimits()
