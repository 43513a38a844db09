import pytest
from state_spaces import analysed, grown, spaces

from strips.limits.budget import Budget
from strips.search.heuristics.base import DEAD_END
from strips.search.heuristics.hmax import MaxHeuristic
from strips.search.heuristics.lmcut import LandmarkCut
from strips.search.heuristics.relaxation import Relaxation
from strips.search.space.state import State
from strips.tables.vectors import Ints


def hmax(space):
    return MaxHeuristic(Relaxation(space.task, Budget()), Budget())


def lmcut(space):
    return LandmarkCut(Relaxation(space.task, Budget()), Budget())


def abstractions(space, without=()):
    analysis = analysed(space.task, {"symmetries", "h2"}).analysis
    if "h2" not in without:  # its mutexes, but the task's own operators
        analysis.mutexes.refine(10**9)
    if analysis.mutexes.unsolvable:
        return hmax(space)
    return grown(analysis, space.states[::3], 300_000, without).heuristic


HEURISTICS = {
    "hmax": hmax,
    "lmcut": lmcut,
    "abstractions": abstractions,
    "small patterns": lambda space: abstractions(space, {"large-patterns", "h2"}),
    "large patterns": lambda space: abstractions(space, {"small-patterns"}),
    "dead ends": lambda space: abstractions(space, {"h2", "costs"}),
}


def estimates(space, heuristic):
    """For each state, its number and its estimate, with the state still loaded."""
    state = State(space.layout, Budget())
    for index, packed in enumerate(space.packed):
        state.load(Ints(Budget(), packed), 0)
        yield index, heuristic(state), state


@pytest.mark.parametrize("name", HEURISTICS)
def test_no_estimate_is_above_the_true_distance(name):
    exact = 0
    for space in spaces():
        heuristic = HEURISTICS[name](space)
        for index, estimate, state in estimates(space, heuristic):
            distance = space.distance.get(index, DEAD_END)
            assert 0 <= estimate <= distance
            exact += 0 < estimate == distance
            for operator, after in space.arcs[index].items() if estimate != DEAD_END else ():
                assert 0 <= heuristic(state, operator) <= space.distance.get(after, DEAD_END)
    assert exact > 500


def test_lmcut_is_at_least_hmax_on_strips():
    for space in spaces():
        if not space.task.features():
            for (_, low, _), (_, high, _) in zip(
                estimates(space, hmax(space)), estimates(space, lmcut(space)), strict=True
            ):
                assert low <= high
