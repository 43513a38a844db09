import random
import runpy
from pathlib import Path

import pytest

import strips

GUARD = runpy.run_path(str(Path(__file__).parents[2] / "examples/guard.py"))
PLANNER, PROBLEM = GUARD["planner"], GUARD["planner"].problem


def test_it_answers_as_a_fresh_solve_would():
    rng, quick = random.Random(0), 0
    for _ in range(150):
        state = {atom: rng.random() < 0.3 for atom in GUARD["ATOMS"]}
        goal = {atom: rng.random() < 0.7 for atom in rng.sample(GUARD["ATOMS"], 2)}
        values = rng.choice([None, {term: rng.choice([0, 0.1, 2.75, 20]) for term in GUARD["DISTANCES"]}])
        result = PLANNER.solve(state, goal, values=values, optimal=True)
        fresh = strips.revise(PROBLEM, init=state, goal=goal, values=values or PROBLEM.values)
        expected = strips.solve(fresh, optimal=True)
        assert (result.status, result.optimal, result.lower_bound) == (
            expected.status,
            expected.optimal,
            expected.lower_bound,
        )
        assert not result or strips.validate(fresh, result.plan).cost == result.plan.cost == expected.plan.cost
        assert bool(result.reason) == bool(expected.reason)
        quick += result.stats.get("engine") == "astar-lmcut"
    assert quick > 140


def test_a_long_float_gives_the_exact_cost_and_no_false_proof():
    result = PLANNER.solve({}, {"in_cover": True}, values={"(distance_to_cover)": 2**0.5}, optimal=True)
    assert str(result.plan).endswith("1.4142135623730951 (general cost)")
    assert not result.optimal and 1.41421 < result.lower_bound < result.plan.cost


@pytest.mark.parametrize(
    "query",
    [
        {"state": {"armd": True}},
        {"state": {"armed": "no"}},
        {"goal": {"armd": True}},
        {"values": {"(distance)": 1}},
        {"values": {"(distance_to_cover)": -1}},
        {"values": {"(distance_to_cover)": float("nan")}},
    ],
)
def test_a_slip_is_an_error(query):
    with pytest.raises(strips.InputError):
        PLANNER.solve(**{"goal": {"in_cover": True}} | query)


def test_limits_hold():
    assert PLANNER.solve(goal={"armed": True}, time_limit=0).status is strips.Status.OUT_OF_TIME
    assert PLANNER.solve(goal={"armed": True}, work_limit=0).status is strips.Status.NOT_FOUND
