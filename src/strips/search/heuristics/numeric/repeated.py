"""The length of a relaxed plan in which steps repeat (Scala, Saetti, Serina and Gerevini, 2020).

An operator that supports several comparisons counts as often as the farthest of them needs it.
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.heuristics.base import DEAD_END
from strips.search.heuristics.numeric.subgoaling import Subgoaling
from strips.search.heuristics.relaxation import Relaxation
from strips.search.space.state import State
from strips.tables.arrays import flags, ints
from strips.tables.vectors import Ints


class RepeatedPlan(Subgoaling):
    def __init__(self, graph: Relaxation, budget: Budget, weights: Ints | None = None) -> None:
        Subgoaling.__init__(self, graph, budget, weights)
        self.count = ints(budget, graph.task.operator_count)  # of each operator in the plan
        self.visited = Ints(budget)
        self.is_visited = flags(budget, graph.fact_count)
        self.stack = Ints(budget)
        self.assumed = 0

    def evaluate(self, state: State) -> int:
        self.forget()
        if not self.explore(state, self.graph.task.goal):
            return DEAD_END
        for i in range(self.graph.task.goal.size):
            self.support(self.graph.task.goal.items[i], state)
        return self.length()

    def length(self) -> int:
        self.budget.work += 30 * self.visited.size
        total = self.assumed
        for i in range(self.plan.size):
            count = self.count[self.plan.items[i]]
            total += count * self.weight_of(self.plan.items[i])
        return total

    def forget(self) -> None:
        for i in range(self.visited.size):
            self.is_visited[self.visited.items[i]] = False
        for i in range(self.plan.size):
            self.count[self.plan.items[i]] = 0
        self.assumed = self.visited.size = self.plan.size = self.subgoals.size = self.achievers.size = 0

    def support(self, goal: int, state: State) -> int:
        """Depth first through the supporters. `~fact` on the stack means that its needs are met."""
        self.stack.push(goal)
        while self.stack.size:
            fact = self.stack.pop()
            if fact < 0:
                self.record(~fact)
            elif not self.is_visited[fact] and (fact >= self.graph.task.fact_count or not state.holds[fact]):
                self.is_visited[fact] = True
                self.visited.push(fact)
                self.stack.push(~fact)
                self.graph.body.append_row_to(self.supporter[fact], self.stack)
        return 0

    def record(self, fact: int) -> int:
        if fact >= self.graph.task.fact_count:
            return 0
        node = self.supporter[fact]
        operator, repeats = self.graph.operator.items[node], 1
        if node >= self.graph.first_raising_node:
            trigger = self.graph.body.items[self.graph.body.starts.items[node]] - self.graph.task.fact_count
            operator, repeats = self.raiser(self.graph.trigger_group.items[trigger]), self.repeats[fact]
        if operator < 0:
            self.assumed += self.graph.task.negated.items[fact] >= 0
            return 0
        self.subgoals.push(fact)
        self.achievers.push(operator)
        return self.use(operator, repeats)

    def use(self, operator: int, repeats: int) -> int:
        if not self.count[operator]:
            self.plan.push(operator)
        self.count[operator] = max(self.count[operator], repeats)
        return 0
