"""The additive heuristic's costs and best supporters (Bonet and Geffner, 2001), by Dijkstra on buckets.

A node's counter holds the sum of its reached facts' costs above a byte that counts the missing ones,
so reaching a fact is one addition for each node that uses it. Counters start from a copy that already
accounts for the state's own facts, and that copy follows the state's changes.
"""

from __future__ import annotations

from strips.ground.task import CONDITIONAL_EFFECTS, DERIVED_FACTS
from strips.limits.budget import Budget
from strips.search.heuristics.base import DEAD_END, Heuristic
from strips.search.heuristics.relaxation import Relaxation
from strips.search.space.state import State
from strips.tables.arrays import flags, ints
from strips.tables.vectors import Ints

UNREACHED = 1 << 20
HIGHEST_COST = 4095  # sums grow exponentially on some tasks; past this, order hardly matters
END = -1


class Additive(Heuristic):
    """The sum of the goals' costs. It shares no kernel with h_max, whose costs are exact and too wide for a counter."""

    safe_for = CONDITIONAL_EFFECTS | DERIVED_FACTS

    def __init__(self, graph: Relaxation, budget: Budget, weights: Ints | None = None) -> None:
        """Without `weights`, every operator weighs 1."""
        Heuristic.__init__(self, budget)
        self.graph = graph
        self.cost = ints(budget, graph.fact_count)
        self.supporter = ints(budget, graph.fact_count)
        self.counter = ints(budget, graph.body.count)
        self.fired = ints(budget, graph.body.count + 1)
        self.is_goal = flags(budget, graph.fact_count)

        self.start_cost = ints(budget, graph.fact_count, UNREACHED)
        self.start_counter = ints(budget, graph.body.count)
        self.ready = Ints(budget)  # the nodes whose bodies hold in the state
        self.ready_at = ints(budget, graph.body.count)

        self.first_trigger, self.trigger_count = graph.task.fact_count, 0  # for a subclass that counts repeats
        self.ceiling = min(HIGHEST_COST, 8 * graph.fact_count + (8 if graph.task.numbers is None else 1000)) * (
            1 if weights is None else 8
        )
        self.bucket = ints(budget, self.ceiling + 1, END)
        self.entries = Ints(budget)  # pairs: a fact, and the next entry of its bucket
        self.highest = 0
        self.spared = 0  # an exploration stops when only so many goals are left
        self.weigh(weights)

    def weigh(self, weights: Ints | None) -> None:
        for node in range(self.graph.body.count):
            operator = self.graph.operator.items[node]
            weight = 0 if operator < 0 else 1 if weights is None else weights.items[operator]
            self.start_counter[node] = weight << 8 | self.graph.body.length(node)
            if not self.graph.body.length(node):
                self.make_ready(node)

    def evaluate(self, state: State) -> int:
        if not self.explore(state, self.graph.task.goal):
            return DEAD_END
        total = 0
        for i in range(self.graph.task.goal.size):
            total += self.cost[self.graph.task.goal.items[i]]
        return total

    def explore(self, state: State, goal: Ints) -> bool:
        """Whether the goal is reachable. It stops as soon as the goal's costs are settled."""
        self.follow(state)
        self.reset()
        missing = 0
        for i in range(goal.size):
            if self.cost[goal.items[i]]:
                self.is_goal[goal.items[i]] = True
                missing += 1
        for i in range(self.ready.size):
            self.fire(self.ready.items[i])
        missing = self.settle(missing, state)
        for i in range(goal.size):
            self.is_goal[goal.items[i]] = False
        self.budget.work += 2 * goal.size + 5 * self.ready.size + 4 * self.entries.size + self.highest
        return missing == 0

    def follow(self, state: State) -> int:
        for fact in range(self.graph.task.fact_count):
            if state.holds[fact] != (self.start_cost[fact] == 0):
                self.toggle(fact, state.holds[fact])
        return 0

    def toggle(self, fact: int, holds: int) -> int:
        self.start_cost[fact] = 0 if holds else UNREACHED
        for i in range(self.graph.users.starts.items[fact], self.graph.users.starts.items[fact + 1]):
            node = self.graph.users.items[i]
            if holds:
                self.start_counter[node] -= 1
                if not self.start_counter[node] & 255:
                    self.make_ready(node)
            else:
                if not self.start_counter[node] & 255:
                    last = self.ready.pop()
                    self.ready.items[self.ready_at[node]] = last
                    self.ready_at[last] = self.ready_at[node]
                self.start_counter[node] += 1
        self.budget.work += 10 + self.graph.users.length(fact)
        return 0

    def make_ready(self, node: int) -> int:
        self.ready_at[node] = self.ready.size
        return self.ready.push(node)

    def reset(self) -> None:
        for i in range(len(self.counter)):
            self.counter[i] = self.start_counter[i]
        for i in range(len(self.cost)):
            self.cost[i] = self.start_cost[i]
        self.entries.size = self.highest = 0
        self.budget.work += 50 + (len(self.counter) >> 3) + len(self.cost)

    def settle(self, missing: int, state: State) -> int:
        """Empty the buckets, cheapest first. Returns how many goals were not reached."""
        level = 0
        while level <= self.highest:
            while missing > self.spared and self.bucket[level] != END:
                entry = self.bucket[level]
                self.bucket[level] = self.entries.items[entry + 1]
                fact = self.entries.items[entry]
                if self.cost[fact] == level:
                    missing -= self.is_goal[fact]
                    self.reach(fact, level)
                    if self.trigger_count and 0 <= fact - self.first_trigger < self.trigger_count:
                        self.trigger(fact - self.first_trigger, level, state)
            self.bucket[level] = END
            level += 1
        return missing

    def trigger(self, trigger: int, cost: int, state: State) -> int:
        return 0

    def reach(self, fact: int, cost: int) -> int:
        step = (cost << 8) - 1
        count = 0
        start, stop = self.graph.users.starts.items[fact], self.graph.users.starts.items[fact + 1]
        for i in range(start, stop):  # no branch here: whether a node fires cannot be predicted
            node = self.graph.users.items[i]
            counter = self.counter[node] + step
            self.counter[node] = counter
            self.fired[count] = node
            count += counter & 255 == 0
        for i in range(count):
            self.fire(self.fired[i])
        self.budget.work += stop - start + 3 * count
        return 0

    def fire(self, node: int) -> int:
        cost = min(self.counter[node] >> 8, self.ceiling)
        for i in range(self.graph.heads.starts.items[node], self.graph.heads.starts.items[node + 1]):
            if cost < self.cost[self.graph.heads.items[i]]:
                self.improve(self.graph.heads.items[i], cost, node)
        return 0

    def improve(self, fact: int, cost: int, node: int) -> int:
        self.cost[fact] = cost
        self.supporter[fact] = node
        entry = self.entries.size
        if entry + 2 > self.entries.capacity:
            self.entries.reserve(2)
        self.entries.items[entry] = fact
        self.entries.items[entry + 1] = self.bucket[cost]
        self.entries.size = entry + 2
        self.bucket[cost] = entry
        self.highest = max(self.highest, cost)
        return 0
