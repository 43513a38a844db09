"""FF and h_add in the task's own costs. The quicker ones that searches use have small stand-ins, and cap their sums."""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.heuristics.base import DEAD_END, NEVER, Heuristic, saturated_sum
from strips.search.heuristics.ff import FF
from strips.search.heuristics.hmax import MaxHeuristic
from strips.search.heuristics.relaxation import Relaxation
from strips.search.space.state import State
from strips.tables.vectors import Ints


class PricedPlan(Heuristic):
    """What FF's relaxed plan costs."""

    safe_for = FF.safe_for

    def __init__(self, graph: Relaxation, budget: Budget, weights: Ints | None) -> None:
        Heuristic.__init__(self, budget)
        self.task = graph.task
        self.ff: Heuristic = FF(graph, budget, weights)
        self.plan = self.ff.plan

    def evaluate(self, state: State) -> int:
        if self.ff.evaluate(state) == DEAD_END:
            return DEAD_END
        total = 0
        for i in range(self.plan.size):
            total = saturated_sum(total, self.task.cost.items[self.plan.items[i]])
        return total


class PricedSum(MaxHeuristic):
    """Dijkstra's algorithm as for h_max, but a node costs its own price and that of its whole body."""

    admissible_for = NEVER
    is_incremental = False

    def evaluate(self, state: State) -> int:
        for fact in range(self.free):
            self.reach[fact] = DEAD_END
        for node in range(self.node_count):
            self.missing[node], self.cost[node] = self.body_size[node], self.full_cost[node]
        for i in range(state.true.size):
            self.reach[state.true.items[i]] = 0
            self.queue.push(0, state.true.items[i])
        for i in range(self.unconditional.size):
            self.relax(self.unconditional.items[i], self.free)
        fact = self.next_fact()
        while fact >= 0:
            for i in range(self.users.starts.items[fact], self.users.starts.items[fact + 1]):
                node = self.users.items[i]
                self.missing[node] -= 1
                self.cost[node] = saturated_sum(self.cost[node], self.reach[fact])
                if self.missing[node] == 0:
                    self.relax(node, self.free)
            fact = self.next_fact()
        self.budget.spend(self.free + 4 * self.node_count)
        total = 0
        for i in range(self.task.goal.size):
            if self.reach[self.task.goal.items[i]] == DEAD_END:
                return DEAD_END
            total = saturated_sum(total, self.reach[self.task.goal.items[i]])
        return total
