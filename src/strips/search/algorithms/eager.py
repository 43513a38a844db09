"""Eager best-first search with reopening: A* (Hart, Nilsson and Raphael, 1968), weighted A* and greedy search.

In A*, if a plan cheaper than `bound` exists, some open node lies on a cheapest one with a key no higher than
that plan's cost. So the lowest key is always a lower bound.

An incremental heuristic gives each successor a first estimate. The node is evaluated in full when its turn comes,
and put back if that raises its key. So the heuristic may grow while the search runs, and keys may be too low.
Any other heuristic evaluates a node's new successors together, and their estimates are stored.

Beside its packed bits a state has a hash slot, a parent, a cost and perhaps a place in the open list.
The operators of the plan are found again at the end. With `every_plan` it stops at no goal, and records its `edges`.
"""

from __future__ import annotations

import cython

from strips.ground.mutexes.h2 import Mutexes
from strips.ground.task import CONDITIONAL_EFFECTS, DERIVED_FACTS, NUMBERS
from strips.limits.budget import Budget
from strips.search.algorithms.engine import Engine
from strips.search.heuristics.base import DEAD_END, Heuristic, covers, saturated_sum
from strips.search.pruning.orbits import Orbits
from strips.search.pruning.stubborn import StubbornSets
from strips.search.queues.tie_breaking import OpenList
from strips.search.space.batch import Batch
from strips.search.space.edges import Edges
from strips.search.space.layout import Layout
from strips.search.space.state import State
from strips.search.space.successors import Successors
from strips.tables.interner import Interner
from strips.tables.vectors import Ints, Longs

CLOSED = 1
GREEDY = float("inf")  # as a weight
FINENESS = 16  # steps of a weighted key to one unit of cost
HIGHEST_KEY = float(1 << 61)
FREE_EVALUATIONS, EVALUATIONS_PER_GAIN = 4, 8


