"""h² in both directions: the pairs of facts, and the operators, that can occur in a plan.

A forward pass finds the pairs that can be reached from the initial state, and a backward pass those
from which the goal can be reached. Each keeps to what earlier passes allow, and they alternate until
nothing changes. At all times `allowed` has every pair of every state that some plan passes through.
Alcázar and Torralba, "A reminder about the importance of computing and exploiting invariants in
planning" (2015).
"""

from __future__ import annotations

import cython

from strips.ground.mutexes.pairs import Pairs, lowest_bit
from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.tables.arrays import flags, longs
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

SUPPORTS = 0  # for other tasks `allowed` says no more than the groups do


class Mutexes:
    """For a task of at most `MOST_FACTS` facts. What it says is sound even before it is `finished`."""

    def __init__(self, task: Task, groups: Rows, budget: Budget) -> None:
        self.task = task
        self.budget = budget
        self.count = task.fact_count
        self.allowed = Pairs(self.count, budget)
        self.reached = Pairs(self.count, budget)
        self.alive = flags(budget, task.operator_count, 1)
        self.risky = flags(budget, task.fact_count)  # in a pair that is reachable, but only in dead ends
        self.unsolvable = False
        self.finished = task.features() & ~SUPPORTS != 0
        self.passes = 0

        self.clock = 0
        self.changed_at = longs(budget, self.count + 1)  # the last entry is for the set of single facts
        self.fired_at = longs(budget, task.operator_count)
        self.separate(groups)
        if not self.finished:
            self.after = facts_after(task, budget)
            self.start_pass()

    def separate(self, groups: Rows) -> None:
        for fact in range(self.count):
            self.allowed.fill(fact)
            opposite = max(self.task.negation.items[fact], self.task.negated.items[fact])
            if opposite >= 0:
                self.allowed.remove(fact, opposite)
        for group in range(groups.count):
            self.reached.fill(self.count)
            for i in range(groups.starts.items[group], groups.starts.items[group + 1]):
                self.reached.remove(self.count, groups.items[i])
            for i in range(groups.starts.items[group], groups.starts.items[group + 1]):
                self.allowed.intersect(groups.items[i], self.reached, self.count)
                self.allowed.put(groups.items[i], groups.items[i])
            self.budget.spend(groups.length(group) * self.allowed.width)

    def refine(self, work: int) -> bool:
        """Go on for about `work`. Whether there is no more to find."""
        stop = self.budget.work + work
        while not self.finished and self.budget.work < stop:
            before = self.clock
            with cython.nogil:
                self.sweep()
            if self.clock == before:
                self.end_pass()
        return self.finished

    def leads_to_dead_end(self, task: Task, operator: int, facts: Ints) -> bool:
        """Whether the mutexes rule out the successor of a state that they allow. `task` may be the pruned one."""
        for i in range(task.add.starts.items[operator], task.add.starts.items[operator + 1]):
            fact = task.add.items[i]
            if self.risky[fact]:
                for j in range(facts.size):
                    other = facts.items[j]
                    if not self.allowed.has(fact, other) and not task.delete.contains(operator, other):
                        return True
        return False

    def useful_operators(self) -> Ints:
        kept = Ints(self.budget)
        for operator in range(self.task.operator_count):
            if self.alive[operator]:
                kept.push(operator)
        return kept

    def start_pass(self) -> None:
        task = self.task
        forward = self.passes % 2 == 0
        self.needs = task.precondition if forward else self.after
        self.leaves = self.after if forward else task.precondition
        self.gives = task.add if forward else task.delete
        if forward:
            self.reached.clear(self.count)
            for i in range(task.initial.size):
                self.reached.put(self.count, task.initial.items[i])
        else:
            self.reached.fill(self.count)
            for i in range(task.goal.size):
                self.reached.intersect(self.count, self.allowed, task.goal.items[i])
        self.clock += 1
        self.changed_at[self.count] = self.clock
        for fact in range(self.count):
            self.changed_at[fact] = self.clock
            self.reached.clear(fact)
            if self.reached.has(self.count, fact):
                self.reached.fill(fact)
                self.reached.intersect(fact, self.reached, self.count)
                self.reached.intersect(fact, self.allowed, fact)
        for operator in range(task.operator_count):
            self.fired_at[operator] = 0
        self.budget.spend(3 * self.count * self.allowed.width + 30 * task.operator_count)

    def sweep(self) -> int:
        for step in range(self.task.operator_count):
            # Grounding lists operators roughly in the order in which they become reachable.
            operator = self.task.operator_count - 1 - step if self.passes & 1 else step
            self.budget.spend(12)
            if self.alive[operator] and self.is_due(operator):
                self.fire(operator)
        return 0

    def is_due(self, operator: int) -> bool:
        if self.fired_at[operator] == 0:
            return self.reached.has_row(self.needs, operator) and self.allowed.has_row(self.leaves, operator)
        for i in range(self.needs.starts.items[operator], self.needs.starts.items[operator + 1]):
            if self.changed_at[self.needs.items[i]] > self.fired_at[operator]:
                return True
        return self.needs.length(operator) == 0 and self.changed_at[self.count] > self.fired_at[operator]

    def fire(self, operator: int) -> int:
        """Gather in the spare row what can hold on the operator's far side, and pair what it gives with that."""
        spare = self.count
        self.fired_at[operator] = self.clock
        self.reached.fill(spare)
        for i in range(self.needs.starts.items[operator], self.needs.starts.items[operator + 1]):
            self.reached.intersect(spare, self.reached, self.needs.items[i])
        if self.needs.length(operator) == 0:
            self.keep_reached_facts()
        for i in range(self.task.delete.starts.items[operator], self.task.delete.starts.items[operator + 1]):
            self.reached.remove(spare, self.task.delete.items[i])
        for i in range(self.gives.starts.items[operator], self.gives.starts.items[operator + 1]):
            self.reached.put(spare, self.gives.items[i])
        for i in range(self.leaves.starts.items[operator], self.leaves.starts.items[operator + 1]):
            self.reached.intersect(spare, self.allowed, self.leaves.items[i])
        for i in range(self.gives.starts.items[operator], self.gives.starts.items[operator + 1]):
            if self.reached.has(spare, self.gives.items[i]):
                self.pair_with_spare(self.gives.items[i])
        rows = self.needs.length(operator) + self.leaves.length(operator) + 2 * self.gives.length(operator)
        return self.budget.spend(20 + rows * (4 + (self.reached.width >> 1)))

    def keep_reached_facts(self) -> int:
        for fact in range(self.count):
            if not self.reached.has(fact, fact):
                self.reached.remove(self.count, fact)
        return self.budget.spend(2 * self.count)

    def pair_with_spare(self, fact: int) -> int:
        width = self.reached.width
        row, spare = fact * width, self.count * width
        was_reached = self.reached.has(fact, fact)
        added = 0
        for word in range(width):
            new = self.reached.bits[spare + word] & self.allowed.bits[row + word] & ~self.reached.bits[row + word]
            self.reached.bits[row + word] |= new
            while new:
                other = (word << 6) + lowest_bit(new)
                new &= new - 1
                self.reached.put(other, fact)
                self.changed_at[other] = self.clock + 1
                added += 1
        if added:
            self.clock += 1
            self.changed_at[fact] = self.clock
            if not was_reached:
                self.changed_at[self.count] = self.clock
        return self.budget.spend(5 * added)

    def end_pass(self) -> None:
        task = self.task
        width = self.reached.width
        changed = self.passes == 0
        for fact in range(self.count):
            for word in range(fact * width, (fact + 1) * width):
                if self.passes and self.allowed.bits[word] != self.reached.bits[word]:
                    self.risky[fact] = changed = True
                self.allowed.bits[word] = self.reached.bits[word]
        for operator in range(task.operator_count):
            if self.alive[operator] and not (self.fired_at[operator] and self.allowed.has_row(self.leaves, operator)):
                self.alive[operator] = False
                changed = True
        self.passes += 1
        self.unsolvable = not self.allowed.has_all(task.goal, 0, task.goal.size)
        self.unsolvable |= not self.allowed.has_all(task.initial, 0, task.initial.size)
        self.finished = self.unsolvable or not changed
        if not self.finished:
            self.start_pass()


