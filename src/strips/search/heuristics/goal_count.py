"""The number of goals that do not hold."""

from strips.ground.task import CONDITIONAL_EFFECTS, DERIVED_FACTS, NUMBERS, Task
from strips.limits.budget import Budget
from strips.search.heuristics.base import Heuristic
from strips.search.space.changes import Changes
from strips.search.space.state import State
from strips.tables.arrays import flags


class GoalCount(Heuristic):
    safe_for = CONDITIONAL_EFFECTS | DERIVED_FACTS | NUMBERS

    def __init__(self, task: Task, budget: Budget) -> None:
        Heuristic.__init__(self, budget)
        self.goal = task.goal
        self.is_goal = flags(budget, task.fact_count)
        for fact in task.goal.to_list():
            self.is_goal[fact] = True

    def evaluate(self, state: State) -> int:
        self.budget.work += 5 + self.goal.size
        unmet = 0
        for i in range(self.goal.size):
            unmet += not state.holds[self.goal.items[i]]
        return unmet

    def after(self, estimate: int, changes: Changes) -> int:
        for i in range(changes.added.size):
            estimate -= self.is_goal[changes.added.items[i]]
        for i in range(changes.deleted.size):
            estimate += self.is_goal[changes.deleted.items[i]]
        return max(estimate, 0)
