"""The account of what one call has allocated, which its memory limit is held against."""

from __future__ import annotations

from _thread import start_new_thread
from _weakref import ReferenceType, ref
from time import sleep

from strips.limits.status import LimitReached, Status

MEGABYTE = 1 << 20
ALWAYS_AVAILABLE = 32 * MEGABYTE  # below this, asking the system would cost more than the task
SHARE_TO_SPARE = 0.2  # of what was available at first, when no limit is given
REVIEWS = 12  # of the real memory, on the way to the limit
LONGEST_UNREVIEWED = 256 * MEGABYTE
FREED_IN_TIME, FREED_PER_SECOND = 1000 * MEGABYTE, 8000 * MEGABYTE
SECONDS_TO_RETURN = 0.25


class Account:
    peak_bytes = _charged = 0
    seconds_to_free = 0.0  # a call has not ended until its memory is free
    _spare_bytes = _until_review = 0.0

    def __init__(self, memory_limit: float | None = None) -> None:
        self.most_bytes = self.given_bytes = None if memory_limit is None else memory_limit * MEGABYTE
        self._tables: dict[int, tuple[ReferenceType[object], int]] = {}  # by the identity of the reference
        self._freed: list[ReferenceType[object]] = []

    @property
    def held_bytes(self) -> int:
        while self._freed:
            try:
                _, size = self._tables.pop(id(self._freed.pop()))
            except IndexError:  # another thread came first
                break
            self._charged -= size
        return self._charged

    def charge(self, size: int) -> None:
        """Account for bytes that are about to be allocated."""
        wanted = self.held_bytes + size
        self._until_review -= size
        if self._until_review < 0 and wanted > ALWAYS_AVAILABLE:
            self._review(wanted)
        if self.most_bytes is not None and wanted > self.most_bytes:
            raise LimitReached(Status.OUT_OF_MEMORY)
        self._charged += size
        if wanted > self.peak_bytes:
            self.peak_bytes = wanted

    def refund(self, size: int) -> None:
        self._charged -= size

    def hold(self, table: object, size: int) -> None:
        """Charge for as long as the table lives. No Python code runs when it dies, so no Ctrl-C can be lost there."""
        self.charge(size)
        reference = ref(table, self._freed.append)
        self._tables[id(reference)] = reference, size

    def free_later(self) -> None:
        """Keep the tables until a cancelled call has returned, so that it need not wait while the system frees them."""
        if self.seconds_to_free:
            self.seconds_to_free = 0.0
            try:
                start_new_thread(_drop, ([reference() for reference, _ in list(self._tables.values())],))
            except RuntimeError:  # the system has no thread to give
                return

    def _review(self, wanted: int) -> None:
        """Look at the real memory, which the account does not wholly predict and which other processes take too."""
        from strips.limits import allocator, machine

        self.seconds_to_free = max(0, wanted - FREED_IN_TIME) / FREED_PER_SECOND
        if self.most_bytes is not None and wanted > self.most_bytes / 2:
            allocator.give_back()
        if self.given_bytes is None:
            available = machine.available_bytes()
            self._spare_bytes = self._spare_bytes or SHARE_TO_SPARE * available
            self.most_bytes = self._charged + available - self._spare_bytes
        self._until_review = min(max((self.most_bytes or 0) / REVIEWS, MEGABYTE), LONGEST_UNREVIEWED)


def _drop(tables: list[object]) -> None:
    sleep(SECONDS_TO_RETURN)
    while tables:
        tables.pop()
