"""One face for the three places where tasks can run: our own processes, an executor, and a Dask cluster."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager
from functools import lru_cache
from time import monotonic
from typing import Any, NamedTuple

from strips.batch.parallel.processes import Processes

RECOUNT_SECONDS = 2


class Workers(NamedTuple):
    submit: Callable[[Callable[[], Any]], Future[Any]]
    size: Callable[[], int]


@contextmanager
def open_workers(executor: Any = None, count: int | None = None) -> Iterator[Workers]:
    """A caller's executor or Dask client is left open."""
    if executor is None:
        with closing(Processes(count or cores())) as processes:
            yield Workers(processes.submit, lambda: count or cores())
    elif hasattr(executor, "get_executor"):
        threads = lru_cache(1)(lambda _period: sum(executor.nthreads().values()))  # a cluster may grow
        submit = executor.get_executor(pure=False).submit
        yield Workers(submit, lambda: count or max(1, threads(monotonic() // RECOUNT_SECONDS)))
    else:
        yield Workers(executor.submit, lambda: count or cores())


def cores() -> int:
    """Those that this process may use, where the system tells."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
