"""The length of a relaxed plan in which steps repeat (Scala, Saetti, Serina and Gerevini, 2020).

An operator that supports several comparisons counts as often as the farthest of them needs it.
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.heuristics.base import DEAD_END
from strips.search.heuristics.ff import FF
from strips.search.heuristics.numeric.subgoaling import Subgoaling
from strips.search.heuristics.relaxation import Relaxation
from strips.search.space.state import State
from strips.tables.arrays import ints
from strips.tables.vectors import Ints


class RepeatedPlan(FF):
    safe_for = Subgoaling.safe_for

    def __init__(self, graph: Relaxation, budget: Budget, weights: Ints | None = None) -> None:
        self.costs = Subgoaling(graph, budget, weights)
        FF.__init__(self, graph, budget, weights, self.costs)
        self.count = ints(budget, graph.task.operator_count)  # of each operator that is in the plan

    def evaluate(self, state: State) -> int:
        return self.length() if self.find_plan(state) else DEAD_END

    def length(self) -> int:
        self.budget.work += 30 * self.visited.size
        total = self.assumed
        for i in range(self.plan.size):
            count = self.count[self.plan.items[i]]
            total += count * self.weight_of(self.plan.items[i])
        return total

    def record(self, fact: int) -> int:
        if fact >= self.graph.task.fact_count:
            return 0
        node = self.costs.supporter[fact]
        operator, repeats = self.graph.operator.items[node], 1
        if node >= self.graph.first_raising_node:
            trigger = self.graph.body.items[self.graph.body.starts.items[node]] - self.graph.task.fact_count
            operator, repeats = self.costs.raiser(self.graph.trigger_group.items[trigger]), self.costs.repeats[fact]
        if operator < 0:
            self.assumed += self.graph.task.negated.items[fact] >= 0
            return 0
        self.subgoals.push(fact)
        self.achievers.push(operator)
        return self.use(operator, repeats)

    def uses(self, operator: int) -> int:
        return self.count[operator] if self.in_plan[operator] else 0

    def use(self, operator: int, repeats: int) -> int:
        self.count[operator] = max(self.uses(operator), repeats)
        if not self.in_plan[operator]:
            self.in_plan[operator] = True
            self.plan.push(operator)
        return 0
