"""The driver for asyncio: a task for each step, and a thread for planning. Nothing that it starts outlives it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Collection
from inspect import isawaitable, iscoroutinefunction
from typing import Any, TypeVar

from strips.execution.drivers import NAP, Driver, Report
from strips.limits import Cancel, Limits
from strips.model.plan import Step
from strips.model.problem import Problem

T = TypeVar("T")


class _Cancel:
    """The user's, or that of the task that awaits the mission."""

    def __init__(self, given: Cancel | None) -> None:
        self.given, self.abandoned = given, False

    def is_set(self) -> bool:
        return self.abandoned or (self.given is not None and self.given.is_set())


class Concurrent(Driver):
    parallel = True

    def __init__(self, problem: Problem, robot: Any, cancel: Cancel | None) -> None:
        self.limited, self.abandon = cancel is not None, _Cancel(cancel)
        super().__init__(problem, robot, self.abandon)
        self.tasks: dict[asyncio.Future[object], int] = {}

    def start(self, position: int, step: Step) -> None:
        self.tasks[asyncio.ensure_future(_called(self.robot.perform, step))] = position

    async def ended(self, limits: Limits) -> list[Report]:
        return self._reports(await self._first_of(self.tasks, limits), False)

    async def stop(self) -> list[Report]:
        await _cancelled(self.tasks)
        return self._reports(self.tasks, True)

    async def observe(self, limits: Limits) -> object:
        if not iscoroutinefunction(self.look):
            return await _called(self.look)
        return await self._within(asyncio.ensure_future(_called(self.look)), limits)

    async def pause(self, seconds: float, limits: Limits) -> None:
        await self._within(asyncio.ensure_future(asyncio.sleep(seconds)), limits)

    async def think(self, work: Callable[[], T]) -> T:
        thread = asyncio.get_running_loop().run_in_executor(None, work)
        try:
            return await asyncio.shield(thread)
        except asyncio.CancelledError:
            self.abandon.abandoned = True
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


class InSimulatedTime(Concurrent):
    """The simulator's clock moves only when the mission has nothing to do but wait."""

    def __init__(self, problem: Problem, robot: Any, cancel: Cancel | None) -> None:
        super().__init__(problem, robot, cancel)
        self.positions: dict[Step, int] = {}

    def start(self, position: int, step: Step) -> None:
        self.robot.begin(step)
        self.positions[step] = position

    async def ended(self, limits: Limits) -> list[Report]:
        await asyncio.sleep(0)  # the loop's other tasks get their turn
        return sorted([Report(self.positions.pop(step), answer) for step, answer in self.robot.finish()])

    async def stop(self) -> list[Report]:
        for step in self.positions:
            self.robot.abort(step)
        return sorted([Report(self.positions.pop(step), stopped=True) for step in [*self.positions]])

    async def pause(self, seconds: float, limits: Limits) -> None:
        self.robot.pass_time(seconds)
        await asyncio.sleep(0)
