"""Plans with much to gain."""

import random

from state_spaces import made_task


def wandering_plan(space, rng):
    """Random steps that keep the goal in reach, until it holds."""
    index, plan = 0, []
    while index not in space.goals:
        operator = rng.choice([operator for operator, after in space.arcs[index].items() if after in space.distance])
        plan.append(operator)
        index = space.arcs[index][operator]
    return plan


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


def one_at_a_time():
    """Two vans take turns with 20 parcels, which one trip along the line would deliver."""
    rng = random.Random(0)
    parcels = [(0, 11), *(sorted(rng.sample(range(12), 2)) for _ in range(19))]
    task, names = deliveries(12, 2, parcels)
    plan, places = [], [0, 0]
    for parcel, (start, end) in enumerate(parcels):
        plan += errand(parcel % 2, places[parcel % 2], parcel, start, end)
        places[parcel % 2] = end
    return task, list(map(names.index, plan))
