"""The cores and the memory that this process can really use.

A container, a systemd unit and a Slurm job all cap them by a control group. The cap may sit on the
process's own group or on any above it, and it covers the other processes in there too.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress

MEMBERSHIP = "/proc/self/cgroup"
MOUNT = "/sys/fs/cgroup"

# For each version of control groups: the cap, the usage, and the cache that counts as used but gives way on demand.
MEMORY_FILES = {
    1: ("memory.limit_in_bytes", "memory.usage_in_bytes", ("total_inactive_file", "total_active_file")),
    2: ("memory.max", "memory.current", ("inactive_file", "active_file")),
}
QUOTA_FILES = {1: ("cpu.cfs_quota_us", "cpu.cfs_period_us"), 2: ("cpu.max",)}


def usable_cores() -> int:
    """How many threads or processes can run at full speed, given the affinity mask and any quota of CPU time."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for folder, version in _groups("cpu"):
        with suppress(OSError, ValueError):  # not visible from here, or the quota is "max"
            quota, period = map(int, " ".join([_read(f"{folder}/{name}") for name in QUOTA_FILES[version]]).split())
            if quota > 0:
                cores = min(cores, max(1, quota // period))
    return cores


def available_bytes() -> int:
    """How much more the process may take before the system would kill it."""
    import psutil

    available: int = psutil.virtual_memory().available
    for folder, version in _groups("memory"):
        with suppress(OSError, ValueError):  # not visible from here, or the cap is "max"
            available = min(available, _room(folder, *MEMORY_FILES[version]))
    return max(0, available)


def resident_bytes() -> int:
    if sys.platform == "linux":  # importing psutil takes longer than a small task
        with suppress(OSError):
            return int(_read("/proc/self/statm").split()[1]) * os.sysconf("SC_PAGE_SIZE")
    import psutil

    resident: int = psutil.Process().memory_info().rss
    return resident


def _groups(controller: str) -> Iterator[tuple[str, int]]:
    """The folder and version of each group that the process is in. A container often sees its own as the root."""
    with suppress(OSError):  # not Linux
        for line in _read(MEMBERSHIP).splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                root, version = (f"{MOUNT}/{controller}", 1) if controllers else (MOUNT, 2)
                parts = path.rstrip("/").split("/")
                for depth in range(len(parts), 0, -1):
                    yield root + "/".join(parts[:depth]), version


def _room(folder: str, cap: str, usage: str, cache: tuple[str, ...]) -> int:
    room = int(_read(f"{folder}/{cap}")) - int(_read(f"{folder}/{usage}"))
    with suppress(OSError):
        entries = map(str.split, _read(f"{folder}/memory.stat").splitlines())
        room += sum([int(size) for name, size in entries if name in cache])
    return room


def _read(path: str) -> str:
    with open(path, "rb") as file:
        return os.fsdecode(file.read())
