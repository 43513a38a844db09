"""The exact distances of many states, by one A* search after another, each learning from those before.

After a search that costs C, a state that it reached for g is at least C - g from a goal (adaptive A*: Koenig and
Likhachev, 2005), and exactly that if it lies on the plan. A later search can stop at a state whose distance is exact.
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.algorithms.eager import EagerSearch
from strips.search.algorithms.engine import Outcome
from strips.search.heuristics.base import DEAD_END, Heuristic, saturated_sum
from strips.search.space.layout import Layout
from strips.search.space.state import State
from strips.tables.interner import Interner
from strips.tables.vectors import Ints, Longs

UNKNOWN = -1
CLOSED = 1


class Learnt(Heuristic):
    """An admissible and incremental heuristic, raised to what has been learnt. `exact` is for the last state."""

    is_incremental = True

    def __init__(self, base: Heuristic, width: int, budget: Budget) -> None:
        Heuristic.__init__(self, budget)
        self.base = base
        self.safe_for, self.admissible_for = base.safe_for, base.admissible_for
        self.states, self.least, self.is_exact = Interner(budget, width), Longs(budget), Ints(budget)
        self.exact = UNKNOWN

    def evaluate(self, state: State) -> int:
        known = self.states.find(state.packed)
        if known >= 0 and self.is_exact.items[known]:
            self.exact = self.least.items[known]
            return self.exact
        return max(self.base.evaluate(state), self.least.items[known] if known >= 0 else 0)

    def evaluate_successor(self, state: State, operator: int) -> int:
        known = self.states.find(state.next)
        estimate = self.base.evaluate_successor(state, operator) if self.exact == UNKNOWN else 0
        return max(estimate, self.least.items[known] if known >= 0 else 0)

    def learn(self, packed: Ints, distance: int, is_exact: bool) -> int:
        known = self.states.intern(packed)
        if known == self.least.size:
            self.least.push(0)
            self.is_exact.push(False)
        self.least.items[known] = max(self.least.items[known], distance)
        self.is_exact.items[known] |= is_exact
        return self.budget.spend(60 + packed.size)


class Labelling(EagerSearch):
    """For each state: `begin`, `advance` until it ends, and `conclude`."""

    def __init__(self, layout: Layout, base: Heuristic, budget: Budget) -> None:
        self.learnt = Learnt(base, layout.width, budget)
        EagerSearch.__init__(self, layout, [self.learnt], budget)
        self.last = 0  # where the cheapest known plan meets a state of exact distance

    def begin(self, start: Ints) -> None:
        self.restart(start)
        self.last = 0

    def conclude(self) -> int:
        """Learn from a search that has ended, and give the distance of its start."""
        if self.outcome == Outcome.FOUND:
            self.bound, self.last = self.lower_bound, 0
            self.go_to(0)
            for i in range(self.plan.size):
                self.state.apply(self.plan.items[i])
                self.last = self.states.find(self.state.packed)
        for node in range(self.states.count):
            if self.marked_cost.items[node] > CLOSED and self.marked_cost.items[node] & CLOSED:
                self.remember(node, self.bound == DEAD_END)
        node = self.last
        while node >= 0:
            self.remember(node, True)
            node = self.parent.items[node]
        return self.bound

    def step(self) -> int:
        self.learnt.exact = UNKNOWN
        EagerSearch.step(self)
        if self.learnt.exact != UNKNOWN and self.learnt.exact != DEAD_END:
            node = self.states.find(self.state.packed)
            cost = saturated_sum(self.marked_cost.items[node] >> 1, self.learnt.exact)
            if cost < self.bound:
                self.bound, self.last = cost, node
        return 0

    def remember(self, node: int, is_exact: bool) -> int:
        self.go_to(node)
        rest = DEAD_END if self.bound == DEAD_END else self.bound - (self.marked_cost.items[node] >> 1)
        return self.learnt.learn(self.state.packed, rest, is_exact)
