import pytest
from state_spaces import made_task, spaces

from strips.ground.mutexes.groups import find_groups
from strips.limits.budget import Budget
from strips.search.algorithms.engine import Outcome
from strips.search.optimal import OPTIMAL_ENGINES, OptimalSearch, race, scripts
from strips.search.optimal.refutation import Refutation

ENGINES = {
    "default": OptimalSearch,
    "refutation": lambda task, budget: Refutation(task, find_groups(task, budget), budget),
    **OPTIMAL_ENGINES,
}


def finish(engine, optimum=None):
    while engine.advance(1) == Outcome.RUNNING:
        assert optimum is None or engine.lower_bound <= optimum
    return engine.outcome


@pytest.mark.parametrize("name", ENGINES)
def test_engines_agree_with_brute_force(name):
    for space in spaces():
        engine = ENGINES[name](space.task, Budget())
        if space.optimum is None:
            assert finish(engine) == Outcome.PROVED
        else:
            assert finish(engine, space.optimum) == Outcome.FOUND
            assert space.cost_of(engine.plan.to_list()) == engine.lower_bound == space.optimum


@pytest.mark.parametrize(("slack", "outcome"), [(0, Outcome.PROVED), (1, Outcome.FOUND)])
def test_only_plans_below_the_bound_count(slack, outcome):
    for space in spaces():
        if space.optimum is not None:
            engine = OptimalSearch(space.task, Budget())
            engine.bound = space.optimum + slack
            assert finish(engine) == outcome
            assert engine.lower_bound == space.optimum


@pytest.mark.parametrize("name", ENGINES)
def test_sums_saturate_and_the_bound_stays_true(name):
    atoms = [(n,) for n in range(7)]
    operators = [([atoms[n]], [atoms[n + 1]], [atoms[n]], 2**62 - 1) for n in range(6)]
    engine = ENGINES[name](made_task(atoms, atoms[:1], atoms[-1:], operators), Budget())
    assert finish(engine) == Outcome.FOUND
    assert engine.plan.to_list() == list(range(6))
    assert engine.lower_bound == 2**62 - 1


def tour(side):
    """Visit every cell of a grid. Ties in LM-cut decide whether it notices cells that are cut off."""
    cells = [(x, y) for x in range(side) for y in range(side)]
    at, seen = ({cell: (kind, *cell) for cell in cells} for kind in range(2))
    steps = [(a, b) for a in cells for b in cells if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
    moves = [([at[a]], [at[b], seen[b]], [at[a]], 1) for a, b in steps]
    start = (side // 2, side // 2)
    return made_task([*at.values(), *seen.values()], [at[start], seen[start]], seen.values(), moves)


@pytest.mark.parametrize("side", [6, 7, 8])
def test_a_dive_with_lmcut_needs_no_analysis(side, monkeypatch):
    monkeypatch.setattr(scripts, "OPENING", 0)
    monkeypatch.setattr(race, "race", None)
    engine = OptimalSearch(tour(side), Budget())
    assert finish(engine) == Outcome.FOUND
    assert engine.lower_bound == side * side - 1
    assert engine.evaluated < 4 * side * side
