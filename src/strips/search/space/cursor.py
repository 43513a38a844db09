"""One state at a time, for callers that hold states as `bytes`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from strips.ground.graph import sort_distinct
from strips.limits import NO_LIMITS
from strips.limits.budget import Budget
from strips.search.heuristics.base import Heuristic
from strips.search.space.packing import Packing
from strips.search.space.state import State
from strips.search.space.successors import Successors
from strips.tables.vectors import Ints

FOREIGN = "this is not a packed state of this space; `pack` makes one"
OVERFLOW = "a value has grown too large for a packed state to hold exactly"


class Cursor:
    """It stands on the state in `words`. With a sieve those answer most questions, and `state` follows on request."""

    def __init__(self, packing: Packing, budget: Budget) -> None:
        self.packing, self.layout, self.task, self.budget = packing, packing.layout, packing.layout.task, budget
        self.sieve = self.packing.sieve
        self.state = State(self.layout, budget)
        self.successors = Successors(self.task, budget)
        self.applicable, self.next = self.successors.applicable, self.state.next
        if self.sieve is not None:
            self.applicable.reserve(self.task.operator_count)
        self.heuristic: Heuristic | None = None
        self.words = Ints(budget, self.state.packed.to_list())
        self.buffer = bytearray(packing.size)
        self.initial = self.packed(self.words, 0)
        self.source: object = self.buffer  # the bytes that `words` came from, if they did

    def go_to(self, packed: bytes) -> int:
        if packed is not self.source:
            if not isinstance(packed, bytes) or len(packed) != self.packing.size:
                raise ValueError(FOREIGN)
            self.read(packed if type(packed) is bytes else bytes(packed), 0)
            self.source = packed
        return 0

    def read(self, data: bytes, at: int) -> int:
        self.source = self.buffer
        if not self.packing.read(data, at, self.words):
            raise ValueError(FOREIGN)
        return self.load_state() if self.sieve is None else 0

    def move_to(self, states: Ints, start: int) -> int:
        """Only after `read`, or on a cursor that is never given bytes: it leaves `source` as it is."""
        for word in range(self.layout.width):
            self.words.items[word] = states.items[start + word]
        return self.load_state() if self.sieve is None else 0

    def load_state(self) -> int:
        return self.state.load(self.words, 0)

    def packed(self, words: Ints, start: int) -> bytes:
        self.packing.write(words, start, self.buffer, 0)
        view = self.buffer  # a pointer, whose slices are bytes at once
        return bytes(view[: self.packing.size])

    def holds(self, fact: int) -> bool:
        if self.sieve is None:
            return self.state.holds[fact] != 0
        return self.layout.holds(fact, self.words)

    def all_hold(self, facts: Ints, start: int, stop: int) -> bool:
        for i in range(start, stop):
            if not self.holds(facts.items[i]):
                return False
        return True

    def is_goal(self) -> bool:
        return self.all_hold(self.task.goal, 0, self.task.goal.size)

    def find_applicable(self, in_order: bool) -> int:
        """Fill `applicable`. Unless it is `in_order`, the order depends on the states that came before."""
        if self.sieve is not None:
            self.budget.work += self.sieve.find(self.words, self.applicable)
            return 0
        self.successors.find(self.state)
        return sort_distinct(self.applicable, 0) if in_order else 0

    def applies(self, operator: int) -> bool:
        if not 0 <= operator < self.task.operator_count:
            raise IndexError(f"there is no step {operator}: the space has {self.task.operator_count}")
        starts = self.task.precondition.starts
        return self.all_hold(self.task.precondition, starts.items[operator], starts.items[operator + 1])

    def generate(self, operator: int) -> int:
        """Pack into `next` what an applicable operator leads to. Gives its cost."""
        if self.sieve is None:
            self.state.successor(operator)
            return self.state.step_cost(operator)
        self.sieve.apply(operator, self.words, self.next)
        return self.task.cost.items[operator]

    def check_values(self) -> int:
        if self.task.numbers is not None and self.task.numbers.overflowed:
            self.task.numbers.overflowed = False
            raise OverflowError(OVERFLOW)
        return 0


class Cursors:
    """Each call takes a cursor for itself, so threads may share this, and an exception leaves nothing half changed."""

    def __init__(self, packing: Packing, guide: Callable[[Budget], Heuristic] | None = None) -> None:
        self.packing, self.guide = packing, guide
        self.free: list[Cursor] = []

    def take(self) -> Cursor:
        if self.free:
            return self.free.pop()
        cursor = Cursor(self.packing, Budget(NO_LIMITS))
        if self.guide is not None:
            cursor.heuristic = self.guide(cursor.budget)
        return cursor

    def at(self, packed: bytes) -> Cursor:
        cursor = self.take()
        cursor.go_to(packed)
        return cursor

    def applicable(self, packed: bytes) -> list[int]:
        """The indices of the steps that apply, in rising order."""
        cursor = self.at(packed)
        cursor.find_applicable(True)
        indices: list[Any] = [None] * cursor.applicable.size
        for i in range(cursor.applicable.size):
            indices[i] = cursor.applicable.items[i]
        self.free.append(cursor)
        return indices

    def successor(self, packed: bytes, index: int) -> bytes:
        """The state that a step leads to. `ValueError` if it does not apply."""
        cursor = self.taking(packed, index)
        after = cursor.packed(cursor.next, 0)
        self.free.append(cursor)
        return after

    def cost(self, packed: bytes, index: int) -> int:
        cursor = self.taking(packed, index)
        cost = cursor.state.step_cost(index)
        self.free.append(cursor)
        return cost

    def taking(self, packed: bytes, index: int) -> Cursor:
        cursor = self.at(packed)
        if not cursor.applies(index):
            self.free.append(cursor)
            raise ValueError(f"step {index} does not apply in this state")
        cursor.generate(index)
        cursor.check_values()
        return cursor

    def is_goal(self, packed: bytes) -> bool:
        """Whether the goal holds."""
        cursor = self.at(packed)
        reached = cursor.is_goal()
        self.free.append(cursor)
        return reached

    def estimate(self, packed: bytes) -> int:
        """The guide's, for the state as the start of a search."""
        cursor = self.at(packed)
        assert cursor.heuristic is not None
        cursor.load_state()
        cursor.heuristic.arrive(0, 0, cursor.state)
        estimate = cursor.heuristic.evaluate(cursor.state)
        self.free.append(cursor)
        return estimate

    def contents(self, packed: bytes) -> tuple[list[int], list[float]]:
        """The true facts, and the value of each variable."""
        cursor = self.at(packed)
        cursor.load_state()
        contents = cursor.state.true.to_list(), list(cursor.state.values.value)[:-1] if cursor.state.has_values else []
        self.free.append(cursor)
        return contents

    def made_of(self, facts: list[int], values: list[float]) -> bytes:
        cursor = self.take()
        for word in range(cursor.next.size):
            cursor.next.items[word] = 0
        for fact in facts:
            self.packing.layout.add(fact, cursor.next)
        for variable, value in enumerate(values):
            cursor.state.values.write(variable, value, cursor.next)
        cursor.check_values()
        packed = cursor.packed(cursor.next, 0)
        self.free.append(cursor)
        return packed
