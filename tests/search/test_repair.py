import random

from state_spaces import made_task, spaces

from strips.limits.budget import Budget
from strips.search.algorithms.engine import Outcome
from strips.search.algorithms.repair.search import RepairSearch
from strips.search.algorithms.repair.track import Track
from strips.search.toolkit import Toolkit


def wandering_plan(space, rng):
    """Random steps that keep the goal in reach, until it holds."""
    index, plan = 0, []
    while index not in space.goals:
        operator = rng.choice([operator for operator, after in space.arcs[index].items() if after in space.distance])
        plan.append(operator)
        index = space.arcs[index][operator]
    return plan


def repaired(task, plan, allowance=20_000):
    search = RepairSearch(Toolkit(task, Budget()).variables, Budget(), plan, 0, allowance)
    assert search.advance(10**10) == Outcome.GAVE_UP
    return search.track


def deliveries(places, vans, parcels):
    """Vans start at place 0 of a line. A parcel is (from, to). Returns the task and its operators' names."""
    operators = {}
    for van in range(vans):
        for a in range(places):
            for b in {max(a - 1, 0), min(a + 1, places - 1)} - {a}:
                operators["drive", van, a, b] = [(0, van, a)], [(0, van, b)], [(0, van, a)], 10
            for parcel in range(len(parcels)):
                at, inside = (1, parcel, a), (2, parcel, van)
                operators["load", van, parcel, a] = [(0, van, a), at], [inside], [at], 1
                operators["unload", van, parcel, a] = [(0, van, a), inside], [at], [inside], 1
    atoms = sorted({atom for _, adds, _, _ in operators.values() for atom in adds})
    initial = [(0, van, 0) for van in range(vans)] + [(1, n, start) for n, (start, _) in enumerate(parcels)]
    goal = [(1, n, end) for n, (_, end) in enumerate(parcels)]
    return made_task(atoms, initial, goal, list(operators.values())), list(operators)


def errand(van, here, parcel, start, end):
    def drive(a, b):
        way = 1 if b > a else -1
        return [("drive", van, place, place + way) for place in range(a, b, way)]

    return [*drive(here, start), ("load", van, parcel, start), *drive(start, end), ("unload", van, parcel, end)]


def test_repairs_keep_a_plan_valid_and_nearly_always_make_a_tiny_one_cheapest():
    rng, dear, cheapest = random.Random(0), 0, 0
    for space in (space for space in spaces() if space.optimum is not None):
        plan = wandering_plan(space, rng)
        track = repaired(space.task, plan)
        assert space.optimum <= space.cost_of(track.steps.to_list()) == track.cost <= space.cost_of(plan)
        if space.cost_of(plan) > space.optimum:
            dear += 1
            cheapest += track.cost == space.optimum
    assert cheapest > 0.9 * dear > 50


def test_parcels_that_went_one_at_a_time_in_two_vans_end_up_sharing_one_trip():
    rng = random.Random(0)
    parcels = [(0, 11), *(sorted(rng.sample(range(12), 2)) for _ in range(19))]
    task, names = deliveries(12, 2, parcels)
    plan, places = [], [0, 0]
    for parcel, (start, end) in enumerate(parcels):
        plan += errand(parcel % 2, places[parcel % 2], parcel, start, end)
        places[parcel % 2] = end
    track = repaired(task, list(map(names.index, plan)), 700_000)
    assert track.cost <= 2 * 110 + 2 * len(parcels) < task.cost_of(list(map(names.index, plan))) / 5


def test_a_step_is_postponed_with_those_that_depend_on_it_and_no_others():
    task, names = deliveries(3, 2, [(0, 1), (1, 2)])
    first, second = errand(0, 0, 0, 0, 1), errand(1, 0, 1, 1, 2)
    track = Track(Toolkit(task, Budget()).variables, Budget(), list(map(names.index, first + second)))
    assert track.postpone(1, len(first + second))
    assert [names[operator] for operator in track.steps.to_list()] == first[:1] + second + first[1:]
