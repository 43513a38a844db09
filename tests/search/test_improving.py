from state_spaces import made_task, spaces

from strips.limits.budget import Budget
from strips.search.algorithms.action_elimination import shorten
from strips.search.algorithms.engine import Outcome
from strips.search.recipes import BEAMS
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
    for width, bound, plan in ((1, 9, []), (2, 9, [1, 2]), (2, 8, [])):
        search = toolkit.engine(BEAMS[0].but(options={"width": width}), Budget())
        search.bound = bound
        assert (search.advance(10**6), search.plan.to_list()) == (Outcome.FOUND if plan else Outcome.GAVE_UP, plan)


def test_a_beam_as_wide_as_the_space_finds_a_plan_whenever_there_is_one():
    for space in spaces():
        toolkit = Toolkit(space.task, Budget())
        search = toolkit.engine(BEAMS[1].but(options={"width": len(space.states)}), Budget(), 1)
        assert (search.advance(10**10) == Outcome.FOUND) == (space.optimum is not None)
        assert space.optimum is None or space.cost_of(search.plan.to_list()) >= space.optimum
