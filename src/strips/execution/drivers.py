"""How a mission reaches its robot. The mission is written once, as a coroutine; with this file's driver it never
suspends, so `execute` needs no event loop."""

from __future__ import annotations

import time
from collections.abc import Callable
from inspect import iscoroutine, iscoroutinefunction
from typing import NamedTuple, Protocol, TypeVar

from strips.execution.observations import Robot
from strips.execution.simulator import Simulator
from strips.limits import Cancel, Limits
from strips.model.plan import Step

T = TypeVar("T")

NAP = 0.05  # seconds between two looks at the limits


class Report(NamedTuple):
    """How the step at a position of the plan ended."""

    position: int
    answer: object = False
    error: Exception | None = None
    stopped: bool = False

    def claims_success(self) -> bool:
        answer, kind = self.answer, type(self.answer)
        if answer is None or kind is bool or (kind.__module__ == "numpy" and kind.__name__.startswith("bool")):
            return answer is None or bool(answer)
        if iscoroutine(answer):
            answer.close()
        hint = "wait for the step and return its result, or use execute_async with an async perform"
        raise TypeError(f"perform() must return True, False or None, not {answer!r:.80}; {hint}")


class Driver(Protocol):
    parallel: bool
    cancel: Cancel | None

    def start(self, position: int, step: Step) -> None: ...

    async def ended(self, limits: Limits) -> list[Report]:
        """Wait for at least one step."""

    async def stop(self) -> list[Report]:
        """Cancel all steps, and wait for them."""

    async def observe(self, limits: Limits) -> object: ...

    async def pause(self, seconds: float, limits: Limits) -> None: ...

    async def think(self, work: Callable[[], T]) -> T:
        """Do what may take long."""


class Blocking:
    """One step at a time."""

    parallel = False

    def __init__(self, robot: Robot, cancel: Cancel | None) -> None:
        for method in ("perform", "observe"):
            if not callable(getattr(robot, method, None)) or iscoroutinefunction(getattr(robot, method)):
                name = type(robot).__name__
                raise TypeError(
                    f"a robot needs a method {method}() that is not async, and {name} has none; see execute_async"
                )
        self.robot, self.cancel = robot, cancel

    def start(self, position: int, step: Step) -> None:
        self.position, self.step = position, step

    async def ended(self, limits: Limits) -> list[Report]:
        try:
            return [Report(self.position, self.robot.perform(self.step))]
        except Exception as error:
            return [Report(self.position, False, error)]

    async def stop(self) -> list[Report]:
        return []

    async def observe(self, limits: Limits) -> object:
        return self.robot.observe()

    async def pause(self, seconds: float, limits: Limits) -> None:
        if isinstance(self.robot, Simulator):
            return self.robot.pass_time(seconds)
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            limits.check()
            time.sleep(min(left, NAP))

    async def think(self, work: Callable[[], T]) -> T:
        return work()
