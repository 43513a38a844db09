"""Which object each step of a timed plan keeps busy, for the lanes of a Gantt chart."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from heapq import heappop, heappush, nlargest
from itertools import pairwise

from strips.model.expressions import Number
from strips.model.plan import Step

Role = tuple[str, int]  # an action, and a place among its arguments

MOST_LANES, MOST_CANDIDATES = 40, 200


def lanes(steps: Sequence[Step]) -> list[tuple[str, list[int]]]:
    """An object is busy in those of its roles whose steps never overlap.

    The one that accounts for the most steps gets a lane, then its fellows in those roles, and so on. The steps that
    are left share nameless lanes.
    """
    times = [interval(step) for step in steps]
    order = sorted(range(len(steps)), key=times.__getitem__)
    ranks = {position: rank for rank, position in enumerate(order)}
    roles: dict[str, dict[Role, list[int]]] = defaultdict(lambda: defaultdict(list))
    for position in order:
        for place, name in enumerate(steps[position].args):
            roles[name][steps[position].action, place].append(position)
    busy: dict[str, list[int]] = {}
    for name in nlargest(MOST_CANDIDATES, roles, key=lambda name: sum(map(len, roles[name].values()))):
        for own in sorted(roles[name].values(), key=len, reverse=True):
            joined = sorted({*busy.get(name, ()), *own}, key=ranks.__getitem__)
            if all(times[first][1] <= times[second][0] for first, second in pairwise(joined)):
                busy[name] = joined
    found, left, taken = list[tuple[str, list[int]]](), set(order), set[Role]()

    def worth(name: str) -> tuple[bool, bool, int, int]:
        count, fellow = len(left.intersection(busy[name])), not taken.isdisjoint(roles[name])
        return count > (bool(found) and not fellow), fellow, count, -min(place for _, place in roles[name])

    while busy and len(found) < MOST_LANES and worth(name := max(busy, key=worth))[0]:
        found.append((name, busy.pop(name)))
        left.difference_update(found[-1][1])
        taken.update(roles[name])
    return sorted(found) + [("", row) for row in _packed(steps, [each for each in order if each in left])]


def _packed(steps: Sequence[Step], positions: Iterable[int]) -> list[list[int]]:
    rows: list[list[int]] = []
    ends: list[tuple[Number, int]] = []
    for position in positions:
        start, end = interval(steps[position])
        row = heappop(ends)[1] if ends and ends[0][0] <= start else len(rows)
        rows += [[]] * (row == len(rows))
        rows[row].append(position)
        heappush(ends, (end, row))
    return rows


def interval(step: Step) -> tuple[Number, Number]:
    return step.start or 0, (step.start or 0) + (step.duration or 0)
