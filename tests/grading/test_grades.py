import pickle
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import strips
from strips import grade

ANSWERS = Path(__file__).parent / "answers"
PROBLEMS = {path.stem: strips.load(path) for path in ANSWERS.glob("*.strips")}
HOUSE = PROBLEMS["house"]
ELSEWHERE = strips.revise(HOUSE, init=["(at study)"])


def samples():
    for name in sorted(PROBLEMS):
        _, *parts = re.split(r"(?m)^=== (.*)\n", (ANSWERS / f"{name}.txt").read_text(encoding="utf-8"))
        for number, (verdict, answer) in enumerate(zip(parts[::2], parts[1::2], strict=True)):
            yield pytest.param(PROBLEMS[name], answer, verdict, id=f"{name}-{number}")


@pytest.mark.parametrize(("problem", "answer", "verdict"), list(samples()))
def test_answers_as_models_word_them(problem, answer, verdict):
    for text in (answer, "\ufeff" + answer.replace("\n", "\r\n"), answer.strip()):
        found = grade(problem, text)
        assert (found.fault or f"valid {len(found.steps)}") == verdict, (answer, found.steps)


def test_partial_credit():
    found = grade(HOUSE, "Walk(hall, study), Light(study), Light(hall), Walk(study, hall)")
    assert (bool(found), found.cost, found.fault, found.index, found.goals_met) == (False, None, "precondition", 2, 0.5)
    assert found.state == strips.successor(HOUSE, None, found.steps[: found.index])
    assert found.reason.startswith("step 3, Light(hall), does not apply")
    assert repr(pickle.loads(pickle.dumps(found))) == repr(found)
    lenient = grade(HOUSE, "Walk(hall, study), Light(study), Light(hall), Walk(study, hall)", strict=False)
    assert (lenient.valid, lenient.cost, lenient.skipped, lenient.goals_met) == (True, 3, (2,), 1)
    assert grade(HOUSE, "(walk hall study) (fly) (light study)", strict=False).fault == "unknown_action"


def test_each_instance_of_a_universal_goal_is_a_goal():
    problem = strips.revise(HOUSE, goal="(forall (?x) (lit ?x))")
    assert grade(problem, "(walk hall study) (light study)").goals_met == 0.5


def test_objects_may_go_by_other_names():
    answer = "Walk from the entrance to the reading room, then light the reading room, then walk from study to hall."
    assert grade(HOUSE, answer, names={"Entrance": "hall", "reading room": "study"}).cost == 3
    assert grade(HOUSE, answer).fault == "bad_arguments"


PIECES = """walk light hall study fly the to from and then it a is ( ) (walk (light Walk( (at
[ ] { } " ' , : ; . # * - | ?
1. 2) 0.5: [3] Step <answer> </answer> <think> </think> [PLAN] \\boxed{ \\ ``` "plan": "action": "args": plan wait final
(walk_hall_study) (light_study) \0 \ud800 İ ² → =""".split()
texts = st.lists(st.sampled_from([piece.replace("_", " ") for piece in PIECES] + [" ", "\n", "\n  "] * 12), max_size=40)


@settings(max_examples=400)
@given(texts)
def test_no_text_raises_and_the_steps_do_not_depend_on_the_state(pieces):
    found = grade(HOUSE, "".join(pieces))
    assert found.valid == strips.validate(HOUSE, found.steps).valid
    assert found.valid or found.reason
    assert grade(ELSEWHERE, "".join(pieces)).steps == found.steps


@pytest.mark.parametrize("form", ["{}\n", "- {}\n", "1. {}\n", "{}, ", "{}; ", "Then {}. ", "**{}**\n\n", "`{}` -> "])
@pytest.mark.parametrize("made_up", ["(fly study roof)", "Fly(study)", "(hover)"])
def test_a_made_up_action_is_found_anywhere(form, made_up):
    for at in range(4):
        steps = ["(walk hall study)", "(light study)", "(walk study hall)"]
        steps.insert(at, made_up)
        found = grade(HOUSE, "The plan:\n" + "".join(map(form.format, steps)))
        assert (found.fault, found.index) == ("unknown_action", at)


def test_a_step_that_the_model_cannot_compute_fails_and_does_not_raise():
    problem = strips.parse(
        "(define (domain d) (:functions (x)) (:action square :parameters () :effect (assign (x) (* (x) (x)))))",
        "(define (problem p) (:domain d) (:init (= (x) 3)) (:goal (< (x) 0)))",
    )
    found = grade(problem, "(square)\n" * 30)
    assert (found.fault, found.goals_met, "digits" in found.reason) == ("precondition", 0, True)
    assert grade(problem, "(square)\n" * found.index).fault == "goal"
    assert grade(problem, "(square)\n" * (found.index + 1)).index == found.index


def test_times_count_for_durative_actions():
    problem = strips.parse(
        """(define (domain d) (:predicates (done ?x))
          (:durative-action bake :parameters (?x) :duration (= ?duration 5) :effect (at end (done ?x))))""",
        "(define (problem p) (:domain d) (:objects pie tart) (:goal (and (done pie) (done tart))))",
    )
    assert grade(problem, "Both at once:\n0.000: (bake pie) [5.000]\n0.000: (bake tart) [5.000]").cost == 5
    assert grade(problem, "2: (bake pie) [5]\n9: (bake pie) [5]\n1: (bake tart) [5]").cost == 14
    assert grade(problem, "1: Bake the pie\n2: (bake tart)").cost == 10
    assert grade(problem, "0: (bake pie) [5]\n0: (bake tart) [2]").index == 1


@pytest.mark.parametrize(("second", "cost"), [("0.5", 0.5), ("0", None)])
def test_times_count_in_a_timed_plan_of_plain_steps(second, cost):
    problem = strips.parse(
        """(define (domain d) (:predicates (hot) (done)) (:action heat :effect (hot))
          (:action fry :precondition (hot) :effect (done))
          (:durative-action bake :parameters () :duration (= ?duration 5) :effect (at end (done))))""",
        "(define (problem p) (:domain d) (:goal (done)))",
    )
    plan = f"0: (heat)\n{second}: (fry)"
    assert grade(problem, plan).cost == strips.validate(problem, plan).cost == cost
