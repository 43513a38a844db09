"""Mutex groups: sets of facts of which at most one holds in any reachable state.

Candidates are guessed from the atoms as in Helmert, "Concise finite-domain representations for PDDL
planning tasks" (2009). A candidate names some predicates and, for each, the positions of a key; the
facts with one key form a group. It is proved on the ground operators, by induction: whatever adds a
fact of a group needs another one, its witness, and deletes it, and no witness pays for two facts. A
candidate that fails is extended by each fact that could have been the missing witness.
"""

from __future__ import annotations

from itertools import combinations, product

import cython

from strips.ground.task import CONDITIONAL_EFFECTS, DERIVED_FACTS, INEXACT, NUMBERS, Task
from strips.limits.budget import Budget
from strips.tables.arrays import ints
from strips.tables.interner import Interner
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

Candidate = tuple[tuple[int, tuple[int, ...]], ...]  # (predicate, key positions), by rising predicate

SAFE_FOR = CONDITIONAL_EFFECTS | DERIVED_FACTS | NUMBERS | INEXACT  # the proof never looks at a comparison
NONE = -1
SEVERAL = -2
CANDIDATE_WORK = 3000
LEAST_WORK = 2_000_000
WORK_PER_ENTRY = 100  # a Python integer, so that the product cannot wrap


def find_groups(task: Task, budget: Budget, work: int | None = None) -> Rows:
    """The groups found within about `work`, by default a multiple of the task's size. They may overlap."""
    if work is None:
        work = LEAST_WORK + sum([WORK_PER_ENTRY * rows.size for rows in (task.precondition, task.add, task.effect_add)])
    stop = budget.work + work
    prover = GroupProver(task, budget)
    candidates = prover.first_candidates()
    seen = set(candidates)
    groups = Rows(budget)
    for candidate in candidates:
        if budget.work > stop:
            break
        if prover.proves(candidate):
            prover.collect(groups)
            continue
        for extension in prover.extensions(candidate):
            budget.spend(CANDIDATE_WORK)
            if extension not in seen:
                seen.add(extension)
                candidates.append(extension)
    return groups


