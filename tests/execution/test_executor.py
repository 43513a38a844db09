import enum
import pickle
import threading
from concurrent.futures import Future
from pathlib import Path

import numpy as np
import pytest
from fleets import fleet
from random_tasks import brute_force, random_problem

from strips.api.building import action, axiom, build_domain, build_problem, revise
from strips.api.reading import load
from strips.api.sets import from_sets
from strips.errors import InputError
from strips.execution.events import Discrepancy, Ending, Performed, Planned, Replanned, Skipped, Waiting
from strips.execution.executor import execute
from strips.execution.observations import Observation, Snapshot, as_written
from strips.execution.simulator import Simulator
from strips.model.formulas import Atom

SHAKEY = Path(__file__).parents[2] / "examples/shakey-run"
MOVE = action("move", "?a ?b - room", pre=["(at ?a)", "(door ?a ?b)"], add="(at ?b)", delete="(at ?a)")
ROOMS = build_problem(  # a-b-d is short, and a-c-e-d long
    build_domain(types="room box", predicates=["(at ?r - room)", "(door ?a ?b - room)"], actions=[MOVE]),
    objects="a b c d e - room",
    init=["(at a)", *(f"(door {x} {y})" for x, y in ("ab", "ba", "bd", "ac", "ce", "ed"))],
    goal="(at d)",
)
SHORT = ["(move a b)", "(move b d)"]


class Scripted:
    """Says what it is told to, and then that all went as predicted."""

    def __init__(self, observations=(), answers=()):
        self.observations, self.answers = iter(observations), iter(answers)

    def perform(self, step):
        return self.say(next(self.answers, None))

    def observe(self):
        return self.say(next(self.observations, Observation()))

    def say(self, answer):
        if isinstance(answer, Exception):
            raise answer
        return answer


def performed(outcome):
    return [str(event.step) for event in outcome.events if isinstance(event, Performed)]


def only(outcome, kind):
    (event,) = [event for event in outcome.events if isinstance(event, kind)]
    return event


def test_a_quiet_world_needs_one_plan():
    told = []
    outcome = execute(ROOMS, Simulator(ROOMS), on_event=told.append)
    assert [type(event).__name__ for event in told] == ["Planned", "Performed", "Performed", "Finished"]
    assert outcome.reached and outcome.events == tuple(told) and "(at d)" in outcome.state
    assert pickle.loads(pickle.dumps(outcome)) == outcome


def test_luck_skips_and_a_setback_repeats():
    lucky = execute(ROOMS, Simulator(ROOMS, "after 0: (not (at a)) (at b)"), plan=SHORT)
    assert (performed(lucky), str(only(lucky, Skipped).steps[0])) == (["(move b d)"], "(move a b)")
    assert only(lucky, Discrepancy) == Discrepancy((Atom("at", ("a",)),), (Atom("at", ("b",)),))
    unlucky = execute(ROOMS, Simulator(ROOMS, "after 1: (not (at b)) (at a)"), plan=SHORT)
    assert performed(unlucky) == ["(move a b)", *SHORT]


def test_a_closed_door_means_a_new_plan():
    outcome = execute(ROOMS, Scripted([Observation(), Observation(false=["(door b d)"])]), plan=SHORT)
    assert only(outcome, Replanned).missing == (Atom("door", ("b", "d")),)
    assert performed(outcome) == ["(move a b)", "(move b a)", "(move a c)", "(move c e)", "(move e d)"]


@pytest.mark.parametrize("silent", [False, True])
def test_a_jammed_door_is_avoided(silent):
    outcome = execute(ROOMS, Simulator(ROOMS, "after 0 jam: (move a b)", silent=silent), plan=SHORT)
    assert performed(outcome) == ["(move a b)"] * 3 + ["(move a c)", "(move c e)", "(move e d)"]
    assert list(map(str, only(outcome, Replanned).avoided)) == ["(move a b)"]


def test_the_only_way_is_tried_again_but_not_for_ever():
    problem = revise(ROOMS, goal="(at b)")
    assert execute(problem, Scripted(answers=[False] * 9)).reached
    outcome = execute(problem, Scripted(answers=[OSError("motor")] * 99))
    assert (outcome.status, len(performed(outcome))) == (Ending.GAVE_UP, 10)
    assert "(move a b) failed 10 times in a row" in outcome.reason
    assert str(outcome.events[1].error) == str(outcome.error) == "motor"
    assert str(outcome.events[1]) == "(move a b) failed: OSError('motor')"


