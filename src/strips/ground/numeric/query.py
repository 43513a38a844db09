"""The numeric side of one query: which comparisons can change, what a step costs, and which values matter.

A variable is wanted higher or lower if that helps a wanted comparison. A step that only moves it the other way can
be left out of any plan. What an update or a cost reads is wanted both ways.
"""

from __future__ import annotations

from collections.abc import Mapping

from strips.errors import InputError
from strips.ground.markers import CONDITIONAL
from strips.ground.numeric.folding import WORK, Folding
from strips.ground.numeric.forms import ONE, Form, plus, without_zeros
from strips.ground.numeric.intervals import Intervals
from strips.ground.pruning import Pruning
from strips.model.expressions import TOTAL_COST, TOTAL_TIME, Atom, Number, format_number

HIGHER, LOWER, BOTH_WAYS = 1, 2, 3


class NumericQuery:
    """`costs` has what each profile that can fire adds to the metric, if that is `monotone`: minimized, and lowered
    by no step. Otherwise steps are counted.
    """

    def __init__(self, folding: Folding, values: Mapping[Atom, Number], pruning: Pruning) -> None:
        self.folding = folding
        self.slots = folding.slots
        self.pruning = pruning
        self.graph = pruning.graph
        self.budget = pruning.budget
        starts = {TOTAL_COST: values.get(TOTAL_COST, 0), TOTAL_TIME: 0}
        given = [(slot, starts.get(term, values.get(term))) for slot, term in self.slots.terms.items()]
        self.initial = {slot: value for slot, value in given if value is not None}
        self.intervals = Intervals(folding, self.initial, self.budget)
        self.units: dict[int, list[int]] = {}  # that can fire, by profile
        self.costs: dict[int, Form] = {}
        self.monotone = True
        self.wanted: dict[int, int] = {}  # the ways, by variable
        self.tests: dict[int, None] = {}  # the facts of the wanted comparisons
        self.changers: dict[int, list[int]] = {}

    def reach(self, avoided: set[int]) -> None:
        folding, pruning = self.folding, self.pruning
        marks = folding.marks
        for fact, test in folding.tests.items():
            pruning.assume_test(fact, *(self.intervals.verdict(test) if len(test.form) == 1 else (True, True)))
        pruning.reach(avoided, marks)
        self.intervals.widen(self.graph.profiles, pruning.units_by_profile())
        for fact, test in folding.tests.items():
            self.budget.spend(WORK)
            pruning.assume_test(fact, *self.intervals.verdict(test))
        pruning.reach(avoided, marks)
        self.units = pruning.units_by_profile()
        self.find_costs()

    def find_costs(self) -> None:
        metric = self.folding.metric or {ONE: 0}
        linear = all(slot == ONE or slot in self.initial for slot in metric if metric[slot])
        self.monotone = linear and not self.folding.maximize
        for profile in self.units:
            self.budget.spend(WORK)
            self.costs[profile] = self.cost_of(profile, metric)
        if not self.monotone:
            self.costs = {profile: {ONE: int(self.is_operator(profile))} for profile in self.units}

    def cost_of(self, profile: int, metric: Form) -> Form:
        folding = self.folding
        cost: Form = {ONE: 0}
        trusted = True  # never to be negative, whatever the intervals say
        for target, update in (folding.updates[profile] or {}).items():
            is_cost = target == folding.cost and not folding.cost_may_fall
            if is_cost and len(update.amount) == 1 and update.amount[ONE] < 0:
                raise InputError(f"the cost {format_number(update.amount[ONE])} is negative")
            if weight := metric.get(target):
                change = update.change(target)
                cost = plus(cost, change, weight)
                trusted = trusted and ((is_cost and weight > 0) or (len(change) == 1 and weight * change[ONE] >= 0))
        cost = without_zeros(cost)
        if not trusted and (bounds := self.intervals.of(cost)) is not None and bounds[0] < 0:
            self.monotone = False
        return cost

    def starting_cost(self) -> Number:
        metric = self.folding.metric or {ONE: 0}
        return metric[ONE] + sum([weight * self.initial.get(slot, 0) for slot, weight in metric.items()])

    def is_operator(self, profile: int) -> bool:
        return self.graph.profiles[profile][0] != CONDITIONAL

    def surcharge(self, profile: int) -> Form | None:
        """The cost, unless it is an operator's and the same in every state."""
        cost = self.costs[profile]
        return cost if len(cost) > 1 or (cost[ONE] and not self.is_operator(profile)) else None

    def needed(self, form: Form) -> Form:
        """Without the slots that affect neither its value nor whether it has one."""
        has_value = self.intervals.has_value
        return {slot: weight for slot, weight in form.items() if weight or slot == ONE or not has_value(slot)}

    def keep_relevant(self, everything: bool) -> None:
        pending: list[tuple[int, int]] = []
        for profile, units in self.units.items():
            for target in self.folding.updates[profile] or ():
                self.changers.setdefault(target, []).append(profile)
            if (surcharge := self.surcharge(profile)) is not None:
                pending += [(variable, BOTH_WAYS) for variable in self.slots.variables_in(surcharge)]
                for unit in units:
                    self.pruning.keep_threat(unit)
        if everything:
            clocks = self.folding.cost, self.folding.time
            pending += [(each, BOTH_WAYS) for each in self.changers if each not in clocks]
        while (literals := self.pruning.keep_relevant()) or pending:
            for literal in literals:
                self.tests[literal >> 1] = None
                pending += self.ways(self.folding.tests[literal >> 1].form, bool(literal & 1))
            while pending:
                pending += self.want(*pending.pop())

    def ways(self, form: Form, lower: bool) -> list[tuple[int, int]]:
        found = []
        for slot, weight in self.needed(form).items():
            if weight and slot in self.initial:
                found.append((slot, LOWER if (weight > 0) == lower else HIGHER))
            elif slot != ONE:
                found += [(variable, BOTH_WAYS) for variable in self.slots.beneath[slot]]
        return found

    def want(self, variable: int, ways: int) -> list[tuple[int, int]]:
        """Keep the units that change it, and return what they read."""
        known = self.wanted.get(variable, 0)
        if not ways & ~known:
            return []
        ways = self.wanted[variable] = known | ways
        read: list[int] = []
        for profile in self.changers.get(variable, ()):
            self.budget.spend(WORK + 50 * len(self.units[profile]))
            amount, assigns = (self.folding.updates[profile] or {})[variable]
            low, high = (-1, 1) if assigns else self.intervals.of(amount) or (0, 0)
            read += self.slots.variables_in(amount)
            helps = (high > 0 and ways & HIGHER) or (low < 0 and ways & LOWER)
            harms = (high > 0 and ways & LOWER) or (low < 0 and ways & HIGHER)
            for unit in self.units[profile]:
                if helps:
                    self.pruning.keep_maker(unit)
                if harms:
                    self.pruning.keep_threat(unit)
        return [(each, BOTH_WAYS) for each in read]
