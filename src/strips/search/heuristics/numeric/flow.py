"""The cheapest counts of updates that take each gauge to where it must end: a linear programme.

It is the state equation of numeric planning (Piacentini, Castro, Cire and Beck, 2018). A gauge must end at its goal,
and no lower than it can ever be. So the programme sees that a step which serves one goal spoils another, or uses up
what must first be made, which no delete relaxation does.

The estimate never rests on the solver. It is the value of the dual solution, after checking that this charges no
group more than it costs.
"""

from __future__ import annotations

from array import array
from math import inf

import cython

from strips.ground.task import CONDITIONAL_EFFECTS, DERIVED_FACTS, NUMBERS, Task
from strips.limits.budget import Budget
from strips.search.heuristics.base import Heuristic
from strips.search.heuristics.numeric.simplex import Simplex
from strips.search.space.state import State
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

MOST_ENTRIES = 4_000_000  # of a tableau; a larger programme is not tried
ROUNDING = 1e-11  # more than the relative error of any sum here
HIGHEST = 1e18


def requirements(task: Task) -> dict[int, float]:
    """The level at which each gauge must end, for those whose gains are bounded and that anything constrains."""
    numbers = task.numbers
    assert numbers is not None
    ends = {gauge: numbers.floor[gauge] for gauge in numbers.lowers.to_list() if numbers.floor[gauge] > -inf}
    goals = {}
    for fact in task.goal.to_list():
        if (test := numbers.test_of.items[fact]) >= 0:
            goals[numbers.gauge_of.items[test]] = numbers.threshold[test]  # they rise, so the last one is the highest
    unbounded = {gauge for way, gauge in enumerate(numbers.raises.to_list()) if numbers.most_gain[way] == inf}
    ends = {gauge: end for gauge, end in (ends | goals).items() if gauge not in unbounded}
    return ends if ends.keys() & goals and len(ends) * numbers.raises.count <= MOST_ENTRIES else {}


def group_costs(task: Task) -> list[tuple[float, float]]:
    """For each group, its least share of an operator's cost, and the highest whole cost of one."""
    assert task.numbers is not None
    costs = [(HIGHEST, 0.0)] * task.numbers.raises.count
    for operator in range(task.operator_count):
        effects = range(task.first_effect.items[operator], task.first_effect.items[operator + 1])
        groups = [task.operator_group.items[operator], *[task.effect_group.items[each] for each in effects]]
        cost = 1.0 * task.cost.items[operator]
        share = cost / max(len(groups) - groups.count(0), 1)
        for group in groups:
            costs[group] = min(costs[group][0], share), max(costs[group][1], cost)
    return costs


class Flow(Heuristic):
    safe_for = admissible_for = CONDITIONAL_EFFECTS | DERIVED_FACTS | NUMBERS
    is_incremental = True

    def __init__(self, task: Task, budget: Budget) -> None:
        Heuristic.__init__(self, budget)
        self.task = task
        ends = requirements(task)
        self.gauges, self.ends = Ints(budget, ends), array("d", [*ends.values(), 0])
        columns, costs = (
            self.columns({gauge: row for row, gauge in enumerate(ends)}),
            [share for share, _ in group_costs(task)],
        )
        self.simplex = Simplex(len(ends), columns, costs, budget)
        self.rows, self.cost = Rows(budget, columns), array("d", costs)
        self.weight = array("d", [*[weight for column in columns for weight in column.values()], 0])
        self.dual = array("d", [0]) * (len(ends) + 1)
        self.charge = array("d", [0]) * len(columns)  # what the dual solution makes each group worth
        self.bound = 0.0

    def columns(self, row_of: dict[int, int]) -> list[dict[int, float]]:
        numbers = self.task.numbers
        assert numbers is not None
        columns: list[dict[int, float]] = [{} for _ in range(numbers.raises.count)]
        for group in range(numbers.raises.count):
            self.budget.spend(500)
            for way in range(numbers.raises.starts.items[group], numbers.raises.starts.items[group + 1]):
                if numbers.raises.items[way] in row_of:
                    columns[group][row_of[numbers.raises.items[way]]] = numbers.most_gain[way]
            for way in range(numbers.lowers.starts.items[group], numbers.lowers.starts.items[group + 1]):
                if numbers.lowers.items[way] in row_of:
                    columns[group][row_of[numbers.lowers.items[way]]] = -numbers.loss[way]
        return columns

    def evaluate(self, state: State) -> int:
        for row in range(self.gauges.size):
            gap = self.ends[row] - state.values.level[self.gauges.items[row]]
            self.simplex.lower[self.simplex.columns + row] = gap if gap > -HIGHEST else -HIGHEST
        if self.simplex.solve(20 + 4 * self.gauges.size):
            self.check_dual()
        total = size = 0.0
        for row in range(self.gauges.size):
            term = self.dual[row] * self.simplex.lower[self.simplex.columns + row]
            total += term
            size += term if term > 0 else -term
        self.bound = total - ROUNDING * size
        self.budget.work += 20 + 3 * self.gauges.size
        return rounded_up(self.bound)

    def evaluate_successor(self, state: State, operator: int) -> int:
        """The same dual solution serves any state."""
        bound = self.bound - self.charge[self.task.operator_group.items[operator]]
        for effect in range(self.task.first_effect.items[operator], self.task.first_effect.items[operator + 1]):
            if state.satisfies(self.task.effect_condition, effect):
                bound -= self.charge[self.task.effect_group.items[effect]]
        return rounded_up(bound)

    def check_dual(self) -> None:
        """Read the dual solution, and scale it down if rounding has made it charge a group too much."""
        for row in range(self.gauges.size):
            self.dual[row] = 0
        for j in range(self.simplex.columns):
            if self.simplex.nonbasic[j] >= self.simplex.columns:
                self.dual[self.simplex.nonbasic[j] - self.simplex.columns] = self.simplex.price[j]
        scale = 1.0
        for group in range(self.rows.count):
            charge = size = 0.0
            for i in range(self.rows.starts.items[group], self.rows.starts.items[group + 1]):
                term = self.dual[self.rows.items[i]] * self.weight[i]
                charge += term
                size += term if term > 0 else -term
            self.charge[group] = charge + ROUNDING * size
            if self.charge[group] * scale > self.cost[group]:
                scale = self.cost[group] / self.charge[group]
        for row in range(self.gauges.size):
            self.dual[row] *= scale
        for group in range(self.rows.count):
            self.charge[group] *= scale
        self.budget.work += 3 * self.rows.size + 5 * self.rows.count


def rounded_up(bound: float) -> int:
    """Costs are whole numbers."""
    if not bound > 0:
        return 0
    whole: int = cython.cast(cython.longlong, min(bound, HIGHEST))
    return whole + (whole < bound)
