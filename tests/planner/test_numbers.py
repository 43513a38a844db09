"""Every engine on seeded numeric tasks, against brute force with exact fractions."""

from functools import cache

import pytest
from numeric_tasks import best_cost, numeric_problem

import strips
from strips import Status, UnsupportedError
from strips.ground.grounding import Grounding
from strips.ground.task import INEXACT
from strips.limits.budget import Budget
from strips.planner.options import proves_optima
from strips.search import portfolio
from strips.search.algorithms.engine import Outcome
from strips.search.recipes import (
    DISTANCE,
    ENGINES,
    HEURISTICS,
    NUMERIC_HEURISTICS,
    PREFIXES,
    TIMETABLES,
    alone,
    numeric,
)
from strips.search.session import Search

SEEDS = 30
WORK = 10_000_000  # a metric can make the states endless


@cache
def judged():
    problems = [numeric_problem(seed) for seed in [*range(1000, 1000 + SEEDS), 1217]]
    return [(problem, best_cost(problem), Grounding(problem, Budget()).own_task(Budget())) for problem in problems]


def check(problem, best, result):
    assert result.status is not Status.UNSOLVABLE or best is None, problem.name
    if result.plan is not None:
        assert strips.validate(problem, result.plan).cost == result.plan.cost
        assert result.plan.cost == best or not result.optimal, problem.name
    assert result.lower_bound is None or best is None or result.lower_bound <= best, problem.name


GENERAL = [name for name in ENGINES if name != "regression"]  # which takes plain STRIPS only


@pytest.mark.parametrize("engine", [None, *GENERAL, *(f"{each}-{name}" for each in PREFIXES for name in HEURISTICS)])
def test_each_engine_agrees_with_brute_force(engine):
    missed = 0
    for problem, best, ground in judged():
        if proves_optima(engine) and not ground.monotone:
            with pytest.raises(UnsupportedError, match="metric"):
                strips.solve(problem, engine=engine)
            continue
        result = strips.solve(problem, engine=engine, work_limit=WORK)
        check(problem, best, result)
        missed += best is not None and result.plan is None
        if engine in (None, "lazy", "astar-lmcut", "astar-hmax") and not ground.task.features() & INEXACT:
            assert result.status is (Status.UNSOLVABLE if best is None else Status.SOLVED), problem.name
            assert result.optimal or best is None or not proves_optima(engine), problem.name
    assert missed <= len(judged()) // 20


@pytest.mark.parametrize("algorithm", ["lazy", "eager"])
@pytest.mark.parametrize("heuristic", [*NUMERIC_HEURISTICS, "blind", "lmcut"])
def test_no_heuristic_and_no_dominance_loses_a_plan(heuristic, algorithm):
    for problem, best, ground in judged():
        if ground.task.numbers is not None and not ground.task.features() & INEXACT:
            search = Search(ground.task, Budget())
            assert len(list(search.alone(alone(numeric("own", algorithm, heuristic))))) == (best is not None), (
                problem.name
            )
            if algorithm == "eager" and heuristic in ("flow", "max", "blind", "lmcut") and best is not None:
                assert search.proved
                assert ground.cost(search.cost) == best or not ground.monotone, problem.name


def test_a_bound_that_reaches_a_greedy_search_late_gives_no_false_proof():
    for _, best, ground in judged():
        if best is not None and ground.monotone and ground.task.numbers is not None:
            search = Search(ground.task, Budget())
            list(search.cheapest())
            for head_start in range(0, 20_000, 500):
                engine = search.toolkit.engine(DISTANCE, Budget())
                engine.advance(head_start)
                engine.bound = search.cost + 1
                assert engine.advance(WORK) is not Outcome.PROVED


def test_repairs_keep_a_plan_valid():
    for problem, best, ground in judged():
        search = Search(ground.task, Budget())
        if best is not None and ground.task.numbers is not None and list(search.alone(alone(DISTANCE))):
            list(search.follow(TIMETABLES["post-optimisation"][:1], search.budget.work + 300_000))
            assert strips.validate(problem, list(map(ground.step, search.plan))).valid, problem.name


def test_the_whole_portfolio_agrees_with_brute_force(monkeypatch):
    for stage, timetable in TIMETABLES.items():
        monkeypatch.setitem(TIMETABLES, stage, tuple(slot._replace(joins=0, joins_per_size=0) for slot in timetable))
    monkeypatch.setattr(portfolio, "SHORTEST_EPOCH", 2000)
    for problem, best, ground in judged():
        check(problem, best, strips.solve(problem, work_limit=WORK))
        *_, last = strips.improve(problem, work_limit=WORK)
        check(problem, best, last)
        assert (None if last.plan is None else last.plan.cost) == best, problem.name
        if ground.monotone:
            check(problem, best, result := strips.solve(problem, optimal=True, work_limit=WORK))
            assert result.optimal == (best is not None) or ground.task.features() & INEXACT, problem.name
        else:
            assert last.lower_bound is None


def test_a_relaxed_plan_reads_the_values_of_its_state():
    problem = strips.parse(
        """(define (domain d) (:predicates (there)) (:functions (fuel))
          (:action go :precondition (>= (fuel) 2) :effect (and (there) (decrease (fuel) 2))))""",
        "(define (problem p) (:domain d) (:init (= (fuel) 1)) (:goal (there)))",
    )
    assert strips.relaxed_plan(problem) is None
    assert len(strips.relaxed_plan(problem, strips.state(problem, values={"(fuel)": 2}))) == 1
