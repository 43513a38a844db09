import subprocess
import sys

import pytest

import strips
from strips import LimitReached, Status
from strips.limits import Limits
from strips.limits.budget import Budget
from strips.planner import lifting
from strips.planner.lifting import Grounded, LiftedVerdict, ground_or_search

AXES = "?a ?b ?c ?d ?e ?f"


def grid(side, goal, condition=""):
    """A walk in six dimensions. The last coordinate can never be reached."""
    actions = [
        f"""(:action move-{axis[1]} :parameters ({AXES} ?to)
            :precondition (and (at {AXES}) (next {axis} ?to) {condition})
            :effect (and (at {AXES.replace(axis, "?to")}) (not (at {AXES}))))"""
        for axis in AXES.split()
    ]
    links = [f"(next n{i} n{i + 1}) (next n{i + 1} n{i})" for i in range(side - 1)]
    return strips.parse(
        f"(define (domain grid) (:predicates (at {AXES}) (next ?x ?y)) {' '.join(actions)})",
        f"""(define (problem p) (:domain grid) (:objects {" ".join(f"n{i}" for i in range(side + 1))})
            (:init (at {"n0 " * 6}) {" ".join(links)}) (:goal (at {f"n{goal} " * 6})))""",
    )


@pytest.fixture
def early_turns(monkeypatch):
    monkeypatch.setattr(lifting, "lifted_pace", lambda work, optimal: work)


def test_a_task_too_large_to_ground_is_solved_the_same_way_each_time(early_turns):
    problem, budgets = grid(30, 20), (Budget(), Budget())
    first, second = (ground_or_search(problem, budget) for budget in budgets)
    assert strips.validate(problem, first.steps).cost == 120
    assert first == second
    assert budgets[0].work == budgets[1].work


def test_the_relaxation_proves_that_there_is_no_plan(early_turns):
    assert ground_or_search(grid(30, 30), Budget()) == LiftedVerdict(None)


def test_lifted_search_outlives_a_grounding_that_runs_out_of_memory():
    problem, limits = grid(30, 3), Limits(memory_limit=2)
    assert strips.validate(problem, ground_or_search(problem, Budget(limits)).steps).valid


def test_grounding_outlives_a_lifted_search_that_runs_out_of_memory(early_turns, monkeypatch):
    monkeypatch.setattr("strips.lifted.search.LiftedTask", lambda _, budget: budget.limits.charge(1 << 40))
    assert isinstance(ground_or_search(grid(3, 2), Budget(Limits(memory_limit=50))), Grounded)


@pytest.mark.parametrize(
    ("condition", "budget", "status"),
    [
        ("(or (next ?a ?b) (next ?to ?to) (= ?a ?a))", lambda: Budget(Limits(memory_limit=1)), Status.OUT_OF_MEMORY),
        ("", lambda: Budget(work_limit=6_000_000), Status.NOT_FOUND),
    ],
)
def test_limits_end_it(condition, budget, status, early_turns):
    with pytest.raises(LimitReached) as caught:
        ground_or_search(grid(30, 20, condition), budget())
    assert caught.value.status is status


def test_an_ordinary_task_does_not_import_lifted_search():
    code = """if True:
        import sys, strips
        from strips.limits.budget import Budget
        from strips.planner.lifting import ground_or_search
        problem = strips.from_sets({"p"}, {"a": ((), (), ("p",), ())}, (), (("p",), ()))
        print(ground_or_search(problem, Budget()).ground.task.operator_count, "strips.lifted" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["1", "False"]


def test_an_optimum_is_proved_without_grounding():
    objects = " ".join(f"o{n}" for n in range(50))
    problem = strips.parse(
        f"(define (domain d) (:predicates (tie {AXES})) (:action knot :parameters ({AXES}) :effect (tie {AXES})))",
        f"(define (problem p) (:domain d) (:objects {objects}) (:init) (:goal (tie o1 o2 o3 o4 o5 o6)))",
    )
    result = strips.solve(problem, optimal=True, work_limit=1e9)
    assert (result.status, result.optimal, len(result.plan)) == (Status.SOLVED, True, 1)


def test_a_lifted_plan_is_there_when_the_search_for_an_optimum_runs_out(early_turns):
    result = strips.solve(grid(30, 20), optimal=True, work_limit=3e8)
    assert (result.status, result.optimal, len(result.plan)) == (Status.NOT_FOUND, False, 120)
