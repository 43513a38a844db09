"""A relaxed plan that also makes what it uses up (after the flow constraints of Coles, Fox, Long and Smith, 2008).

Each value with a lower bound has a balance: what it has to spare, plus what the plan's steps gain, less what they lose.
While one is short, the cheapest step that raises it joins the plan, with all that this needs and uses. If even the way
to that step takes more than there is, as with a robot too far from its charger, the state is put off.
"""

from __future__ import annotations

from array import array
from math import inf

from strips.limits.budget import Budget
from strips.search.heuristics.base import DEAD_END
from strips.search.heuristics.numeric.repeated import RepeatedPlan
from strips.search.heuristics.numeric.subgoaling import repeats_for
from strips.search.heuristics.relaxation import Relaxation
from strips.search.space.state import State
from strips.tables.arrays import flags, ints
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

STRANDED = 1 << 24
MOST_ROUNDS = 4  # for each resource, since steps that move it about can chase a shortage in a circle
NONE = -1
PLENTY = 1e15  # what a step gains if nothing bounds that
SHORTAGE = 2.0  # steps that it is taken to cost
MOST_COUNTED = 1 << 24


class BalancedPlan(RepeatedPlan):
    def __init__(self, graph: Relaxation, budget: Budget, weights: Ints | None = None, balances: bool = True) -> None:
        RepeatedPlan.__init__(self, graph, budget, weights)
        numbers = self.numbers = self.costs.numbers
        gauges, self.first_trigger = numbers.first_test.size - 1, self.costs.first_trigger
        self.costs.spared = -1  # the steps that refill may cost more than any goal
        self.is_resource = flags(budget, gauges + 1)
        for gauge in numbers.lowers.to_list() if balances else ():
            self.is_resource[gauge] = numbers.floor[gauge] > -inf and numbers.slots.length(gauge) == 1
        self.resources = Ints(budget, [gauge for gauge in range(gauges) if self.is_resource[gauge]])
        self.ways = Rows(budget, [[gauge] for gauge in numbers.raises.to_list()]).inverted(gauges, budget)
        self.trigger_of = graph.triggered.inverted(numbers.raises.size, budget)
        self.balance = array("d", [0]) * (gauges + 1)
        self.rounds = ints(budget, gauges + 1)
        self.lacking = Ints(budget)

    def evaluate(self, state: State) -> int:
        self.open_books(state)
        estimate = RepeatedPlan.evaluate(self, state)
        return estimate if estimate == DEAD_END else self.settle_books(state) + self.length()

    def open_books(self, state: State) -> None:
        self.lacking.size = 0
        for i in range(self.resources.size):
            gauge = self.resources.items[i]
            self.balance[gauge] = state.values.level[gauge] - self.numbers.floor[gauge]
            self.rounds[gauge] = 0
        self.budget.work += 2 * self.resources.size

    def use(self, operator: int, repeats: int) -> int:
        more, group = repeats - self.uses(operator), self.graph.task.operator_group.items[operator]
        if more > 0:
            for way in range(self.numbers.raises.starts.items[group], self.numbers.raises.starts.items[group + 1]):
                self.balance[self.numbers.raises.items[way]] += more * self.yield_of(way)
            for way in range(self.numbers.lowers.starts.items[group], self.numbers.lowers.starts.items[group + 1]):
                gauge = self.numbers.lowers.items[way]
                self.balance[gauge] -= more * self.numbers.loss[way]
                if self.is_resource[gauge] and self.balance[gauge] < 0:
                    self.lacking.push(gauge)
            self.budget.work += 10 + 3 * (self.numbers.raises.length(group) + self.numbers.lowers.length(group))
        return RepeatedPlan.use(self, operator, repeats)

    def yield_of(self, way: int) -> float:
        return min(self.numbers.most_gain[way], PLENTY)

    def settle_books(self, state: State) -> int:
        """Make up the shortages. Returns the penalty for those that cannot be."""
        penalty = done = 0
        while done < self.lacking.size:
            gauge = self.lacking.items[done]
            done += 1
            if self.balance[gauge] < 0 and self.rounds[gauge] < MOST_ROUNDS:
                self.rounds[gauge] += 1
                way = self.best_way(gauge)
                if self.rounds[gauge] == 1 and self.is_stranded(gauge, state):
                    penalty = STRANDED
                if way != NONE:
                    self.refill(way, gauge, state)
        return penalty

    def refill(self, way: int, gauge: int, state: State) -> int:
        trigger = self.trigger_of.items[way]
        self.support(self.first_trigger + trigger, state)
        operator = self.costs.raiser(self.graph.trigger_group.items[trigger])
        repeats = self.uses(operator) + repeats_for(-self.balance[gauge], self.yield_of(way))
        return self.use(operator, min(repeats, MOST_COUNTED))

    def best_way(self, gauge: int) -> int:
        """What a step would itself leave short counts against it."""
        best, lowest = NONE, 0.0
        for i in range(self.ways.starts.items[gauge], self.ways.starts.items[gauge + 1]):
            way = self.ways.items[i]
            trigger = self.trigger_of.items[way]
            if self.costs.cost[self.first_trigger + trigger] <= self.costs.ceiling:
                group = self.graph.trigger_group.items[trigger]
                weight, fact = self.weight_of(self.costs.raiser(group)), self.first_trigger + trigger
                repeats = repeats_for(-self.balance[gauge], self.yield_of(way))
                cost = weight * (repeats - 1 + SHORTAGE * self.shortage(group, repeats))
                cost += weight if self.is_visited[fact] else self.costs.cost[fact]
                if best == NONE or cost < lowest:
                    best, lowest = way, cost
        self.budget.work += 25 * self.ways.length(gauge)
        return best

    def shortage(self, group: int, repeats: int) -> float:
        """In repeats that the balances cannot pay for."""
        total = 0.0
        for way in range(self.numbers.lowers.starts.items[group], self.numbers.lowers.starts.items[group + 1]):
            gauge = self.numbers.lowers.items[way]
            if self.is_resource[gauge]:
                unpaid = repeats - max(self.balance[gauge], 0) / self.numbers.loss[way]
                total += max(unpaid, 0) * (1 + self.rounds[gauge])
        return total

    def is_stranded(self, gauge: int, state: State) -> bool:
        for i in range(self.ways.starts.items[gauge], self.ways.starts.items[gauge + 1]):
            way = self.ways.items[i]
            if self.costs.cost[self.first_trigger + self.trigger_of.items[way]] <= self.costs.ceiling:
                if not self.is_out_of_reach(way, gauge, state):
                    return False
        return True

    def is_out_of_reach(self, way: int, gauge: int, state: State) -> bool:
        """Whether the costliest chain of supporters that leads to the step uses more than the gauge has to spare."""
        spare = state.values.level[gauge] - self.numbers.floor[gauge]
        fact = self.first_trigger + self.trigger_of.items[way]
        while fact != NONE and spare >= 0:
            node, fact, highest = self.costs.supporter[fact], NONE, 0
            if self.graph.operator.items[node] >= 0:
                spare -= self.loss_of(self.graph.task.operator_group.items[self.graph.operator.items[node]], gauge)
            for i in range(self.graph.body.starts.items[node], self.graph.body.starts.items[node + 1]):
                if self.costs.cost[self.graph.body.items[i]] > highest:
                    fact = self.graph.body.items[i]
                    highest = self.costs.cost[fact]
            self.budget.work += 15
        return spare < 0

    def loss_of(self, group: int, gauge: int) -> float:
        for way in range(self.numbers.lowers.starts.items[group], self.numbers.lowers.starts.items[group + 1]):
            if self.numbers.lowers.items[way] == gauge:
                return self.numbers.loss[way]
        return 0
