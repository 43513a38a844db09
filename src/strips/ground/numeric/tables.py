"""Writes what matters of a query's numbers as the flat `Numbers` of a task."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from math import inf, nan

from strips.ground.numeric.folding import WORK, Update
from strips.ground.numeric.forms import ONE, Form, size
from strips.ground.numeric.gauges import Gauges, Raise
from strips.ground.numeric.query import BOTH_WAYS, HIGHER, LOWER, NumericQuery
from strips.ground.numeric.scaling import Scales
from strips.ground.prices import Prices
from strips.ground.task import Numbers
from strips.model.expressions import Atom, Number
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

MOST_REPEATS = 1024  # steps of the highest cost, for which exact costs must leave room
PREFERENCES = {HIGHER: 1, LOWER: -1, BOTH_WAYS: 0}
EXACT = 2.0**52  # a sum of two whole doubles below this is exact


def doubles(numbers: Iterable[Number | float]) -> array[float]:
    return array("d", map(float, numbers))


class NumberTables:
    """`numbers` is None if no value and no state's own cost matters, so that the task is classical."""

    def __init__(self, query: NumericQuery) -> None:
        self.query = query
        self.budget = query.budget
        self.variables = sorted(query.wanted)
        updates: dict[int, dict[int, Update]] = {profile: {} for profile in query.units}
        amounts: dict[int, list[Form]] = {variable: [] for variable in self.variables}
        for profile, wanted in updates.items():
            for target, update in (query.folding.updates[profile] or {}).items():
                if target in query.wanted:
                    wanted[target] = update
                    amounts[target].append(update.amount)
        self.scales = Scales(query.slots, query.initial, amounts)
        self.surcharges = {profile: form for profile in query.units if (form := query.surcharge(profile)) is not None}
        self.prices = self.priced()
        self.exact = all(self.scales.factors.values()) and (self.prices.exact or not self.surcharges)
        self.numbers: Numbers | None = None
        self.groups: Ints | None = None  # for each profile
        self.tests: list[list[int]] = []  # the graph's facts for each comparison
        if self.variables or self.surcharges:
            self.write(updates)

    def priced(self) -> Prices:
        query = self.query
        costs: list[Number | None] = [0] * len(query.graph.profiles)
        for profile, cost in query.costs.items():
            costs[profile] = 0 if profile in self.surcharges else cost[ONE]
        denominators = [self.scales.denominator(form) or 10**6 for form in self.surcharges.values()]
        return Prices(costs, query.starting_cost() if query.monotone else None, self.budget, MOST_REPEATS, denominators)

    def meanings(self) -> list[tuple[Atom, int]]:
        """Each variable's term, and the factor that its values are multiplied by."""
        return [(self.query.slots.terms[variable], self.scales.factors[variable] or 1) for variable in self.variables]

    def write(self, updates: dict[int, dict[int, Update]]) -> None:
        self.numbers = numbers = Numbers(self.budget)
        self.position = {variable: i for i, variable in enumerate(self.variables)}
        self.forms: list[Form] = []  # over positions
        self.sides: list[tuple[int, bool, int]] = []  # of the compounds
        self.write_variables(numbers)
        groups: dict[object, int] = {frozenset(): 0}
        contents: list[tuple[dict[int, Update], Form | None]] = [({}, None)]
        of_profile = [0] * len(self.query.graph.profiles)
        for profile, each in updates.items():
            self.budget.spend(WORK)
            parts = [(target, frozenset(amount.items()), assigns) for target, (amount, assigns) in each.items()]
            if profile in self.surcharges:
                parts.append((ONE, frozenset(self.surcharges[profile].items()), False))
            of_profile[profile] = groups.setdefault(frozenset(parts), len(groups))
            if len(groups) > len(contents):
                contents.append((each, self.surcharges.get(profile)))
        self.groups = Ints(self.budget, of_profile)
        gauges = Gauges(self.query, self.scales)
        raises = [gauges.raised_by(each, True) for each, _ in contents]
        if len(gauges.all) > gauges.own:
            raises = [own + gauges.raised_by(each, False) for own, (each, _) in zip(raises, contents, strict=True)]
        self.write_gauges(numbers, gauges, raises)
        self.write_updates(numbers, contents)
        numbers.slots = Rows(self.budget, [[slot for slot in form if slot != ONE] for form in self.forms])
        numbers.weight = doubles([weight for form in self.forms for slot, weight in form.items() if slot != ONE])
        numbers.constant = doubles([form[ONE] for form in self.forms])
        heaviest = max([sum([size(w) for slot, w in form.items() if slot != ONE]) for form in self.forms])
        self.exact = self.exact and all(size(form[ONE]) < EXACT for form in self.forms)
        self.exact = self.exact and not any(abs(value) * heaviest > EXACT for value in numbers.initial)
        numbers.limit = EXACT / max(heaviest, 1) if self.exact else 1e300

    def write_variables(self, numbers: Numbers) -> None:
        query, scaled = self.query, [(variable, self.scales.factors[variable] or 1) for variable in self.variables]
        bounds = [(query.intervals.bounds.get(variable, (-inf, inf)), factor) for variable, factor in scaled]
        numbers.count = len(scaled)
        numbers.initial = doubles([query.initial.get(variable, nan) * factor for variable, factor in scaled])
        numbers.low, numbers.high = [doubles([ends[end] * factor for ends, factor in bounds]) for end in (0, 1)]
        numbers.preference = Ints(self.budget, [PREFERENCES[query.wanted[variable]] for variable in self.variables])
        numbers.whole = Ints(self.budget, [self.scales.factors[variable] > 0 for variable in self.variables])

    def write_gauges(self, numbers: Numbers, gauges: Gauges, raises: list[list[Raise]]) -> None:
        first_test, test_at = [0], {}
        thresholds: list[float] = []
        self.forms = [{}] * len(gauges.all)
        for gauge in gauges.all.values():
            self.forms[gauge.number] = self.placed(gauge.form, gauge.factor)
            for threshold in sorted(gauge.tests):
                test_at[gauge, threshold] = len(thresholds)
                thresholds.append(threshold)
                self.tests.append(gauge.tests[threshold])
            first_test.append(len(thresholds))
        numbers.first_test, numbers.threshold = Ints(self.budget, first_test), doubles(thresholds)
        numbers.gauge_of = Ints(self.budget, [gauge.number for gauge, _ in test_at])
        numbers.gauges_on = Rows(self.budget, [[each.number for each in gauges.on[v]] for v in self.variables])
        numbers.floor = doubles(map(gauges.floor, gauges.all.values()))
        numbers.lowers = Rows(self.budget, [[each.gauge.number for each in row if each.gain < 0] for row in raises])
        numbers.loss = doubles([-each.gain for row in raises for each in row if each.gain < 0])
        raises = [[each for each in row if each.gain >= 0] for row in raises]
        numbers.raises = Rows(self.budget, [[each.gauge.number for each in row] for row in raises])
        flat = [each for row in raises for each in row]
        numbers.gain = doubles([each.gain for each in flat])
        numbers.most_gain = doubles([each.most_gain for each in flat])
        numbers.ceiling = doubles([each.ceiling for each in flat])
        numbers.enabler = Ints(self.budget, [-1 if each.enabler is None else test_at[each.enabler] for each in flat])

    def write_updates(self, numbers: Numbers, contents: list[tuple[dict[int, Update], Form | None]]) -> None:
        rows = []
        for updates, surcharge in contents:
            self.budget.spend(WORK * len(updates))
            row = [
                (self.position[target], self.added(amount, self.scales.factors[target] or 1), assigns)
                for target, (amount, assigns) in updates.items()
            ]
            if surcharge is not None:
                row.append((numbers.count, self.added(surcharge, self.prices.scale), False))
            rows.append(row)
        numbers.targets = Rows(self.budget, [[target for target, _, _ in row] for row in rows])
        numbers.amount = Ints(self.budget, [form for row in rows for _, form, _ in row])
        numbers.assigns = Ints(self.budget, [assigns for row in rows for _, _, assigns in row])
        numbers.has_surcharges = bool(self.surcharges)
        numbers.left, numbers.divides, numbers.right = [Ints(self.budget, [s[i] for s in self.sides]) for i in range(3)]

    def added(self, form: Form, factor: Number) -> int:
        placed = self.placed(form, factor)
        self.forms.append(placed)
        return len(self.forms) - 1

    def placed(self, form: Form, factor: Number) -> Form:
        return {self.slot_of(slot): weight for slot, weight in self.scales.scaled(form, factor).items()}

    def slot_of(self, slot: int) -> int:
        if slot != ONE and slot not in self.position:
            left, divides, right = self.query.slots.compounds[slot]
            whole = self.scales.factor(slot) > 0
            first, second = [self.added(side, self.scales.denominator(side) if whole else 1) for side in (left, right)]
            self.exact = self.exact and whole
            self.position[slot] = len(self.position)
            self.sides.append((first, divides, second))
        return self.position.get(slot, ONE)
