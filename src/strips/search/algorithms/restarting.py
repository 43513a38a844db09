"""A* with LM-cut that is run again and again on one task, from other states and with other costs.

Making a search's tables takes ten times as long as searching a tiny task, so they are emptied instead.
"""

from __future__ import annotations

from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.search.algorithms.eager import EagerSearch
from strips.search.heuristics.base import DEAD_END
from strips.search.heuristics.lmcut import LandmarkCut
from strips.search.heuristics.relaxation import Relaxation
from strips.search.space.layout import Layout
from strips.tables.vectors import Ints

RUNNING = 0
FEWEST_STEPS = 12  # if the first takes more than that share of the work, there is no point in going on


class RestartingSearch(EagerSearch):
    """For a task without numbers."""

    def __init__(self, task: Task, budget: Budget) -> None:
        self.lmcut = LandmarkCut(Relaxation(task, budget), budget)
        EagerSearch.__init__(self, Layout(task, budget), [self.lmcut], budget)

    def run_from(self, facts: Ints, work: int) -> int:
        """Search for about that much work from where these stored facts hold. Gives the outcome."""
        self.forget()
        for word in range(self.state.next.size):
            self.state.next.items[word] = 0
        for i in range(facts.size):
            self.state.layout.add(facts.items[i], self.state.next)
        self.open.push(0, 0, self.states.intern(self.state.next))
        stop = self.budget.work + work
        self.step()
        if self.outcome == RUNNING and (stop - self.budget.work) * FEWEST_STEPS < work * (FEWEST_STEPS - 1):
            return RUNNING
        while self.outcome == RUNNING and self.budget.work < stop:
            self.step()
        return self.outcome

    def forget(self) -> None:
        while not self.open.is_empty():
            self.open.pop()
        for slot in range(self.states.mask + 1):
            self.states.slots[slot] = 0
        self.states.size = self.states.count = self.plan.size = 0
        self.parent.size = self.marked_cost.size = 1
        self.marked_cost.items[0] = self.open.floor = self.lower_bound = self.expanded = self.evaluated = 0
        self.outcome = RUNNING

    def take_costs(self) -> None:
        """After the task's have changed."""
        for node in range(self.lmcut.node_count):
            if self.lmcut.operator.items[node] >= 0:
                self.lmcut.full_cost[node] = self.task.cost.items[self.lmcut.operator.items[node]]

    def unreachable_goal(self) -> int:
        """A goal fact that not even the delete relaxation reaches from the first state, or -1."""
        self.go_to(0)
        self.lmcut.explore(self.state)
        for i in range(self.task.goal.size):
            if self.lmcut.reach[self.task.goal.items[i]] == DEAD_END:
                return self.task.goal.items[i]
        return -1