class EagerSearch(Engine):
    """Nodes go by g + `weight` * h. A plan that it finds is a cheapest one if it costs `lower_bound`."""

    complete_for = CONDITIONAL_EFFECTS | DERIVED_FACTS | NUMBERS

    def __init__(
        self,
        layout: Layout,
        heuristics: list[Heuristic],
        budget: Budget,
        seed: int = 0,
        weight: float = 1,
        mutexes: Mutexes | None = None,
        orbits: Orbits | None = None,
        stubborn: StubbornSets | None = None,
        bound: int = DEAD_END,
        every_plan: bool = False,
    ) -> None:
        Engine.__init__(self, budget)
        self.task = layout.task
        self.weight = weight
        self.has_ignored_costs = False  # then a bound that comes later may cut off a path that has a cheaper twin
        self.guide_by(*heuristics)
        self.mutexes, self.orbits, self.stubborn = mutexes, orbits, stubborn
        self.state = State(layout, budget)
        self.successors = Successors(self.task, budget)
        self.batch = Batch(layout.width, budget)
        self.edges = Edges(self.task, budget) if every_plan else None
        self.first_generators: list[int] = []
        if self.orbits is not None:
            self.orbits.settle_initial(self.state.next)
            self.first_generators = self.orbits.applied.to_list()
        self.restart(self.state.next)
        self.bound = bound

    def restart(self, packed: Ints) -> None:
        """Forget all states, and search from this one."""
        self.search_on()
        self.lower_bound, self.bound = 0, DEAD_END
        self.nearest = DEAD_END  # the lowest estimate of an expanded state
        self.gains = 0  # how often that has fallen since the lower bound last rose
        self.estimates = Longs(self.budget)
        self.states = Interner(self.budget, packed.size)
        self.parent = Ints(self.budget, (-1,))
        self.marked_cost = Longs(self.budget, (0,))  # twice the cost of the best known path, plus `CLOSED`
        self.open = OpenList(self.budget)
        self.open.push(0, 0, self.states.intern(packed))

    def guide_by(self, heuristic: Heuristic) -> None:
        """While it runs, the heuristic may be replaced by one that is declared alike."""
        self.heuristic, heuristic.budget = heuristic, self.budget
        self.declare(self.task, [heuristic])
        self.is_incremental = heuristic.is_incremental
        self.is_admissible = covers(heuristic.admissible_for, self.task.features())
        self.is_optimal = self.is_complete and self.is_admissible and self.weight == 1

    def step(self) -> int:
        if self.open.is_empty() or (self.is_optimal and self.open.lowest_f() >= self.bound):
            return self.give_up() if self.has_ignored_costs and self.minds_cost() else self.exhausted()
        f = self.open.lowest_f()
        if self.is_optimal and f > self.lower_bound:
            self.lower_bound, self.gains = f, 0
        node = self.open.pop()
        self.budget.work += 60
        g = self.marked_cost.items[node] >> 1
        if self.marked_cost.items[node] & CLOSED or g >= self.bound:
            return 0
        self.go_to(node)
        if self.key(g, 0) <= f and self.state.is_goal():
            if self.edges is None:
                with cython.gil:
                    self.trace_plan(node)
                return self.found()
            self.edges.goals.push(node)
        h = self.estimate(node)
        if h == DEAD_END or self.key(g, h) > f:
            return self.offer(node, g, h)
        if h < self.nearest:
            self.nearest = h
            self.gains += 1
        self.marked_cost.items[node] |= CLOSED
        self.has_ignored_costs |= not self.minds_cost()
        if self.pruner is not None and self.pruner.drops(self.state, self.states, node, g if self.minds_cost() else 0):
            return 0
        return self.expand(node, g)

    def minds_cost(self) -> bool:
        return self.weight != GREEDY or self.bound < DEAD_END

    def key(self, g: int, h: int) -> int:
        if self.weight == 1:
            return saturated_sum(g, h)
        if self.weight == GREEDY:
            return h
        weighted = FINENESS * (g + self.weight * h)
        return cython.cast(cython.longlong, min(weighted, HIGHEST_KEY))

    def estimate(self, node: int) -> int:
        if self.is_incremental:
            self.evaluated += 1
            return self.heuristic.evaluate(self.state)
        if not self.estimates.size:
            self.evaluate_children(0)
        return self.estimates.items[node]

    def evaluate_children(self, parent: int) -> int:
        first = self.estimates.size
        self.heuristic.evaluate_all(self.state, self.states, parent, self.estimates)
        self.evaluated += self.estimates.size - first
        for node in range(max(first, 1), self.estimates.size):
            self.offer(node, self.marked_cost.items[node] >> 1, self.estimates.items[node])
        return 0

    def makes_progress(self) -> bool:
        """Whether it has come nearer to the goal every few evaluations, as it does if the estimates are right."""
        return self.evaluated <= FREE_EVALUATIONS + EVALUATIONS_PER_GAIN * self.gains

    def go_to(self, node: int) -> int:
        return self.state.load(self.states, node * self.states.width)

    def facts_of(self, node: int) -> Ints:
        self.go_to(node)
        facts = Ints(self.budget)
        facts.extend(self.state.true, 0, self.state.true.size)
        return facts

    def offer(self, node: int, g: int, h: int) -> int:
        if h == DEAD_END:
            self.marked_cost.items[node] = CLOSED  # no path can improve on a cost of nothing
        elif saturated_sum(g, h if self.is_admissible else 0) < self.bound:
            self.open.push(self.key(g, h), h, node)
            self.budget.work += 20
        return 0

    def expand(self, node: int, g: int) -> int:
        self.expanded += 1
        self.successors.find(self.state)
        if self.stubborn is not None and self.stubborn.active:
            self.stubborn.prune(self.state, self.successors.applicable)
        if self.orbits is not None and self.edges is None:
            self.orbits.drop_twins(self.state.packed, self.successors.applicable)
        self.generated += self.successors.applicable.size
        self.batch.count = 0
        for i in range(self.successors.applicable.size):
            operator = self.successors.applicable.items[i]
            if self.generate(operator):
                self.batch.add(self.state.next, operator, self.state.step_cost(operator))
        for i in range(self.batch.fetch(self.states)):
            self.batch.fetched ^= self.marked_cost.items[self.batch.places.items[i]]
        for i in range(self.batch.count):
            self.reach(node, g, i)
        return 0 if self.is_incremental else self.evaluate_children(node)

    def generate(self, operator: int) -> bool:
        """Pack the successor into `state.next`, unless the mutexes show it to be a dead end."""
        if self.mutexes is not None and self.mutexes.leads_to_dead_end(self.task, operator, self.state.true):
            return False
        self.state.successor(operator)
        if self.orbits is not None:
            self.orbits.settle_successor(self.state.next, operator)
        return True

    def reach(self, parent: int, g: int, child: int) -> int:
        """From a node that costs `g`, to one of its successors in the batch."""
        operator = self.batch.take(child, self.state.next)  # where a heuristic may look for it
        node = self.states.intern(self.state.next)
        g = saturated_sum(g, self.batch.costs.items[child])
        self.budget.work += 40 + self.states.width + min(self.parent.size >> 14, 80)  # large tables miss the cache
        if self.edges is not None:
            self.edges.add(parent, operator, node, self.batch.costs.items[child])
        if node == self.parent.size:
            self.parent.push(parent)
            self.marked_cost.push(2 * g)
        elif g < self.marked_cost.items[node] >> 1 and self.minds_cost():
            self.parent.items[node] = parent
            self.marked_cost.items[node] = 2 * g
        else:
            return 0
        if self.is_incremental:
            return self.offer(node, g, self.heuristic.evaluate_successor(self.state, operator))
        return self.offer(node, g, self.estimates.items[node]) if node < self.estimates.size else 0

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
        best, lowest = -1, DEAD_END
        for i in range(self.successors.applicable.size):
            operator = self.successors.applicable.items[i]
            if self.task.cost.items[operator] < lowest and self.generate(operator):
                if self.state.step_cost(operator) < lowest and self.states.find(self.state.next) == child:
                    best, lowest = operator, self.state.step_cost(operator)
        return best
