import pytest
from random_tasks import STRIPS, random_problem, reachable

import strips
from strips import Status


@pytest.mark.parametrize("engine", ["breadth-first", "regression"])
@pytest.mark.parametrize("seed", range(25))
def test_the_plan_has_the_fewest_steps(engine, seed):
    problem = random_problem(seed, **STRIPS | {"negation": seed % 2 == 0, "costs": seed % 3 == 0})
    depths = [depth for state, depth in reachable(problem).items() if strips.holds(problem, state, problem.goal)]
    result = strips.solve(problem, engine=engine)
    assert result.status is (Status.SOLVED if depths else Status.UNSOLVABLE)
    assert not depths or len(result.plan) == min(depths)
    assert not result.plan or result.stats["generated"] >= len(result.plan)


def test_regression_refuses_what_it_cannot_regress():
    problem = strips.parse(
        """(define (domain d) (:predicates (a) (b))
          (:action set :effect (a)) (:action copy :effect (when (a) (b))))""",
        "(define (problem p) (:domain d) (:init) (:goal (b)))",
    )
    with pytest.raises(strips.UnsupportedError, match="regression"):
        strips.solve(problem, engine="regression")
