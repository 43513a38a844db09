"""Tiny tasks end before any technique sets in, so these tests put each in place from the first state."""

from itertools import combinations

import pytest
from state_spaces import Space, analysed, grown, made_task, spaces, switches

from strips.limits.budget import Budget
from strips.search.algorithms.engine import Outcome
from strips.search.recipes import PRUNING, Recipe


def abstractions(toolkit, budget):
    """Grown for the initial state alone, so that they miss some symmetric images."""
    return grown(toolkit.analysis, [toolkit.task.initial.to_list()], 100_000).heuristic


def solved(space, techniques, heuristic="blind"):
    toolkit = analysed(space.task, set(PRUNING) - set(techniques))
    if toolkit.analysis.mutexes.unsolvable:
        assert space.optimum is None
        return None
    search = toolkit.engine(Recipe("", "eager", (heuristic,), techniques=techniques), Budget())
    if space.optimum is None:
        assert search.advance(10**10) == Outcome.PROVED
    else:
        assert search.advance(10**10) == Outcome.FOUND
        kept = toolkit.analysis.operators.to_list() if toolkit.analysis.operators else range(space.task.operator_count)
        assert space.cost_of([kept[step] for step in search.plan.to_list()]) == search.lower_bound == space.optimum
    return search


@pytest.mark.parametrize("techniques", [some for size in (1, 2, 3) for some in combinations(PRUNING, size)], ids=str)
def test_pruning_keeps_the_optimum(techniques):
    fewer = 0
    for space in spaces():
        search = solved(space, techniques)
        fewer += search is None or search.states.count < solved(space, ()).states.count
    assert fewer > 20


@pytest.mark.parametrize("heuristic", ["lmcut", abstractions])
@pytest.mark.parametrize("techniques", [("symmetries",), PRUNING], ids=str)
def test_pruning_agrees_with_the_heuristics(techniques, heuristic):
    for space in spaces():
        solved(space, techniques, heuristic)


@pytest.mark.parametrize("technique", ["symmetries", "stubborn-sets"])
def test_independent_twins_take_one_state_a_step(technique):
    assert solved(Space(switches(7)), [technique]).states.count == 8


def test_a_ring_with_no_mirror_image_takes_one_state_for_each_necklace():
    off, on = ([(value, lamp) for lamp in range(6)] for value in range(2))
    alone = [([off[i]], [on[i]], [off[i]], 2) for i in range(6)]
    in_turn = [([off[i], on[i - 1]], [on[i]], [off[i]], 1) for i in range(6)]
    toolkit = analysed(made_task(off + on, off, on, alone + in_turn))
    search = toolkit.engine(Recipe("", "eager", ("blind",), {"every_plan": True}, techniques=PRUNING[:2]), Budget())
    assert search.advance(10**9) == Outcome.PROVED
    assert search.states.count == 14
