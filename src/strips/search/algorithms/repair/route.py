"""A* through the stages, for a route that weighs no more than the one that the plan takes.

Ties are broken at random, so a route of the same weight is often another one, and the plan drifts.
Its states are single words and its operators masks, which is why it is not an `EagerSearch`.
"""

from __future__ import annotations

import cython

from strips.limits.budget import Budget
from strips.search.algorithms.repair.estimates import Estimates
from strips.search.randomness import RandomGenerator
from strips.tables.heap import Heap
from strips.tables.interner import Interner
from strips.tables.vectors import Ints, Longs

NONE = -1
HALF = (1 << 31) - 1
TIE_BITS = 20


class Route:
    def __init__(self, estimates: Estimates, random: RandomGenerator, budget: Budget) -> None:
        self.estimates, self.random, self.budget = estimates, random, budget
        self.stages = self.estimates.stages
        self.moves, self.scope, self.track = self.stages.moves, self.stages.scope, self.stages.track
        self.key = Ints(budget, (0, 0, 0))  # a node: the two halves of its word, and its stage
        self.nodes = Interner(budget, 3)
        self.weight = Longs(budget)  # of the best known path to each node; -1 once it is expanded
        self.parent, self.move = Ints(budget), Ints(budget)
        self.open = Heap(budget)
        self.heads = Ints(budget)  # lists of the inner moves that need a value; one row for stages that share them
        self.row = Ints(budget)  # of each stage
        self.next_move = Ints(budget)
        self.path = Ints(budget)

    def prepare(self, last_work: int) -> bool:
        """For the stages just built. False if that takes too much work."""
        with cython.gil:
            self.nodes = Interner(self.budget, 3)
        self.weight.size = self.parent.size = self.move.size = 0
        self.open.clear()
        self.file_moves()
        return self.estimates.build(last_work)

    def find(self, last_work: int) -> bool:
        """Whether there is one, within the work. If so, the track's draft is the plan with that route."""
        self.reach(0, self.stages.first_word, 0, NONE, NONE)
        while self.open.size and self.budget.work < last_work:
            node = self.open.pop()
            self.budget.spend(40)
            if self.weight.items[node] >= 0 and self.expand(node):
                self.write_draft(node)
                return True
        return False

    def file_moves(self) -> int:
        self.heads.size = self.row.size = 0
        self.next_move.resize(self.moves.operator.size, NONE)
        for stage in range(self.stages.position.size):
            first = self.stages.first_inner.items[stage]
            if stage and first == self.stages.first_inner.items[stage - 1]:
                self.row.push(self.row.items[stage - 1])
                continue
            self.row.push(self.heads.size)
            self.heads.resize(self.heads.size + self.scope.fact.size + 1, NONE)
            for move in range(first, self.stages.stop_inner.items[stage]):
                head = self.row.items[stage] + self.rarest_need(move)
                self.next_move.items[move] = self.heads.items[head]
                self.heads.items[head] = move
        return self.budget.spend(self.heads.size + self.moves.operator.size * (5 + self.scope.free.size))

    def rarest_need(self, move: int) -> int:
        """The value that it needs of the variable with the most values. One past the last if it needs none."""
        value, most = self.scope.fact.size, 0
        for slot in range(self.scope.free.size):
            if self.moves.tested.items[move] & self.scope.mask.items[slot] and self.scope.size_of(slot) > most:
                value, most = self.scope.value_in(slot, self.moves.needed.items[move]), self.scope.size_of(slot)
        return value

    def expand(self, node: int) -> bool:
        """Whether the node ends the route."""
        word = self.nodes.items[3 * node]
        word = word << 31 | self.nodes.items[3 * node + 1]
        stage = self.nodes.items[3 * node + 2]
        if stage == self.stages.position.size - 1 and word & self.stages.tested == self.stages.needed:
            return True
        for move in range(self.stages.first_exit.items[stage], self.stages.stop_exit.items[stage]):
            self.try_move(node, word, move, stage + 1)
        for slot in range(self.scope.free.size + 1):
            value = self.scope.fact.size if slot == self.scope.free.size else self.scope.value_in(slot, word)
            move = self.heads.items[self.row.items[stage] + value]
            while move != NONE:
                self.try_move(node, word, move, stage)
                move = self.next_move.items[move]
        self.weight.items[node] = -1
        self.budget.work += 20 + 3 * self.scope.free.size
        return False

    def try_move(self, node: int, word: int, move: int, stage: int) -> int:
        self.budget.work += 2
        if word & self.moves.tested.items[move] != self.moves.needed.items[move]:
            return 0
        word = word & ~self.moves.written.items[move] | self.moves.result.items[move]
        return self.reach(stage, word, self.weight.items[node] + self.moves.weight.items[move], node, move)

    def reach(self, stage: int, word: int, weight: int, parent: int, move: int) -> int:
        estimate = self.estimates.at(stage, word)
        self.budget.work += 8 + self.scope.free.size
        if weight + estimate > self.stages.weight:
            return 0
        self.key.items[0], self.key.items[1], self.key.items[2] = word >> 31, word & HALF, stage
        node = self.nodes.intern(self.key)
        self.budget.work += 20
        if node == self.weight.size:
            self.weight.push(weight)
            self.parent.push(parent)
            self.move.push(move)
        elif weight < self.weight.items[node]:
            self.weight.items[node], self.parent.items[node], self.move.items[node] = weight, parent, move
        else:
            return 0
        self.budget.work += 40
        tie = (estimate << 12) // (self.stages.weight + 1) << 8 | self.random.below(256)
        return self.open.push((weight + estimate) << TIE_BITS | tie, node)

    def write_draft(self, node: int) -> int:
        self.path.size = self.track.draft.size = 0
        while node:
            self.path.push(node)
            node = self.parent.items[node]
        self.track.draft.extend(self.track.steps, 0, self.stages.start)
        kept = self.write_kept(0, 0)
        while self.path.size:
            node = self.path.pop()
            self.track.draft.push(self.moves.operator.items[self.move.items[node]])
            kept = self.write_kept(kept, self.nodes.items[3 * node + 2])
        return self.track.draft.extend(self.track.steps, self.stages.stop, self.track.steps.size)

    def write_kept(self, kept: int, stage: int) -> int:
        """A stage's moves were made for the state at its end, so its kept steps come first."""
        while kept < self.stages.kept.size and self.stages.kept.items[kept] < self.stages.position.items[stage]:
            self.track.draft.push(self.track.steps.items[self.stages.kept.items[kept]])
            kept += 1
        return kept
