"""Replaces each state by a symmetric one, so that a search meets few states of each orbit.

Generators are applied for as long as one makes the state lexicographically greater. Only those that
move a fact which has just changed can do so. The search then finds a path through images of states, and
`real_plan` maps it back. Domshlak, Katz and Shleyfman, "Symmetry breaking in deterministic planning as
forward search: orbit space search algorithm" (2015).
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from strips.limits.budget import Budget
from strips.search.space.layout import Layout
from strips.tables.arrays import flags, ints
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

if TYPE_CHECKING:
    from strips.search.pruning.symmetries import Symmetries

UNTESTED = 2


class Orbits:
    def __init__(self, symmetries: Symmetries, layout: Layout, budget: Budget) -> None:
        self.symmetries = symmetries
        self.layout = layout
        self.task = layout.task
        self.budget = budget
        self.moved = Rows(budget)
        self.images = Ints(budget)
        for moves in symmetries.generators:
            # In the order of their atoms, swaps of neighbouring objects agree on what is greater, and sort them.
            for fact in sorted(moves, key=self.precedence):
                if self.task.negated.items[fact] < 0:
                    self.moved.push(fact)
                    self.images.push(moves[fact])
            self.moved.end_row()
        self.movers = self.moved.inverted(self.task.fact_count, budget)
        self.is_pending = flags(budget, self.moved.count)
        self.pending = Ints(budget)
        self.offered = Ints(budget)
        self.moving = ints(budget, self.task.fact_count + 1)  # places in `images` of the facts that hold
        self.applied = Ints(budget)  # the generators that the last call used, in order
        self.is_applicable = flags(budget, self.task.operator_count)
        self.fixes = flags(budget, self.moved.count)
        self.index_twins(symmetries.lowered, symmetries.lowered_to)

    def index_twins(self, lowered: Rows, lowered_to: Ints) -> None:
        """For each operator, the generators that map it to an earlier one, and those in `twins`."""
        self.twinning = lowered.inverted(self.task.operator_count, self.budget)
        self.twins = ints(self.budget, lowered.size)
        filled = ints(self.budget, self.task.operator_count)
        for i in range(lowered.size):
            operator = lowered.items[i]
            self.twins[self.twinning.starts.items[operator] + filled[operator]] = lowered_to.items[i]
            filled[operator] += 1

    def drop_twins(self, packed: Ints, applicable: Ints) -> int:
        """Of operators that a symmetry of the state itself maps to each other, keep the first."""
        for generator in range(self.moved.count):
            self.fixes[generator] = UNTESTED
        for i in range(applicable.size):
            self.is_applicable[applicable.items[i]] = True
        self.offered.size = 0
        self.offered.extend(applicable, 0, applicable.size)
        applicable.size = 0
        for i in range(self.offered.size):
            if not self.has_twin(self.offered.items[i], packed):
                applicable.push(self.offered.items[i])
        self.budget.work += 8 * self.offered.size
        while self.offered.size:
            self.is_applicable[self.offered.pop()] = False
        return 0

    def has_twin(self, operator: int, packed: Ints) -> bool:
        for i in range(self.twinning.starts.items[operator], self.twinning.starts.items[operator + 1]):
            if self.is_applicable[self.twins[i]]:
                generator = self.twinning.items[i]
                if self.fixes[generator] == UNTESTED:
                    self.fixes[generator] = self.compare(generator, packed) == 0
                if self.fixes[generator]:
                    return True
        return False

    def precedence(self, fact: int) -> tuple[list[int], int]:
        return self.task.atoms.row(fact), fact

    def settle_initial(self, packed: Ints) -> int:
        for fact in range(self.task.fact_count):
            self.wake(fact)
        return self.settle(packed)

    def settle_successor(self, packed: Ints, operator: int) -> int:
        for i in range(self.task.add.starts.items[operator], self.task.add.starts.items[operator + 1]):
            self.wake(self.task.add.items[i])
        for i in range(self.task.delete.starts.items[operator], self.task.delete.starts.items[operator + 1]):
            self.wake(self.task.delete.items[i])
        return self.settle(packed)

    def wake(self, fact: int) -> int:
        for i in range(self.movers.starts.items[fact], self.movers.starts.items[fact + 1]):
            if not self.is_pending[self.movers.items[i]]:
                self.is_pending[self.movers.items[i]] = True
                self.pending.push(self.movers.items[i])
        return 0

    def settle(self, packed: Ints) -> int:
        self.applied.size = 0
        while self.pending.size:
            generator = self.pending.pop()
            self.is_pending[generator] = False
            if self.compare(generator, packed) > 0:
                self.apply(generator, packed)
        return 0

    def holds(self, fact: int, packed: Ints) -> bool:
        return packed.items[self.layout.word[fact]] & self.layout.mask[fact] == self.layout.value[fact]

    def compare(self, generator: int, packed: Ints) -> int:
        """Above zero if the generator makes the state greater, below if smaller."""
        start = self.moved.starts.items[generator]
        for i in range(start, self.moved.starts.items[generator + 1]):
            incoming = self.holds(self.images.items[i], packed)
            if incoming != self.holds(self.moved.items[i], packed):
                self.budget.work += 20 + 2 * (i - start)
                return 1 if incoming else -1
        self.budget.work += 10 + 2 * self.moved.length(generator)
        return 0

    def apply(self, generator: int, packed: Ints) -> int:
        """Each moved fact takes the truth value of its image."""
        self.applied.push(generator)
        count = 0
        for i in range(self.moved.starts.items[generator], self.moved.starts.items[generator + 1]):
            self.moving[count] = i
            count += self.holds(self.images.items[i], packed)
        for i in range(count):
            if not self.holds(self.moved.items[self.moving[i]], packed):
                self.wake(self.moved.items[self.moving[i]])
                self.wake(self.images.items[self.moving[i]])
        for i in range(count):
            fact = self.images.items[self.moving[i]]
            packed.items[self.layout.word[fact]] ^= self.layout.value[fact]
        for i in range(count):
            self.layout.add(self.moved.items[self.moving[i]], packed)
        return self.budget.spend(30 + 2 * self.moved.length(generator))

    def real_plan(self, operators: list[int], applied: list[list[int]]) -> list[int]:
        """The plan for a path of the search, given the generators that were applied before each operator."""
        real: dict[int, int] = {}  # what each fact of the search's state stands for
        plan = []
        for operator, generators in zip(operators, applied, strict=False):
            for generator in generators:
                moves = self.symmetries.generators[generator]
                real.update({fact: real.get(image, image) for fact, image in moves.items()})
            self.symmetries.set_image(real)
            plan.append(self.symmetries.image_of(operator))
        return plan
