import random

import pytest
from poor_plans import one_at_a_time, wandering_plan
from state_spaces import Space, made_task, spaces

from strips.limits.budget import Budget
from strips.search.algorithms.routing.search import RoutingSearch
from strips.search.algorithms.routing.vehicles import Vehicles
from strips.search.toolkit import Toolkit


def vehicles_of(task):
    return Vehicles(Toolkit(task, Budget()).variables, Budget())


def routed(task, plan, work):
    search = RoutingSearch(vehicles_of(task), Budget(), 0)
    search.start_from(plan)
    search.advance(work)
    return search.plan.to_list() if search.plan_cost < task.cost_of(plan) else plan


def chores(seed, doors=0):
    """Two vans on one-way roads, and flags that are set and cleared where they stand. Some chores need a van twice."""
    rng = random.Random(seed)
    places, flags = [(0, van, place) for van in range(2) for place in range(4)], [(1, flag) for flag in range(4)]
    operators = [
        ([a], [b], [a], rng.randrange(6))
        for a in places
        for b in places
        if a[1] == b[1] and a != b and (b[2] == (a[2] + 1) % 4 or rng.random() < 0.3)
    ]
    for flag in flags * 3:
        needs = rng.sample(flags, rng.randrange(2))
        operators.append((rng.sample(places, rng.randrange(1, 3)) + needs, [flag], needs[: rng.randrange(2)], seed % 3))
    for a, b in (rng.sample(places[:4], 2) for _ in range(doors)):
        operators.append(([a, rng.choice(flags)], [b], [a], 0))
    goal = rng.sample(flags, 3) + rng.sample(places, rng.randrange(2))
    return made_task(places + flags, [(0, 0, 0), (0, 1, 0)], goal, operators)


def test_routing_keeps_a_plan_valid_and_mostly_makes_a_tiny_one_cheapest():
    rng, dear, cheapest = random.Random(0), 0, 0
    for space in (Space(chores(seed)) for seed in range(120)):
        if space.optimum is not None:
            plan = wandering_plan(space, rng)
            cost = space.cost_of(routed(space.task, plan, 500_000))
            assert space.optimum <= cost <= space.cost_of(plan)
            dear += space.cost_of(plan) > space.optimum
            cheapest += space.cost_of(plan) > cost == space.optimum
    assert cheapest > 0.7 * dear > 50


def test_routing_keeps_a_plan_valid_where_vehicles_also_do_more_than_move():
    rng, gains = random.Random(0), 0
    for space in (*spaces(), *(Space(chores(seed, 3)) for seed in range(80))):
        if space.optimum is not None and not space.task.features():
            plan = wandering_plan(space, rng)
            gains += space.cost_of(routed(space.task, plan, 200_000)) < space.cost_of(plan)
    assert gains > 60


def test_parcels_that_went_one_at_a_time_end_up_sharing_one_trip():
    task, plan = one_at_a_time()
    assert task.cost_of(routed(task, plan, 30_000_000)) <= 2 * 110 + 2 * 20


@pytest.mark.parametrize(
    ("needs", "adds", "deletes", "is_move"),
    [([], [], [], True), ([(1,)], [], [], False), ([], [(1,)], [], False), ([], [], [(1,)], False)],
)
def test_a_move_touches_nothing_but_its_vehicle(needs, adds, deletes, is_move):
    here, there = (0, 0), (0, 1)
    operators = [([here, *needs], [there, *adds], [here, *deletes], 1), ([there], [here], [there], 1)]
    task = made_task([here, there, (1,)], [here], [there], [*operators, ([], [(1,)], [], 1)])
    assert vehicles_of(task).travel_in([0, 1, 2]) == 1 + is_move
