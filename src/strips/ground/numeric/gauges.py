"""Comparisons as thresholds on shared sums, and the updates that can raise each sum."""

from __future__ import annotations

from math import gcd, inf, nextafter
from typing import NamedTuple

from strips.ground.numeric.folding import WORK, Inequality, Update
from strips.ground.numeric.forms import ONE, Form, plus, size, without_zeros
from strips.ground.numeric.intervals import Interval
from strips.ground.numeric.query import NumericQuery
from strips.ground.numeric.scaling import Scales
from strips.model.expressions import Number, exact

TOLERANCE = 1e-12  # of a rounded sum's size. Within it the sum counts as equal to its threshold


class Gauge:
    """`form` has no constant. Times `factor` and over scaled slots, its weights are whole and coprime."""

    def __init__(self, number: int, form: Form, factor: Number) -> None:
        self.number = number
        self.form = form
        self.factor = factor
        self.tests: dict[float, list[int]] = {}  # the graph's facts, by threshold


class Raise(NamedTuple):
    """See `Numbers.raises`. One whose gain is negative lowers the gauge."""

    gauge: Gauge
    gain: float = 0.0
    most_gain: float = inf
    ceiling: float = inf
    enabler: tuple[Gauge, float] | None = None


class Gauges:
    def __init__(self, query: NumericQuery, scales: Scales) -> None:
        self.query = query
        self.scales = scales
        self.all: dict[frozenset[tuple[int, Number]], Gauge] = {}
        self.on: dict[int, list[Gauge]] = {variable: [] for variable in query.wanted}
        self.ranges: dict[object, Interval] = {}  # of each change of a gauge,
        self.enablers: dict[object, tuple[Gauge, float]] = {}  # and the comparison that it is positive
        for fact in sorted(query.tests):
            gauge, threshold = self.place(query.folding.tests[fact])
            gauge.tests[threshold].append(fact)
        self.own = len(self.all)  # the rest are only those of enablers

    def place(self, test: Inequality) -> tuple[Gauge, float]:
        self.query.budget.spend(3 * WORK)
        form = self.query.needed(test.form) | {ONE: 0}
        denominator = self.scales.denominator(form)
        scaled = self.scales.scaled(form, denominator or 1)
        unit = (gcd(*map(int, scaled.values())) if denominator else max(map(size, scaled.values()))) or 1
        factor = exact(denominator or 1, unit)
        key = frozenset([(slot, exact(weight, unit)) for slot, weight in scaled.items()])
        if key not in self.all:
            self.all[key] = Gauge(len(self.all), form, factor)
            for variable in self.query.slots.variables_in(form):
                self.on[variable].append(self.all[key])
        level = -test.form[ONE] * factor
        if denominator:
            threshold = float(level // 1 + 1 if test.strict else -(-level // 1))
        else:
            scope = size(level) + factor * sum([size(w * self.query.initial.get(slot, 0)) for slot, w in form.items()])
            margin = TOLERANCE * float(scope or 1)
            threshold = nextafter(level + margin, inf) if test.strict else level - margin
        self.all[key].tests.setdefault(threshold, [])
        return self.all[key], threshold

    def raised_by(self, updates: dict[int, Update], own: bool) -> list[Raise]:
        """Among the gauges of the task's own comparisons, or else those of enablers."""
        gauges = {gauge: None for target in updates for gauge in self.on[target] if (gauge.number < self.own) == own}
        self.query.budget.spend(WORK * len(gauges))
        return [each for gauge in gauges if (each := self.raising(gauge, updates)) is not None]

    def raising(self, gauge: Gauge, updates: dict[int, Update]) -> Raise | None:
        query, form = self.query, gauge.form
        targets = [target for target in updates if target in form]
        within = [variable for slot in form if slot in query.slots.compounds for variable in query.slots.beneath[slot]]
        if not updates.keys().isdisjoint(within):
            return Raise(gauge)
        change: Form = {ONE: 0}
        for target in targets:
            change = plus(change, updates[target].change(target), form[target])
        change = without_zeros(change)
        defines = any(updates[target].assigns and target not in query.initial for target in targets)
        if len(change) == 1 and not defines:
            gain = float(change[ONE] * gauge.factor)
            return Raise(gauge, gain, gain) if gain else None
        key = frozenset(change.items())
        if key not in self.ranges:
            self.ranges[key] = query.intervals.of(change) or (0, 0)
        low, high = self.ranges[key]
        most = inf if defines else float(high * gauge.factor)
        if most <= 0:
            return Raise(gauge, most, most) if most else None
        if len(targets) == len(form) - 1 and all(updates[target].assigns for target in targets):
            after = without_zeros(plus(change, form, 1))
            if len(after) == 1:
                return Raise(gauge, 0.0, most, float(after[ONE] * gauge.factor))
        needs_enabler = low <= 0 and not defines and gauge.number < self.own
        if needs_enabler and key not in self.enablers:
            self.enablers[key] = self.place(Inequality(change, True))
        return Raise(gauge, 0.0, most, inf, self.enablers[key] if needs_enabler else None)

    def floor(self, gauge: Gauge) -> float:
        bounds = self.query.intervals.of(gauge.form)
        return -inf if bounds is None else float(bounds[0] * gauge.factor)
