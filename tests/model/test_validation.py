import pickle
from fractions import Fraction

import pytest
from random_tasks import cheapest_plan, random_problem

from strips.api.reading import parse
from strips.api.states import validate
from strips.limits import LimitReached

ROOMS = parse(
    """(define (domain rooms) (:types room lamp)
      (:predicates (at ?r - room) (door ?a ?b - room) (lit ?l - lamp)) (:functions (length ?a ?b - room))
      (:action move :parameters (?a ?b - room) :precondition (and (at ?a) (door ?a ?b) (forall (?l - lamp) (lit ?l)))
        :effect (and (not (at ?a)) (at ?b) (increase (total-cost) (length ?a ?b))))
      (:action light :parameters (?l - lamp) :effect (and (lit ?l) (increase (total-cost) 0.25))))""",
    """(define (problem two) (:domain rooms) (:objects a b c - room red green - lamp)
      (:init (at a) (door a b) (door b c) (lit red) (= (length a b) 4294967296.5))
      (:goal (and (at b) (lit red))) (:metric minimize (total-cost)))""",
)
TWINS = parse(
    """(define (domain twins) (:predicates (left) (right) (done))
      (:action turn :effect (and (left) (increase (total-cost) 5)))
      (:action turn :effect (and (right) (increase (total-cost) 2)))
      (:action finish :precondition (right) :effect (done)))""",
    "(define (problem p) (:domain twins) (:init) (:goal (done)) (:metric minimize (total-cost)))",
)


def test_costs_are_exact():
    assert validate(ROOMS, "(light green)\n(move a b)").cost == Fraction("4294967296.75")
    assert type(validate(ROOMS, ["(light green)"] * 2 + ["(move a b)"]).cost) is int


def test_a_failure_names_the_step_and_all_that_is_unmet():
    verdict = validate(ROOMS, ["(light red)", "(move b c)"])
    assert (verdict.valid, verdict.cost, verdict.index, str(verdict.step)) == (False, None, 1, "(move b c)")
    assert str(verdict) == "invalid: step 2, (move b c), does not apply: (at b), (lit green) do not hold"
    assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_an_unmet_goal_has_no_failing_step():
    verdict = validate(ROOMS, [])
    assert (bool(verdict), verdict.step, list(map(str, verdict.unmet))) == (False, None, ["(at b)"])


@pytest.mark.parametrize("strict", [True, False])
@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ("(mvoe a b)", "unknown action 'mvoe'; did you mean 'move'?"),
        ("(move a)", "'move' takes 2 arguments, not 1"),
        ("(light gren)", "unknown object 'gren'; did you mean 'green'?"),
        ("(light a)", "'a' is not of type lamp"),
    ],
)
def test_a_step_that_is_no_action_makes_a_plan_invalid(step, reason, strict):
    verdict = validate(ROOMS, ["(light green)", "(move a b)", step], strict=strict)
    assert (verdict.valid, verdict.index) == (False, 2)
    assert reason in verdict.reason


def test_a_step_that_does_not_apply_can_be_passed_over_at_no_cost():
    assert validate(ROOMS, "(move a b) (light green) (move a b)", strict=False).cost == Fraction("4294967296.75")


def test_a_step_whose_cost_has_no_value_does_not_apply():
    verdict = validate(ROOMS, "(light green) (move a b) (move b c)")
    assert (
        verdict.reason == "step 3, (move b c), does not apply: its cost is undefined, since (length b c) has no value"
    )


def test_a_step_may_stand_for_either_action_of_its_name():
    assert validate(TWINS, "(turn) (finish)").cost == 2
    assert validate(TWINS, "(turn) (finish)", goal="(and (left) (done))").valid is False
    assert validate(TWINS, "(turn) (turn) (finish)", goal="(and (left) (done))").cost == 7
    assert validate(TWINS, "(turn)" * 500 + "(finish)").cost == 1000


@pytest.mark.parametrize("seed", range(20))
def test_a_cheapest_plan_is_valid_at_its_cost(seed):
    problem = random_problem(seed, same_names=True)
    cost, steps = cheapest_plan(problem) or (None, ())
    assert validate(problem, steps).cost == cost


def test_validation_keeps_to_a_time_limit():
    with pytest.raises(LimitReached):
        validate(ROOMS, ["(light red)"], time_limit=0)
