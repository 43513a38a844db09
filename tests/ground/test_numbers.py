"""Numeric tasks, ground and packed, against the model's exact states."""

import heapq
import math
import random
from functools import cache

import pytest
from numeric_tasks import best_cost, numeric_problem
from random_tasks import reachable, successors

from strips.ground.grounding import Grounding
from strips.ground.task import INEXACT
from strips.limits.budget import Budget
from strips.model.expressions import TOTAL_COST
from strips.model.world import World
from strips.search.space.layout import Layout
from strips.search.space.state import State
from strips.search.space.successors import Successors
from strips.tables.vectors import Ints

SEEDS = range(40)
problem_of = cache(numeric_problem)


class Walker:
    def __init__(self, ground):
        self.budget = Budget()
        self.state = State(Layout(ground.task, self.budget), self.budget)
        self.successors = Successors(ground.task, self.budget)
        self.start = tuple(self.state.packed.to_list())

    def load(self, packed):
        self.state.load(Ints(self.budget, packed), 0)
        return self.state

    def moves(self, packed):
        self.successors.find(self.load(packed))
        for operator in self.successors.applicable.to_list():
            self.state.successor(operator)
            yield operator, self.state.step_cost(operator), tuple(self.state.next.to_list())


def optimum(ground):
    """The least cost, or just True if the costs are only a guide."""
    walker = Walker(ground)
    queue, closed = [(0, walker.start)], set()
    while queue:
        cost, packed = heapq.heappop(queue)
        if walker.load(packed).is_goal():
            return ground.cost(cost) if ground.monotone else True
        if packed not in closed:
            closed.add(packed)
            for _, price, after in walker.moves(packed):
                heapq.heappush(queue, (cost + price, after))
    return None


def check_optimum(ground, expected):
    assert ground.unreachable_goal is None or expected is None
    if not ground.task.features() & INEXACT:
        assert optimum(ground) == (expected if ground.monotone or expected is None else True)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_unpruned_task_has_the_models_states(seed):
    problem = problem_of(seed)
    ground = Grounding(problem, Budget()).query(Budget(), prune=False)
    walker, first = Walker(ground), World(problem).atoms()
    queue, seen = [(first, walker.start)], {first}
    for state, packed in queue:
        own = walker.load(packed)
        assert not own.is_goal() or World(problem, state).holds(problem.goal)
        for i, (term, factor) in enumerate(ground.variables):
            if term != TOTAL_COST:
                assert own.values.value[i] / factor == pytest.approx(state.values.get(term, math.nan), nan_ok=True)
        moves = {ground.step(operator): after for operator, _, after in walker.moves(packed)}
        expected = {step: after for step, _, after in successors(problem, state)}
        assert moves.keys() == expected.keys()
        queue += [(after, moves[step]) for step, after in expected.items() if not (after in seen or seen.add(after))]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_optimum_survives_pruning(seed):
    problem = problem_of(seed)
    check_optimum(Grounding(problem, Budget()).own_task(Budget()), best_cost(problem))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_query_with_other_values_needs_no_new_grounding(seed):
    problem, rng = problem_of(seed), random.Random(seed)
    state = rng.choice(list(reachable(problem)))
    sizes = {term: rng.randrange(3) for term in problem.values if term.predicate in ("size", "toll")}
    values = {**problem.values, **state.values, **sizes}
    changed = problem.replace(init=tuple(sorted(state)), values=values)
    if reachable(changed) is not None:
        grounding = Grounding(problem.replace(goal=problem.domain.actions[0].precondition.replace(parts=())), Budget())
        ground = grounding.query(Budget(), changed.init, problem.goal, values=values)
        check_optimum(ground or Grounding(changed, Budget()).own_task(Budget()), best_cost(changed))
        assert ground is not None or not grounding.numeric
