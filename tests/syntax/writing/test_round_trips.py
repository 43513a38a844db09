"""What is written and read again has the same states, steps and costs."""

import pytest
from numeric_tasks import best_cost, numeric_problem
from random_tasks import STRIPS, brute_force, random_problem, reachable

import strips
from strips.syntax.writing import to_notation, to_pddl

SAYABLE = {"conditional_effects": False, "quantified_effects": False}


def behaviour(problem):
    return brute_force(problem), sorted(reachable(problem).values())


@pytest.mark.parametrize("seed", range(25))
def test_through_pddl(seed):
    problem = random_problem(seed)
    texts = to_pddl(problem)
    again = strips.parse(*texts)
    assert behaviour(again) == behaviour(problem)
    assert "either" not in texts[0]


@pytest.mark.parametrize("seed", range(25))
def test_through_notation(seed):
    problem = random_problem(seed, **SAYABLE)
    again = strips.parse(to_notation(problem))
    assert (brute_force(again), reachable(again)) == (brute_force(problem), reachable(problem))


@pytest.mark.parametrize("seed", range(5))
def test_plain_strips_needs_no_other_requirement(seed):
    assert "(:requirements :strips)\n" in to_pddl(random_problem(seed, **STRIPS))[0]


def numeric_behaviour(problem):
    return best_cost(problem), sorted(reachable(problem).values())


@pytest.mark.parametrize("seed", range(12))
def test_numbers_through_pddl(seed):
    problem = numeric_problem(seed)
    assert numeric_behaviour(strips.parse(*to_pddl(problem))) == numeric_behaviour(problem)


@pytest.mark.parametrize("seed", range(12))
def test_numbers_through_notation(seed):
    problem = numeric_problem(seed, **SAYABLE, state_costs=False)
    assert numeric_behaviour(strips.parse(to_notation(problem))) == numeric_behaviour(problem)
