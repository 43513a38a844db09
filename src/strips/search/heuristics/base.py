"""The one protocol between heuristics and searches."""

from __future__ import annotations

from typing import Any

import cython

from strips.ground.task import CONDITIONAL_EFFECTS, DERIVED_FACTS, NUMBERS
from strips.limits.budget import Budget
from strips.search.space.changes import Changes
from strips.search.space.state import State
from strips.tables.interner import Interner
from strips.tables.vectors import Ints, Longs

DEAD_END = 1 << 62  # no plan leads on from the state; every finite sum saturates below it
CEILING = (1 << 62) - 1
NEVER = -1


class Heuristic:
    """A subclass, compiled or not, writes `evaluate`, and counts its work on `budget`.

    It lists the task features (see `Task.features`) under which its answers are proofs:
    `safe_for`, that `DEAD_END` is only said of states with no plan, and
    `admissible_for`, that no estimate exceeds the true cost.

    `evaluate` may leave a relaxed plan: its operators in `plan`, the facts that it reaches on the way in `subgoals`,
    and the operator for each of those in `achievers`. The operators of `plan` that apply are the preferred ones.
    """

    safe_for = NEVER
    admissible_for = NEVER
    is_incremental = False  # `evaluate_successor` is nearly as good as `evaluate`, and much quicker

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.estimate = 0  # of the state that a lazy search evaluated last
        self.plan, self.subgoals, self.achievers = Ints(budget), Ints(budget), Ints(budget)
        # Compiled callers do not see a method that a Python subclass overrides, so the defaults pass calls on.
        self.python_evaluate, self.python_arrive = self.override("evaluate"), self.override("arrive")
        self.python_successor = self.override("evaluate_successor")

    def override(self, name: str) -> Any:
        method = getattr(type(self), name, None)
        if method is getattr(Heuristic, name, None):
            return None
        if any("__pyx_vtable__" in vars(base) for base in type(self).__mro__ if base is not Heuristic):
            raise TypeError(f"Python cannot override `{name}` of a compiled heuristic; wrap it in a `Heuristic`")
        return method

    def arrive(self, node: int, parent: int, state: State) -> int:
        """For an estimate that depends on the path: a search has come to the state. Node 0 is its own parent."""
        if self.python_arrive is not None:
            with cython.gil:
                self.python_arrive(self, node, parent, state)
        return 0

    def evaluate(self, state: State) -> int:
        with cython.gil:
            if self.python_evaluate is None:
                raise NotImplementedError
            estimate = whole(self.python_evaluate(self, state))
        return estimate

    def evaluate_successor(self, state: State, operator: int) -> int:
        """An estimate, as admissible as the full one, for where the operator leads from the state evaluated last."""
        estimate = 0
        if self.python_successor is not None:
            with cython.gil:
                estimate = whole(self.python_successor(self, state, operator))
        return estimate

    def after(self, estimate: int, changes: Changes) -> int:
        """A guess at what becomes of the last state's estimate when these facts change. It only steers."""
        return estimate

    def evaluate_all(self, state: State, states: Interner, parent: int, estimates: Longs) -> int:
        """Append to `estimates` those of the states that have none yet, which are the children of one node."""
        for node in range(estimates.size, states.count):
            state.load(states, node * states.width)
            self.arrive(node, parent, state)
            estimates.push(self.evaluate(state))
            self.budget.spend(10)
        return 0

    def __call__(self, state: State, operator: int | None = None) -> int:
        """For callers in Python: the estimate of a state with no path, or then that of a successor."""
        if operator is not None:
            return self.evaluate_successor(state, operator)
        self.arrive(0, 0, state)
        return self.evaluate(state)


class Blind(Heuristic):
    safe_for = admissible_for = CONDITIONAL_EFFECTS | DERIVED_FACTS | NUMBERS
    is_incremental = True

    def evaluate(self, state: State) -> int:
        return 0


def whole(estimate: Any) -> int:
    """An estimate from Python. Rounding down keeps it admissible, and only infinity or `DEAD_END` is a dead end."""
    if estimate != estimate:
        raise ValueError("a heuristic returned NaN")
    return DEAD_END if estimate in (DEAD_END, float("inf")) else int(max(0, min(estimate, CEILING)))


def saturated_sum(first: int, second: int) -> int:
    return min(first + second, CEILING)


def covers(declared: int, features: int) -> bool:
    return declared != NEVER and not features & ~declared
