"""What is written and read again has the same states, steps and costs."""

import random

import pytest
from numeric_tasks import best_cost, numeric_problem
from random_tasks import STRIPS, brute_force, random_problem, reachable
from timed_tasks import timed_problem

import strips
from strips.model.hierarchy import objects_of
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


@pytest.mark.parametrize("seed", range(15))
def test_durations_through_pddl(seed):
    """Plans grow by random steps at random times, and keep those that leave them valid."""
    problem, chance, steps = timed_problem(seed, same_names=False), random.Random(seed), []
    again = strips.parse(*to_pddl(problem))
    for _ in range(30):
        action = chance.choice(problem.domain.actions)
        args = tuple(chance.choice(objects_of(problem, types) or ("none",)) for _, types in action.parameters)
        step = strips.Step(action.name, args).at(chance.randrange(6), action.timing and chance.randint(1, 4))
        verdict = strips.validate(problem, [*steps, step])
        assert strips.validate(again, [*steps, step]).cost == verdict.cost
        steps += [step] * verdict.valid
