"""The Gantt chart of a timed plan, and the plots of values. Lengths are per cent of a chart's width or height."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from heapq import heappop, heappush, nlargest
from itertools import pairwise
from math import floor, log10
from typing import NamedTuple

from strips.analysis.explanation import Explanation, interval
from strips.analysis.plan.values import Series
from strips.model.expressions import Number, format_number
from strips.model.plan import Step
from strips.model.walking import terms_read
from strips.report.wording import times
from strips.syntax.spelling import show, spell

MOST_PLOTS = 12
BAR_WIDTH = 14  # pixels for each step of the fullest lane, at least

Tick = tuple[float, str]
Position = tuple[str, int]  # an action, and a place among its arguments

MOST_LANES, MOST_CANDIDATES = 40, 200


class Bar(NamedTuple):
    number: int
    label: str
    tip: str
    left: float
    width: float
    slack: float
    critical: bool


class Gantt(NamedTuple):
    lanes: list[tuple[str, list[Bar]]]
    ticks: list[Tick]
    least_width: int  # in pixels


class Plot(NamedTuple):
    title: str
    path: str
    low: str
    high: str
    last: str
    ticks: list[Tick]


def gantt(explanation: Explanation) -> Gantt:
    problem, steps, critical = explanation.problem, explanation.steps, set(explanation.critical_path)
    span = _span(explanation)

    def bar(position: int, lane: str) -> Bar:
        step, slack = steps[position], explanation.slack[position]
        start, end = interval(step)
        label = show(problem, Step(step.action, tuple([arg for arg in step.args if arg != lane])))
        tip = "{}: from {} to {}, slack {}".format(show(problem, step), *times(explanation, position))
        left, width, room = [_share(each, span) for each in (start, end - start, slack)]
        return Bar(position + 1, label, tip, left, width, room, position + 1 in critical)

    found = [(spell(problem.spelling, name), [bar(each, name) for each in own]) for name, own in lanes(steps)]
    return Gantt(found, _ticks(span), BAR_WIDTH * max([len(bars) for _, bars in found], default=0))


def plots(explanation: Explanation) -> list[Plot]:
    """First the values that a failing step asks about, then those that any step does."""
    asked = [link.condition for link in explanation.links]
    unmet = [each.condition for each in explanation.failure.unmet] if explanation.failure else []
    lacking, compared = [{term for each in conditions for term in terms_read(each)} for conditions in (unmet, asked)]
    ranked = sorted(
        explanation.values, key=lambda each: (each.term not in lacking, each.term not in compared, -len(each.points))
    )
    span = _span(explanation)
    return [_plot(show(explanation.problem, each.term), each, span) for each in ranked[:MOST_PLOTS]]


def _plot(title: str, series: Series, span: Number) -> Plot:
    values = [value for _, value in series.points]
    low, high = min(0, *values), max(0, *values)
    (x, y), *rest = [(_share(at, span), 100 - _share(value - low, high - low)) for at, value in series.points]
    path = f"M{x} {y}" + "".join([f"H{x}V{y}" for x, y in rest]) + "H100"
    return Plot(title, path, format_number(low), format_number(high), format_number(values[-1]), _ticks(span))


def _span(explanation: Explanation) -> Number:
    """Of the time axis. Without times it counts the steps, and one more for the goal."""
    timed = [interval(step)[1] for step in explanation.steps if step.start is not None]
    return max(timed, default=len(explanation.changes) + 1) or 1


def _share(part: Number, whole: Number) -> float:
    return round(float(100 * part / (whole or 1)), 3)


def _ticks(span: Number) -> list[Tick]:
    unit = 10.0 ** floor(log10(span))
    unit *= next(
        factor for factor in (0.2, 0.5, 1, 2) if span <= 8 * unit * factor and (unit * factor >= 1 or span <= 1)
    )
    return [(round(100 * n * unit / float(span), 3), f"{n * unit:g}") for n in range(floor(span / unit) + 1)]


def lanes(steps: Sequence[Step]) -> list[tuple[str, list[int]]]:
    """Which object each step keeps busy. An object is busy in those of its roles whose steps never overlap.

    The one that accounts for the most steps gets a lane, then its fellows in those roles, and so on. The steps that
    are left share nameless lanes.
    """
    times = [interval(step) for step in steps]
    order = sorted(range(len(steps)), key=times.__getitem__)
    ranks = {position: rank for rank, position in enumerate(order)}
    roles: dict[str, dict[Position, list[int]]] = defaultdict(lambda: defaultdict(list))
    for position in order:
        for place, name in enumerate(steps[position].args):
            roles[name][steps[position].action, place].append(position)
    busy: dict[str, list[int]] = {}
    for name in nlargest(MOST_CANDIDATES, roles, key=lambda name: sum(map(len, roles[name].values()))):
        for own in sorted(roles[name].values(), key=len, reverse=True):
            joined = sorted({*busy.get(name, ()), *own}, key=ranks.__getitem__)
            if all(times[first][1] <= times[second][0] for first, second in pairwise(joined)):
                busy[name] = joined
    found, left, taken = list[tuple[str, list[int]]](), set(order), set[Position]()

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
