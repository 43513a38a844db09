"""A user's Python function as a heuristic. It is given packed states, one by one or all of a node's new children."""

from __future__ import annotations

from array import array
from collections.abc import Callable
from typing import Any

import cython

from strips.limits.budget import Budget
from strips.search.heuristics.base import DEAD_END, NEVER, Heuristic
from strips.search.space.cursor import Cursor
from strips.search.space.state import State
from strips.tables.interner import Interner
from strips.tables.vectors import Longs

CALL_WORK = 200
INFINITY = float("inf")
ZERO = 1 << 61  # as a rank
HIGHEST = float(1 << 61)


class Raised(Exception):
    """It carries the function's exception past the handlers that would take it for a limit."""


class Function(Heuristic):
    """`scale` turns its estimates into the task's whole costs. Without one only their order counts."""

    def __init__(
        self, function: Callable[[Any], Any], cursor: Cursor, budget: Budget, batched: bool, scale: float
    ) -> None:
        Heuristic.__init__(self, budget)
        self.function, self.cursor, self.batched, self.scale = function, cursor, batched, scale
        self.safe_for = self.admissible_for = NEVER
        self.real = array("d", [0])
        self.bits = memoryview(self.real).cast("B").cast("q")  # the same eight bytes
        self.check = budget.limits.check if budget.limits.can_stop() else None  # nobody knows how long a call takes

    def evaluate_all(self, state: State, states: Interner, parent: int, estimates: Longs) -> int:
        if estimates.size < states.count:
            with cython.gil:
                self.ask(states, estimates)
        return 0

    def ask(self, states: Interner, estimates: Longs) -> None:
        self.budget.work += CALL_WORK * (states.count - estimates.size)
        packed = [self.cursor.packed(states, node * states.width) for node in range(estimates.size, states.count)]
        if not self.batched:
            for each in packed:
                estimates.push(self.whole(self.call(each)))
            return
        answers = self.call(packed)
        answers = answers.tolist() if hasattr(answers, "tolist") else answers
        if not hasattr(answers, "__len__") or len(answers) != states.count - estimates.size:
            raise ValueError(f"a batched heuristic must return a number for each of the {len(packed)} states it gets")
        for answer in answers:
            estimates.push(self.whole(answer[0] if isinstance(answer, list) and len(answer) == 1 else answer))

    def call(self, argument: object) -> Any:
        if self.check is not None:
            self.check()
        try:
            return self.function(argument)
        except Exception as error:
            raise Raised(error) from None

    def whole(self, answer: Any) -> int:
        """Rounding down keeps it admissible."""
        try:
            self.real[0] = answer
        except TypeError:
            raise TypeError(f"a heuristic must return a number, not {answer!r}") from None
        value = self.real[0]
        if value != value:
            raise ValueError("a heuristic returned NaN")
        if value == INFINITY:
            return DEAD_END
        if self.scale:
            return cython.cast(cython.longlong, max(0.0, min(value * self.scale, HIGHEST)))
        self.real[0] = abs(value)
        return ZERO + (self.bits[0] >> 2) if value > 0 else ZERO - (self.bits[0] >> 2)
