"""glibc keeps the holes that growing arrays leave behind. They can add half as much again to what is in use."""

import sys
from contextlib import suppress

M_MMAP_THRESHOLD = -3  # as in <malloc.h>


def give_back() -> None:
    _tell_glibc("malloc_trim", 0)


def avoid_holes() -> None:
    """Map each large array by itself, so that it grows without a copy. It lasts, so only a command may call it."""
    _tell_glibc("mallopt", M_MMAP_THRESHOLD, 1 << 18)


def _tell_glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux":
        with suppress(ImportError, AttributeError):  # no ctypes, or another C library
            from ctypes import CDLL

            getattr(CDLL(None), function)(*arguments)
