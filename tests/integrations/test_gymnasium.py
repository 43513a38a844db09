from pathlib import Path

import numpy as np
import pytest

import strips

pytest.importorskip("gymnasium")
from gymnasium.utils.env_checker import check_env

from strips.integrations.gymnasium import PlanningEnv, PlanningVectorEnv

SUSSMAN = strips.load(Path(__file__).parents[2] / "examples/sussman.strips")
COUNTER = strips.parse(
    "(define (domain d) (:functions (x)) (:action up :precondition (< (x) 9) :effect (increase (x) 1)))",
    "(define (problem p) (:domain d) (:init (= (x) 0)) (:goal (= (x) 3)))",
)


@pytest.mark.filterwarnings("ignore:.*not having a spec")
@pytest.mark.parametrize("problem", [SUSSMAN, COUNTER])
def test_it_keeps_gymnasiums_contract(problem):
    check_env(PlanningEnv(problem, scramble=2, render_mode="ansi"))


def test_a_plan_earns_minus_its_cost_and_a_wrong_step_changes_nothing():
    env, plan = PlanningEnv(SUSSMAN, penalty=5), strips.solve(SUSSMAN).plan
    before, info = env.reset()
    after, *rest, _ = env.step(info["action_mask"].argmin())
    assert (after == before).all() and rest == [-5, False, False]
    results = [env.step(env.space.steps.index(step))[1:3] for step in plan]
    assert results == [(-1, False)] * (len(plan) - 1) + [(-1, True)]


def test_the_vector_form_steps_as_gymnasiums_own_does():
    from gymnasium.vector import SyncVectorEnv

    ours, theirs = PlanningVectorEnv(COUNTER, 3, max_steps=5), SyncVectorEnv([lambda: PlanningEnv(COUNTER, 5)] * 3)
    mine, other = PlanningVectorEnv(SUSSMAN, 3, max_steps=4), SyncVectorEnv([lambda: PlanningEnv(SUSSMAN, 4)] * 3)
    for first, second in ((ours, theirs), (mine, other)):
        assert (first.reset(seed=0)[0] == second.reset(seed=0)[0]).all()
        first.action_space.seed(0)
        for _ in range(30):
            actions = first.action_space.sample()
            (*left, info), (*right, other_info) = first.step(actions), second.step(actions)
            assert all(map(np.array_equal, [*left, info["action_mask"]], [*right, other_info["action_mask"]]))
            assert left[0] in first.observation_space
