import os

import pytest

from strips.limits import machine


@pytest.fixture
def groups(tmp_path, monkeypatch):
    def make(membership, files):
        for name, content in {**files, "membership": membership}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{content}\n")

    monkeypatch.setattr(machine, "MOUNT", str(tmp_path))
    monkeypatch.setattr(machine, "MEMBERSHIP", str(tmp_path / "membership"))
    return make


@pytest.mark.parametrize(
    ("membership", "files"),
    [
        ("0::/", {"memory.max": 300, "memory.current": 200}),
        ("0::/job/step", {"job/memory.max": 300, "job/memory.current": 200, "job/step/memory.max": "max"}),
        ("0::/", {"memory.max": 300, "memory.current": 290, "memory.stat": "anon 200\ninactive_file 90"}),
        ("4:memory:/hidden\n3:cpu:/", {"memory/memory.limit_in_bytes": 300, "memory/memory.usage_in_bytes": 200}),
    ],
)
def test_what_is_available_is_what_the_tightest_control_group_has_left(membership, files, groups):
    groups(membership, files)
    assert machine.available_bytes() == 100


@pytest.mark.parametrize(
    ("membership", "files", "cores"),
    [
        ("0::/", {}, 8),
        ("0::/", {"cpu.max": "max 100000"}, 8),
        ("0::/", {"cpu.max": "6400000 100000"}, 8),
        ("0::/", {"cpu.max": "50000 100000"}, 1),
        ("0::/job/step", {"job/cpu.max": "250000 100000", "job/step/cpu.max": "max 100000"}, 2),
        ("3:cpu,cpuacct:/hidden", {"cpu/cpu.cfs_quota_us": 300000, "cpu/cpu.cfs_period_us": 100000}, 3),
        ("3:cpu,cpuacct:/", {"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100000}, 8),
    ],
)
def test_the_usable_cores_respect_affinity_and_the_tightest_quota(membership, files, cores, groups, monkeypatch):
    groups(membership, files)
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(8)), raising=False)
    assert machine.usable_cores() == cores
