"""Finds the variables that a pattern lacks, by trying its abstract plan on the task.

Rovner, Sievers and Helmert, "Counterexample-guided abstraction refinement for pattern selection in
optimal classical planning" (2019).
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.heuristics.abstractions import DEAD, FARTHEST
from strips.search.heuristics.abstractions.assignments import Assignments
from strips.search.heuristics.abstractions.projection import Costs, Projection
from strips.tables.vectors import Ints


class Flaws:
    def __init__(self, variables: Assignments, samples: Ints, budget: Budget) -> None:
        self.variables = variables
        self.samples = samples
        self.budget = budget
        self.values = Ints(budget)
        self.next_state = Ints(budget)
        self.next_label = Ints(budget)

    def find(self, projection: Projection, sample: int, costs: Costs) -> list[int]:
        """The variables for which a cheapest abstract plan from the sample first fails."""
        self.costs = costs
        costs.measure(projection)
        count = self.variables.count
        self.values.size = 0
        self.values.extend(self.samples, sample * count, (sample + 1) * count)
        state = projection.located.items[sample]
        if self.costs.distance.items[state] == DEAD:
            return []
        self.point_at_goals(projection)
        while self.next_state.items[state] != state:
            operator = self.fittest_operator(projection, self.next_label.items[state])
            if self.unmet_count(operator):
                needs = self.variables.needs.row(operator)
                return [self.variables.variable_of.items[need] for need in needs if self.is_unmet(need)]
            for assignment in self.variables.gives.row(operator):
                variable = self.variables.variable_of.items[assignment]
                self.values.items[variable] = assignment - self.variables.first[variable]
            state = self.next_state.items[state]
        return [goal for goal in self.variables.goals if self.is_unmet_goal(goal)]

    def point_at_goals(self, projection: Projection) -> None:
        """Give each state a next one on a cheapest path. It was settled earlier, so there is no cycle."""
        self.next_state.size = 0
        self.next_state.resize(projection.count, -1)
        self.next_label.resize(projection.count, 0)
        for i in range(projection.goals.size):
            self.next_state.items[projection.goals.items[i]] = projection.goals.items[i]
        for i in range(self.costs.settled.size):
            state = self.costs.settled.items[i]
            for j in range(projection.first[state], projection.first[state + 1]):
                source = projection.source[j]
                through = min(self.costs.distance.items[state] + self.costs.price[projection.label[j]], FARTHEST)
                if self.next_state.items[source] < 0 and through == self.costs.distance.items[source]:
                    self.next_state.items[source] = state
                    self.next_label.items[source] = projection.label[j]
        self.budget.spend(2 * projection.size + 5 * self.variables.count)

    def fittest_operator(self, projection: Projection, label: int) -> int:
        best = fewest = -1
        for i in range(projection.labels.starts.items[label], projection.labels.starts.items[label + 1]):
            operator = projection.labels.items[i]
            if self.costs.left[operator] <= self.costs.price[label]:
                unmet = self.unmet_count(operator)
                if best < 0 or unmet < fewest:
                    best, fewest = operator, unmet
        self.budget.spend(300 + 10 * projection.labels.length(label))
        return best

    def unmet_count(self, operator: int) -> int:
        count = 0
        for i in range(self.variables.needs.starts.items[operator], self.variables.needs.starts.items[operator + 1]):
            count += self.is_unmet(self.variables.needs.items[i])
        return count

    def is_unmet(self, assignment: int) -> bool:
        variable = self.variables.variable_of.items[assignment]
        return self.variables.first[variable] + self.values.items[variable] != assignment

    def is_unmet_goal(self, variable: int) -> bool:
        assignment = self.variables.first[variable] + self.values.items[variable]
        return not self.variables.fits_goal[assignment]