class GroupProver:
    def __init__(self, task: Task, budget: Budget) -> None:
        self.task = task
        self.budget = budget
        self.predicate = ints(budget, task.fact_count, NONE)
        self.facts_of = self.facts_by_predicate()
        self.adders = every_effect(task, task.add, task.effect_add, budget).inverted(task.fact_count, budget)

        self.key_start = ints(budget, self.facts_of.count, NONE)  # into `positions`, for the candidate's predicates
        self.positions = Ints(budget)
        self.members = Ints(budget)
        self.key_length = 0
        self.round = 0
        self.checked_in = ints(budget, task.operator_count)
        self.paid_for = ints(budget, task.fact_count, NONE)  # by each witness of the operator being checked
        self.witnesses = Ints(budget)
        self.needs = Ints(budget)
        self.deletes = Ints(budget)
        self.unpaid = NONE

    def facts_by_predicate(self) -> Rows:
        predicates = Rows(self.budget)
        count = 0
        for fact in range(self.task.stored_count):
            if self.task.atoms.length(fact) and self.task.negated.items[fact] < 0:
                self.predicate[fact] = self.task.atoms.items[self.task.atoms.starts.items[fact]]
                predicates.push(self.predicate[fact])
                count = max(count, self.predicate[fact] + 1)
            predicates.end_row()
        return predicates.inverted(count, self.budget)

    def first_candidates(self) -> list[Candidate]:
        found: list[Candidate] = []
        for predicate in range(self.facts_of.count):
            if self.facts_of.length(predicate):
                arity = self.task.atoms.length(self.facts_of.items[self.facts_of.starts.items[predicate]]) - 1
                for length in sorted({0, 1, max(arity - 1, 0), arity}):
                    found += [((predicate, positions),) for positions in combinations(range(arity), length)]
        return found

    def proves(self, candidate: Candidate) -> bool:
        for i in range(self.members.size):
            self.key_start[self.members.items[i]] = NONE
        self.members.size = self.positions.size = 0
        for predicate, positions in candidate:
            self.members.push(predicate)
            self.key_start[predicate] = self.positions.size
            self.key_length = len(positions)
            for position in positions:
                self.positions.push(position)
        self.round += 1
        with cython.nogil:
            self.budget.spend(CANDIDATE_WORK)
            self.unpaid = NONE
            for i in range(self.members.size):
                self.check_predicate(self.members.items[i])
        return self.unpaid == NONE

    def check_predicate(self, predicate: int) -> int:
        for i in range(self.facts_of.starts.items[predicate], self.facts_of.starts.items[predicate + 1]):
            fact = self.facts_of.items[i]
            for j in range(self.adders.starts.items[fact], self.adders.starts.items[fact + 1]):
                if self.unpaid != NONE:
                    return 0
                if self.checked_in[self.adders.items[j]] != self.round:
                    self.check_operator(self.adders.items[j])
        return 0

    def check_operator(self, operator: int) -> int:
        """On failure `unpaid` is the added fact, and `needs` and `deletes` are those of its effect."""
        self.checked_in[operator] = self.round
        while self.witnesses.size:
            self.paid_for[self.witnesses.pop()] = NONE
        self.needs.size = self.deletes.size = 0
        self.task.precondition.append_row_to(operator, self.needs)
        self.task.delete.append_row_to(operator, self.deletes)
        self.check_adds(self.task.add, operator)
        for effect in range(self.task.first_effect.items[operator], self.task.first_effect.items[operator + 1]):
            if self.unpaid != NONE:
                break
            self.needs.size = self.task.precondition.length(operator)
            self.deletes.size = self.task.delete.length(operator)
            self.task.effect_condition.append_row_to(effect, self.needs)
            self.task.effect_delete.append_row_to(effect, self.deletes)
            self.check_adds(self.task.effect_add, effect)
        return 0

    def check_adds(self, adds: Rows, row: int) -> int:
        self.budget.spend(20 + 3 * adds.length(row) * self.needs.size)
        for i in range(adds.starts.items[row], adds.starts.items[row + 1]):
            fact = adds.items[i]
            witness = self.witness(fact) if self.is_member(fact) else SEVERAL
            if witness == SEVERAL:  # by induction, such an effect never fires
                continue
            balanced = witness == fact or (witness != NONE and self.is_deleted(witness))
            if not balanced or (self.paid_for[witness] != NONE and self.paid_for[witness] != fact):
                self.unpaid = fact
                break
            self.paid_for[witness] = fact
            self.witnesses.push(witness)
        return 0

    def witness(self, fact: int) -> int:
        """The needed fact of the same group, or `NONE` or `SEVERAL`."""
        found = NONE
        for i in range(self.needs.size):
            need = self.needs.items[i]
            if need != found and self.is_member(need) and self.same_key(need, fact):
                if found != NONE:
                    return SEVERAL
                found = need
        return found

    def is_member(self, fact: int) -> bool:
        return self.predicate[fact] != NONE and self.key_start[self.predicate[fact]] != NONE

    def is_deleted(self, fact: int) -> bool:
        for i in range(self.deletes.size):
            if self.deletes.items[i] == fact:
                return True
        return False

    def key(self, fact: int, index: int) -> int:
        position = self.positions.items[self.key_start[self.predicate[fact]] + index]
        return self.task.atoms.items[self.task.atoms.starts.items[fact] + 1 + position]

    def same_key(self, fact: int, other: int) -> bool:
        for index in range(self.key_length):
            if self.key(fact, index) != self.key(other, index):
                return False
        return True

    def extensions(self, candidate: Candidate) -> list[Candidate]:
        """The failed candidate with one more predicate, in each way that gives the unpaid fact a witness."""
        found = []
        key = [self.key(self.unpaid, index) for index in range(self.key_length)]
        for i in range(self.needs.size):
            need = self.needs.items[i]
            if self.predicate[need] != NONE and not self.is_member(need) and self.is_deleted(need):
                objects = self.task.atoms.row(need)[1:]
                places = [[place for place, other in enumerate(objects) if other == item] for item in key]
                for positions in product(*places):
                    self.budget.spend(100)
                    if len(set(positions)) == len(positions):
                        found.append(normalised([*candidate, (self.predicate[need], positions)]))
        return found

    def collect(self, groups: Rows) -> None:
        """Add the groups of the proved candidate that start with exactly one true fact."""
        keys, key, facts, group_of = Interner(self.budget), Ints(self.budget), Ints(self.budget), Rows(self.budget)
        for i in range(self.members.size):
            self.facts_of.append_row_to(self.members.items[i], facts)
        for i in range(facts.size):
            group_of.push(self.group_number(facts.items[i], key, keys))
            group_of.end_row()
        true_counts = ints(self.budget, keys.count)
        for i in range(self.task.initial.size):
            if self.is_member(self.task.initial.items[i]):
                true_counts[self.group_number(self.task.initial.items[i], key, keys)] += 1
        found = group_of.inverted(keys.count, self.budget)
        for group in range(found.count):
            if true_counts[group] == 1 and found.length(group) > 1:
                for fact in sorted([facts.items[i] for i in found.row(group)]):
                    groups.push(fact)
                groups.end_row()
        self.budget.spend(10_000 + 80 * facts.size)

    def group_number(self, fact: int, key: Ints, keys: Interner) -> int:
        key.size = 0
        for index in range(self.key_length):
            key.push(self.key(fact, index))
        return keys.intern(key)


def every_effect(task: Task, plain: Rows, conditional: Rows, budget: Budget) -> Rows:
    """For each operator, its row of `plain` followed by its effects' rows of `conditional`."""
    if conditional.count == 0:
        return plain
    joined = Rows(budget)
    for operator in range(task.operator_count):
        plain.append_row_to(operator, joined)
        for effect in range(task.first_effect.items[operator], task.first_effect.items[operator + 1]):
            conditional.append_row_to(effect, joined)
        joined.end_row()
    return joined


def normalised(parts: list[tuple[int, tuple[int, ...]]]) -> Candidate:
    """One spelling for candidates that differ only in the order of their predicates or keys."""
    parts.sort()
    order = [parts[0][1].index(position) for position in sorted(parts[0][1])]
    return tuple([(predicate, tuple([positions[i] for i in order])) for predicate, positions in parts])
