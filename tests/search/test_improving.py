from state_spaces import made_task, spaces

from strips.limits.budget import Budget
from strips.search.algorithms.action_elimination import shorten
from strips.search.algorithms.beam import BeamSearch
from strips.search.algorithms.engine import Outcome
from strips.search.heuristics.base import DEAD_END
from strips.search.improving.neighbourhood import NeighbourhoodSearch
from strips.search.improving.weighted import WeightedSearch
from strips.search.toolkit import Toolkit
from strips.tables.vectors import Ints

ROADS = [(0, 1, 5), (1, 0, 5), (1, 3, 5), (0, 2, 1), (2, 3, 2)]  # from, to, cost
TASK = made_task(
    [(0, n) for n in range(4)], [(0, 0)], [(0, 3)], [([(0, a)], [(0, b)], [(0, a)], c) for a, b, c in ROADS]
)


def test_shortening_drops_a_round_trip():
    plan = Ints(Budget(), [0, 1, 0, 2])
    shorten(plan, Toolkit(TASK, Budget()).layout, Budget(), 10**6)
    assert plan.to_list() == [0, 2]


def test_a_wider_beam_gets_past_the_cheap_step_that_leads_nowhere():
    roads = [(0, 1, 1), (0, 2, 5), (2, 3, 5)]
    operators = [([(0, a)], [(0, b)], [(0, a)], cost) for a, b, cost in roads]
    toolkit = Toolkit(made_task([(0, n) for n in range(4)], [(0, 0)], [(0, 3)], operators), Budget())
    for width, bound, plan in ((1, 11, []), (2, 11, [1, 2]), (2, 10, [])):
        search = BeamSearch(toolkit.layout, toolkit.goals, Budget(), 0, width, bound, toolkit.weights)
        assert (search.advance(10**6), search.plan.to_list()) == (Outcome.FOUND if plan else Outcome.GAVE_UP, plan)


def test_a_beam_as_wide_as_the_space_finds_a_plan_whenever_there_is_one():
    for space in spaces():
        toolkit = Toolkit(space.task, Budget())
        landmarks = toolkit.landmarks
        search = BeamSearch(toolkit.layout, landmarks, Budget(), 1, len(space.states), DEAD_END, toolkit.weights)
        assert (search.advance(10**10) == Outcome.FOUND) == (space.optimum is not None)
        assert space.optimum is None or space.cost_of(search.plan.to_list()) >= space.optimum


def test_searches_under_a_bound_find_the_cheaper_road_and_nothing_below_it():
    toolkit = Toolkit(TASK, Budget())
    for bound, outcome, plan in ((10, Outcome.FOUND, [3, 4]), (3, Outcome.GAVE_UP, [])):
        budget = Budget()
        for search in (
            NeighbourhoodSearch(toolkit.layout, budget, [0, 2], 100, bound),
            WeightedSearch(toolkit.layout, toolkit.ff(budget, by_cost=True), budget, 0, 50, bound),
        ):
            assert (search.advance(10**6), search.plan.to_list()) == (outcome, plan)
