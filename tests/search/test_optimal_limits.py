import random

import pytest
from grid_tasks import carrying
from state_spaces import counter, switches

import strips
from strips.limits import LimitReached, Limits, Status
from strips.limits.budget import Budget
from strips.search import fallback
from strips.search.algorithms.eager import EagerSearch
from strips.search.heuristics.abstractions.growth import Growth
from strips.search.heuristics.base import Blind
from strips.search.recipes import PROOF, engine_named
from strips.search.session import Search
from strips.search.space.layout import Layout
from strips.tables.vectors import Longs


@pytest.mark.parametrize(("count", "most"), [(40, 1), (400, 1), (40, 10**9)], ids=["narrow", "wide", "graded costs"])
def test_a_state_takes_at_most_32_bytes_beyond_its_packed_words(count, most):
    task, budget, rng = switches(count), Budget(), random.Random(0)
    task.cost = Longs(Budget(), [rng.randint(1, most) for _ in range(count)])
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


def test_each_limit_is_seen_to_near():
    by_time, by_memory = Limits(time_limit=1000), Limits(memory_limit=4)
    by_time.started -= 3000
    by_memory.charge(3 * 2**20)
    ways = [fallback.way_to_limit(Budget(limits)) for limits in (Limits(), by_time, by_memory)]
    assert ways == pytest.approx([0, 0.75, 0.75], abs=0.1)


def test_the_default_search_catches_up_as_a_limit_nears(monkeypatch):
    monkeypatch.setattr(fallback, "HEAD_START", 0)
    monkeypatch.setattr(fallback, "LOW_SHARE", 0)
    result = strips.solve(carrying(0, 9, 12, 3), optimal=True, work_limit=100e6)
    assert (result.optimal, result.plan is not None) == (False, True)


@pytest.mark.parametrize("seed", range(4))
def test_a_limit_that_is_near_does_not_change_the_plan(seed, monkeypatch):
    def solve(way):
        monkeypatch.setattr(fallback, "way_to_limit", lambda _: way)
        result = strips.solve(carrying(seed, 4, 4), optimal=True)
        return result.plan, result.optimal

    monkeypatch.setattr(fallback, "HEAD_START", 0)
    assert solve(0) == solve(1)