def test_endless_setbacks_end():
    problem = from_sets({"x", "y"}, {f"set-{p}": ((), (), {p}, ()) for p in "xy"}, (), ({"x", "y"}, ()))
    script = "\n".join(f"after {n}: not {'xy'[n % 2]}" for n in range(2, 200))
    outcome = execute(problem, Simulator(problem, script), plan=["set-x", "set-y"], max_replans=0)
    assert outcome.status is Ending.GAVE_UP
    assert outcome.reason == "set-x keeps being undone, and the limit of 0 new plans is reached"


def test_a_partial_observation_overrules_the_robots_word():
    boasting = Scripted([Observation(), Observation(), Observation(false=["(at d)"])])
    assert performed(execute(ROOMS, boasting, plan=SHORT)) == [*SHORT, "(move b d)"]
    modest = execute(ROOMS, Scripted([Observation(), Observation(true=["(at b)"])], [False]), plan=SHORT)
    assert performed(modest) == SHORT
    assert "(at a)" not in modest.state


def test_a_plain_collection_is_the_whole_state():
    outcome = execute(ROOMS, Scripted([{"(at a)"}]))
    assert (outcome.status, len(outcome.state)) == (Ending.UNSOLVABLE, 1)


def test_objects_and_goals_can_change():
    news = Observation(true=["(door b f)"], objects={"F": "room", "a": "room"}, goal="(at f)")
    outcome = execute(ROOMS, Scripted([Observation(), news, news]), plan=SHORT)
    assert performed(outcome) == ["(move a b)", "(move b f)"]
    assert outcome.reached and str(outcome.problem.goal) == "(at f)"
    same_plan = execute(ROOMS, Scripted([Observation(), Observation(objects="f - room")]), plan=SHORT)
    assert (performed(same_plan), len(same_plan.events)) == (SHORT, 3)


def test_the_events_survive_a_broken_sensor():
    outcome = execute(ROOMS, Scripted([Observation(), OSError("camera")]))
    assert (outcome.status, str(outcome.error), performed(outcome)) == (Ending.ROBOT_ERROR, "camera", SHORT[:1])


@pytest.mark.parametrize(
    ("seen", "message"),
    [
        (Observation(true=["(att a)"]), "in the first observation: unknown predicate 'att'"),
        (Snapshot(["(at z)"]), "unknown object 'z'"),
        (Observation(["(at a)"], ["(at a)"]), "both true and false"),
        (Observation(objects="a - box"), "'a' is known as a room"),
        ((["(at a)"], ["(at b)"]), "expected an atom"),
        (None, "returned None"),
        (True, "returned True"),
    ],
)
def test_a_bad_observation_is_an_error(seen, message):
    with pytest.raises(InputError, match=message):
        execute(ROOMS, Scripted([seen]))


def test_a_goal_that_is_seen_false_is_not_claimed_through_an_axiom():
    problem = revise(ROOMS, axioms=[axiom("(door ?b ?a)", "?a ?b - room", when="(door ?a ?b)")], goal="(door d b)")
    with pytest.raises(InputError, match="the axioms derive it"):
        execute(problem, Scripted([Observation(false=["(door d b)"])]))


def test_it_stops_when_told_to():
    cancel = threading.Event()
    robot = Simulator(ROOMS)
    outcome = execute(ROOMS, robot, cancel=cancel, on_event=lambda event: isinstance(event, Planned) or cancel.set())
    assert (outcome.status, robot.steps_taken) == (Ending.CANCELLED, 1)
    assert execute(ROOMS, Simulator(ROOMS), time_limit=0).status is Ending.OUT_OF_TIME


@pytest.mark.parametrize("seed", range(20))
def test_in_any_domain_it_reaches_the_goal_if_there_is_a_plan(seed):
    problem = random_problem(seed, same_names=False)
    robot = Simulator(problem, failure_rate=0.2, seed=seed, silent=seed % 2)
    outcome = execute(problem, robot, avoid_after=10)
    assert outcome.status is (Ending.UNSOLVABLE if brute_force(problem) is None else Ending.REACHED)
    assert robot.world.holds(problem.goal) == outcome.reached


