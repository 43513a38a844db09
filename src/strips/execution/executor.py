"""`execute` and `execute_async`: one mission, two drivers."""

from __future__ import annotations

from typing import Unpack

from strips.errors import InternalError
from strips.execution.drivers import Driver
from strips.execution.events import Outcome
from strips.execution.mission import Mission
from strips.execution.observations import AsyncRobot, Robot
from strips.execution.settings import Policy, read_settings
from strips.execution.simulator import Simulator
from strips.model.problem import Problem
from strips.syntax.python.checking import checked


def execute(problem: Problem, robot: Robot, **options: Unpack[Policy]) -> Outcome:
    """Drive the robot to the goal, one step at a time. Any exception that leaves it has the `outcome` so far."""
    problem, settings = checked(problem), read_settings(options)
    mission = Mission(problem, Driver(problem, robot, settings.cancel), settings)
    try:
        mission.run().send(None)
    except StopIteration as stop:
        outcome: Outcome = stop.value
        return outcome
    raise InternalError("a mission without an event loop was suspended")


async def execute_async(problem: Problem, robot: AsyncRobot | Simulator, **options: Unpack[Policy]) -> Outcome:
    """As `execute`, but every step that is ready starts at once, and planning leaves the event loop free."""
    from strips.execution.concurrent import Concurrent, InSimulatedTime

    problem, settings = checked(problem), read_settings(options)
    driver = InSimulatedTime if isinstance(robot, Simulator) else Concurrent
    return await Mission(problem, driver(problem, robot, settings.cancel), settings).run()
