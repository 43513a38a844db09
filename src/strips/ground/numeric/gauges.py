"""Comparisons as thresholds on shared sums, and the updates that can raise each sum."""

from __future__ import annotations

from math import gcd, inf, nextafter
from typing import NamedTuple

from strips.ground.numeric.folding import WORK, Inequality, Update
from strips.ground.numeric.forms import ONE, Form, plus, size, without_zeros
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
    """See `Numbers.raises`."""

    gauge: Gauge
    gain: float = 0.0
    ceiling: float = inf
    enabler: tuple[Gauge, float] | None = None


class Gauges:
    def __init__(self, query: NumericQuery, scales: Scales) -> None:
        self.query = query
        self.scales = scales
        self.all: dict[frozenset[tuple[int, Number]], Gauge] = {}
        self.on: dict[int, list[Gauge]] = {variable: [] for variable in query.wanted}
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
        change: Form = {ONE: 0}
        for target in targets:
            change = plus(change, updates[target].change(target), form[target])
        assigned = len(targets) == len(form) - 1 and all(updates[target].assigns for target in targets)
        if assigned:
            after = without_zeros(plus(change, form, 1))
            bounds = query.intervals.of(after)
            if bounds is None or len(after) == 1:
                return Raise(gauge, 0.0, -inf if bounds is None else float(bounds[1] * gauge.factor))
        within = [query.slots.beneath[slot] for slot in form if slot in query.slots.compounds]
        defines = any(updates[target].assigns and target not in query.initial for target in targets)
        if defines or any(variable in updates for variables in within for variable in variables):
            return Raise(gauge)
        change = without_zeros(change)
        if len(change) == 1:
            return Raise(gauge, float(change[ONE] * gauge.factor)) if change[ONE] > 0 else None
        may_rise, may_stay = query.intervals.verdict(Inequality(change, True))
        if not may_rise:
            return None
        return Raise(
            gauge, enabler=self.place(Inequality(change, True)) if may_stay and gauge.number < self.own else None
        )
