import pytest
from state_spaces import made_task, spaces

from strips.limits.budget import Budget
from strips.search import portfolio
from strips.search.algorithms.engine import Outcome
from strips.search.heuristics.base import DEAD_END
from strips.search.recipes import ASTAR_LMCUT, GREEDY, OPENING, PROOF, engine_named
from strips.search.session import Search
from strips.search.toolkit import Toolkit

SLOTS = {
    "default": PROOF,
    "race": PROOF._replace(recipes=PROOF.recipes[1:]),
    "refutation": next(slot for slot in GREEDY if slot.name == "refutation")._replace(joins=0, joins_per_size=0),
    **{name: engine_named(name) for name in ("astar-hmax", "astar-lmcut", "astar-scp", "astar-blind")},
}


@pytest.mark.parametrize("name", SLOTS)
def test_proofs_agree_with_brute_force(name, monkeypatch):
    monkeypatch.setattr(portfolio, "SHORTEST_EPOCH", 3000)
    for space in spaces():
        search = Search(space.task, Budget())
        plans = list(search.alone(SLOTS[name]))
        assert search.proved
        assert search.portfolio.lower_bound == (DEAD_END if space.optimum is None else space.optimum)
        assert list(map(space.cost_of, plans)) == ([] if space.optimum is None else [space.optimum])


@pytest.mark.parametrize(("slack", "outcome"), [(0, Outcome.PROVED), (1, Outcome.FOUND)])
def test_only_plans_below_the_bound_count(slack, outcome):
    for space in spaces():
        if space.optimum is not None:
            engine = Toolkit(space.task, Budget()).engine(ASTAR_LMCUT, Budget())
            engine.bound = space.optimum + slack
            assert engine.advance(10**10) == outcome
            assert engine.lower_bound == space.optimum


@pytest.mark.parametrize("name", SLOTS)
def test_sums_saturate_and_the_bound_stays_true(name):
    atoms = [(n,) for n in range(7)]
    operators = [([atoms[n]], [atoms[n + 1]], [atoms[n]], 2**62 - 1) for n in range(6)]
    search = Search(made_task(atoms, atoms[:1], atoms[-1:], operators), Budget())
    assert list(search.alone(SLOTS[name])) == [list(range(6))]
    assert (search.lower_bound, search.proved) == (2**62 - 1, False)


def tour(side):
    """Visit every cell of a grid. Ties in LM-cut decide whether it notices cells that are cut off."""
    cells = [(x, y) for x in range(side) for y in range(side)]
    at, seen = ({cell: (kind, *cell) for cell in cells} for kind in range(2))
    steps = [(a, b) for a in cells for b in cells if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
    moves = [([at[a]], [at[b], seen[b]], [at[a]], 1) for a, b in steps]
    start = (side // 2, side // 2)
    return made_task([*at.values(), *seen.values()], [at[start], seen[start]], seen.values(), moves)


@pytest.mark.parametrize("side", [6, 7, 8])
def test_an_opening_that_makes_progress_needs_no_analysis(side):
    search = Search(tour(side), Budget())
    (plan,) = search.alone(PROOF._replace(recipes=(OPENING.but(work=1), *PROOF.recipes[1:])))
    assert len(plan) == search.lower_bound == side * side - 1
    assert search.pruned is None
    assert search.budget.limits.counts["evaluated"] < 4 * side * side
