import random

import pytest
from state_spaces import made_task, switches

from strips.limits import LimitReached, Limits, Status
from strips.limits.budget import Budget
from strips.search.algorithms.eager import AStar
from strips.search.algorithms.engine import Outcome
from strips.search.heuristics.abstractions.growth import Growth
from strips.search.heuristics.admissible import Admissible
from strips.search.optimal import OPTIMAL_ENGINES, OptimalSearch
from strips.search.space.layout import Layout
from strips.tables.vectors import Longs


def counter(bits):
    """A binary counter, whose only plan takes 2**bits - 1 steps."""
    off, on = ([(value, bit) for bit in range(bits)] for value in range(2))
    steps = [([*on[:bit], off[bit]], [*off[:bit], on[bit]], [*on[:bit], off[bit]], 1) for bit in range(bits)]
    return made_task(off + on, off, on, steps)


@pytest.mark.parametrize(("count", "dearest"), [(40, 1), (400, 1), (40, 10**9)], ids=["narrow", "wide", "graded costs"])
def test_a_state_takes_at_most_32_bytes_beyond_its_packed_words(count, dearest):
    task, budget, rng = switches(count), Budget(), random.Random(0)
    task.cost = Longs(Budget(), [rng.randint(1, dearest) for _ in range(count)])
    layout = Layout(task, Budget())
    search = AStar(layout, Admissible(), budget)
    while search.states.count < 220_000:
        search.advance(500_000)
        assert budget.limits.peak_bytes <= search.states.count * (4 * layout.width + 32) + 2**19


def test_a_limit_leaves_a_true_lower_bound():
    engine = OptimalSearch(counter(30), Budget(work_limit=20_000_000))
    with pytest.raises(LimitReached):
        engine.advance(10**9)
    assert 100 < engine.lower_bound < 2**30


def test_a_longer_search_goes_through_every_stage():
    engine = OptimalSearch(counter(14), Budget())
    assert engine.advance(10**10) == Outcome.FOUND
    assert engine.plan.size == engine.lower_bound == 2**14 - 1


def test_the_search_goes_on_when_abstractions_do_not_fit(monkeypatch):
    def run_out(*_):
        Limits(memory_limit=0).charge(1)

    monkeypatch.setattr(Growth, "add_partitions", run_out)
    engine = OPTIMAL_ENGINES["astar-scp"](counter(12), Budget())
    assert engine.advance(10**10) == Outcome.FOUND
    assert engine.lower_bound == 2**12 - 1


def test_running_out_of_memory_is_no_verdict():
    engine = OptimalSearch(counter(30), Budget(Limits(memory_limit=1)))
    with pytest.raises(LimitReached) as limit:
        engine.advance(10**10)
    assert limit.value.status is Status.OUT_OF_MEMORY
    assert engine.outcome == Outcome.RUNNING
