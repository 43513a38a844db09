"""Arrays that count against the memory limit for as long as they live."""

from __future__ import annotations

from array import array

from strips.limits import LimitReached, Status
from strips.limits.budget import Budget

LONGEST = (1 << 31) - 2  # so that every index and offset fits a C int
UNCOUNTED = 512  # keeping account of so few items would cost more than they do
PIECE = 1 << 18  # items filled between two looks at the clock
ZEROS = {code: array(code, [0]) for code in "BiqQ"}  # to repeat one is several times faster than to call `array`


def flags(budget: Budget, length: int, fill: int = 0) -> array[int]:
    """For `unsigned char[::1]`."""
    return lengthened(budget, ZEROS["B"] * 0, length, fill)


def ints(budget: Budget, length: int, fill: int = 0) -> array[int]:
    """For `int[::1]`."""
    return lengthened(budget, ZEROS["i"] * 0, length, fill)


def longs(budget: Budget, length: int, fill: int = 0) -> array[int]:
    """For `int64_t[::1]`."""
    return lengthened(budget, ZEROS["q"] * 0, length, fill)


def words(budget: Budget, length: int, fill: int = 0) -> array[int]:
    """For `uint64_t[::1]`."""
    return lengthened(budget, ZEROS["Q"] * 0, length, fill)


def lengthened(budget: Budget, items: array[int], length: int, fill: int) -> array[int]:
    """The array, filled up to `length`. It grows in place, so nothing may hold a view of it."""
    if length > LONGEST:
        raise LimitReached(Status.OUT_OF_MEMORY)
    if length > UNCOUNTED:
        charge(budget, items, length)
    one = array(items.typecode, (fill,)) if fill else ZEROS[items.typecode]
    while len(items) < length:
        items += one * min(length - len(items), PIECE)
        if len(items) < length:
            budget.limits.check()
    return items


def charge(budget: Budget, items: array[int], length: int) -> None:
    counted = len(items) if len(items) > UNCOUNTED else 0
    size = (length - counted) * items.itemsize
    budget.limits.hold(items, size)
    budget.allocated += size


def next_capacity(capacity: int, needed: int) -> int:
    """Small arrays grow fast, to save calls. Large ones take a fixed step: `array` keeps untouched room of its own."""
    return max(needed, UNCOUNTED, min(LONGEST, capacity * 4 if capacity < 1 << 14 else capacity + (1 << 14)))
