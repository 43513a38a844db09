import random

import pytest
from state_spaces import spaces

from strips.limits.budget import Budget
from strips.search.algorithms.eager import EagerSearch
from strips.search.algorithms.engine import Outcome
from strips.search.heuristics.base import Blind
from strips.search.heuristics.lmcut import LandmarkCut
from strips.search.heuristics.relaxation import Relaxation
from strips.search.queues.tie_breaking import OpenList


def test_rounded_keys_are_never_too_high_and_nodes_put_back_come_out_in_order():
    rng, queue, done, early = random.Random(0), OpenList(Budget()), [], 0
    keys = [rng.randrange(2 ** rng.randint(1, 61)) for _ in range(4000)]
    for node, key in enumerate(keys):
        queue.push(key, node, node)
    while not queue.is_empty():
        f, node = queue.lowest_f(), queue.pop()
        assert f <= keys[node]
        if f < keys[node]:
            early += 1
            queue.push(keys[node], node, node)
        else:
            done.append(f)
    assert done == sorted(keys)
    assert 0 < early < 2 * len(keys)


@pytest.mark.parametrize("blind", [True, False])
def test_rounding_keeps_the_optimum(blind):
    for space in spaces():
        heuristic = Blind(Budget()) if blind else LandmarkCut(Relaxation(space.task, Budget()), Budget())
        search = EagerSearch(space.layout, [heuristic], Budget())
        search.open.free_stacks = 0
        if space.optimum is None:
            assert search.advance(10**10) == Outcome.PROVED
        else:
            assert search.advance(10**10) == Outcome.FOUND
            assert space.cost_of(search.plan.to_list()) == search.lower_bound == space.optimum
