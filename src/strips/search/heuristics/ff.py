"""The FF heuristic (Hoffmann and Nebel, 2001): the length of a plan that ignores deletes.

The plan is read off the additive heuristic's best supporters, each step after those that it needs.
"""

from __future__ import annotations

from strips.ground.task import CONDITIONAL_EFFECTS, DERIVED_FACTS
from strips.limits.budget import Budget
from strips.search.heuristics.additive import Additive
from strips.search.heuristics.base import DEAD_END, Heuristic
from strips.search.heuristics.relaxation import Relaxation
from strips.search.space.state import State
from strips.tables.arrays import flags
from strips.tables.vectors import Ints


class FF(Heuristic):
    safe_for = CONDITIONAL_EFFECTS | DERIVED_FACTS

    def __init__(
        self, graph: Relaxation, budget: Budget, weights: Ints | None = None, additive: Additive | None = None
    ) -> None:
        """`weights` are small stand-ins for the operators' costs. Without them, steps are counted."""
        Heuristic.__init__(self, budget)
        self.graph = graph
        self.weights = weights
        self.goal = graph.task.goal
        self.in_plan = flags(budget, graph.task.operator_count)
        self.visited = Ints(budget)
        self.stack = Ints(budget)
        self.assumed = 0  # negations of derived facts, which the relaxation gives away but which take a step
        self.additive = Additive(graph, budget, weights) if additive is None else additive
        self.is_visited = flags(budget, graph.fact_count)

    def evaluate(self, state: State) -> int:
        if not self.find_plan(state):
            return DEAD_END
        self.budget.work += 30 * self.visited.size
        total = self.assumed
        for i in range(self.plan.size):
            total += self.weight_of(self.plan.items[i])
        if self.graph.task.effect_condition.count:
            self.keep_helpful()
        return total

    def find_plan(self, state: State) -> bool:
        self.forget()
        if not self.additive.explore(state, self.goal):
            return False
        for i in range(self.goal.size):
            if not state.holds[self.goal.items[i]]:
                self.support(self.goal.items[i], state)
        return True

    def keep_helpful(self) -> None:
        """Leave in `plan` the operators that are wanted for an effect that fires now. Others may apply, in vain."""
        for i in range(self.plan.size):
            self.in_plan[self.plan.items[i]] = False
        self.plan.size = 0
        for i in range(self.subgoals.size):
            operator = self.achievers.items[i]
            if self.additive.cost[self.subgoals.items[i]] == self.weight_of(operator) and not self.in_plan[operator]:
                self.in_plan[operator] = True
                self.plan.items[self.plan.size] = operator
                self.plan.size += 1

    def weight_of(self, operator: int) -> int:
        return 1 if self.weights is None else self.weights.items[operator]

    def forget(self) -> None:
        for i in range(self.visited.size):
            self.is_visited[self.visited.items[i]] = False
        for i in range(self.plan.size):
            self.in_plan[self.plan.items[i]] = False
        self.assumed = self.visited.size = self.plan.size = self.subgoals.size = self.achievers.size = 0

    def support(self, goal: int, state: State) -> int:
        """Depth first through the supporters. `~fact` on the stack means that its needs are met."""
        self.stack.items[0], top = goal, 1
        while top:
            top -= 1
            fact = self.stack.items[top]
            if fact < 0:
                self.record(~fact)
            elif not self.is_visited[fact]:
                self.is_visited[fact] = True
                self.visited.push(fact)
                node = self.additive.supporter[fact]
                start, stop = self.graph.body.starts.items[node], self.graph.body.starts.items[node + 1]
                if top + stop - start >= self.stack.capacity:
                    self.stack.reserve(top + stop - start + 1)
                self.stack.items[top] = ~fact
                top += 1
                for i in range(start, stop):
                    need = self.stack.items[top] = self.graph.body.items[i]
                    top += need >= self.graph.task.fact_count or not state.holds[need]
        return 0

    def record(self, fact: int) -> int:
        operator = self.graph.operator.items[self.additive.supporter[fact]]
        if operator >= 0:
            self.subgoals.push(fact)
            self.achievers.push(operator)
            if not self.in_plan[operator]:
                self.in_plan[operator] = True
                self.plan.push(operator)
        elif fact < self.graph.task.fact_count and self.graph.task.negated.items[fact] >= 0:
            self.assumed += 1
        return 0
