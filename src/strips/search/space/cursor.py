"""One state at a time, for callers that hold states as `bytes`."""

from __future__ import annotations

from collections.abc import Callable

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
    def __init__(self, packing: Packing, budget: Budget) -> None:
        self.packing, self.budget = packing, budget
        self.task = packing.layout.task
        self.state = State(packing.layout, budget)
        self.successors = Successors(self.task, budget)
        self.heuristic: Heuristic | None = None
        self.words = Ints(budget, [0] * packing.layout.width)
        self.buffer = bytearray(packing.size)
        self.initial = self.packed(self.state.packed, 0)
        self.loaded: object = self.buffer  # the bytes that `state` came from, if it did

    def go_to(self, packed: bytes) -> int:
        if packed is not self.loaded:
            if not isinstance(packed, bytes) or len(packed) != self.packing.size:
                raise ValueError(FOREIGN)
            self.load(packed if type(packed) is bytes else bytes(packed), 0)
            self.loaded = packed
        return 0

    def load(self, data: bytes, at: int) -> int:
        if not self.packing.read(data, at, self.words):
            raise ValueError(FOREIGN)
        self.loaded = self.buffer
        return self.state.load(self.words, 0)

    def packed(self, words: Ints, start: int) -> bytes:
        self.packing.write(words, start, self.buffer, 0)
        return bytes(self.buffer)

    def list_applicable(self) -> Ints:
        """Sorted, because the order in which they are found depends on the states that came before."""
        self.successors.find(self.state)
        sort_distinct(self.successors.applicable, 0)
        return self.successors.applicable

    def generate(self, operator: int) -> bool:
        """Pack the successor into `state.next`, if the operator applies."""
        if not 0 <= operator < self.task.operator_count:
            raise IndexError(f"there is no step {operator}: the space has {self.task.operator_count}")
        if not self.state.satisfies(self.task.precondition, operator):
            return False
        self.state.successor(operator)
        self.check_values()
        return True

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
        found = cursor.list_applicable()
        indices = [found.items[i] for i in range(found.size)]
        self.free.append(cursor)
        return indices

    def successor(self, packed: bytes, index: int) -> bytes:
        """The state that a step leads to. `ValueError` if it does not apply."""
        cursor = self.taking(packed, index)
        after = cursor.packed(cursor.state.next, 0)
        self.free.append(cursor)
        return after

    def cost(self, packed: bytes, index: int) -> int:
        cursor = self.taking(packed, index)
        cost = cursor.state.step_cost(index)
        self.free.append(cursor)
        return cost

    def taking(self, packed: bytes, index: int) -> Cursor:
        cursor = self.at(packed)
        if not cursor.generate(index):
            self.free.append(cursor)
            raise ValueError(f"step {index} does not apply in this state")
        return cursor

    def is_goal(self, packed: bytes) -> bool:
        """Whether the goal holds."""
        cursor = self.at(packed)
        reached = cursor.state.is_goal()
        self.free.append(cursor)
        return reached

    def estimate(self, packed: bytes) -> int:
        """The guide's, for the state as the start of a search."""
        cursor = self.at(packed)
        assert cursor.heuristic is not None
        cursor.heuristic.arrive(0, 0, cursor.state)
        estimate = cursor.heuristic.evaluate(cursor.state)
        self.free.append(cursor)
        return estimate

    def contents(self, packed: bytes) -> tuple[list[int], list[float]]:
        """The true facts, and the value of each variable."""
        cursor = self.at(packed)
        contents = cursor.state.true.to_list(), list(cursor.state.values.value)[:-1] if cursor.state.has_values else []
        self.free.append(cursor)
        return contents

    def made_of(self, facts: list[int], values: list[float]) -> bytes:
        cursor = self.take()
        for word in range(cursor.words.size):
            cursor.words.items[word] = 0
        for fact in facts:
            self.packing.layout.add(fact, cursor.words)
        for variable, value in enumerate(values):
            cursor.state.values.write(variable, value, cursor.words)
        cursor.check_values()
        packed = cursor.packed(cursor.words, 0)
        self.free.append(cursor)
        return packed
