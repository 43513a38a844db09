"""What runs in a worker. It imports little, since every worker of every batch starts by loading it."""

import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from time import monotonic
from typing import Any, NoReturn, TypeAlias

from strips.limits.process import collect_rarely

START = f"import gc, sys; gc.disable(); sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
READY = b"strips worker ready\n"  # what comes before it, as from a sitecustomize that prints, is no reply

Job: TypeAlias = Callable[[], Callable[[Any], Any]]  # makes the function that answers the tasks of one chunk


def run_chunk(job: Job, tasks: list[Any], seconds: float) -> tuple[list[Any], float]:
    """The answers to the tasks that begin within the seconds, and how long those took."""
    answer = job()
    started, answers = monotonic(), []
    for task in tasks:
        try:
            answers.append(task if isinstance(task, Exception) else answer(task))
        except Exception as error:
            answers.append(error.with_traceback(None))
        if monotonic() - started > seconds:
            break
    return answers, monotonic() - started


def serve() -> NoReturn:
    """The life of a process. Requests and replies are pickled twice, so that a bad one leaves the pipe in step."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = open(os.dup(1), "wb")
    with suppress(OSError):  # there may be no standard error
        os.dup2(2, 1)
    replies.write(READY)
    replies.flush()
    collect_rarely()
    requests: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(requests,), daemon=True).start()
    while True:
        try:
            reply = pickle.dumps((pickle.loads(requests.get())(), None))
        except Exception as error:
            reply = pickle.dumps((None, error))
        try:
            pickle.dump(reply, replies)
            replies.flush()
        except OSError:
            os._exit(0)


def _listen(requests: SimpleQueue[bytes]) -> NoReturn:
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)
