"""Sends tasks to workers in chunks, and keeps each failure to the task that caused it.

A chunk is sized to take about `SLICE` seconds, and a worker hands back what it has not begun by
then, so tiny tasks share the cost of a message and hard ones spread over the workers. A chunk that
fails as a whole runs again task by task. Every task gets exactly one answer: a value or an exception.
"""

from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Future, wait
from functools import partial
from time import monotonic
from typing import Any, NamedTuple

from strips.batch.parallel.processes import WorkerCrashed
from strips.batch.parallel.serving import Job, run_chunk
from strips.batch.parallel.workers import Workers
from strips.limits import Cancel

SLICE = 0.1
LARGEST_CHUNK = 500
LEAST_WINDOW = 2_000  # how far work may run ahead of a slow task, when answers must come in order


class Entry(NamedTuple):
    number: int
    tag: Any  # stays with the caller
    value: Any  # a task, and later its answer; an exception is its own answer


def spread(
    job: Job, tasks: Iterable[tuple[Any, Any]], workers: Workers, ordered: bool = False, cancel: Cancel | None = None
) -> Generator[list[Entry], None, None]:
    """The answers to (tag, task) pairs, a few at a time. The list is empty when `SLICE` passes without any."""
    dealer = Dealer(job, tasks, workers)
    early: dict[int, Entry] = {}
    try:
        while not (cancel is not None and cancel.is_set()) and dealer.deal(len(early)):
            answers = dealer.collect()
            if ordered:
                first = dealer.answered - len(answers) - len(early)
                early.update((entry.number, entry) for entry in answers)
                answers = []
                while first + len(answers) in early:
                    answers.append(early.pop(first + len(answers)))
            yield answers
    finally:
        for future in dealer.running:
            future.cancel()
    if dealer.input_error is not None:  # raised last, so that it does not cost the tasks before it
        raise dealer.input_error


class Dealer:
    def __init__(self, job: Job, tasks: Iterable[tuple[Any, Any]], workers: Workers) -> None:
        self.job = job
        self.source = enumerate(tasks)
        self.workers = workers
        self.size = 1
        self.answered = 0
        self.input_error: Exception | None = None
        self.running: dict[Future[Any], list[Entry]] = {}
        self.returned: deque[Entry] = deque()  # handed back, not begun
        self.suspects: deque[Entry] = deque()  # were in a chunk that failed
        self.accused: deque[Entry] = deque()  # failed by themselves, but maybe beside the culprit
        self.on_trial: Entry | None = None

    def deal(self, waiting: int) -> bool:
        """Keep the workers supplied, while `waiting` answers wait for an earlier one. False at the end."""
        most = self.workers.capacity()
        if self.accused or self.on_trial:
            if not self.running:
                self.on_trial = self.accused.popleft()
                self._submit([self.on_trial])
            return True
        may_read = waiting < max(LEAST_WINDOW, most * self.size)
        while len(self.running) < most and (chunk := self._next_chunk(may_read)):
            self._submit(chunk)
        return bool(self.running)

    def collect(self) -> list[Entry]:
        answers = []
        for future in wait(self.running, SLICE, FIRST_COMPLETED).done:
            chunk = self.running.pop(future)
            try:
                values, seconds = future.result()
            except (BrokenExecutor, CancelledError):  # the executor's failure, and no task's
                raise
            except Exception as error:
                answers += self._blame(chunk, error)
            else:
                answers += [Entry(number, tag, value) for (number, tag, _), value in zip(chunk, values, strict=False)]
                self.returned.extendleft(reversed(chunk[len(values) :]))
                fitting = int(SLICE * len(values) / max(seconds, 1e-6))
                self.size = max(1, min(fitting, 4 * self.size, LARGEST_CHUNK))
            self.on_trial = None
        self.answered += len(answers)
        return answers

    def _blame(self, chunk: list[Entry], error: Exception) -> list[Entry]:
        """Dask fails all the tasks of a worker that dies, so a task is blamed only once it has failed alone."""
        if len(chunk) > 1:
            self.suspects += chunk
        elif isinstance(error, WorkerCrashed) or chunk[0] is self.on_trial:
            return [chunk[0]._replace(value=error)]
        else:
            self.accused += chunk
        return []

    def _next_chunk(self, may_read: bool) -> list[Entry]:
        if self.suspects:
            return [self.suspects.popleft()]
        if self.returned or not may_read or self.input_error is not None:
            return [self.returned.popleft() for _ in range(min(self.size, len(self.returned)))]
        chunk, deadline = [], monotonic() + SLICE
        try:
            for number, (tag, task) in self.source:
                chunk.append(Entry(number, tag, task))
                if len(chunk) >= self.size or monotonic() > deadline:
                    break
        except Exception as error:
            self.input_error = error
        return chunk

    def _submit(self, chunk: list[Entry]) -> None:
        # One opaque callable: Dask would search separate arguments for its own keys and futures.
        call = partial(run_chunk, self.job, [entry.value for entry in chunk], 2 * SLICE)
        self.running[self.workers.submit(call)] = chunk
