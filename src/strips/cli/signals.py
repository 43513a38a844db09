"""What a scheduler or a shell sends to end a run. SIGTERM counts as Ctrl-C, and a limit on CPU time as a time limit."""

from __future__ import annotations

import sys
from collections.abc import Callable
from time import process_time
from typing import TYPE_CHECKING, Any

from strips.limits import LimitReached, Status
from strips.limits.process import Guard

if TYPE_CHECKING:
    import signal
else:  # the same functions, without the enumerations that `signal` takes half a millisecond to make
    import _signal as signal

SECONDS_TO_END = 0.5
OUT_OF_CPU_TIME = () if sys.platform == "win32" else (signal.SIGXCPU, signal.SIGPROF)


class Signals:
    """In the `with` block each of them raises an exception, unless it has been sent on to a guard."""

    def __init__(self) -> None:
        self.previous: dict[int, Any] = {}
        self.cpu_time_is_limited = False

    def __enter__(self) -> Signals:
        self._handle(signal.SIGTERM, signal.default_int_handler)
        for number in OUT_OF_CPU_TIME:
            self._handle(number, _raise_out_of_time)
        if sys.platform != "win32":
            import resource

            soft, hard = resource.getrlimit(resource.RLIMIT_CPU)
            self.cpu_time_is_limited = soft != resource.RLIM_INFINITY
            if self.cpu_time_is_limited and soft == hard:  # as after `ulimit -t`: the system would kill without warning
                signal.setitimer(signal.ITIMER_PROF, max(hard - SECONDS_TO_END - process_time(), 0.001))
        return self

    def __exit__(self, *_: object) -> None:
        if sys.platform != "win32" and self.cpu_time_is_limited:
            signal.setitimer(signal.ITIMER_PROF, 0)
        for number, handler in self.previous.items():
            signal.signal(number, handler)

    def send_time_limit_to(self, guard: Guard) -> None:
        for number in OUT_OF_CPU_TIME:
            self._handle(number, lambda *_: setattr(guard, "out_of_time", True))

    def send_interrupts_to(self, guard: Guard) -> None:
        """From now on they cancel the job, which can then hand over what it has. A second Ctrl-C aborts it."""

        def cancel(number: int, _: object) -> None:
            if guard.cancelled and number == signal.SIGINT:
                raise KeyboardInterrupt
            guard.cancelled = True

        self._handle(signal.SIGINT, cancel)
        self._handle(signal.SIGTERM, cancel)

    def _handle(self, number: int, handler: Callable[[int, Any], object]) -> None:
        self.previous.setdefault(number, signal.signal(number, handler))


def _raise_out_of_time(*_: object) -> None:
    raise LimitReached(Status.OUT_OF_TIME)
