"""Time and cancellation (`limits`), memory (`memory`) and counted work (`budget`)."""

from strips.limits.limits import ITEMS_PER_CHECK, NO_LIMITS, Cancel, Limits, Progress
from strips.limits.memory import MEGABYTE
from strips.limits.status import FailedAllocationAsLimit, LimitReached, Status, is_failed_allocation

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
