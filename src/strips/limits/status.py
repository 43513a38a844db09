"""How a call can end."""

from __future__ import annotations

from enum import Enum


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
