"""The additive heuristic with repetitions (subgoaling: Scala, Haslum, Thiébaux and Ramírez, 2020).

A comparison costs an operator that raises its gauge, as often as it takes to close the gap. An operator whose gain
depends on the state counts with the gain that it has now.
"""

from __future__ import annotations

import cython

from strips.ground.task import CONDITIONAL_EFFECTS, DERIVED_FACTS, NUMBERS
from strips.limits.budget import Budget
from strips.search.heuristics.additive import Additive
from strips.search.heuristics.relaxation import Relaxation
from strips.search.space.state import State
from strips.search.space.values import Values
from strips.tables.arrays import ints
from strips.tables.vectors import Ints

MOST_REPEATS = 1 << 24
LINEAR_UP_TO = 128  # costs are small numbers, so beyond this a cost grows with the root of the repeats
UNBOUNDED = float("inf")


class Subgoaling(Additive):
    """After `explore`, `repeats` says how often each unmet comparison's supporter is needed."""

    safe_for = CONDITIONAL_EFFECTS | DERIVED_FACTS | NUMBERS

    def __init__(self, graph: Relaxation, budget: Budget, weights: Ints | None = None) -> None:
        Additive.__init__(self, graph, budget, weights)
        assert graph.task.numbers is not None
        self.numbers = graph.task.numbers
        self.weights = weights
        self.repeats = ints(budget, graph.task.fact_count)
        self.harm = ints(budget, graph.task.fact_count)
        self.trigger_count = self.graph.trigger_group.size
        for node in range(self.graph.first_raising_node, self.graph.body.count):
            self.start_counter[node] += 1  # so that it never fires: `trigger` stands in for it

    def raiser(self, group: int) -> int:
        """The operator that was the first to reach a group."""
        return self.graph.operator.items[self.supporter[self.graph.task.fact_count + group]]

    def trigger(self, trigger: int, cost: int, state: State) -> int:
        group = self.graph.trigger_group.items[trigger]
        for i in range(self.graph.triggered.starts.items[trigger], self.graph.triggered.starts.items[trigger + 1]):
            way = self.graph.triggered.items[i]
            gauge = self.numbers.raises.items[way]
            if state.values.first_unmet[gauge] < self.numbers.first_test.items[gauge + 1]:
                self.raise_gauge(group, way, cost, state.values)
        self.budget.work += 5 + 2 * self.graph.triggered.length(trigger)
        return 0

    def gain(self, group: int, way: int, values: Values) -> float:
        if self.numbers.gain[way] > 0:
            return self.numbers.gain[way]
        if self.numbers.ceiling[way] < UNBOUNDED:
            return UNBOUNDED
        gauge = self.numbers.raises.items[way]
        gain = values.level_after(group, gauge) - values.level[gauge]
        return gain if gain > 0 else 1  # other steps must first make it gain something

    def raise_gauge(self, group: int, way: int, cost: int, values: Values) -> int:
        gauge, gain = self.numbers.raises.items[way], self.gain(group, way, values)
        weight = 1 if self.weights is None else self.weights.items[self.raiser(group)]
        for test in range(values.first_unmet[gauge], self.numbers.first_test.items[gauge + 1]):
            fact = self.numbers.test_fact.items[test]
            self.budget.work += 3
            if cost <= self.cost[fact] and self.numbers.threshold[test] <= self.numbers.ceiling[way]:
                repeats = repeats_for(self.numbers.threshold[test] - values.level[gauge], gain)
                extra = repeats - 1
                if extra > LINEAR_UP_TO:
                    extra = cython.cast(cython.int, (LINEAR_UP_TO * 1.0 * extra) ** 0.5)
                total = min(cost + extra * weight, self.ceiling)
                if total < self.cost[fact]:
                    self.repeats[fact], self.harm[fact] = repeats, self.numbers.lowers.length(group)
                    self.improve(fact, total, self.graph.first_raising_node + way)
                elif total == self.cost[fact] and self.is_gentler(group, fact):
                    self.repeats[fact], self.harm[fact] = repeats, self.numbers.lowers.length(group)
                    self.supporter[fact] = self.graph.first_raising_node + way
                self.budget.work += 6
        return 0

    def is_gentler(self, group: int, fact: int) -> bool:
        """Of equally cheap supporters, the best lowers the fewest gauges. At the ceiling, a swap could make a cycle."""
        return self.numbers.lowers.length(group) < self.harm[fact] and self.cost[fact] < self.ceiling


def repeats_for(gap: float, gain: float) -> int:
    """At least one, which is also the answer if a value is missing."""
    if not gap > gain:
        return 1
    if gap >= gain * MOST_REPEATS:
        return MOST_REPEATS
    repeats: int = cython.cast(cython.int, gap / gain)
    return repeats + (repeats * gain < gap)
