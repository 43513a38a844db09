"""The process's real memory: how much more it may take before the system would kill it, and giving some back.

A container, a systemd unit and a Slurm job all cap memory by a control group. The cap may sit on the
process's own group or on any above it, and it covers the other processes in there too.
"""

import os
import sys
from _thread import start_new_thread
from collections.abc import Iterator, MutableSequence
from contextlib import suppress
from time import monotonic, sleep
from typing import NamedTuple

MEMBERSHIP = "/proc/self/cgroup"
MOUNT = "/sys/fs/cgroup"
M_MMAP_THRESHOLD = -3  # as in <malloc.h>
ALLOWANCE = 20 << 20  # above a limit, for the modules that are still to be imported and the allocators' slack
SECONDS_PER_LOOK = 0.002
ITEMS_FREED_AT_ONCE = 1 << 21

_freeing: dict[int, int] = {}  # by the identity of each array that is being freed, the process that does it


class Interface(NamedTuple):
    folder: str
    cap: str
    usage: str
    cache: tuple[str, ...]  # the entries of memory.stat that count as used, but give way on demand


VERSION_1 = Interface(
    "/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", ("total_inactive_file", "total_active_file")
)
VERSION_2 = Interface("", "memory.max", "memory.current", ("inactive_file", "active_file"))


class ResidentCeiling:
    """Holds the resident size to what it was at first and a limit. That covers whatever no account foresees."""

    def __init__(self, limit_bytes: float = float("inf")) -> None:
        self.first_bytes = resident_bytes()
        self.next_look = 0.0
        self.set(limit_bytes)

    def set(self, limit_bytes: float) -> None:
        self.most_bytes = self.first_bytes + limit_bytes + ALLOWANCE

    def allows(self, size: int) -> bool:
        if not size and monotonic() < self.next_look:
            return True
        if resident_bytes() + size > self.most_bytes:
            give_back()
            if resident_bytes() + size > self.most_bytes:
                return False
        self.next_look = monotonic() + SECONDS_PER_LOOK
        return True


def resident_bytes() -> int:
    if sys.platform == "linux":  # importing psutil takes longer than a small task
        with suppress(OSError):
            return int(_read("/proc/self/statm").split()[1]) * os.sysconf("SC_PAGE_SIZE")
    import psutil

    resident: int = psutil.Process().memory_info().rss
    return resident


def available_bytes() -> int:
    import psutil

    available: int = psutil.virtual_memory().available
    for folder, interface in _groups():
        with suppress(OSError, ValueError):  # not visible from here, or the cap is "max"
            available = min(available, _room(folder, interface))
    return max(0, available)


def free_later(items: MutableSequence[int]) -> None:
    """The system takes a tenth of a second to free a gigabyte. A call that has to end cannot wait for that."""
    _freeing[id(items)] = os.getpid()
    try:
        start_new_thread(_free, (items,))  # a finalizer calls this, and must take none of `threading`'s locks
    except RuntimeError:
        del _freeing[id(items)]


def _free(items: MutableSequence[int]) -> None:
    try:
        with suppress(BufferError, MemoryError):  # it is then freed as a whole
            while items:
                del items[-ITEMS_FREED_AT_ONCE:]
                sleep(0)
    finally:
        del _freeing[id(items)]


def give_back() -> None:
    """glibc keeps the holes that growing arrays leave behind. They can add half as much again to what is in use."""
    while os.getpid() in list(_freeing.values()):
        sleep(SECONDS_PER_LOOK)
    _tell_glibc("malloc_trim", 0)


def avoid_holes() -> None:
    """Map each large array by itself, so that it grows without a copy. It lasts, so only a command may call it."""
    _tell_glibc("mallopt", M_MMAP_THRESHOLD, 1 << 18)


def _tell_glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux":
        with suppress(ImportError, AttributeError):  # no ctypes, or another C library
            from ctypes import CDLL

            getattr(CDLL(None), function)(*arguments)


def _groups() -> Iterator[tuple[str, Interface]]:
    """The folder of each group that the process is in. A container often sees its own group as the root."""
    with suppress(OSError):  # not Linux
        for line in _read(MEMBERSHIP).splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or "memory" in controllers.split(","):
                interface, parts = VERSION_1 if controllers else VERSION_2, path.rstrip("/").split("/")
                for depth in range(len(parts), 0, -1):
                    yield MOUNT + interface.folder + "/".join(parts[:depth]), interface


def _room(folder: str, interface: Interface) -> int:
    cap, usage = int(_read(f"{folder}/{interface.cap}")), int(_read(f"{folder}/{interface.usage}"))
    with suppress(OSError):
        entries = map(str.split, _read(f"{folder}/memory.stat").splitlines())
        usage -= sum([int(size) for name, size in entries if name in interface.cache])
    return cap - usage


def _read(path: str) -> str:
    with open(path, "rb") as file:
        return os.fsdecode(file.read())
