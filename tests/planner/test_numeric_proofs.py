"""Where numbers are rounded, endless or merely costs, and what guides the search."""

import math
from fractions import Fraction

import pytest

import strips
from strips import Status
from strips.ground.grounding import Grounding
from strips.ground.task import INEXACT
from strips.limits.budget import Budget


def task(actions, init, goal, metric=""):
    """Each action is a precondition and an effect, over the values x, y and z."""
    body = "".join(
        f"(:action a{i} :precondition (and {pre}) :effect (and {effect}))" for i, (pre, effect) in enumerate(actions)
    )
    return strips.parse(
        f"(define (domain d) (:predicates (p) (q)) (:functions (x) (y) (z)) {body})",
        f"(define (problem p) (:domain d) (:init {init}) (:goal (and {goal})) {metric and f'(:metric {metric})'})",
    )


def walk(far):
    go = strips.action("go", "?x ?y", pre="(at ?x)", add="(at ?y)", delete="(at ?x)", cost="(far ?x ?y)")
    domain = strips.build_domain(predicates=["(at ?x)"], functions=["(far ?x ?y)"], actions=[go])
    values = {f"(far {x} {y})": cost for (x, y), cost in far.items()}
    return strips.build_problem(domain, objects=["a", "b", "c"], init=["(at a)"], goal="(at c)", values=values)


def test_an_optimum_is_claimed_if_rounding_cannot_have_changed_it():
    result = strips.solve(walk({"ab": math.dist((0, 0), (0.01, 0.01)), "bc": 74.99, "ac": 75}), optimal=True)
    assert (result.plan.cost, result.optimal) == (75, True)


def test_no_optimum_is_claimed_if_rounding_can_have_changed_it():
    result = strips.solve(
        walk({"ab": 1e-18, "bc": 1000.3, "ac": Fraction("1000.3") + Fraction(1, 10**19)}), optimal=True
    )
    assert (result.status, result.optimal, result.lower_bound) == (Status.SOLVED, False, Fraction("1000.3"))
    assert result.plan.cost > result.lower_bound
    assert "rounded" in result.reason


def test_constants_and_costs_leave_a_task_classical():
    problem = task([("(> (y) 1)", "(p) (increase (x) (* 2 (y)))")], "(= (x) 1) (= (y) 2)", "(p)", "minimize (* 3 (x))")
    assert Grounding(problem, Budget()).own_task(Budget()).task.features() == 0
    assert strips.solve(problem, optimal=True).plan.cost == 15


def test_a_plan_that_holds_only_when_rounded_is_dropped():
    almost = ("(< (x) 1)", "(assign (x) 0.99999999999999999)")
    problem = task([almost, ("", "(p)"), ("(p)", "(assign (x) 1)")], "(= (x) 0)", "(>= (x) 1)")
    assert [step.action for step in strips.solve(problem).plan] == ["a1", "a2"]


def test_running_out_of_rounded_states_proves_nothing():
    problem = task([("(< (x) 1)", "(increase (x) 0.30000000000000004)")], "(= (x) 0)", "(= (x) 0.5)")
    assert strips.solve(problem).status is Status.NOT_FOUND


def test_improving_on_rounded_values_ends():
    problem = task([("(< (x) 1)", "(increase (x) 0.30000000000000004)")], "(= (x) 0)", "(> (x) 0.5)")
    *_, last = strips.improve(problem)
    assert (last.status, last.plan.cost, last.optimal) == (Status.SOLVED, 2, False)


def test_a_value_that_outgrows_a_double_proves_nothing():
    """2**60 + 1 rounds to 2**60, so the search cannot see the plan."""
    doubling = ("(< (y) 60)", "(scale-up (x) 2) (scale-up (z) 2) (increase (y) 1)")
    problem = task(
        [doubling, ("(= (y) 60) (not (p))", "(p) (increase (x) 1)")], "(= (x) 1) (= (y) 0) (= (z) 1)", "(> (x) (z))"
    )
    assert strips.solve(problem).status is not Status.UNSOLVABLE


