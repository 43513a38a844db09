import random

import pytest
from random_tasks import random_problem

from strips.ground.grounding import Grounding
from strips.limits.budget import Budget
from strips.model.world import World
from strips.search.space.state import State
from strips.search.space.successors import Successors
from strips.search.toolkit import Toolkit
from strips.tables.vectors import Ints


@pytest.mark.parametrize("seed", range(40))
def test_a_packed_walk_agrees_with_the_model_and_can_jump_back(seed):
    problem, budget, rng = random_problem(seed, same_names=False, stored_derived=False), Budget(), random.Random(seed)
    ground = Grounding(problem, budget).query(budget, prune=False)
    task, world = ground.task, World(problem)
    toolkit = Toolkit(task, budget)
    assert toolkit.groups.count >= 0  # asking for them makes the layout use them
    state, successors, seen = State(toolkit.layout, budget), Successors(task, budget), []
    for _ in range(25):
        true = set(state.true.to_list())
        seen.append((state.packed.to_list(), true))
        for fact in range(task.fact_count):
            assert ground.atom(fact) is None or world.holds(ground.atom(fact)) == (fact in true)
        successors.find(state)
        applicable = sorted(successors.applicable.to_list())
        assert applicable == [o for o in range(task.operator_count) if true.issuperset(task.precondition.row(o))]
        if not applicable:
            break
        operator = rng.choice(applicable)
        state.apply(operator)
        assert world.apply(ground.step(operator))
    for packed, true in rng.sample(seen, len(seen)):
        state.load(Ints(budget, packed), 0)
        assert set(state.true.to_list()) == true
