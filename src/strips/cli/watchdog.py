"""Limits for Python code that does not look at them itself. It is stopped in the way that Ctrl-C stops it.

A thread only keeps the beat. The look happens in a signal handler, where it need not compete for the GIL.
"""

from __future__ import annotations

import signal
from _thread import interrupt_main
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from typing import TypeVar

from strips.limits import LimitReached, Limits

T = TypeVar("T")

SECONDS_PER_LOOK = 0.004
BEAT = getattr(signal, "SIGVTALRM", signal.SIGABRT)  # one that nobody sends; Windows has only a few


class _Stop(BaseException):
    """Like `KeyboardInterrupt`, it passes code that handles errors."""


def watched(limits: Limits, work: Callable[[], T]) -> T:
    """The result of the work, which `LimitReached` may end at any point. So it must have nothing to hand over."""
    over, armed = Event(), False

    def beat() -> None:
        while not over.wait(SECONDS_PER_LOOK):
            interrupt_main(BEAT)

    def look(*_: object) -> None:
        nonlocal armed
        if armed:
            armed = False
            try:
                limits.check()
            except LimitReached as limit:
                raise _Stop(limit.status) from None
            finally:  # the work may swallow the exception
                armed = True

    previous, thread = signal.signal(BEAT, look), Thread(target=beat, daemon=True)
    try:
        try:
            with suppress(RuntimeError):  # the system has no thread to give
                thread.start()
            armed = True
            return work()
        finally:
            armed = False
    except _Stop as stop:
        armed = False
        raise LimitReached(stop.args[0]) from None
    finally:
        over.set()
        if thread.is_alive():
            thread.join()
        signal.signal(BEAT, previous)
