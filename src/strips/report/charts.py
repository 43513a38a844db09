"""The Gantt chart of a timed plan, and the plots of values. Lengths are per cent of a chart's width or height."""

from __future__ import annotations

from math import floor, log10
from typing import NamedTuple

from strips.analysis.explanation import Explanation
from strips.analysis.plan.values import Series
from strips.model.expressions import Number, format_number
from strips.model.plan import Step
from strips.model.walking import terms_read
from strips.report.lanes import interval, lanes
from strips.syntax.spelling import show, spell

MOST_PLOTS = 12
BAR_WIDTH = 14  # pixels for each step of the fullest lane, at least

Tick = tuple[float, str]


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
        tip = (
            f"{show(problem, step)}: from {format_number(start)} to {format_number(end)}, slack {format_number(slack)}"
        )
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
