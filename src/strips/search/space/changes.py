"""What an operator would change in a state, found without making the successor."""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.space.state import State
from strips.tables.rows import Rows
from strips.tables.vectors import Ints


class Changes:
    """Good enough to steer by: derived facts are left out, and conflicting effects are not resolved."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.added = Ints(budget)
        self.deleted = Ints(budget)

    def find(self, operator: int, state: State) -> int:
        self.added.size = self.deleted.size = 0
        self.collect(state.task.add, operator, state, False, self.added)
        self.collect(state.task.delete, operator, state, True, self.deleted)
        for effect in range(state.task.first_effect.items[operator], state.task.first_effect.items[operator + 1]):
            self.budget.work += 3
            if state.satisfies(state.task.effect_condition, effect):
                self.collect(state.task.effect_add, effect, state, False, self.added)
                self.collect(state.task.effect_delete, effect, state, True, self.deleted)
        self.budget.work += 10 + 3 * (self.added.size + self.deleted.size)
        return 0

    def collect(self, facts: Rows, row: int, state: State, held: bool, found: Ints) -> int:
        for i in range(facts.starts.items[row], facts.starts.items[row + 1]):
            if state.holds[facts.items[i]] == held:
                found.push(facts.items[i])
        return 0
