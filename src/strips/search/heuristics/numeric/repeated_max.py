"""h_max with repetitions (Scala, Haslum and Thiébaux, 2016).

To close a gap, the steps that raise its gauge must cost at least the gap times the best price of a unit. They come
after the precondition of the first of them, whose own cost h_max has already counted.
"""

from __future__ import annotations

from array import array
from math import inf

from strips.ground.task import CONDITIONAL_EFFECTS, DERIVED_FACTS, NUMBERS
from strips.limits.budget import Budget
from strips.search.heuristics.hmax import MaxHeuristic
from strips.search.heuristics.numeric.flow import group_costs, rounded_up
from strips.search.heuristics.relaxation import Relaxation
from strips.search.space.state import State

ALMOST = 1 - 1e-11  # so that rounding never raises an estimate


class RepeatedMax(MaxHeuristic):
    safe_for = admissible_for = CONDITIONAL_EFFECTS | DERIVED_FACTS | NUMBERS

    def __init__(self, graph: Relaxation, budget: Budget) -> None:
        MaxHeuristic.__init__(self, graph, budget)
        assert graph.task.numbers is not None
        self.numbers = graph.task.numbers
        self.first_test_node = self.node_count - self.numbers.test_fact.size
        self.price = array("d", [inf]) * self.numbers.first_test.size  # of a unit of each gauge
        self.highest_cost = array("d", [0]) * self.numbers.first_test.size  # of the steps that raise it
        for group, (share, highest_cost) in enumerate(group_costs(self.task)):
            for way in range(self.numbers.raises.starts.items[group], self.numbers.raises.starts.items[group + 1]):
                gauge = self.numbers.raises.items[way]
                price = 0 if self.numbers.ceiling[way] < inf else ALMOST * share / self.numbers.most_gain[way]
                self.price[gauge] = min(self.price[gauge], price)
                self.highest_cost[gauge] = max(self.highest_cost[gauge], highest_cost)

    def evaluate(self, state: State) -> int:
        for test in range(self.numbers.test_fact.size):
            gauge = self.numbers.gauge_of.items[test]
            gap = self.numbers.threshold[test] - state.values.level[gauge]
            self.cost[self.first_test_node + test] = rounded_up(gap * self.price[gauge] - self.highest_cost[gauge])
        self.budget.work += 3 * self.numbers.test_fact.size
        return MaxHeuristic.evaluate(self, state)
