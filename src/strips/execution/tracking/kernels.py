"""Which kernels of a triangle table hold, in a state that changes.

A literal lies in an interval of kernels. A segment tree over the kernels keeps it at the few spans that make up that
interval, and one false literal closes a span with all below it. A literal that has been read is not read again until
its atom changes, as with a SAT solver's watched literals (Moskewicz et al., "Chaff", 2001). So the work for a state
goes by how it differs from the one before, and not by the length of the plan.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator

from strips.analysis.footprints import Entry
from strips.limits.budget import Budget
from strips.model.formulas import Atom

ENTRY_WORK = 100
SPAN_WORK = 2000


class _Span:
    """The kernels from `low` to `high`. Its halves are made when they are first needed."""

    def __init__(self, low: int, high: int, entries: list[Entry]) -> None:
        self.low, self.high = low, high
        self.unread = [entry for entry in entries if entry[1] <= low and high <= entry[0]]
        self.partial = [entry for entry in entries if low < entry[1] <= high or low <= entry[0] < high]
        self.halves: tuple[_Span, ...] = ()  # the higher first
        self.blocker: Entry | None = None  # it lies in all these kernels, and is false
        self.closed = False  # none of these kernels holds, for reasons found here or below


class Kernels:
    def __init__(self, entries: list[Entry], first: int, last: int, state: Container[Atom], budget: Budget) -> None:
        self.root = _Span(first, last, entries)
        self.budget = budget
        self.state = state
        self.read: dict[Atom, list[tuple[_Span, Entry]]] = defaultdict(list)

    def notice(self, changed: Iterable[Atom]) -> None:
        for atom in changed:
            for span, entry in self.read.pop(atom, ()):
                span.unread.append(entry)
                if span.blocker is entry:
                    self._reopen(span)

    def holding(self) -> Iterator[int]:
        """The kernels that hold, highest first."""
        kernel = self.highest(self.root.high)
        while kernel is not None:
            yield kernel
            kernel = self.highest(kernel - 1)

    def highest(self, most: int) -> int | None:
        """Of the kernels up to `most` that hold."""
        return self._within(self.root, most)

    def _within(self, span: _Span, most: int) -> int | None:
        if span.closed or span.low > most:
            return None
        if self._is_blocked(span):
            span.closed = True
            return None
        if span.low == span.high:
            return span.low
        higher, lower = span.halves or self._split(span)
        kernel = self._within(higher, most)
        if kernel is None:
            kernel = self._within(lower, most)
        span.closed = higher.closed and lower.closed
        return kernel

    def _is_blocked(self, span: _Span) -> bool:
        while span.blocker is None and span.unread:
            self.budget.spend(ENTRY_WORK)
            entry = span.unread[len(span.unread) - 1]
            _, _, atom, truth = entry
            self.read[atom].append((span, entry))
            if (atom in self.state) is not truth:
                span.blocker = entry
            span.unread.pop()
        return span.blocker is not None

    def _split(self, span: _Span) -> tuple[_Span, ...]:
        self.budget.spend(SPAN_WORK + ENTRY_WORK * len(span.partial))
        middle = (span.low + span.high) // 2
        span.halves = _Span(middle + 1, span.high, span.partial), _Span(span.low, middle, span.partial)
        span.partial = []
        return span.halves

    def _reopen(self, span: _Span) -> None:
        above = self.root
        while above is not span:
            above.closed = False
            higher, lower = above.halves
            above = lower if span.low < higher.low else higher
        span.closed, span.blocker = False, None
