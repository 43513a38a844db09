import random

import pytest
from state_spaces import counter, switches

from strips.limits import LimitReached, Limits, Status
from strips.limits.budget import Budget
from strips.search.algorithms.eager import EagerSearch
from strips.search.heuristics.abstractions.growth import Growth
from strips.search.heuristics.base import Blind
from strips.search.recipes import PROOF, engine_named
from strips.search.session import Search
from strips.search.space.layout import Layout
from strips.tables.vectors import Longs


@pytest.mark.parametrize(("count", "top_cost"), [(40, 1), (400, 1), (40, 10**9)], ids=["narrow", "wide", "graded costs"])
def test_a_state_takes_at_most_32_bytes_beyond_its_packed_words(count, top_cost):
    task, budget, rng = switches(count), Budget(), random.Random(0)
    task.cost = Longs(Budget(), [rng.randint(1, top_cost) for _ in range(count)])
    layout = Layout(task, Budget())
    search = EagerSearch(layout, [Blind(budget)], budget)
    while search.states.count < 220_000:
        search.advance(500_000)
        assert budget.limits.peak_bytes <= search.states.count * (4 * layout.width + 32) + 2**19


def test_a_limit_leaves_a_true_lower_bound():
    search = Search(counter(30), Budget(work_limit=20_000_000))
    with pytest.raises(LimitReached):
        list(search.alone(PROOF))
    assert 100 < search.lower_bound < 2**30


def test_a_longer_search_goes_through_every_stage():
    search = Search(counter(14), Budget())
    (plan,) = search.alone(PROOF)
    assert search.pruned is not None
    assert len(plan) == search.lower_bound == 2**14 - 1


def test_the_search_goes_on_when_abstractions_do_not_fit(monkeypatch):
    def run_out(*_):
        raise MemoryError

    monkeypatch.setattr(Growth, "add_partitions", run_out)
    search = Search(counter(15), Budget())
    (plan,) = search.alone(engine_named("astar-scp"))
    assert search.portfolio.out_of_memory
    assert len(plan) == search.lower_bound == 2**15 - 1


def test_running_out_of_memory_is_no_verdict():
    search = Search(counter(30), Budget(Limits(memory_limit=1)))
    with pytest.raises(LimitReached) as limit:
        list(search.alone(PROOF))
    assert limit.value.status is Status.OUT_OF_MEMORY
    assert not search.proved
