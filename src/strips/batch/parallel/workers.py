"""One face for the three places where tasks can run: our own processes, an executor, and a Dask cluster."""

import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager
from time import monotonic
from typing import Any, NamedTuple

from strips.batch.parallel.processes import Processes
from strips.limits.machine import usable_cores

RECOUNT_SECONDS = 2
QUEUED = 2  # calls for each worker, so that none idles between two


class Workers(NamedTuple):
    submit: Callable[[Callable[[], Any]], Future[Any]]
    capacity: Callable[[], int]  # how many calls may be submitted and unfinished
    own: bool = False  # processes that do nothing else


@contextmanager
def open_workers(
    executor: Any = None, count: int | None = None, warn: Callable[[str], object] = warnings.warn
) -> Iterator[Workers]:
    """At most `count` calls run at once. A caller's executor or Dask client is left open."""
    most = count or usable_cores()
    if executor is None:
        with closing(Processes(most)) as processes:
            yield Workers(processes.submit, lambda: QUEUED * most, own=True)
    elif hasattr(executor, "get_executor"):
        yield Workers(executor.get_executor(pure=False).submit, Cluster(executor, count, warn).capacity)
    else:  # it may start whatever it is given, so nothing can queue there
        yield Workers(executor.submit, lambda: most)


class Cluster:
    """A Dask cluster may grow and shrink, even to nothing. An adaptive one grows only once it is given work."""

    def __init__(self, client: Any, count: int | None, warn: Callable[[str], object]) -> None:
        self.client = client
        self.count = count
        self.warn = warn
        self.threads = -1
        self.next_count = 0.0

    def capacity(self) -> int:
        if monotonic() >= self.next_count:
            before, self.threads = self.threads, sum(self.client.nthreads().values())
            self.next_count = monotonic() + RECOUNT_SECONDS
            if before and not self.threads:
                self.warn("the Dask cluster has no workers; waiting for one to join")
        return self.count or QUEUED * max(1, self.threads)
