"""h_max: the cost of the costliest goal when deletes are ignored (Bonet and Geffner, 2001).

Dijkstra's algorithm on the relaxation. A node's `support` is the costliest fact of its body (the precondition
choice function), and the node reaches its heads at that fact's cost plus its own.
"""

from __future__ import annotations

from strips.ground.task import CONDITIONAL_EFFECTS, DERIVED_FACTS, NUMBERS
from strips.limits.budget import Budget
from strips.search.heuristics.base import DEAD_END, Heuristic
from strips.search.heuristics.relaxation import Relaxation
from strips.search.queues.buckets import BucketQueue
from strips.search.space.state import State
from strips.tables.arrays import ints, longs
from strips.tables.vectors import Ints


class MaxHeuristic(Heuristic):
    safe_for = admissible_for = CONDITIONAL_EFFECTS | DERIVED_FACTS | NUMBERS
    is_incremental = True

    def __init__(self, graph: Relaxation, budget: Budget) -> None:
        Heuristic.__init__(self, budget)
        self.task = graph.task
        self.body, self.heads, self.users, self.operator = graph.body, graph.heads, graph.users, graph.operator
        self.node_count = graph.body.count
        self.free = graph.fact_count  # a fact that costs nothing, and supports the nodes with no body
        self.reach = longs(budget, self.free + 1)
        self.full_cost = longs(budget, self.node_count)
        self.cost = longs(budget, self.node_count)
        self.body_size = ints(budget, self.node_count)
        self.missing = ints(budget, self.node_count)
        self.support = ints(budget, self.node_count)
        self.unconditional = Ints(budget)
        self.queue = BucketQueue(budget)
        for node in range(self.node_count):
            self.body_size[node] = self.body.length(node)
            if self.body_size[node] == 0:
                self.unconditional.push(node)
            if self.operator.items[node] >= 0:
                self.full_cost[node] = self.cost[node] = self.task.cost.items[self.operator.items[node]]

    def evaluate(self, state: State) -> int:
        self.explore(state)
        self.estimate = self.reach[self.costliest(self.task.goal, 0, self.task.goal.size, self.free)]
        return self.estimate

    def evaluate_successor(self, state: State, operator: int) -> int:
        return max(0, self.estimate - self.task.cost.items[operator])

    def explore(self, state: State) -> int:
        for fact in range(self.free):
            self.reach[fact] = DEAD_END
        for node in range(self.node_count):
            self.missing[node] = self.body_size[node]
        for i in range(state.true.size):
            self.reach[state.true.items[i]] = 0
            self.queue.push(0, state.true.items[i])
        for i in range(self.unconditional.size):
            self.relax(self.unconditional.items[i], self.free)
        work = self.free + (self.node_count >> 1)
        fact = self.next_fact()
        while fact >= 0:
            for i in range(self.users.starts.items[fact], self.users.starts.items[fact + 1]):
                node = self.users.items[i]
                self.missing[node] -= 1
                if self.missing[node] == 0:
                    work += 6
                    self.relax(node, fact)
            fact = self.next_fact()
        return self.budget.spend(work)

    def support_anew(self, node: int) -> int:
        """For a reached node whose cost, or whose support's, has fallen. `propagate` passes the news on."""
        start, stop = self.body.starts.items[node], self.body.starts.items[node + 1]
        return self.relax(node, self.costliest(self.body, start, stop, self.support[node]))

    def propagate(self) -> int:
        work = 0
        fact = self.next_fact()
        while fact >= 0:
            for i in range(self.users.starts.items[fact], self.users.starts.items[fact + 1]):
                node = self.users.items[i]
                if self.support[node] == fact and not self.missing[node]:
                    work += 8
                    self.support_anew(node)
            fact = self.next_fact()
        return self.budget.spend(work)

    def next_fact(self) -> int:
        """The cheapest fact whose users have yet to hear of its cost, or -1."""
        fact = self.queue.pop()
        while fact >= 0 and self.queue.cost != self.reach[fact]:
            fact = self.queue.pop()
        if fact >= 0:
            self.budget.work += 15 + self.users.starts.items[fact + 1] - self.users.starts.items[fact]
        return fact

    def relax(self, node: int, support: int) -> int:
        self.support[node] = support
        cost = min(self.reach[support] + self.cost[node], DEAD_END - 1)
        for i in range(self.heads.starts.items[node], self.heads.starts.items[node + 1]):
            head = self.heads.items[i]
            if cost < self.reach[head]:
                self.reach[head] = cost
                self.queue.push(cost, head)
        return 0

    def costliest(self, facts: Ints, start: int, stop: int, best: int) -> int:
        """The first fact of the highest cost, among `best` and then `facts.items[start:stop]`."""
        highest = self.reach[best]
        for i in range(start, stop):
            fact = facts.items[i]
            if self.reach[fact] > highest:
                best, highest = fact, self.reach[fact]
        return best
