import asyncio
import threading

import pytest
from fleets import fleet
from numeric_tasks import numeric_problem
from random_tasks import brute_force, random_problem

import strips
from strips import Ending, Observation, Simulator

PROBLEM, PLAN = fleet(2, 2)


class Fleet:
    """A step lasts until `script` has it end. Steps that it does not name end at once."""

    def __init__(self, **script):
        self.script, self.log = script, []

    async def perform(self, step):
        self.log.append(f"+{step.args[0]}")
        try:
            return await (self.script.pop(step.args[0], None) or (lambda: asyncio.sleep(0)))()
        except asyncio.CancelledError:
            await asyncio.sleep(0)  # it takes a moment to brake
            self.log.append(f"!{step.args[0]}")
            raise

    async def observe(self):
        return Observation()


async def forever():
    await asyncio.Event().wait()


async def failing():
    raise OSError("motor")


def run(problem, robot, **options):
    async def alone():
        outcome = await strips.execute_async(problem, robot, **options)
        assert len(asyncio.all_tasks()) == 1
        return outcome

    return asyncio.run(alone())


def test_a_robot_goes_on_while_another_is_busy():
    async def until_the_other_is_done():
        while robot.log.count("+r1") < 2:
            await asyncio.sleep(0)

    robot = Fleet(r0=until_the_other_is_done)
    assert run(PROBLEM, robot, time_limit=30).reached
    assert robot.log == ["+r0", "+r1", "+r1", "+r0"] or robot.log == ["+r1", "+r0", "+r1", "+r0"]


def test_on_a_failure_the_others_finish_or_are_cancelled():
    robot = Fleet(r0=lambda: asyncio.sleep(0.01), r1=failing)
    outcome = run(PROBLEM, robot, plan=PLAN)
    assert outcome.reached and str(outcome.error) == "motor" and "!r0" not in robot.log
    robot = Fleet(r0=forever, r1=failing)
    outcome = run(PROBLEM, robot, plan=PLAN, on_failure="cancel")
    assert outcome.reached and robot.log[:5] == ["+r0", "+r1", "!r0", "+r0", "+r1"]
    assert "stopped (go r0 p0 p1)" in map(str, outcome.events)


def test_a_limit_stops_the_steps():
    robot = Fleet(r0=forever, r1=forever)
    assert run(PROBLEM, robot, plan=PLAN, cancel=(stop := threading.Event()), on_event=lambda event: (
        robot.script.update(r1=lambda: stop.set() or forever())
    )).status is Ending.CANCELLED  # fmt: skip
    assert sorted(robot.log) == ["!r0", "!r1", "+r0", "+r1"]


def test_cancelling_leaves_no_task_and_carries_the_outcome():
    async def main():
        robot, caught = Fleet(r0=forever, r1=forever), []

        async def mission():
            try:
                await strips.execute_async(PROBLEM, robot)
            except asyncio.CancelledError as error:
                caught.append(error.outcome)

        task = asyncio.create_task(mission())
        while len(robot.log) < 2:
            await asyncio.sleep(0.001)
        task.cancel()
        await task
        assert len(asyncio.all_tasks()) == 1 and sorted(robot.log) == ["!r0", "!r1", "+r0", "+r1"]
        assert [type(event).__name__ for event in caught[0].events][-2:] == ["Stopped", "Stopped"]

    asyncio.run(main())


def test_planning_leaves_the_loop_free_and_ends_with_it():
    flip = strips.action("flip", "?x ?y", pre="(not (= ?x ?y))", effects=[
        strips.effect(when=f"({no}(on {v}){')' * bool(no)}".replace("((", "("), **{kind: f"(on {v})"})
        for v in ("?x", "?y") for no, kind in (("", "delete"), ("not ", "add"))
    ])  # fmt: skip
    lamps = [f"o{i}" for i in range(40)]  # they flip in pairs, so one alone is never on
    domain = strips.build_domain(predicates=["(on ?x)"], actions=[flip])
    endless = strips.build_problem(
        domain, objects=lamps, init=[], goal=["(on o0)", *[f"(not (on {x}))" for x in lamps[1:]]]
    )

    async def main():
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(strips.execute_async(endless, Fleet(), threads=1), 0.1)

    asyncio.run(main())  # which waits for the planning thread


def test_the_simulator_runs_steps_side_by_side():
    robot = Simulator(PROBLEM, "after 0 jam for 1: (go r0 p0 p1)")
    assert run(PROBLEM, robot).reached and (robot.time, robot.steps_taken) == (3, 4)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("make", [lambda seed: random_problem(seed, same_names=False), numeric_problem])
def test_in_any_domain_it_reaches_the_goal_if_there_is_a_plan(seed, make):
    problem = make(seed)
    robot = Simulator(problem, failure_rate=0.2, seed=seed, silent=seed % 2)
    outcome = run(problem, robot, avoid_after=10, on_failure=("finish", "cancel")[seed % 3 == 0])
    assert outcome.reached == (brute_force(problem) is not None) == robot.world.holds(problem.goal)
