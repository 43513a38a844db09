import os
import pickle
import subprocess
import sys
import threading
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest
from block_tasks import DOMAIN, task
from grid_tasks import carrying
from random_tasks import brute_force, random_problem
from state_spaces import grounded

import strips
from strips import Status
from strips.limits.budget import Budget
from strips.planner.options import proves_optima
from strips.search import portfolio, session
from strips.search.recipes import ENGINES, HEURISTICS, PREFIXES, TIMETABLES


@cache
def judged():
    return [(problem, brute_force(problem)) for problem in map(random_problem, range(1000, 1120))]


def blocks(size, seed=1):
    return strips.parse(DOMAIN, task(seed, size)[0])


@pytest.fixture
def hurried(monkeypatch):
    """Tiny tasks end before anything joins the opener. This has everything join at once, on threads."""
    for stage, timetable in TIMETABLES.items():
        monkeypatch.setitem(TIMETABLES, stage, tuple(slot._replace(joins=0, joins_per_size=0) for slot in timetable))
    monkeypatch.setattr(portfolio, "SHORTEST_EPOCH", 2000)
    monkeypatch.setattr(portfolio, "THREADS_PAY_FROM", 0)


GENERAL = [name for name in ENGINES if name != "regression"]  # which takes plain STRIPS only


@pytest.mark.parametrize("engine", [None, *GENERAL, *(f"{each}-{name}" for each in PREFIXES for name in HEURISTICS)])
def test_each_engine_agrees_with_brute_force(engine):
    missed = 0
    for problem, optimum in judged():
        result = strips.solve(problem, engine=engine)
        if result.status is Status.NOT_FOUND:
            assert "incomplete" in ENGINES[engine][0]
            missed += optimum is not None
        elif optimum is None:
            assert result.status is Status.UNSOLVABLE, problem.name
        else:
            assert strips.validate(problem, result.plan).cost == result.plan.cost >= optimum
            assert result.optimal or not proves_optima(engine)
            assert result.plan.cost == optimum or not result.optimal
    assert missed <= len(judged()) // 20


def test_the_whole_portfolio_agrees_with_brute_force(hurried):
    for problem, optimum in judged():
        assert strips.solve(problem, threads=2).status is (Status.UNSOLVABLE if optimum is None else Status.SOLVED)
        for result in (strips.solve(problem, optimal=True, threads=2), list(strips.improve(problem, threads=2))[-1]):
            assert (None if result.plan is None else result.plan.cost) == optimum
            assert result.optimal == (optimum is not None)


def test_improve_gives_ever_cheaper_plans_and_then_the_proof():
    problem = carrying(1, 4, 5)
    *plans, verdict = strips.improve(problem)
    assert plans[0].plan == strips.solve(problem).plan
    assert len(plans) > 1
    assert all(earlier.plan.cost > later.plan.cost for earlier, later in pairwise(plans))
    assert (verdict.status, verdict.optimal, verdict.plan) == (Status.SOLVED, True, plans[-1].plan)
    assert verdict.plan.cost == verdict.lower_bound == strips.solve(problem, optimal=True).plan.cost


def test_the_plan_does_not_depend_on_the_thread_count(hurried):
    one, three = (strips.solve(blocks(16), threads=threads) for threads in (1, 3))
    assert (one.plan, one.stats["work"]) == (three.plan, three.stats["work"])


def test_no_thread_outlives_the_post_optimisation(hurried, monkeypatch):
    monkeypatch.setattr("strips.search.post_optimisation.PER_STRETCH", 5)
    search = session.Search(grounded(blocks(16)), Budget(), 2, 0)
    assert len(list(search.first())) == 1
    assert search.portfolio.pool is None


def test_the_plan_does_not_depend_on_the_hash_seed():
    script = "import strips, block_tasks as b; print(strips.solve(strips.parse(b.DOMAIN, b.task(1, 16)[0])).plan)"
    plans = {
        subprocess.check_output(
            [sys.executable, "-c", script], cwd=Path(__file__).parents[1], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(plans) == 1


def test_a_limit_before_the_proof_returns_the_best_plan_and_a_bound():
    problem = blocks(18)
    result = strips.solve(problem, optimal=True, work_limit=150_000_000)
    assert (result.status, result.optimal) == (Status.NOT_FOUND, False)
    assert 0 < result.lower_bound < result.plan.cost == strips.validate(problem, result.plan).cost
    assert list(strips.improve(problem, work_limit=100_000_000))[-1].status is Status.SOLVED


def test_each_limit_has_its_status():
    cancel = threading.Event()
    cancel.set()
    for limit, status in (
        ({"time_limit": 0}, Status.OUT_OF_TIME),
        ({"memory_limit": 0.01}, Status.OUT_OF_MEMORY),
        ({"work_limit": 1000}, Status.NOT_FOUND),
        ({"cancel": cancel}, Status.CANCELLED),
    ):
        result = strips.solve(blocks(30), **limit)
        assert (result.status, result.plan) == (status, None)


def test_wrong_options_are_named():
    with pytest.raises(strips.InputError, match="unknown engine 'llama'"):
        strips.solve(blocks(3), engine="llama")
    with pytest.raises(strips.InputError, match="cannot prove an optimum"):
        strips.solve(blocks(3), engine="lama", optimal=True)
    with pytest.raises(TypeError, match="unknown option 'timeout'"):
        strips.solve(blocks(3), timeout=3)
    with pytest.raises(TypeError, match="time_limit must be a number, not '3'"):
        strips.solve(blocks(3), time_limit="3")
    with pytest.raises(strips.InputError, match="did you mean 'pick-up'"):
        strips.Planner(blocks(3)).solve(avoid=["(pickup b0)"])


def test_problems_and_results_pickle():
    problem = blocks(4)
    result = strips.solve(problem)
    assert pickle.loads(pickle.dumps((problem, result))) == (problem, result)


RATCHET = """(define (domain ratchet) (:predicates (one) (two))
  (:action crank :effect (and (one) (when (one) (two)))))"""


def test_a_relaxed_plan_ignores_deletes_and_repeats_a_step_only_for_a_later_effect():
    monkey = strips.load(Path(__file__).parents[2] / "examples" / "monkey.strips")
    assert strips.relaxed_plan(monkey).cost == 4
    assert strips.relaxed_plan(monkey, state=[]) is None
    ratchet = strips.parse(RATCHET, "(define (problem p) (:domain ratchet) (:init) (:goal (two)))")
    assert list(map(str, strips.relaxed_plan(ratchet))) == ["(crank)", "(crank)"]
    assert len(strips.relaxed_plan(ratchet, ["(one)"])) == 1


def test_a_plan_costs_what_validate_says_when_two_actions_share_a_name():
    problem = strips.parse(
        """(define (domain d) (:predicates (g) (h)) (:functions (total-cost))
          (:action a :effect (and (g) (increase (total-cost) 7)))
          (:action a :effect (and (g) (not (h)) (increase (total-cost) 1)))
          (:action a :effect (and (g) (increase (total-cost) 9))))""",
        "(define (problem p) (:domain d) (:init (h)) (:goal (g)) (:metric minimize (total-cost)))",
    )
    assert [strips.solve(problem, engine=engine).plan.cost for engine in (None, "width", "lazy")] == [1, 1, 1]