def facts_after(task: Task, budget: Budget) -> Rows:
    """For each operator, what is sure to hold once it has been applied."""
    after = Rows(budget)
    for operator in range(task.operator_count):
        budget.spend(30)
        task.add.append_row_to(operator, after)
        for i in range(task.precondition.starts.items[operator], task.precondition.starts.items[operator + 1]):
            if not task.delete.contains(operator, task.precondition.items[i]):
                after.push(task.precondition.items[i])
        after.end_row()
    return after


def with_operators(task: Task, kept: Ints, budget: Budget) -> Task:
    """The task with the same facts, whose operator `o` is the given task's `kept.items[o]`."""
    if kept.size == task.operator_count:
        return task
    part = Task(budget)
    part.fact_count, part.stored_count, part.operator_count = task.fact_count, task.stored_count, kept.size
    part.negation, part.negated, part.layer, part.atoms = task.negation, task.negated, task.layer, task.atoms
    part.initial, part.goal, part.rule_head, part.rule_body = task.initial, task.goal, task.rule_head, task.rule_body
    part.numbers, part.other_features = task.numbers, task.other_features
    for i in range(kept.size):
        budget.spend(50)
        operator = kept.items[i]
        first, stop = task.first_effect.items[operator], task.first_effect.items[operator + 1]
        part.cost.push(task.cost.items[operator])
        if task.numbers is not None:
            part.operator_group.push(task.operator_group.items[operator])
            part.effect_group.extend(task.effect_group, first, stop)
        copy_row(task.precondition, operator, part.precondition)
        copy_row(task.add, operator, part.add)
        copy_row(task.delete, operator, part.delete)
        for effect in range(first, stop):
            copy_row(task.effect_condition, effect, part.effect_condition)
            copy_row(task.effect_add, effect, part.effect_add)
            copy_row(task.effect_delete, effect, part.effect_delete)
        part.first_effect.push(part.effect_condition.count)
    return part


def copy_row(source: Rows, row: int, target: Rows) -> int:
    source.append_row_to(row, target)
    return target.end_row()
