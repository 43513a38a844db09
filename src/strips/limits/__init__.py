"""Time, memory, counted work and cancellation."""

from strips.limits.limits import (
    ITEMS_PER_CHECK,
    MEGABYTE,
    NO_LIMITS,
    Cancel,
    FailedAllocationAsLimit,
    LimitReached,
    Limits,
    Progress,
    Status,
    is_failed_allocation,
)

__all__ = [
    "ITEMS_PER_CHECK",
    "MEGABYTE",
    "NO_LIMITS",
    "Cancel",
    "FailedAllocationAsLimit",
    "LimitReached",
    "Limits",
    "Progress",
    "Status",
    "is_failed_allocation",
]
