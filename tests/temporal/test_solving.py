import random

import pytest
from timed_tasks import outcome, timed_problem

import strips
from strips.errors import Diagnostic
from strips.model.formulas import And, Not
from strips.model.world import World


@pytest.mark.parametrize("seed", range(int(__import__("os").environ.get("N", 25))))
def test_a_random_task_gets_a_valid_plan(seed):
    problem, rng = timed_problem(seed), random.Random(seed)
    world = World(problem)
    for _ in range(6):
        for step in rng.sample(world.applicable(), min(1, len(world.applicable()))):
            world.apply(step)
    goal = And((*world.atoms(), *[Not(atom) for atom in problem.init if atom not in world.atoms()]))
    problem = problem.replace(goal=goal, origin=Diagnostic(""))
    try:
        results = list(strips.improve(problem, work_limit=3_000_000))
    except strips.UnsupportedError:
        assert problem.domain.functions
        return
    costs = [result.plan.cost for result in results]
    assert costs[:-1] == sorted(set(costs), reverse=True) and results[-1].optimal == (costs[-1] == 0)
    assert problem.domain.axioms or outcome(problem, results[-1].plan.steps)
