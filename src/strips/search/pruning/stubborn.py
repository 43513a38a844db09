"""Stubborn sets: of operators that commute, try only one order.

The set holds the achievers of one unmet goal. With an inapplicable operator it holds the achievers of one
unmet precondition, and with an applicable one all that need what it deletes or delete what it adds. Then
the first operator of a plan that is in the set can be moved to the front, at the same cost. Conditions
are all positive, so nothing else can interfere. The closure runs over facts, as in Röger, Helmert, Seipp
and Sievers, "An atom-centric perspective on stubborn sets" (2020).
"""

from __future__ import annotations

from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.search.pruning.roles import ADDERS, DELETERS, USERS
from strips.search.space.state import State
from strips.tables.arrays import flags
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

TRIAL = 1_000_000  # the work after which it must go on earning its keep
TRIAL_PER_OPERATOR = 200  # so that a large task is not judged by one state


class StubbornSets:
    safe_for = 0

    def __init__(self, task: Task, budget: Budget) -> None:
        self.task = task
        self.budget = budget
        self.active = True
        self.offered = self.kept = self.work = 0
        self.trial = TRIAL + TRIAL_PER_OPERATOR * task.operator_count
        self.players = operator_roles(task, budget).inverted(3 * task.fact_count, budget)
        self.is_called = flags(budget, 3 * task.fact_count)
        self.called = Ints(budget)
        self.is_member = flags(budget, task.operator_count)
        self.members = Ints(budget)
        self.outside = 0  # applicable operators not yet in the set

    def prune(self, state: State, applicable: Ints) -> int:
        """Drop from `applicable` what is not in a stubborn set of the state, which is no goal."""
        self.outside = applicable.size
        self.call_achievers(state, self.task.goal, 0, self.task.goal.size)
        done = 0
        while done < self.called.size and self.outside:
            role = self.called.items[done]
            done += 1
            for i in range(self.players.starts.items[role], self.players.starts.items[role + 1]):
                if not self.is_member[self.players.items[i]]:
                    self.admit(state, self.players.items[i])
        kept = 0
        for i in range(applicable.size):
            applicable.items[kept] = applicable.items[i]
            kept += self.is_member[applicable.items[i]]
        self.take_stock(applicable.size, kept)
        applicable.size = kept
        while self.called.size:
            self.is_called[self.called.pop()] = False
        while self.members.size:
            self.is_member[self.members.pop()] = False
        return 0

    def take_stock(self, offered: int, kept: int) -> int:
        work = 20 + 20 * self.members.size + 10 * self.called.size
        self.offered += offered
        self.kept += kept
        self.work += work
        if self.work > self.trial and 5 * self.kept > 4 * self.offered:
            self.active = False
        return self.budget.spend(work)

    def admit(self, state: State, operator: int) -> int:
        self.is_member[operator] = True
        self.members.push(operator)
        start, stop = self.task.precondition.starts.items[operator], self.task.precondition.starts.items[operator + 1]
        if self.call_achievers(state, self.task.precondition, start, stop):
            return 0
        self.outside -= 1
        for i in range(self.task.delete.starts.items[operator], self.task.delete.starts.items[operator + 1]):
            self.call(3 * self.task.delete.items[i] + USERS)
        for i in range(self.task.add.starts.items[operator], self.task.add.starts.items[operator + 1]):
            self.call(3 * self.task.add.items[i] + DELETERS)
        return 0

    def call_achievers(self, state: State, facts: Ints, start: int, stop: int) -> bool:
        """Of one unmet fact, if there is any: one whose achievers are in already, or else the one with fewest."""
        best = -1
        for i in range(start, stop):
            if not state.holds[facts.items[i]]:
                role = 3 * facts.items[i] + ADDERS
                if self.is_called[role]:
                    return True
                if best < 0 or self.players.length(role) < self.players.length(best):
                    best = role
        if best >= 0:
            self.call(best)
        return best >= 0

    def call(self, role: int) -> int:
        if not self.is_called[role]:
            self.is_called[role] = True
            self.called.push(role)
        return 0


def operator_roles(task: Task, budget: Budget) -> Rows:
    """For each operator, `3 * fact + role` for each fact among whose adders, deleters or users it is."""
    roles = Rows(budget)
    for operator in range(task.operator_count):
        budget.spend(40)
        push_roles(task.add, operator, ADDERS, roles)
        push_roles(task.delete, operator, DELETERS, roles)
        push_roles(task.precondition, operator, USERS, roles)
        roles.end_row()
    return roles


def push_roles(facts: Rows, operator: int, role: int, roles: Ints) -> int:
    for i in range(facts.starts.items[operator], facts.starts.items[operator + 1]):
        roles.push(3 * facts.items[i] + role)
    return 0
