"""For each stage and value, the least weight that its variable alone needs from there to the end.

The variables take turns, and each leaves to the next the weight that it has no use for, so their sum
is a lower bound (saturated cost partitioning: Seipp, Keller and Helmert, 2020).
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.algorithms.repair.stages import Stages
from strips.tables.vectors import Ints, Longs

ANY = -1
HOPELESS = 1 << 50


class Estimates:
    def __init__(self, stages: Stages, budget: Budget) -> None:
        self.stages, self.budget = stages, budget
        self.moves, self.scope = self.stages.moves, self.stages.scope
        self.values = 0
        self.table = Longs(budget)  # by stage * values + value
        self.left = Longs(budget)  # of each move's weight
        self.used = Longs(budget)  # by the variable whose turn it is
        self.edges = Ints(budget)  # its inner moves, as triples: the move, a value or ANY, the new value

    def at(self, stage: int, word: int) -> int:
        row = stage * self.values
        total = 0
        for slot in range(self.scope.free.size):
            total += self.table.items[row + self.scope.value_in(slot, word)]
        return total

    def build(self, last_work: int) -> bool:
        """False if that takes too much work."""
        self.values = self.scope.fact.size
        if self.budget.work + 2 * self.values * self.stages.position.size > last_work:
            return False
        self.table.size = self.left.size = self.used.size = 0
        for _ in range(self.stages.position.size * self.values):
            self.table.push(HOPELESS)
        for move in range(self.moves.operator.size):
            self.left.push(self.moves.weight.items[move])
            self.used.push(0)
        for slot in range(self.scope.free.size):
            if not self.measure(slot, last_work):
                return False
            for move in range(self.moves.operator.size):
                self.left.items[move] -= self.used.items[move]
                self.used.items[move] = 0
            self.budget.spend(self.moves.operator.size)
        self.budget.spend(2 * self.table.size)
        return True

    def measure(self, slot: int, last_work: int) -> bool:
        last = self.stages.position.size - 1
        for stage in range(last, -1, -1):
            if stage == last:
                self.seed(slot, stage * self.values)
            else:
                self.leave(slot, stage)
            if stage == last or self.stages.first_inner.items[stage] != self.stages.first_inner.items[stage + 1]:
                self.list_edges(slot, stage)
            while self.relax(slot, stage * self.values):
                if self.budget.work > last_work:
                    return False
            self.claim(slot, stage)
        return True

    def seed(self, slot: int, row: int) -> None:
        if self.stages.tested & self.scope.mask.items[slot]:
            self.table.items[row + self.scope.value_in(slot, self.stages.needed)] = 0
        else:
            self.lower(slot, row, ANY, 0)

    def source(self, slot: int, move: int) -> int:
        if self.moves.tested.items[move] & self.scope.mask.items[slot]:
            return self.scope.value_in(slot, self.moves.needed.items[move])
        return ANY

    def target(self, slot: int, move: int) -> int:
        """ANY if the move neither tests nor writes the slot."""
        if self.moves.written.items[move] & self.scope.mask.items[slot]:
            return self.scope.value_in(slot, self.moves.result.items[move])
        return self.source(slot, move)

    def leave(self, slot: int, stage: int) -> None:
        """Start the stage's estimates from its exits and the next stage's."""
        row, next_row = stage * self.values, (stage + 1) * self.values
        first, stop = self.stages.first_exit.items[stage], self.stages.stop_exit.items[stage]
        passing = HOPELESS  # the lightest exit that ignores the slot
        for move in range(first, stop):
            target = self.target(slot, move)
            if target == ANY:
                passing = min(passing, self.left.items[move])
            else:
                weight = self.left.items[move] + self.table.items[next_row + target]
                self.lower(slot, row, self.source(slot, move), weight)
        if passing < HOPELESS:
            for value in range(self.scope.first.items[slot], self.scope.first.items[slot + 1]):
                self.lower(slot, row, value, passing + self.table.items[next_row + value])
            for move in range(first, stop):
                if self.target(slot, move) == ANY:
                    self.used.items[move] = passing
        self.budget.work += 20 + 10 * (stop - first) + self.scope.size_of(slot)

    def list_edges(self, slot: int, stage: int) -> int:
        first, stop = self.stages.first_inner.items[stage], self.stages.stop_inner.items[stage]
        self.edges.size = 0
        for move in range(first, stop):
            if self.moves.written.items[move] & self.scope.mask.items[slot]:
                self.edges.push(move)
                self.edges.push(self.source(slot, move))
                self.edges.push(self.target(slot, move))
        return self.budget.spend(stop - first + 2 * self.edges.size)

    def relax(self, slot: int, row: int) -> bool:
        """One pass of Bellman and Ford. Whether anything fell."""
        fell = False
        for edge in range(0, self.edges.size, 3):
            weight = self.left.items[self.edges.items[edge]] + self.table.items[row + self.edges.items[edge + 2]]
            fell |= self.lower(slot, row, self.edges.items[edge + 1], weight)
        self.budget.spend(5 + self.edges.size)
        return fell

    def lower(self, slot: int, row: int, source: int, weight: int) -> bool:
        if source != ANY:
            fell = weight < self.table.items[row + source]
            self.table.items[row + source] = min(weight, self.table.items[row + source])
            return fell
        fell = False
        for value in range(self.scope.first.items[slot], self.scope.first.items[slot + 1]):
            fell |= weight < self.table.items[row + value]
            self.table.items[row + value] = min(weight, self.table.items[row + value])
        self.budget.work += self.scope.size_of(slot)
        return fell

    def claim(self, slot: int, stage: int) -> None:
        """Note how much of each move's weight the stage's estimates rest on."""
        row = stage * self.values
        highest = 0
        for value in range(self.scope.first.items[slot], self.scope.first.items[slot + 1]):
            if self.table.items[row + value] < HOPELESS:
                highest = max(highest, self.table.items[row + value])
        for edge in range(0, self.edges.size, 3):
            source = self.edges.items[edge + 1]
            before = highest if source == ANY else self.table.items[row + source]
            self.use(self.edges.items[edge], before, self.table.items[row + self.edges.items[edge + 2]])
        for move in range(self.stages.first_exit.items[stage], self.stages.stop_exit.items[stage]):
            source, target = self.source(slot, move), self.target(slot, move)
            if target != ANY:
                before = highest if source == ANY else self.table.items[row + source]
                self.use(move, before, self.table.items[row + self.values + target])
        self.budget.work += self.edges.size + self.scope.size_of(slot)

    def use(self, move: int, before: int, after: int) -> None:
        if before < HOPELESS:
            self.used.items[move] = max(self.used.items[move], before - after)
