import json
import os
import time
from functools import partial
from itertools import chain
from operator import call

import psutil
import pytest
from block_tasks import DOMAIN, task

import strips
from strips.batch.many import solve_many
from strips.batch.parallel.chunks import spread
from strips.batch.parallel.workers import open_workers
from strips.cli import main

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    settings = {
        # With no failure allowed, Dask gives up at once and leaves the recovery to us.
        "scheduler_kwargs": {"allowed_failures": 0, "dashboard": False},
        "local_directory": str(tmp_path_factory.mktemp("dask")),
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "silence_logs": 50,
    }
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster,
        cluster.get_client() as made,
    ):
        yield made


def test_the_command_needs_no_shared_files(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # the workers stay where they were, and cannot open these relative paths
    (tmp_path / "d.pddl").write_text(DOMAIN)
    (tmp_path / "p.pddl").write_text(task(1, 4)[0])
    assert main(["batch", "d.pddl", "p.pddl", "-o", "out.jsonl", "--scheduler", client.scheduler.address]) == 0
    assert json.loads((tmp_path / "out.jsonl").read_text())["status"] == "solved"


def test_a_killed_worker_costs_nothing(client):
    victim = psutil.Process(min(client.run(os.getpid).values()))
    solved = []
    for answer in solve_many(((DOMAIN, task(seed, 3)[0]) for seed in range(120)), executor=client):
        solved.append(answer.result.status is strips.Status.SOLVED)
        if answer.index == 10:
            victim.kill()
    assert solved == [True] * 120


def test_a_task_that_kills_its_workers_is_the_only_error(client):
    tasks = [partial(os._exit, 1), *(partial(int, number) for number in range(5))]
    with open_workers(client) as workers:
        first, *others = chain(*spread(partial(partial, call), enumerate(tasks), workers, ordered=True))
    assert isinstance(first.value, distributed.KilledWorker)
    assert [entry.value for entry in others] == list(range(5))


def test_a_cluster_without_workers_is_waited_for_aloud(client):
    client.cluster.scale(0)
    while client.nthreads():
        time.sleep(0.05)
    said = []

    def warn(message):
        said.append(message)
        client.cluster.scale(1)

    with open_workers(client, None, warn) as workers:
        (entry,) = chain(*spread(partial(partial, call), [(0, partial(int, 7))], workers))
    assert (entry.value, said) == (7, ["the Dask cluster has no workers; waiting for one to join"])
