"""Times a sequence of operators as `schedule` would, quickly and in the task's units of cost.

It takes every conditional effect to fire, so it only guides the search; the real schedule is made afterwards.
"""

from __future__ import annotations

from collections.abc import Callable

import cython

from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.tables.arrays import ints, longs
from strips.tables.vectors import Ints, Longs

NONE = -1
MODES = 5  # as in `model.interference`; the last interferes with itself too
LONGEST, LATEST = 1 << 34, 1 << 60
LATENESS, EFFORT = 1.0, 0.2  # their weights in the energy, beside the makespan's 1

# For an operator: its duration, or NONE if that is its cost; and what it accesses at its start and at its end,
# each as key * MODES + mode.
Describe = Callable[[int], tuple[int, list[int], list[int]]]


class Clock:
    """Operators are described when they first occur in a plan, which few of them ever do."""

    def __init__(self, task: Task, describe: Describe, total: int, budget: Budget) -> None:
        self.shift = (total >> 30).bit_length()  # plans cost about `total`, and lose so many bits of it
        self.describe, self.budget = describe, budget
        self.first = ints(budget, task.operator_count, NONE)  # in `accesses`: two ends of lists, then the lists
        self.duration = longs(budget, task.operator_count)
        self.accesses = Ints(budget)
        self.free = Longs(budget)  # from when each access may be made
        self.holder = Ints(budget)  # the position of the step that it waits for
        self.origin = 0  # time 0 of this sequence. It lies past all earlier ones, so nothing needs clearing
        self.starts = Longs(budget)
        self.waits_for = Ints(budget)
        self.last = NONE  # the step that ends last
        self.makespan = 0
        self.busy = self.squares = self.extra = 0.0  # sums of durations, of squared ends, and of other costs
        self.per_square = self.per_busy = 0.0
        self.is_undone, self.undo = False, Longs(budget)  # pairs of an access and its earlier time

    def learn(self, operator: int) -> int:
        duration, at_start, at_end = self.describe(operator)
        first = self.accesses.size
        for access in [first + 2 + len(at_start), first + 2 + len(at_start) + len(at_end), *at_start, *at_end]:
            self.accesses.push(access)
        while self.free.size <= max(at_start + at_end + [0]) // MODES * MODES + MODES:
            self.free.push(0)
            self.holder.push(NONE)
        self.first[operator], self.duration[operator] = first, duration
        return self.budget.spend(5000)

    def measure(self, steps: Ints, costs: Longs) -> int:
        self.origin += self.makespan + 2
        if self.origin > LATEST:
            self.origin = 1
            for access in range(self.free.size):
                self.free.items[access] = 0
        self.starts.size = self.waits_for.size = self.makespan = 0
        self.busy = self.squares = self.extra = 0
        return self.extend(steps, costs)

    def extend(self, steps: Ints, costs: Longs) -> int:
        """Time the steps that have been added since."""
        self.budget.spend(45 * (steps.size - self.starts.size))
        for position in range(self.starts.size, steps.size):
            operator = steps.items[position]
            if self.first[operator] == NONE:
                with cython.gil:
                    self.learn(operator)
            cost = costs.items[position] >> self.shift
            length = min(cost if self.duration[operator] == NONE else self.duration[operator] >> self.shift, LONGEST)
            end = self.place(position, self.first[operator], length) + length
            if end >= self.makespan:
                self.makespan, self.last = end, position
            self.busy += length
            self.extra += max(cost - length, 0)
            self.squares += 1.0 * end * end
        return 0

    def preview(self, steps: Ints, costs: Longs) -> float:
        """The energy that `extend` would lead to. Only `last` and `holder` are not put back."""
        length, makespan, busy, squares, extra = self.starts.size, self.makespan, self.busy, self.squares, self.extra
        self.is_undone = True
        self.extend(steps, costs)
        energy = self.energy()
        while self.undo.size:
            self.undo.size -= 2
            self.free.items[self.undo.items[self.undo.size]] = self.undo.items[self.undo.size + 1]
        self.is_undone, self.starts.size, self.waits_for.size = False, length, length
        self.makespan, self.busy, self.squares, self.extra = makespan, busy, squares, extra
        return energy

    def energy(self) -> float:
        """Few single changes move the makespan itself, so this also counts how late all steps end, and their length."""
        return self.makespan + self.extra + self.per_square * self.squares + self.per_busy * self.busy

    def calibrate(self) -> None:
        """Weigh the parts of the energy by their sizes in the sequence that was measured last."""
        self.per_square = LATENESS / max(self.squares * self.starts.size, 1.0) ** 0.5
        self.per_busy = EFFORT * self.makespan / max(self.busy, 1.0)

    def place(self, position: int, first: int, length: int) -> int:
        middle, stop = self.accesses.items[first], self.accesses.items[first + 1]
        start, waits_for = self.origin, NONE
        for i in range(first + 2, stop):
            earliest = self.free.items[self.accesses.items[i]] - (length if i >= middle else 0)
            if earliest > start:
                start, waits_for = earliest, self.holder.items[self.accesses.items[i]]
        for i in range(first + 2, stop):
            access, time = self.accesses.items[i], start + (length if i >= middle else 0)
            key = access - access % MODES
            for other in range(key, key + MODES):
                if time > self.free.items[other] and (other != access or other == key + MODES - 1):
                    if self.is_undone:
                        self.undo.push(other)
                        self.undo.push(self.free.items[other])
                    self.free.items[other], self.holder.items[other] = time, position
        self.starts.push(start - self.origin)
        self.waits_for.push(waits_for)
        return start - self.origin
