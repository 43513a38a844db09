import random

from poor_plans import deliveries, errand, one_at_a_time, wandering_plan
from state_spaces import spaces

from strips.limits.budget import Budget
from strips.search.algorithms.engine import Outcome
from strips.search.algorithms.repair.search import RepairSearch
from strips.search.algorithms.repair.track import Track
from strips.search.toolkit import Toolkit


def repaired(task, plan, allowance=20_000):
    search = RepairSearch(Toolkit(task, Budget()).variables, Budget(), plan, 0, allowance)
    assert search.advance(10**10) == Outcome.GAVE_UP
    return search


def test_repairs_keep_a_plan_valid_and_nearly_always_make_a_tiny_one_cheapest():
    rng, dear, cheapest = random.Random(0), 0, 0
    for space in (space for space in spaces() if space.optimum is not None):
        plan = wandering_plan(space, rng)
        search = repaired(space.task, plan)
        assert space.optimum <= space.cost_of(search.plan.to_list()) == search.plan_cost <= space.cost_of(plan)
        if space.cost_of(plan) > space.optimum:
            dear += 1
            cheapest += search.plan_cost == space.optimum
    assert cheapest > 0.9 * dear > 50


def test_parcels_that_went_one_at_a_time_in_two_vans_end_up_sharing_one_trip():
    task, plan = one_at_a_time()
    search = repaired(task, plan, 700_000)
    assert search.plan_cost <= 2 * 110 + 2 * 20 < task.cost_of(plan) / 5


def test_a_step_is_postponed_with_those_that_depend_on_it_and_no_others():
    task, names = deliveries(3, 2, [(0, 1), (1, 2)])
    first, second = errand(0, 0, 0, 0, 1), errand(1, 0, 1, 1, 2)
    track = Track(Toolkit(task, Budget()).variables, Budget(), list(map(names.index, first + second)))
    assert track.postpone(1, len(first + second))
    assert [names[operator] for operator in track.steps.to_list()] == first[:1] + second + first[1:]
