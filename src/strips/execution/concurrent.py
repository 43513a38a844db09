"""The driver for asyncio: a task for each step, and a thread for planning. Nothing that it starts outlives it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Collection
from inspect import isawaitable, iscoroutinefunction
from typing import Any, TypeVar

from strips.execution.drivers import NAP, Report
from strips.execution.observations import AsyncRobot
from strips.execution.simulator import Simulator
from strips.limits import Cancel, Limits
from strips.model.plan import Step

T = TypeVar("T")


class _Cancel:
    """The user's, or that of the task that awaits the mission."""

    def __init__(self, given: Cancel | None) -> None:
        self.given, self.abandoned = given, False

    def is_set(self) -> bool:
        return self.abandoned or (self.given is not None and self.given.is_set())


class Concurrent:
    parallel = True

    def __init__(self, robot: AsyncRobot | Simulator, cancel: Cancel | None) -> None:
        for method in ("perform", "observe"):
            if not callable(getattr(robot, method, None)):
                raise TypeError(f"a robot needs an async method {method}(), and {type(robot).__name__} has none")
        self.robot: Any = _SimulatedTime(robot) if isinstance(robot, Simulator) else robot
        self.cancel: Cancel | None
        self.cancel = self._cancel = _Cancel(cancel)
        self.limited = cancel is not None
        self.tasks: dict[asyncio.Future[object], int] = {}

    def start(self, position: int, step: Step) -> None:
        self.tasks[asyncio.ensure_future(_called(self.robot.perform, step))] = position

    async def ended(self, limits: Limits) -> list[Report]:
        if isinstance(self.robot, _SimulatedTime):
            await self.robot.tick()
        return self._reports(await self._first_of(self.tasks, limits), False)

    async def stop(self) -> list[Report]:
        await _cancelled(self.tasks)
        return self._reports(self.tasks, True)

    async def observe(self, limits: Limits) -> object:
        if not iscoroutinefunction(self.robot.observe):
            return await _called(self.robot.observe)
        return await self._within(asyncio.ensure_future(_called(self.robot.observe)), limits)

    async def pause(self, seconds: float, limits: Limits) -> None:
        if isinstance(self.robot, _SimulatedTime):
            self.robot.simulator.pass_time(seconds)
            seconds = 0
        await self._within(asyncio.ensure_future(asyncio.sleep(seconds)), limits)

    async def think(self, work: Callable[[], T]) -> T:
        thread = asyncio.get_running_loop().run_in_executor(None, work)
        try:
            return await asyncio.shield(thread)
        except asyncio.CancelledError:
            self._cancel.abandoned = True
            await asyncio.gather(thread, return_exceptions=True)
            raise

    async def _within(self, task: asyncio.Future[T], limits: Limits) -> T:
        try:
            await self._first_of([task], limits)
            return task.result()
        finally:
            await _cancelled([task])

    async def _first_of(self, tasks: Collection[asyncio.Future[T]], limits: Limits) -> set[asyncio.Future[T]]:
        nap = NAP if self.limited or limits.remaining()["time_limit"] is not None else None
        while not (done := (await asyncio.wait(tasks, timeout=nap, return_when=asyncio.FIRST_COMPLETED))[0]):
            limits.check()
        return done

    def _reports(self, tasks: Collection[asyncio.Future[object]], stopped: bool) -> list[Report]:
        reports = []
        for task in sorted(tasks, key=self.tasks.__getitem__):
            position = self.tasks.pop(task)
            if task.cancelled():  # by the robot's own doing, that is a failure
                reports.append(Report(position, stopped=stopped))
            elif isinstance(error := task.exception(), Exception):
                reports.append(Report(position, False, error))
            else:
                reports.append(Report(position, task.result()))
        return reports


async def _called(method: Callable[..., object], *arguments: object) -> object:
    answer = method(*arguments)
    return await answer if isawaitable(answer) else answer


async def _cancelled(tasks: Collection[asyncio.Future[Any]]) -> None:
    """Cancels the tasks and sees them end, even if this one is cancelled meanwhile."""
    interruption = None
    while pending := [task for task in tasks if task.cancel()]:
        try:
            await asyncio.wait(pending)
        except asyncio.CancelledError as error:
            interruption = error
    if interruption is not None:
        raise interruption


class _SimulatedTime:
    """A simulator as an async robot. Its clock moves only when the mission has nothing to do but wait."""

    def __init__(self, simulator: Simulator) -> None:
        self.simulator, self.observe = simulator, simulator.observe
        self.answers: dict[Step, asyncio.Future[bool]] = {}

    async def perform(self, step: Step) -> bool:
        self.simulator.begin(step)
        answer = self.answers[step] = asyncio.Future[bool]()
        try:
            return await answer
        except asyncio.CancelledError:
            self.simulator.abort(step)
            raise

    async def tick(self) -> None:
        await asyncio.sleep(0)  # the steps that were just started begin
        for step, answer in self.simulator.finish():
            self.answers.pop(step).set_result(answer)
        await asyncio.sleep(0)
