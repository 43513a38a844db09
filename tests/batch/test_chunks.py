"""The spreading of tasks, tried with jobs that have nothing to do with planning."""

import itertools
import os
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from operator import call

import pytest

from strips.batch.parallel import chunks
from strips.batch.parallel.chunks import spread
from strips.batch.parallel.processes import WorkerCrashed
from strips.batch.parallel.workers import open_workers

JOB = partial(partial, call)  # each task is a function to call


def answers(tasks, executor=None, ordered=True):
    with open_workers(executor, 2) as workers:
        for group in spread(JOB, enumerate(tasks), workers, ordered):
            yield from (entry.value for entry in group)


def test_each_failure_stays_with_its_task():
    tasks = [partial(int, number) for number in range(600)]
    tasks[100], tasks[300], tasks[301] = partial(int, "x"), partial(os._exit, 9), partial(os._exit, 9)
    tasks[400] = lambda: "cannot be pickled"
    found = list(answers(tasks))
    failures = {number: type(value) for number, value in enumerate(found) if value != number}
    assert len(found) == 600
    assert list(failures) == [100, 300, 301, 400]
    assert (failures[100], failures[300], failures[301]) == (ValueError, WorkerCrashed, WorkerCrashed)
    assert "exit code 9" in str(found[300])


def test_a_slow_task_does_not_let_the_rest_pile_up(monkeypatch):
    monkeypatch.setattr(chunks, "LEAST_WINDOW", 20)
    monkeypatch.setattr(chunks, "LARGEST_CHUNK", 5)
    numbers = itertools.count()
    tasks = itertools.chain([partial(time.sleep, 0.3)], (partial(int, number) for number in numbers))
    with ThreadPoolExecutor(2) as threads:
        assert list(itertools.islice(answers(tasks, threads), 3)) == [None, 0, 1]
    assert next(numbers) < 100


def test_tasks_handed_back_are_answered_once(monkeypatch):
    monkeypatch.setattr(chunks, "SLICE", 0.002)
    ran = []

    def task(number):
        ran.append(number)
        time.sleep(0.01 if number % 50 == 49 else 0)
        return number

    with ThreadPoolExecutor(2) as threads:
        found = list(answers((partial(task, number) for number in range(400)), threads, ordered=False))
    assert sorted(found) == sorted(ran) == list(range(400))


def test_a_failing_input_raises_after_the_answers_to_what_it_gave():
    def tasks():
        yield from (partial(int, number) for number in range(30))
        raise LookupError

    found = []
    with ThreadPoolExecutor(2) as threads, pytest.raises(LookupError):
        found.extend(answers(tasks(), threads))
    assert found == list(range(30))


def test_no_more_run_at_once_than_were_asked_for():
    running = []

    def task():
        running.append(None)
        time.sleep(0.01)
        return len(running), running.pop()

    with ThreadPoolExecutor(8) as threads:
        assert max(count for count, _ in answers([task] * 12, threads)) <= 2


def test_what_a_worker_prints_is_no_reply(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("print('hello', end='', flush=True); print('again')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert list(answers([partial(os.write, 1, b"noise"), partial(int, 7)])) == [5, 7]
