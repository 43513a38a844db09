"""How a mission reaches its robot. The mission is written once, as a coroutine; with this file's driver it never
suspends, so `execute` needs no event loop."""

from __future__ import annotations

import time
from collections.abc import Callable
from types import CoroutineType
from typing import Any, NamedTuple, TypeVar

from strips.execution.simulator import Simulator
from strips.limits import Cancel, Limits
from strips.model.plan import Step
from strips.model.problem import Problem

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
        if isinstance(answer, CoroutineType):
            answer.close()
        hint = "wait for the step and return its result, or use execute_async with an async perform"
        raise TypeError(f"perform() must return True, False or None, not {answer!r:.80}; {hint}")


class Driver:
    """One step at a time."""

    parallel = False

    def __init__(self, problem: Problem, robot: Any, cancel: Cancel | None) -> None:
        for name in ("perform", "observe"):
            if not callable(getattr(robot, name, None)):
                raise TypeError(f"a robot needs a method {name}(), and {type(robot).__name__} has none")
        self.robot, self.cancel, self.look = robot, cancel, robot.observe
        if getattr(self.look, "__func__", None) is Simulator.observe:
            self.look = self.look.__self__.snapshots(problem).__next__

    def start(self, position: int, step: Step) -> None:
        self.position, self.step = position, step

    async def ended(self, limits: Limits) -> list[Report]:
        """Wait for at least one step."""
        try:
            return [Report(self.position, self.robot.perform(self.step))]
        except Exception as error:
            return [Report(self.position, False, error)]

    async def stop(self) -> list[Report]:
        """Cancel all steps, and wait for them."""
        return []

    async def observe(self, limits: Limits) -> object:
        return self.look()

    async def pause(self, seconds: float, limits: Limits) -> None:
        if isinstance(self.robot, Simulator):
            return self.robot.pass_time(seconds)
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            limits.check()
            time.sleep(min(left, NAP))

    async def think(self, work: Callable[[], T]) -> T:
        """Do what may take long."""
        return work()