def test_a_sum_that_is_too_large_from_the_start_proves_nothing():
    big = 2**40
    problem = task(
        [("(q)", "(not (q)) (decrease (x) 1) (decrease (y) 1)")],
        f"(q) (= (x) {big}) (= (y) {big + 1})",
        f"(= (- (* {big + 1} (x)) (* {big} (y))) -1)",
    )
    assert Grounding(problem, Budget()).own_task(Budget()).task.features() & INEXACT


def test_endless_states_keep_the_limits():
    problem = task(
        [("", "(increase (x) 1)"), ("", "(increase (y) 1)")], "(= (x) 1) (= (y) 1)", "(= (* (x) (x)) (* 2 (y) (y)))"
    )
    assert strips.solve(problem, work_limit=20_000_000).status is Status.NOT_FOUND


def test_a_maximized_metric_is_improved_and_never_proved():
    problem = task([("(< (x) 3)", "(increase (x) 1)")], "(= (x) 0)", "", "maximize (* (x) (x))")
    results = list(strips.improve(problem))
    assert [result.plan.cost for result in results] == [0, 1, 4, 9, 9]
    assert (results[-1].optimal, results[-1].lower_bound) == (False, None)
    with pytest.raises(strips.UnsupportedError, match="maximize"):
        strips.solve(problem, optimal=True)


def rounds(side):
    """A robot on a grid must see each corner and the middle, and can charge only where it starts."""
    cells = [(x, y) for x in range(side) for y in range(side)]
    ways = [f"(next c{x}-{y} c{u}-{v})" for x, y in cells for u, v in cells if abs(x - u) + abs(y - v) == 1]
    last, middle = side - 1, side // 2
    return strips.parse(
        """(define (domain d) (:predicates (at ?r ?c) (next ?a ?b) (seen ?c) (home ?c)) (:functions (battery ?r))
        (:action go :parameters (?r ?a ?b) :precondition (and (at ?r ?a) (next ?a ?b) (>= (battery ?r) 1))
          :effect (and (not (at ?r ?a)) (at ?r ?b) (seen ?b) (decrease (battery ?r) 1)))
        (:action charge :parameters (?r ?c) :precondition (and (at ?r ?c) (home ?c) (< (battery ?r) 30))
          :effect (assign (battery ?r) 30)))""",
        f"""(define (problem p) (:domain d) (:objects r s {" ".join(f"c{x}-{y}" for x, y in cells)})
        (:init (at r c{middle}-{middle}) (at s c{middle}-{middle}) (home c{middle}-{middle}) (= (battery r) 7)
          (= (battery s) 9) {" ".join(ways)})
        (:goal (and {" ".join(f"(seen c{x}-{y})" for x in (0, middle, last) for y in (0, middle, last))})))""",
    )


def test_robots_charge_before_they_are_stranded():
    assert strips.solve(rounds(13), work_limit=60_000_000).plan is not None


def test_the_flow_programme_sees_goals_that_spoil_each_other():
    steps = [("", f"({change} ({name}) 1)") for name in "xyz" for change in ("increase", "decrease")]
    problem = task(steps, "(= (x) 900) (= (y) 0) (= (z) -900)", "(< (x) (y)) (< (y) (z))")
    assert strips.solve(problem, optimal=True, work_limit=30_000_000).lower_bound == 1802


def test_a_state_with_less_of_everything_is_dropped():
    """The states are endless, but each has less than the first."""
    problem = task(
        [("(q)", "(not (q)) (p) (decrease (x) 2)"), ("(p)", "(not (p)) (q) (increase (x) 1)")],
        "(q) (= (x) 0)",
        "(> (x) 5)",
    )
    assert strips.solve(problem, work_limit=3_000_000).status is Status.UNSOLVABLE
