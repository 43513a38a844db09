"""One goal at a time: the count of unmet goals, and then the length of a relaxed plan for the nearest.

Where goals pull a value in opposite ways, a step towards one is a step away from another, and the length of a relaxed
plan for all of them stays flat. Goals that steps can undo wait until the others hold.
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.heuristics.base import DEAD_END
from strips.search.heuristics.numeric.balanced import BalancedPlan
from strips.search.heuristics.relaxation import Relaxation
from strips.search.space.state import State
from strips.tables.vectors import Ints

LONGEST = 1 << 15


class NearestGoal(BalancedPlan):
    def __init__(self, graph: Relaxation, budget: Budget, weights: Ints | None = None, balances: bool = True) -> None:
        BalancedPlan.__init__(self, graph, budget, weights, balances)
        task = graph.task
        deleted = {*task.delete.to_list(), *task.effect_delete.to_list()}
        self.lasting = Ints(
            budget, [goal for goal in task.goal.to_list() if goal < task.stored_count and goal not in deleted]
        )
        self.unmet = Ints(budget)

    def evaluate(self, state: State) -> int:
        self.forget()
        later = self.goal.size - self.lasting.size
        if not self.list_unmet(self.lasting, state):
            later = 0
            if not self.list_unmet(self.goal, state):
                return 0
        self.costs.spared = -1 if self.resources.size else self.unmet.size - 1
        self.costs.explore(state, self.unmet)
        nearest = self.unmet.items[0]
        for i in range(self.unmet.size):
            if self.costs.cost[self.unmet.items[i]] < self.costs.cost[nearest]:
                nearest = self.unmet.items[i]
        if self.costs.cost[nearest] > self.costs.ceiling:
            return DEAD_END
        self.open_books(state)
        self.support(nearest, state)
        penalty = self.settle_books(state)
        return penalty + (later + self.unmet.size - 1) * LONGEST + min(self.length(), LONGEST - 1)

    def list_unmet(self, goals: Ints, state: State) -> int:
        self.unmet.size = 0
        for i in range(goals.size):
            if not state.holds[goals.items[i]]:
                self.unmet.push(goals.items[i])
        return self.unmet.size


def unbalanced(graph: Relaxation, budget: Budget, weights: Ints | None = None) -> NearestGoal:
    """Where steps move a resource about, its balances can mislead."""
    return NearestGoal(graph, budget, weights, False)
