"""LM-cut: a sum over action landmarks that share no cost (Helmert and Domshlak, 2009).

Each round takes the zone of facts from which the costliest goal is free. The nodes that lead into the zone
and need nothing of it are a landmark. Its cost is taken off them, and h_max is brought up to date.
All nodes of one operator share its cost, which keeps the sum admissible under conditional effects.

A small landmark leaves more cost for the next. So of equally dear facts the zone takes one that nothing
achieves for free, since it ends there, and then the one with the fewest achievers. That, and leaving out the
original's forward pass, follow Lauer and Fickert (2020).

A landmark stays one after any operator that is not in it, which gives each successor a first estimate.
"""

from __future__ import annotations

from strips.ground.task import CONDITIONAL_EFFECTS, DERIVED_FACTS, NUMBERS
from strips.limits.budget import Budget
from strips.search.heuristics.base import DEAD_END, saturated_sum
from strips.search.heuristics.hmax import MaxHeuristic
from strips.search.heuristics.relaxation import Relaxation
from strips.search.space.state import State
from strips.tables.arrays import flags, ints
from strips.tables.vectors import Ints

FREE = 1 << 30  # in the breadth of a fact with an achiever that costs nothing


class LandmarkCut(MaxHeuristic):
    safe_for = admissible_for = CONDITIONAL_EFFECTS | DERIVED_FACTS | NUMBERS

    def __init__(self, graph: Relaxation, budget: Budget) -> None:
        MaxHeuristic.__init__(self, graph, budget)
        self.adders = self.heads.inverted(self.free + 1, budget)
        self.first_node = ints(budget, self.task.operator_count)  # an operator's nodes lie between these two
        self.last_node = ints(budget, self.task.operator_count, -1)
        self.breadth = ints(budget, self.free + 1)  # how far a zone would spread from the fact
        for node in range(self.node_count):
            operator = self.operator.items[node]
            if operator >= 0:
                if self.last_node[operator] < 0:
                    self.first_node[operator] = node
                self.last_node[operator] = node
            if not self.cost[node]:
                self.mark_free(node)
        self.first_breadth = ints(budget, self.free)
        for fact in range(self.free):
            self.first_breadth[fact] = self.breadth[fact] | self.adders.length(fact)
        self.zone = Ints(budget)
        self.entries = Ints(budget)
        self.landmark = Ints(budget)  # of operators
        self.in_zone = flags(budget, self.free + 1)
        self.in_landmark = flags(budget, self.task.operator_count)

    def evaluate(self, state: State) -> int:
        for node in range(self.node_count):
            self.cost[node] = self.full_cost[node]
        for fact in range(self.free):
            self.breadth[fact] = self.first_breadth[fact]
        self.explore(state)
        self.estimate = 0
        goal = self.narrowest(self.task.goal, 0, self.task.goal.size, self.free)
        if self.reach[goal] == DEAD_END:
            return DEAD_END
        while self.reach[goal]:
            self.find_zone(goal)
            price = self.cut()
            self.estimate = saturated_sum(self.estimate, price)
            self.discount(price)
            goal = self.narrowest(self.task.goal, 0, self.task.goal.size, self.free)
        return self.estimate

    def evaluate_successor(self, state: State, operator: int) -> int:
        spent = self.task.cost.items[operator] - self.cost[self.first_node[operator]]
        return max(0, self.estimate - spent)

    def narrowest(self, facts: Ints, start: int, stop: int, best: int) -> int:
        """Of the costliest among `best` and `facts.items[start:stop]`, the one of the least breadth."""
        for i in range(start, stop):
            fact = facts.items[i]
            if self.reach[fact] > self.reach[best] or (
                self.reach[fact] == self.reach[best] and self.breadth[fact] < self.breadth[best]
            ):
                best = fact
        return best

    def find_zone(self, goal: int) -> int:
        """Also lists in `entries` the nodes with a cost that lead into it."""
        self.zone.size = self.entries.size = 0
        self.zone.push(goal)
        self.in_zone[goal] = True
        done = 0
        work = 40 + self.task.goal.size
        while done < self.zone.size:
            fact = self.zone.items[done]
            done += 1
            first, last = self.adders.starts.items[fact], self.adders.starts.items[fact + 1]
            work += 10 + 4 * (last - first)
            self.entries.reserve(last - first)
            for i in range(first, last):
                node = self.adders.items[i]
                if self.missing[node] or self.in_zone[self.support[node]]:
                    continue
                if self.cost[node]:
                    self.entries.items[self.entries.size] = node
                    self.entries.size += 1
                elif not self.needs_zone(node):
                    start, stop = self.body.starts.items[node], self.body.starts.items[node + 1]
                    support = self.narrowest(self.body, start, stop, self.support[node])
                    self.in_zone[support] = True
                    self.zone.push(support)
        return self.budget.spend(work)

    def needs_zone(self, node: int) -> bool:
        for i in range(self.body.starts.items[node], self.body.starts.items[node + 1]):
            if self.in_zone[self.body.items[i]]:
                return True
        return False

    def cut(self) -> int:
        """Find the zone's `landmark`, and return its price."""
        price = DEAD_END
        self.landmark.size = 0
        for i in range(self.entries.size):
            node = self.entries.items[i]
            if not self.in_landmark[self.operator.items[node]] and not self.needs_zone(node):
                self.in_landmark[self.operator.items[node]] = True
                self.landmark.push(self.operator.items[node])
                price = min(price, self.cost[node])
        for i in range(self.zone.size):
            self.in_zone[self.zone.items[i]] = False
        self.budget.work += 20 * self.entries.size
        return price

    def discount(self, price: int) -> int:
        """Take the price off the landmark's operators, and lower `reach` to match."""
        for i in range(self.landmark.size):
            operator = self.landmark.items[i]
            self.in_landmark[operator] = False
            for node in range(self.first_node[operator], self.last_node[operator] + 1):
                if self.operator.items[node] == operator:
                    self.cost[node] -= price
                    if not self.missing[node]:
                        self.support_anew(node)
                        if not self.cost[node]:
                            self.mark_free(node)
        return self.propagate()

    def mark_free(self, node: int) -> None:
        for i in range(self.heads.starts.items[node], self.heads.starts.items[node + 1]):
            self.breadth[self.heads.items[i]] |= FREE
