import asyncio
import threading
from fractions import Fraction
from pathlib import Path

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
    stop = threading.Event()
    robot = Fleet(r0=forever, r1=lambda: stop.set() or forever())
    assert run(PROBLEM, robot, plan=PLAN, cancel=stop).status is Ending.CANCELLED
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
        while len(robot.log) < 2 and not task.done():
            await asyncio.sleep(0.001)
        task.cancel()
        await task
        assert len(asyncio.all_tasks()) == 1 and sorted(robot.log) == ["!r0", "!r1", "+r0", "+r1"]
        assert [type(event).__name__ for event in caught[0].events][-2:] == ["Stopped", "Stopped"]

    asyncio.run(main())


def test_planning_leaves_the_loop_free_and_ends_with_it():
    offs = [strips.effect(when=f"(on {lamp})", delete=f"(on {lamp})") for lamp in ("?x", "?y")]
    ons = [strips.effect(when=f"(not (on {lamp}))", add=f"(on {lamp})") for lamp in ("?x", "?y")]
    flip = strips.action("flip", "?x ?y", pre="(not (= ?x ?y))", effects=offs + ons)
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


WAREHOUSE = Path(__file__).parents[2] / "examples/warehouse-run"


@pytest.fixture(scope="module")
def warehouse():
    problem = strips.load(WAREHOUSE / "domain.pddl", WAREHOUSE / "problem.pddl")
    return problem, strips.solve(problem).plan


def test_a_schedule_is_followed_and_what_happens_is_a_valid_timed_plan(warehouse):
    (problem, plan), started = warehouse, []
    robot = Simulator(problem)

    def note(event):
        if isinstance(event, strips.Started):
            started.append(event.step.at(Fraction(robot.time) + Fraction(len(started), 1000), event.step.duration))

    outcome = run(problem, robot, plan=plan, on_event=note)
    assert outcome.reached and sorted(started) == sorted(plan) and strips.validate(problem, started)
    assert robot.time < 0.75 * sum(step.duration for step in plan)
    assert outcome.state == robot.world.atoms()


@pytest.mark.parametrize(("init", "ending"), [("(match)", Ending.NOT_FOUND), ("(match) (torch)", Ending.REACHED)])
def test_a_plan_that_needs_overlap_is_replaced_once(init, ending):
    problem = strips.parse(
        """(define (domain d) (:predicates (match) (torch) (light) (fixed))
          (:action switch-on :precondition (torch) :effect (light))
          (:durative-action burn :parameters () :duration (= ?duration 5) :condition (at start (match))
            :effect (and (at start (not (match))) (at start (light)) (at end (not (light)))))
          (:durative-action fix :parameters () :duration (= ?duration 3) :condition (over all (light))
            :effect (at end (fixed))))""",
        f"(define (problem p) (:domain d) (:init {init}) (:goal (fixed)))",
    )
    outcome = run(problem, Simulator(problem), plan="0: (burn) [5]\n1: (fix) [3]")
    assert outcome.status is ending and (outcome.reached or "overlap" in outcome.reason)
    assert sum(isinstance(event, strips.Replanned) for event in outcome.events) == outcome.reached


def test_an_exception_in_planning_ends_the_mission(monkeypatch):
    monkeypatch.setattr(strips.Planner, "solve", lambda planner, **_: planner.missing)
    with pytest.raises(AttributeError) as raised:
        run(PROBLEM, Fleet())
    assert raised.value.outcome.status is Ending.RAISED


@pytest.mark.parametrize(("fuel", "replans"), [(4, 0), (3, 1)])
def test_a_low_battery_means_a_new_plan_only_if_it_is_not_enough(fuel, replans):
    problem, plan = fleet(2, 3, battery=20)
    outcome = run(problem, Simulator(problem, f"after 2: (= (fuel r0) {fuel})"), plan=plan)
    assert outcome.reached and f"surprise: (fuel r0) is {fuel}" in map(str, outcome.events)
    assert sum(isinstance(event, strips.Replanned) for event in outcome.events) == replans


@pytest.mark.parametrize("seed", range(3))
def test_the_warehouse_copes_with_its_script_and_failures(warehouse, seed):
    problem, plan = warehouse
    robot = Simulator(problem, (WAREHOUSE / "script.txt").read_text("utf-8"), failure_rate=0.2, seed=seed, silent=seed)
    assert run(problem, robot, plan=plan).reached and robot.world.holds(problem.goal)
