"""How far the goals are from holding, summed (the Manhattan distance of Chen and Thiébaux, 2024).

A comparison counts its gap, in strides of the operator that gains most. A disjunction counts its nearest case, and
any other goal one stride. It is quick, and sees each step that a relaxed plan's whole repeats round away.
"""

from __future__ import annotations

from array import array

import cython

from strips.ground.task import CONDITIONAL_EFFECTS, DERIVED_FACTS, NUMBERS, Task
from strips.limits.budget import Budget
from strips.search.heuristics.base import Heuristic
from strips.search.space.state import State
from strips.tables.rows import Rows

FINENESS = 8.0  # points for a stride
FARTHEST = 1e9


class GoalDistance(Heuristic):
    safe_for = CONDITIONAL_EFFECTS | DERIVED_FACTS | NUMBERS

    def __init__(self, task: Task, budget: Budget) -> None:
        Heuristic.__init__(self, budget)
        assert task.numbers is not None
        self.task, self.numbers = task, task.numbers
        self.rules = Rows(budget, [[head] for head in task.rule_head.to_list()]).inverted(task.fact_count, budget)
        self.stride = array("d", [0]) * self.numbers.first_test.size
        for way in range(self.numbers.raises.size):
            gauge = self.numbers.raises.items[way]
            self.stride[gauge] = max(self.stride[gauge], self.numbers.gain[way])

    def evaluate(self, state: State) -> int:
        total = 0.0
        for i in range(self.task.goal.size):
            goal = self.task.goal.items[i]
            if not state.holds[goal]:
                total += self.nearest_case(goal, state) if self.rules.length(goal) else self.distance(goal, state)
        self.budget.work += 10 + 2 * self.task.goal.size
        points: int = cython.cast(cython.longlong, FINENESS * min(total, FARTHEST))
        return points

    def nearest_case(self, fact: int, state: State) -> float:
        nearest = FARTHEST
        for i in range(self.rules.starts.items[fact], self.rules.starts.items[fact + 1]):
            rule, total = self.rules.items[i], 0.0
            for j in range(self.task.rule_body.starts.items[rule], self.task.rule_body.starts.items[rule + 1]):
                if not state.holds[self.task.rule_body.items[j]]:
                    total += self.distance(self.task.rule_body.items[j], state)
            nearest = min(nearest, total)
            self.budget.work += 5 * self.task.rule_body.length(rule)
        return nearest

    def distance(self, fact: int, state: State) -> float:
        test = self.numbers.test_of.items[fact]
        if test < 0:
            return 1
        gauge = self.numbers.gauge_of.items[test]
        gap = self.numbers.threshold[test] - state.values.level[gauge]
        return 1.0 / FINENESS + gap / (self.stride[gauge] or 1) if gap > 0 else 1
