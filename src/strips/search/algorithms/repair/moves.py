"""Operators as they act on the scope's word, given the fixed variables at one place in the plan.

A move applies to a word if `word & tested == needed`, and leaves `word & ~written | result`. It is read
off a real state, for each combination of the values that the operator's outcome depends on. Derived facts
are judged with the other free variables as the plan has them, so a move can be wrong where those differ.
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.algorithms.repair.free_variables import FreeVariables
from strips.search.algorithms.repair.track import Track
from strips.tables.rows import Rows
from strips.tables.vectors import Ints, Longs

NONE = -1
MOST_CASES = 32  # of one operator; past that, a variable must have the value that it has in the plan
STEP = 64  # the weight of a unit of cost. A move weighs one more, so that free steps do not pile up
HEAVIEST = 1 << 32


class Moves:
    def __init__(self, track: Track, scope: FreeVariables, budget: Budget) -> None:
        self.track, self.scope, self.budget = track, scope, budget
        self.variables = self.track.variables
        self.task = self.variables.task
        self.state, self.needs = self.track.state, self.task.precondition
        self.unit = (self.track.cost >> 24) + 1  # of cost; it keeps weights small
        self.operator = Ints(budget)
        self.tested, self.needed = Longs(budget), Longs(budget)
        self.written, self.result = Longs(budget), Longs(budget)
        self.weight = Longs(budget)
        self.undecided = Ints(budget)  # slots
        self.packed = Ints(budget)
        self.position = self.word = 0

    def clear(self) -> None:
        self.operator.size = self.weight.size = 0
        self.tested.size = self.needed.size = self.written.size = self.result.size = 0

    def weight_of(self, operator: int) -> int:
        return min(self.task.cost.items[operator] // self.unit, HEAVIEST) * STEP + 1

    def look_at(self, position: int) -> int:
        self.position = position
        self.word = self.scope.read_all(self.track.states, position * self.track.width)
        self.budget.work += 5 * self.scope.free.size
        return self.track.go_to(position)

    def add(self, operator: int, outcome: int) -> int:
        """The operator's moves that leave the fixed variables as the plan has them at position `outcome`."""
        tested = needed = 0
        self.budget.work += 8
        for i in range(self.needs.starts.items[operator], self.needs.starts.items[operator + 1]):
            fact = self.needs.items[i]
            slot = self.scope.slot_of_fact(fact)
            if slot == NONE:
                if fact < self.task.stored_count and not self.state.holds[fact]:
                    return 0
            elif self.task.negated.items[fact] < 0:
                if not self.scope.code[fact] or tested & self.scope.mask.items[slot]:
                    return 0
                tested |= self.scope.mask.items[slot]
                needed |= self.scope.placed(slot, self.scope.code[fact])
        unsettled = self.slots_of(self.variables.reads, operator) | (
            self.slots_of(self.variables.writes, operator) & ~self.overwritten_by(operator)
        )
        return self.add_cases(operator, outcome, tested, needed, unsettled & ~tested)

    def slots_of(self, variables: Rows, operator: int) -> int:
        mask = 0
        for i in range(variables.starts.items[operator], variables.starts.items[operator + 1]):
            if self.scope.slot_of[variables.items[i]] != NONE:
                mask |= self.scope.mask.items[self.scope.slot_of[variables.items[i]]]
        return mask

    def overwritten_by(self, operator: int) -> int:
        """The slots whose new values do not depend on their old ones."""
        mask = 0
        for i in range(self.task.add.starts.items[operator], self.task.add.starts.items[operator + 1]):
            slot = self.scope.slot_of_fact(self.task.add.items[i])
            if slot != NONE and self.task.negated.items[self.task.add.items[i]] < 0:
                mask |= self.scope.mask.items[slot]
        for i in range(self.task.delete.starts.items[operator], self.task.delete.starts.items[operator + 1]):
            slot = self.scope.slot_of_fact(self.task.delete.items[i])
            if slot != NONE and self.scope.size_of(slot) == 2 and self.scope.code[self.task.delete.items[i]]:
                mask |= self.scope.mask.items[slot]
        return mask

    def add_cases(self, operator: int, outcome: int, tested: int, needed: int, unsettled: int) -> int:
        cases = 1
        self.undecided.size = 0
        for slot in range(self.scope.free.size if unsettled else 0):
            if unsettled & self.scope.mask.items[slot]:
                if cases * self.scope.size_of(slot) <= MOST_CASES:
                    cases *= self.scope.size_of(slot)
                    self.undecided.push(slot)
                else:
                    needed |= self.word & self.scope.mask.items[slot]
        for case in range(cases):
            values, rest = 0, case
            for i in range(self.undecided.size):
                slot = self.undecided.items[i]
                values |= self.scope.placed(slot, rest % self.scope.size_of(slot))
                rest //= self.scope.size_of(slot)
            self.add_case(operator, outcome, tested | unsettled, needed | values)
        return 0

    def add_case(self, operator: int, outcome: int, tested: int, needed: int) -> int:
        self.packed.size = 0
        self.packed.extend(self.track.states, self.position * self.track.width, (self.position + 1) * self.track.width)
        for slot in range(self.scope.free.size):
            if (needed ^ self.word) & tested & self.scope.mask.items[slot]:
                self.scope.write(slot, needed, self.packed)
        self.state.load(self.packed, 0)
        self.budget.spend(60 + self.scope.free.size + (self.track.width >> 1))
        if not self.state.satisfies(self.needs, operator):
            return 0
        self.state.successor(operator)
        if self.differs_from(outcome):
            return 0
        written = result = 0
        for i in range(self.variables.writes.starts.items[operator], self.variables.writes.starts.items[operator + 1]):
            slot = self.scope.slot_of[self.variables.writes.items[i]]
            if slot != NONE:
                written |= self.scope.mask.items[slot]
                result |= self.scope.read(slot, self.state.next, 0)
        is_idle = outcome == self.position and not written & ~tested and result == needed & written
        return 0 if result == NONE or is_idle else self.push(operator, tested, needed, written, result)

    def differs_from(self, outcome: int) -> bool:
        start = outcome * self.track.width
        difference = 0
        for word in range(self.variables.layout.fact_width):  # values are left to the replay
            changed = self.state.next.items[word] ^ self.track.states.items[start + word]
            difference |= changed & self.scope.fixed_bits[word]
        return difference != 0

    def repeat(self, move: int) -> int:
        self.budget.work += 8
        return self.push(
            self.operator.items[move],
            self.tested.items[move],
            self.needed.items[move],
            self.written.items[move],
            self.result.items[move],
        )

    def push(self, operator: int, tested: int, needed: int, written: int, result: int) -> int:
        self.tested.push(tested)
        self.needed.push(needed)
        self.written.push(written)
        self.result.push(result)
        self.weight.push(self.weight_of(operator))
        return self.operator.push(operator)
