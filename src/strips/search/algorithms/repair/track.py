"""A valid plan and the states along it. It takes a new plan only after replaying it."""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.heuristics.base import DEAD_END
from strips.search.space.state import State
from strips.search.space.variables import Variables
from strips.tables.arrays import flags
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

READ = 1
WRITTEN = 2


class Track:
    """The state before `steps.items[p]` is packed at `states.items[p * width:]`. Write a new plan in `draft`."""

    def __init__(self, variables: Variables, budget: Budget, plan: list[int]) -> None:
        self.variables = variables
        self.budget = budget
        self.state = State(self.variables.layout, budget)
        self.width = self.variables.layout.width
        self.steps = Ints(budget)
        self.states = Ints(budget)
        self.states.extend(self.state.packed, 0, self.width)
        self.cost = DEAD_END
        self.draft = Ints(budget, plan)
        self.draft_states = Ints(budget)
        self.postponed = Ints(budget)
        self.use = flags(budget, self.variables.count)  # of each variable by the postponed steps
        self.adopt()

    def go_to(self, position: int) -> int:
        return self.state.load(self.states, position * self.width)

    def adopt(self) -> bool:
        """Make the draft the plan, if it is one and costs no more."""
        cost = 0
        for i in range(self.draft.size):
            cost = min(cost + self.state.task.cost.items[self.draft.items[i]], DEAD_END - 1)
        same = 0
        while same < min(self.draft.size, self.steps.size) and self.draft.items[same] == self.steps.items[same]:
            same += 1
        self.budget.spend(3 * self.draft.size)
        if cost > self.cost or not self.replay(same):
            return False
        self.cost = cost
        self.steps.size = same
        self.steps.extend(self.draft, same, self.draft.size)
        self.states.size = (same + 1) * self.width
        self.states.extend(self.draft_states, 0, self.draft_states.size)
        return True

    def replay(self, start: int) -> bool:
        self.go_to(start)
        self.draft_states.size = 0
        for i in range(start, self.draft.size):
            if not self.state.satisfies(self.state.task.precondition, self.draft.items[i]):
                return False
            self.state.apply(self.draft.items[i])
            self.draft_states.extend(self.state.packed, 0, self.width)
            self.budget.spend(self.width)
        return self.state.is_goal()

    def postpone(self, position: int, stop: int) -> bool:
        """Move a step, with those that must follow it, behind the other steps before `stop`."""
        self.draft.size = self.postponed.size = 0
        self.draft.extend(self.steps, 0, position)
        for variable in range(self.variables.count):
            self.use[variable] = 0
        for i in range(position, stop):
            operator = self.steps.items[i]
            if i == position or self.must_wait(operator):
                self.postponed.push(operator)
                self.mark(self.variables.reads, operator, READ)
                self.mark(self.variables.writes, operator, WRITTEN)
            else:
                self.draft.push(operator)
        self.draft.extend(self.postponed, 0, self.postponed.size)
        self.draft.extend(self.steps, stop, self.steps.size)
        self.budget.spend(20 * (stop - position))
        return self.postponed.size < stop - position and self.adopt()

    def must_wait(self, operator: int) -> bool:
        if self.meets(self.variables.reads, operator, WRITTEN):
            return True
        return self.meets(self.variables.writes, operator, READ | WRITTEN)

    def meets(self, variables: Rows, operator: int, use: int) -> bool:
        for i in range(variables.starts.items[operator], variables.starts.items[operator + 1]):
            if self.use[variables.items[i]] & use:
                return True
        return False

    def mark(self, variables: Rows, operator: int, use: int) -> None:
        for i in range(variables.starts.items[operator], variables.starts.items[operator + 1]):
            self.use[variables.items[i]] |= use
