"""Costs, refusals and limits, and one grounding in the service of many queries."""

import threading
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

import strips
from strips import Atom, LimitReached, Status, Step
from strips.ground.grounding import Grounding
from strips.limits import Limits
from strips.limits.budget import Budget
from strips.syntax.python.values import to_formula

ROADS = """(define (domain roads) (:predicates (at ?x) (road ?x ?y) (shut ?x)) (:functions (total-cost) (toll ?x))
    (:action go :parameters (?x ?y) :precondition (and (at ?x) (road ?x ?y) (not (shut ?y)))
        :effect (and (at ?y) (not (at ?x)) (increase (total-cost) (toll ?y))))
    (:action close :parameters (?x) :precondition (at ?x) :effect (shut ?x)))"""
WAYS = [Atom("road", tuple(pair)) for pair in ("ab", "bc", "dc")]
TOLLS = "(= (toll b) 0.25) (= (toll c) 1.1)"


def roads(more=TOLLS, goal="(at c)"):
    return strips.parse(
        ROADS,
        f"""(define (problem p) (:domain roads) (:objects a b c d) (:init (at a) {" ".join(map(str, WAYS))} {more})
            (:goal {goal}) (:metric minimize (total-cost)))""",
    )


def steps(ground):
    return [str(ground.step(operator)) for operator in range(ground.task.operator_count)]


def own_task(problem):
    return Grounding(problem, Budget()).own_task(Budget())


def test_costs_are_scaled_exactly():
    ground = own_task(roads())
    assert sorted(ground.task.cost.to_list()) == [5, 22]
    assert ground.cost(27) == Fraction("1.35")
    assert type(ground.cost(40)) is int


def test_a_step_whose_cost_has_no_value_does_not_apply():
    grounding = Grounding(roads("(= (toll b) 1)"), Budget())
    assert grounding.own_task(Budget()).unreachable_goal
    assert grounding.step_without_cost(Budget()) == (Step("go", ("b", "c")), Atom("toll", ("c",)))
    assert Grounding(roads("(= (toll b) 1) (shut c)", "(at b)"), Budget()).step_without_cost(Budget()) is None


def test_costs_that_do_not_fit_are_rounded_down():
    ground = own_task(roads("(= (toll b) 0.014142135623730952) (= (toll c) 1000.3)"))
    cheap, dear = map(ground.cost, sorted(ground.task.cost.to_list()))
    assert not ground.exact
    assert dear == Fraction("1000.3")
    assert 0 < Fraction("0.014142135623730952") - cheap < 1e-9


def test_other_costs_need_no_new_grounding():
    tolls = {Atom("toll", ("b",)): 2, Atom("toll", ("c",)): Fraction(1, 3)}
    ground = Grounding(roads("(= (toll b) 1)"), Budget()).query(Budget(), values=tolls)
    assert ground.cost(sum(ground.task.cost.to_list())) == Fraction(7, 3)


def test_the_unreachable_conjunct_is_named():
    ground = own_task(roads(goal="(and (at b) (or (at d) (road c a)))"))
    assert str(ground.unreachable_goal) == "(or (at d) (road c a))"
    assert ground.task.goal.size == 1
    assert ground.task.initial.size == ground.task.operator_count == 0


def test_a_state_is_served_only_if_it_is_covered():
    grounding, here = Grounding(roads(), Budget()), Atom("at", ("b",))
    assert steps(grounding.query(Budget(), [here, *WAYS])) == ["(go b c)"]
    assert grounding.query(Budget(), [here, *WAYS, Atom("shut", ("c",))]).unreachable_goal
    assert grounding.query(Budget(), [here, *WAYS], avoid=[Step("go", ("b", "c"))]).unreachable_goal
    for state in ([*WAYS[1:], WAYS[1]], [*WAYS, Atom("road", ("a", "c"))], [*WAYS, Atom("at", ("d",))]):
        assert grounding.query(Budget(), [here, *state]) is None


def test_queries_on_threads_are_free_of_each_other_and_of_the_first_limits():
    cancel, problem = threading.Event(), roads()
    grounding = Grounding(problem, Budget(Limits(cancel=cancel)))
    cancel.set()
    goals = [to_formula(problem, text) for text in ("(at b)", "(exists (?x) (and (road ?x c) (shut ?x)))")] * 20
    expected = [steps(own_task(problem.replace(goal=goal))) for goal in goals]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda goal: steps(grounding.query(Budget(), goal=goal)), goals)) == expected


@pytest.mark.parametrize(
    ("budget", "status"),
    [
        (lambda: Budget(work_limit=2_000_000), Status.NOT_FOUND),
        (lambda: Budget(Limits(memory_limit=0.2)), Status.OUT_OF_MEMORY),
        (lambda: Budget(Limits(time_limit=0.02)), Status.OUT_OF_TIME),
    ],
)
def test_limits_stop_an_endless_grounding(budget, status):
    terms = " ".join(f"?v{i}" for i in range(12))
    problem = strips.parse(
        f"(define (domain d) (:predicates (p {terms})) (:action a :parameters ({terms}) :effect (p {terms})))",
        "(define (problem p) (:domain d) (:objects a b c d e f g h i j) (:init) (:goal (and)))",
    )
    with pytest.raises(LimitReached) as caught:
        Grounding(problem, budget())
    assert caught.value.status is status


def test_the_count_of_work_does_not_depend_on_what_was_cached():
    problem, first, second = roads(), Budget(), Budget()
    Grounding(problem, first)
    Grounding(problem, second)
    assert first.work == second.work > 0
