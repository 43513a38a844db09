"""A* with reopening (Hart, Nilsson and Raphael, 1968).

If a plan cheaper than `bound` exists, some open node lies on a cheapest one with a key no higher than
that plan's cost. So the lowest key is always a lower bound. A node is evaluated again when its turn comes,
and put back if that raises its key. So the heuristic may grow while the search runs, and keys may be too low.

Beside its packed bits a state has a hash slot, a parent, a cost and perhaps a place in the open list.
The operators of the plan are found again at the end.
"""

from __future__ import annotations

import cython

from strips.ground.mutexes.h2 import Mutexes
from strips.limits.budget import Budget
from strips.search.algorithms.engine import Engine
from strips.search.heuristics.admissible import Admissible, saturated_sum
from strips.search.heuristics.base import DEAD_END, covers
from strips.search.pruning.orbits import Orbits
from strips.search.pruning.stubborn import StubbornSets
from strips.search.queues.tie_breaking import OpenList
from strips.search.space.layout import Layout
from strips.search.space.state import State
from strips.search.space.successors import Successors
from strips.tables.interner import Interner
from strips.tables.vectors import Ints, Longs

CLOSED = 1
DIVE_START = 4
DIVE_STEP = 8


class AStar(Engine):
    """On `FOUND`, `lower_bound` is the plan's cost, unless sums had to saturate. `bound` may fall at any time."""

    def __init__(
        self,
        layout: Layout,
        heuristic: Admissible,
        budget: Budget,
        mutexes: Mutexes | None = None,
        orbits: Orbits | None = None,
        stubborn: StubbornSets | None = None,
    ) -> None:
        Engine.__init__(self, budget)
        if not covers(heuristic.admissible_for, layout.task.features()):
            raise ValueError("A* needs a heuristic that is admissible for the task")
        self.task = layout.task
        self.heuristic = heuristic
        self.mutexes, self.orbits, self.stubborn = mutexes, orbits, stubborn
        self.bound = DEAD_END
        self.nearest = DEAD_END  # the lowest estimate of an expanded state
        self.descent = 0  # how often that has fallen since the lower bound last rose
        self.state = State(layout, budget)
        self.successors = Successors(self.task, budget)
        self.states = Interner(budget, layout.width)
        self.parent = Ints(budget, (-1,))
        self.marked_cost = Longs(budget, (0,))  # twice the cost of the best known path, plus `CLOSED`
        self.open = OpenList(budget)
        self.first_generators: list[int] = []
        if self.orbits is not None:
            self.orbits.settle_initial(self.state.next)
            self.first_generators = self.orbits.applied.to_list()
        self.open.push(0, 0, self.states.intern(self.state.next))

    def step(self) -> int:
        if self.open.is_empty() or self.open.lowest_f() >= self.bound:
            self.lower_bound = self.bound
            return self.proved()
        f = self.open.lowest_f()
        if f > self.lower_bound:
            self.lower_bound, self.descent = f, 0
        node = self.open.pop()
        self.budget.work += 60
        if self.marked_cost.items[node] & CLOSED:
            return 0
        g = self.marked_cost.items[node] >> 1
        self.go_to(node)
        if g <= f and self.state.is_goal():
            with cython.gil:
                self.trace_plan(node)
            return self.found()
        h = self.heuristic.evaluate(self.state)
        self.evaluated += 1
        if h == DEAD_END or saturated_sum(g, h) > f:
            return self.offer(node, g, h)
        if h < self.nearest:
            self.nearest = h
            self.descent += 1
        self.marked_cost.items[node] |= CLOSED
        return self.expand(node, g)

    def is_diving(self) -> bool:
        """Whether it has come nearer to the goal every few evaluations, as it does if the estimates are right."""
        return self.evaluated <= DIVE_START + DIVE_STEP * self.descent

    def go_to(self, node: int) -> int:
        return self.state.load(self.states, node * self.states.width)

    def facts_of(self, node: int) -> Ints:
        """Valid until the search moves on."""
        self.go_to(node)
        return self.state.true

    def offer(self, node: int, g: int, h: int) -> int:
        if h == DEAD_END:
            self.marked_cost.items[node] = CLOSED  # no path can improve on a cost of nothing
        elif saturated_sum(g, h) < self.bound:
            self.open.push(saturated_sum(g, h), h, node)
            self.budget.work += 20
        return 0

    def expand(self, node: int, g: int) -> int:
        self.expanded += 1
        self.successors.find(self.state)
        if self.stubborn is not None and self.stubborn.active:
            self.stubborn.prune(self.state, self.successors.applicable)
        if self.orbits is not None:
            self.orbits.drop_twins(self.state.packed, self.successors.applicable)
        for i in range(self.successors.applicable.size):
            operator = self.successors.applicable.items[i]
            if self.generate(operator):
                self.reach(node, operator, saturated_sum(g, self.task.cost.items[operator]))
        return 0

    def generate(self, operator: int) -> bool:
        """Pack the successor into `state.next`, unless the mutexes show it to be a dead end."""
        if self.mutexes is not None and self.mutexes.leads_to_dead_end(self.task, operator, self.state.true):
            return False
        self.state.successor(operator)
        if self.orbits is not None:
            self.orbits.settle_successor(self.state.next, operator)
        return True

    def reach(self, parent: int, operator: int, g: int) -> int:
        node = self.states.intern(self.state.next)
        self.budget.work += 40 + self.states.width + min(self.parent.size >> 14, 80)  # large tables miss the cache
        if node == self.parent.size:
            self.parent.push(parent)
            self.marked_cost.push(2 * g)
        elif g < self.marked_cost.items[node] >> 1:
            self.parent.items[node] = parent
            self.marked_cost.items[node] = 2 * g
        else:
            return 0
        return self.offer(node, g, self.heuristic.evaluate_successor(self.state, operator))

    def trace_plan(self, node: int) -> None:
        path = [node]
        while node:
            node = self.parent.items[node]
            path.append(node)
        path.reverse()
        operators, applied = [], [self.first_generators]
        for i in range(1, len(path)):
            operators.append(self.cheapest_link(path[i - 1], path[i]))
            if self.orbits is not None:
                self.generate(operators[i - 1])
                applied.append(self.orbits.applied.to_list())
        for operator in operators if self.orbits is None else self.orbits.real_plan(operators, applied):
            self.plan.push(operator)

    def cheapest_link(self, parent: int, child: int) -> int:
        self.go_to(parent)
        self.successors.find(self.state)
        best = -1
        for i in range(self.successors.applicable.size):
            operator = self.successors.applicable.items[i]
            if best < 0 or self.task.cost.items[operator] < self.task.cost.items[best]:
                if self.generate(operator) and self.states.find(self.state.next) == child:
                    best = operator
        return best
