"""Chooses the sets of facts that become finite-domain variables.

Large mutex groups go first and take their facts from the others, except that a group with a goal stays
whole. What is left is gathered along the operators into cliques of the mutex relation, or stands alone.
A fact that a conditional effect changes is in no set, so the variables change by plain effects alone.
"""

from __future__ import annotations

from heapq import heapify, heappop, heappush

from strips.ground.mutexes.pairs import Pairs
from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.tables.arrays import flags
from strips.tables.rows import Rows
from strips.tables.vectors import Ints


class Cover:
    """`sets` is the result. Whatever deletes a fact of a larger set needs that fact or adds another of the set."""

    def __init__(self, task: Task, groups: Rows, allowed: Pairs, budget: Budget) -> None:
        self.task = task
        self.allowed = allowed
        self.budget = budget
        self.sets = Rows(budget)
        self.adders = task.add.inverted(task.fact_count, budget)
        self.deleters = task.delete.inverted(task.fact_count, budget)
        self.usable = flags(budget, task.fact_count)
        self.covered = flags(budget, task.fact_count)
        self.is_member = flags(budget, task.fact_count)
        self.members = Ints(budget)
        for fact in range(task.stored_count):
            self.usable[fact] = allowed.has(fact, fact) and self.adders.length(fact) + self.deleters.length(fact) > 0
        for fact in task.effect_add.to_list() + task.effect_delete.to_list():
            self.usable[fact] = False
        self.take_groups(groups)
        for fact in range(task.stored_count):
            if self.is_free(fact) and self.task.negated.items[fact] < 0:
                self.take_clique(fact)
        for fact in range(task.stored_count):
            if self.is_free(fact):
                self.take_alone(fact)

    def is_free(self, fact: int) -> bool:
        return bool(self.usable[fact]) and not self.covered[fact]

    def take_groups(self, groups: Rows) -> None:
        goals = set(self.task.goal.to_list())
        queue = [(-groups.length(group), group) for group in range(groups.count)]
        heapify(queue)
        while queue:
            size, group = heappop(queue)
            facts = groups.row(group)
            self.budget.spend(500 + 50 * len(facts))
            free = [fact for fact in facts if self.is_free(fact)]
            if 0 < len(free) < -size:
                heappush(queue, (-len(free), group))
                continue
            for fact in free if goals.isdisjoint(free) else facts:
                if self.usable[fact]:
                    self.join(fact)
            self.close_set()

    def take_clique(self, fact: int) -> None:
        self.join(fact)
        done = 0
        while done < self.members.size:
            self.join_partners(self.members.items[done], self.deleters, self.task.add)
            self.join_partners(self.members.items[done], self.adders, self.task.delete)
            done += 1
        self.close_set()

    def join_partners(self, member: int, changers: Rows, changes: Rows) -> None:
        for i in range(changers.starts.items[member], changers.starts.items[member + 1]):
            self.budget.spend(20)
            for j in range(changes.starts.items[changers.items[i]], changes.starts.items[changers.items[i] + 1]):
                fact = changes.items[j]
                if self.is_free(fact) and self.task.negated.items[fact] < 0 and self.excludes_members(fact):
                    self.join(fact)

    def excludes_members(self, fact: int) -> bool:
        if self.is_member[fact]:
            return False
        for i in range(self.members.size):
            if self.allowed.has(fact, self.members.items[i]):
                return False
        return True

    def take_alone(self, fact: int) -> None:
        self.join(fact)
        opposite = max(self.task.negation.items[fact], self.task.negated.items[fact])
        if opposite >= 0 and self.usable[opposite]:
            self.join(opposite)
        self.commit()

    def join(self, fact: int) -> None:
        self.is_member[fact] = True
        self.members.push(fact)

    def close_set(self) -> None:
        """Drop the members that break the rule about deletes, and keep the rest if there are several."""
        kept, before = self.members.size, -1
        while kept != before:
            before = kept
            for i in range(self.members.size):
                if self.is_member[self.members.items[i]] and self.is_deleted_blindly(self.members.items[i]):
                    self.is_member[self.members.items[i]] = False
                    kept -= 1
        if kept > 1:
            self.commit()
        while self.members.size:
            self.is_member[self.members.pop()] = False

    def commit(self) -> None:
        for i in range(self.members.size):
            fact = self.members.items[i]
            if self.is_member[fact]:
                self.sets.push(fact)
                self.covered[fact], self.is_member[fact] = True, False
        self.members.size = 0
        self.sets.end_row()

    def is_deleted_blindly(self, fact: int) -> bool:
        needs = self.task.precondition
        for i in range(self.deleters.starts.items[fact], self.deleters.starts.items[fact + 1]):
            self.budget.spend(15)
            operator = self.deleters.items[i]
            if not needs.contains(operator, fact) and not self.adds_member(operator):
                if self.allowed.has_with_all(
                    fact, needs, needs.starts.items[operator], needs.starts.items[operator + 1]
                ):
                    return True
        return False

    def adds_member(self, operator: int) -> bool:
        for i in range(self.task.add.starts.items[operator], self.task.add.starts.items[operator + 1]):
            if self.is_member[self.task.add.items[i]]:
                return True
        return False
