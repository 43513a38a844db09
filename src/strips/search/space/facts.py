"""A set of true facts that keeps negations and derived facts up to date as stored ones change.

Rules count their missing facts. After a change, each layer in turn retracts every derived fact that
lost a supporting rule and then derives again those that still have one (delete and rederive: Gupta,
Mumick and Subrahmanian, 1993). So the cost follows what changed, and no fact can hold itself up.
"""

from __future__ import annotations

from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.tables.arrays import flags, ints
from strips.tables.vectors import Ints

RETRACT = 0
DERIVE = 1
END = -1
UNLISTED = -2


class Facts:
    """`holds[fact]` says whether a fact is true, and `true` lists those that are, in no set order."""

    def __init__(self, task: Task, budget: Budget) -> None:
        self.task = task
        self.budget = budget
        self.holds = flags(budget, task.fact_count)
        self.position = ints(budget, task.fact_count)
        self.true = Ints(budget)
        self.true.reserve(task.fact_count)
        self.has_rules = task.rule_head.size > 0
        if self.has_rules:
            self.prepare_rules()
        for fact in range(self.task.fact_count):
            if self.task.negated.items[fact] >= 0:
                self.insert(fact)

    def prepare_rules(self) -> None:
        task = self.task
        self.rules_using = task.rule_body.inverted(task.fact_count, self.budget)
        self.missing = ints(self.budget, task.rule_head.size)
        self.support = ints(self.budget, task.fact_count)
        # One linked list of waiting facts for each layer and phase.
        self.first_waiting = ints(self.budget, 2 * max(task.layer.to_list()) + 2, END)
        self.next_waiting = ints(self.budget, 2 * task.fact_count, UNLISTED)
        for rule in range(task.rule_head.size):
            self.missing[rule] = task.rule_body.length(rule)
            if not self.missing[rule]:
                self.support[task.rule_head.items[rule]] += 1
                self.schedule(task.rule_head.items[rule], DERIVE)

    def make_true(self, fact: int) -> None:
        self.insert(fact)
        if self.task.negation.items[fact] >= 0:
            self.remove(self.task.negation.items[fact])

    def make_false(self, fact: int) -> None:
        self.remove(fact)
        if self.task.negation.items[fact] >= 0:
            self.insert(self.task.negation.items[fact])

    def insert(self, fact: int) -> None:
        self.holds[fact] = True
        self.position[fact] = self.true.size
        self.true.items[self.true.size] = fact
        self.true.size += 1
        self.budget.work += 4
        if self.has_rules:
            self.budget.work += 2 * self.rules_using.length(fact)
            for i in range(self.rules_using.starts.items[fact], self.rules_using.starts.items[fact + 1]):
                rule = self.rules_using.items[i]
                self.missing[rule] -= 1
                if not self.missing[rule]:
                    self.support[self.task.rule_head.items[rule]] += 1
                    self.schedule(self.task.rule_head.items[rule], DERIVE)

    def remove(self, fact: int) -> None:
        self.holds[fact] = False
        self.true.size -= 1
        last = self.true.items[self.true.size]
        self.true.items[self.position[fact]] = last
        self.position[last] = self.position[fact]
        self.budget.work += 4
        if self.has_rules:
            self.budget.work += 2 * self.rules_using.length(fact)
            for i in range(self.rules_using.starts.items[fact], self.rules_using.starts.items[fact + 1]):
                rule = self.rules_using.items[i]
                if not self.missing[rule]:
                    self.support[self.task.rule_head.items[rule]] -= 1
                    self.schedule(self.task.rule_head.items[rule], RETRACT)
                self.missing[rule] += 1

    def schedule(self, fact: int, phase: int) -> None:
        if self.next_waiting[2 * fact + phase] == UNLISTED:
            queue = 2 * self.task.layer.items[fact] + phase
            self.next_waiting[2 * fact + phase] = self.first_waiting[queue]
            self.first_waiting[queue] = fact

    def derive(self) -> None:
        """Bring the derived facts in line with the stored ones."""
        if not self.has_rules:
            return
        for queue in range(len(self.first_waiting)):
            phase = queue & 1
            while self.first_waiting[queue] != END:
                fact = self.first_waiting[queue]
                self.first_waiting[queue] = self.next_waiting[2 * fact + phase]
                self.next_waiting[2 * fact + phase] = UNLISTED
                if phase == RETRACT and self.holds[fact]:
                    self.make_false(fact)
                    self.schedule(fact, DERIVE)
                elif phase == DERIVE and self.support[fact] and not self.holds[fact]:
                    self.make_true(fact)
