"""Simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983) over plans, by edits that mostly hit the critical path.

The plan is kept in the order of its starts, so that steps near in the list are near in time.
"""

from __future__ import annotations

import cython

from strips.limits.budget import Budget
from strips.tables.vectors import Ints, Longs
from strips.temporal.makespan.clock import Clock
from strips.temporal.makespan.edits import Edits
from strips.temporal.makespan.mending import Mender

NONE = -1
LEAST_PURSUED, DISCOUNT = 12, 7


class Annealing:
    """`best` is the plan with the least `cost` so far: its makespan plus what it costs apart from time."""

    def __init__(self, mender: Mender, clock: Clock, budget: Budget) -> None:
        self.clock, self.budget = clock, budget
        self.mender = mender
        self.random = self.mender.random
        self.edits = Edits(self.mender, budget)
        self.steps, self.costs = self.edits.steps, Longs(budget)
        self.critical = Ints(budget)  # positions
        self.draft, self.draft_states, self.draft_costs = Ints(budget), Ints(budget), Longs(budget)
        self.order = Ints(budget)
        self.best, self.cost = Ints(budget), float("inf")
        self.energy = 0.0

    def start_from(self, plan: list[int]) -> float:
        """Gives its cost."""
        self.steps.size = self.costs.size = self.edits.states.size = self.draft.size = 0
        self.edits.states.extend(self.mender.initial, 0, self.edits.width)
        for operator in plan:
            self.draft.push(operator)
        self.adopt()
        self.clock.calibrate()
        self.energy = self.clock.energy()
        return self.clock.makespan + self.clock.extra

    def run(self, work: int, first_heat: float, last_heat: float) -> None:
        """A heat is a share of the makespan by which a move may well be worse."""
        begun = self.budget.work
        with cython.nogil:
            while self.steps.size and self.budget.work - begun < work:
                left = 1.0 - 1.0 * (self.budget.work - begun) / work
                self.try_move(self.energy * (last_heat + (first_heat - last_heat) * left * left))

    def try_move(self, temperature: float) -> int:
        self.edits.clear()
        self.edit()
        while self.random.below(4) == 0:
            self.edit()
        self.mender.allowance = LEAST_PURSUED + self.random.below(LEAST_PURSUED + self.steps.size // 2)
        self.mender.noise = 0 if self.random.below(3) else 32 << self.random.below(5)
        self.mender.discount = DISCOUNT * self.random.below(2)
        self.mender.costs.size = 0
        for position in range(self.edits.first):
            self.mender.costs.push(self.costs.items[position])
        self.budget.spend(200 + 3 * self.steps.size)
        if not self.edits.write():
            return 0
        self.mender.trim()
        self.clock.measure(self.mender.steps, self.mender.costs)
        change, luck = self.clock.energy() - self.energy, self.random.below(1024) / 1024.0
        if change != 0 and change < temperature * luck * luck:
            self.sort()
            if not self.adopt():
                self.draft.size = 0
                self.draft.extend(self.mender.steps, 0, self.mender.steps.size)
                self.adopt()
        return 0

    def edit(self) -> int:
        position = self.random.below(self.steps.size)
        if self.random.below(2):
            position = self.critical.items[self.random.below(self.critical.size)]
        kind = self.random.below(8)
        if kind == 0:
            return self.edits.remove(position)
        return self.edits.move(position) if kind < 4 else self.edits.reroute(position)

    def sort(self) -> int:
        """Make the draft the mender's steps by their starts. They are nearly in order, so insertion is quick."""
        self.order.size = self.draft.size = 0
        for position in range(self.mender.steps.size):
            hole = self.order.size
            self.order.push(position)
            while hole and self.clock.starts.items[self.order.items[hole - 1]] > self.clock.starts.items[position]:
                self.order.items[hole] = self.order.items[hole - 1]
                hole -= 1
            self.order.items[hole] = position
            self.budget.spend(5 + position - hole)
        for position in range(self.order.size):
            self.draft.push(self.mender.steps.items[self.order.items[position]])
        return 0

    def adopt(self) -> bool:
        """Make the draft the plan, if a replay shows that it is one."""
        same = 0
        while same < min(self.draft.size, self.steps.size) and self.draft.items[same] == self.steps.items[same]:
            same += 1
        self.mender.state.load(self.edits.states, same * self.edits.width)
        self.draft_states.size = self.draft_costs.size = 0
        for position in range(same, self.draft.size):
            if not self.mender.state.satisfies(self.mender.needs, self.draft.items[position]):
                return False
            self.mender.state.apply(self.draft.items[position])
            self.draft_costs.push(self.mender.state.step_cost(self.draft.items[position]))
            self.draft_states.extend(self.mender.state.packed, 0, self.edits.width)
        if not self.mender.state.is_goal():
            return False
        self.steps.size = self.costs.size = same
        self.steps.extend(self.draft, same, self.draft.size)
        self.edits.states.size = (same + 1) * self.edits.width
        self.edits.states.extend(self.draft_states, 0, self.draft_states.size)
        for position in range(self.draft_costs.size):
            self.costs.push(self.draft_costs.items[position])
        self.take_stock()
        return True

    def take_stock(self) -> int:
        self.clock.measure(self.steps, self.costs)
        self.energy = self.clock.energy()
        self.critical.size = 0
        position = self.clock.last if self.steps.size else NONE
        while position != NONE:
            self.critical.push(position)
            position = self.clock.waits_for.items[position]
        if self.clock.makespan + self.clock.extra < self.cost:
            self.best.size, self.cost = 0, self.clock.makespan + self.clock.extra
            self.best.extend(self.steps, 0, self.steps.size)
        return self.budget.spend(40 * self.steps.size)