def test_shakey_copes_with_a_moved_box_a_jammed_door_and_failures():
    problem, script = load(SHAKEY / "world.strips"), (SHAKEY / "script.txt").read_text(encoding="utf-8")
    for seed in range(20):
        robot = Simulator(problem, script, failure_rate=0.2, seed=seed)
        assert execute(problem, robot).reached and robot.world.holds(problem.goal)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("at 2: (at a)", "2:1: error: expected 'after N: ATOMS'"),
        ("after 2: (at a) (att b)", "2:18: error: unknown predicate 'att'"),
        ("after 2: (or (at a) (at b))", "2:10: error: a change is a list of atoms"),
        ("after 2 jam: (move a)", "2:14: error: .* takes 2 arguments"),
    ],
)
def test_a_bad_script_is_an_error_with_its_position(line, message):
    with pytest.raises(InputError, match=message):
        Simulator(ROOMS, f"\ufeffAFTER step 1 goal: At(B)  # fine\r\n{line}")


async def later():
    return False


@pytest.mark.parametrize(
    "answer", [Future, later, lambda: enum.IntEnum("Drive", "FAILED").FAILED, lambda: "failed", int]
)
def test_an_unclear_answer_is_an_error_that_carries_the_outcome(answer):
    with pytest.raises(TypeError, match="must return True, False or None") as raised:
        execute(ROOMS, Scripted(answers=[np.True_, np.False_, answer()]), plan=SHORT)
    outcome = raised.value.outcome
    assert (outcome.status, outcome.error, performed(outcome)) == (Ending.RAISED, raised.value, SHORT)
    assert "(at b)" in outcome.state


def test_a_door_that_is_shut_for_a_moment_is_waited_for():
    problem, script = revise(ROOMS, goal="(at b)"), "after 0 for 2: (not (door a b))"
    assert execute(problem, Simulator(problem, script)).status is Ending.UNSOLVABLE
    assert execute(problem, Simulator(problem, script), wait=1.5).status is Ending.UNSOLVABLE
    outcome = execute(problem, robot := Simulator(problem, script), wait=10)
    assert outcome.reached and robot.time == 3 and only(outcome, Waiting).seconds == 10
    shut = Scripted([Observation(false="(door a b)"), Observation(), Observation("(door a b)")])
    assert execute(problem, shut, wait=60, look_every=0.001).reached


def test_a_robot_can_have_its_own_capitals():
    move = action("Drive", "?a ?b", pre="(at ?a)", add="(at ?b)", delete="(at ?a)")
    problem = build_problem(
        build_domain(predicates=["(at ?a)"], actions=[move]), objects="Dock", init="(at dock)", goal=[]
    )
    robot, steps = Scripted([Observation(objects="WetLab", goal="(at wetlab)")]), []
    robot.perform = steps.append
    assert execute(problem, robot, as_written=True).reached and steps == [("Drive", ("Dock", "WetLab"))]
    shakey = load(SHAKEY / "world.strips")
    assert str(as_written(shakey, "(switchon crate store)")) == "(SwitchOn Crate Store)"
    assert execute(shakey, Simulator(shakey), as_written=True).reached


def test_a_proof_that_runs_out_of_time_does_not_end_the_mission():
    outcome = execute(ROOMS, Simulator(ROOMS), optimal=True, planning_time=0)
    assert outcome.reached and performed(outcome) == SHORT


@pytest.mark.parametrize("seed", range(4))
def test_a_simulators_news_tell_what_its_snapshots_do(seed):
    problem, plan = fleet(2, 4, battery=9)
    script = "after 1: (= (fuel r1) 3)\nafter 2 for 1: (not (road p2 p3))\nafter 5 goal: (at r0 p4)"
    direct, hidden = [Simulator(problem, script, failure_rate=0.3, seed=seed, silent=True) for _ in range(2)]
    hidden.observe = lambda: Simulator.observe(hidden)
    assert execute(problem, direct, plan=plan, wait=5) == execute(problem, hidden, plan=plan, wait=5)


@pytest.mark.parametrize(
    ("first", "second", "shut"),
    [(" for 2", " for 4", [1, 2, 3]), (" for 4", " for 2", [1, 2, 3]), (" for 2", "", [1, 2, 3, 4, 5])],
)
def test_disturbances_that_overlap_last_until_the_last_ends(first, second, shut):
    robot, times = Simulator(ROOMS, "".join(f"after 0{each}: (not (door a b))\n" for each in (first, second))), []
    for time in range(1, 6):
        robot.pass_time(1)
        times += [time] * ("(door a b)" not in robot.observe().atoms)
    assert times == shut


def test_an_async_observer_or_listener_is_an_error_before_the_robot_moves():
    with pytest.raises(TypeError, match="see execute_async"):
        execute(ROOMS, Scripted([later()]))
    with pytest.raises(TypeError, match="on_event must be a function that is not async"):
        execute(ROOMS, robot := Simulator(ROOMS), on_event=lambda event: later())
    assert robot.steps_taken == 0
