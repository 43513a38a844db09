"""The heuristic: the greatest sum of abstract distances over several cost partitionings.

Each projection has a row of distances for each of its states, with a column for each partitioning that
uses it. Equal rows are stored once. The sums are kept for the state evaluated last, and another state
corrects them only for the projections in which it differs.
"""

from __future__ import annotations

import cython

from strips.ground.task import CONDITIONAL_EFFECTS, DERIVED_FACTS
from strips.limits.budget import Budget
from strips.search.heuristics.abstractions import DEAD
from strips.search.heuristics.abstractions.assignments import Assignments
from strips.search.heuristics.abstractions.partition import Claim, Partition
from strips.search.heuristics.abstractions.projection import Projection
from strips.search.heuristics.base import DEAD_END, Heuristic
from strips.search.space.state import State
from strips.tables.arrays import ints, longs
from strips.tables.interner import Interner
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

# Two rows of zeros, which overlap, come before all others.
UNKNOWN_ROW = 0
DEAD_ROW = 1


class SaturatedCosts(Heuristic):
    safe_for = admissible_for = CONDITIONAL_EFFECTS | DERIVED_FACTS
    is_incremental = True

    def __init__(
        self,
        variables: Assignments,
        claims: dict[Projection, Claim],
        partitions: list[Partition],
        unit: int,
        budget: Budget,
    ) -> None:
        """`claims` must have every projection that the partitionings use. Their distances count in `unit`s."""
        Heuristic.__init__(self, budget)
        self.variables = variables
        self.unit = unit
        self.most_units = (DEAD_END - 1) // unit
        self.is_readable = False
        self.seen = Ints(budget)
        self.touched = Ints(budget)
        self.sum_count = len(partitions)
        self.rows = Interner(budget)
        self.rows.intern(Ints(budget, [0] * (self.sum_count + 2)))
        self.row_by_code = Ints(budget)
        self.first_code = ints(budget, len(claims))
        self.columns = Rows(budget)  # for each projection, the partitionings that use it
        places = Rows(budget)
        self.place_owner, self.place_shift = Ints(budget), Ints(budget)
        for projection, claim in claims.items():
            self.add_projection(projection, claim.distance, partitions, places)
        self.places_of = places.inverted(self.variables.count, budget)
        self.start_from_zero(len(claims))

    def start_from_zero(self, count: int) -> None:
        """Look up the state in which every variable has its first value."""
        budget = self.budget
        self.values = ints(budget, self.variables.count)
        self.code = ints(budget, count)
        self.flips = ints(budget, count)
        self.row = ints(budget, count, UNKNOWN_ROW)
        self.sums = longs(budget, self.sum_count + 2)  # then how many rows are unknown, and how many dead
        self.trial = longs(budget, self.sum_count + 2)
        self.sums[self.sum_count + UNKNOWN_ROW] = count
        self.touched.reserve(count + 1)
        for number in range(count):
            self.touched.push(number)
        self.settle(True)

    def add_projection(self, projection: Projection, distance: Ints, partitions: list[Partition], places: Rows) -> None:
        number = self.columns.count
        for place, variable in enumerate(projection.pattern):
            places.push(variable)
            places.end_row()
            self.place_owner.push(number)
            self.place_shift.push(projection.shifts[place])
        tables = Ints(self.budget)
        for column, partition in enumerate(partitions):
            if projection in partition.tables:
                self.columns.push(column)
                tables.extend(partition.tables[projection], 0, projection.count)
        self.columns.end_row()
        first = self.first_code[number] = self.row_by_code.size
        self.row_by_code.resize(first + (1 << projection.shifts[len(projection.pattern)]), UNKNOWN_ROW)
        self.budget.spend(3000 + self.row_by_code.size - first)
        with cython.nogil:
            for state in range(projection.count):
                row = DEAD_ROW if distance.items[state] == DEAD else self.row_for(tables, state, projection.count)
                self.row_by_code.items[first + projection.codes.items[state]] = row

    def row_for(self, tables: Ints, state: int, count: int) -> int:
        self.seen.size = 0
        while state < tables.size:
            self.seen.push(tables.items[state])
            state += count
        self.budget.spend(25 + 4 * self.seen.size)
        return self.rows.start(self.rows.intern(self.seen))

    def evaluate(self, state: State) -> int:
        self.budget.work += 20 + 2 * (self.variables.count + state.true.size)
        self.is_readable = self.variables.read(state.true, self.seen)
        if not self.is_readable:
            return 0
        for variable in range(self.variables.count):
            if self.seen.items[variable] != self.values[variable]:
                self.flip(variable, self.seen.items[variable])
                self.values[variable] = self.seen.items[variable]
        return self.settle(True)

    def evaluate_successor(self, state: State, operator: int) -> int:
        if not self.is_readable:
            return 0
        for i in range(self.variables.gives.starts.items[operator], self.variables.gives.starts.items[operator + 1]):
            variable = self.variables.variable_of.items[self.variables.gives.items[i]]
            value = self.variables.gives.items[i] - self.variables.first[variable]
            if value != self.values[variable]:
                self.flip(variable, value)
        return self.settle(False)

    def flip(self, variable: int, value: int) -> None:
        difference = value ^ self.values[variable]
        size = self.touched.size
        for i in range(self.places_of.starts.items[variable], self.places_of.starts.items[variable + 1]):
            place = self.places_of.items[i]
            projection = self.place_owner.items[place]
            self.touched.items[size] = projection
            size += self.flips[projection] == 0
            self.flips[projection] |= difference << self.place_shift.items[place]
        self.touched.size = size
        self.budget.work += 2 * self.places_of.length(variable)

    def settle(self, keep: bool) -> int:
        """The estimate once the flips are made. Unless `keep`, they are only tried."""
        count = self.sum_count
        for column in range(count + 2):
            self.trial[column] = self.sums[column]
        work = 15 + count + 4 * self.touched.size
        for i in range(self.touched.size):
            projection = self.touched.items[i]
            code = self.code[projection] ^ self.flips[projection]
            self.flips[projection] = 0
            row = self.row_by_code.items[self.first_code[projection] + code]
            if row != self.row[projection]:
                work += self.exchange(projection, self.row[projection], row)
            if keep:
                self.code[projection] = code
                self.row[projection] = row
        self.touched.size = 0
        self.budget.work += work
        if keep:
            for column in range(count + 2):
                self.sums[column] = self.trial[column]
        return self.verdict()

    def exchange(self, projection: int, old: int, new: int) -> int:
        """Replace one row by another in `trial`. Returns the work."""
        if old <= DEAD_ROW:
            self.trial[self.sum_count + old] -= 1
        if new <= DEAD_ROW:
            self.trial[self.sum_count + new] += 1
        start = self.columns.starts.items[projection]
        count = self.columns.starts.items[projection + 1] - start
        for i in range(count):
            self.trial[self.columns.items[start + i]] += self.rows.items[new + i] - self.rows.items[old + i]
        return 6 + count

    def verdict(self) -> int:
        if self.trial[self.sum_count + DEAD_ROW]:
            return DEAD_END
        if self.trial[self.sum_count + UNKNOWN_ROW]:  # the other projections may have counted on its distance
            return 0
        best = 0
        for column in range(self.sum_count):
            best = max(best, self.trial[column])
        return best * self.unit if best <= self.most_units else DEAD_END - 1
