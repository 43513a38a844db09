"""Stored atoms and values, the atoms that axioms derive from them, and queries over them all.

A query runs as nested loops over indexes. A derived predicate is worked out when a query first
reads it, and forgotten when something that it was derived from changes.
"""

from __future__ import annotations

from typing import Any

from strips.limits.budget import Budget
from strips.model import program
from strips.model.expressions import TOTAL_COST, Atom, Number
from strips.model.formulas import OBJECT
from strips.model.hierarchy import Members, objects_of
from strips.model.problem import Problem
from strips.model.program import CompiledAxiom, CompiledQuery, Instruction, Slots, Types
from strips.model.relation import Relation, Row, Rows
from strips.model.schemas import CompiledDomain

FRESH, COMPARE, TEST, SAME = program.FRESH, program.COMPARE, program.TEST, program.SAME  # as C integers
SCAN, COPY, UNION = program.SCAN, program.COPY, program.UNION
FEW_ROWS = 8  # up to this many, reading them all is quicker than keeping an index
TEST_WORK, ROW_WORK, GROUP_WORK = 20, 50, 1000
ROWS_PER_CHARGE = 1 << 14
NOTHING = Relation({}, None)


class Store:
    def __init__(self, problem: Problem, stored: dict[str, Relation], budget: Budget) -> None:
        self.problem = problem
        self.budget = budget
        self.schemas = problem.domain.memo_within(CompiledDomain, budget.limits)
        self.supertypes, self.compiled = self.schemas.supertypes, self.schemas.compiled
        self.axioms: Any = self.schemas.axioms
        self.defined = None if self.axioms is None else self.axioms.definitions
        self.is_timed = self.schemas.timed  # whether the domain has durative actions
        self.objects = problem.objects
        self.stored = stored.copy()
        self.token = object()  # the owner of the relations that may be changed in place
        self.derived: dict[str, Relation] = {}
        self.proved: dict[str, dict[Row, bool]] = {}
        self.values: dict[Atom, Number] = {}  # in place of the problem's
        self.spent: Number = 0  # total-cost
        self.elapsed: Number = 0  # total-time
        self.duration: Number = 0  # ?duration

    def lookup(self, term: Any) -> Number | None:
        """The value of a ground function term."""
        value = self.values.get(term)
        if value is None:
            value = self.spent if term == TOTAL_COST else dict.get(self.problem.values, term)  # type: ignore[call-overload]
        return value

    def writable(self, predicate: str) -> Relation:
        if self.defined is not None:
            self.forget(predicate)
        relation = self.stored.get(predicate, NOTHING)
        if relation.owner is not self.token:
            relation = self.stored[predicate] = Relation(relation.rows.copy(), self.token)
        return relation

    def forget(self, predicate: str) -> None:
        """Drop what is known of a predicate, and all that was derived with its help."""
        stale = [predicate]
        while stale and (self.derived or self.proved):
            predicate = stale.pop()
            self.derived.pop(predicate, None)
            self.proved.pop(predicate, None)
            for reader in self.axioms.readers.get(predicate, ()):
                if reader in self.derived or reader in self.proved:
                    stale.append(reader)

    def relation(self, predicate: str) -> Relation:
        if self.defined is None or predicate not in self.defined:
            return self.stored.get(predicate, NOTHING)
        if predicate not in self.derived:
            try:
                for name in self.axioms.tall if predicate in self.axioms.tall else (predicate,):
                    if name not in self.derived:
                        self.derive(self.axioms.group(name, self.budget.limits))
            except BaseException:  # half a closure must not pass for the whole
                self.derived.clear()
                self.proved.clear()
                raise
        return self.derived[predicate]

    def contains(self, predicate: str, row: Row) -> bool:
        if self.defined is not None and predicate in self.defined and predicate not in self.derived:
            proofs = self.axioms.group(predicate, self.budget.limits).proofs
            if proofs is not None:
                return self.prove(predicate, row, proofs)
        return row in self.relation(predicate).rows

    def prove(self, predicate: str, row: Row, rules: list[CompiledAxiom]) -> bool:
        proved = self.proved.setdefault(predicate, {})
        if row not in proved:
            stored = self.stored.get(predicate, NOTHING)
            found = row in stored.rows
            for rule in rules:
                found = found or self.fire(rule, row, None)
            proved[row] = found
            self.check_memory(len(proved))
        return proved[row]

    def derive(self, group: Any) -> None:
        """The least fixed point of a group's rules, above its stored atoms."""
        for predicate in group.predicates:
            stored = self.stored.get(predicate, NOTHING)
            self.derived[predicate] = Relation(stored.rows.copy(), None)
        self.budget.spend(GROUP_WORK)
        triggered = group.triggered
        pending: list[tuple[list[CompiledAxiom], Row]] = [(group.rules, ())]
        while pending:
            rules, cause = pending.pop()
            for rule in rules:
                answers: Rows = {}
                self.fire(rule, cause, answers)
                relation = self.derived[rule.predicate]
                for row in answers:
                    if row not in relation.rows:
                        relation.add(row)
                        self.check_memory(len(relation.rows))
                        pending.append((triggered[rule.predicate], row))

    def fire(self, rule: CompiledAxiom, row: Row, answers: Rows | None) -> bool:
        self.budget.spend(ROW_WORK)
        frame = rule.frame[:]
        return self.bind(rule.trigger, row, frame) and self.run(rule.query, frame, answers)

    def run(self, query: CompiledQuery, frame: list[str], answers: Rows | None) -> bool:
        """Whether the query has an answer; or, given `answers`, put all of them there and say False."""
        return self.resume(query, 0, frame, answers, set() if query.remembers else None)

    def resume(self, query: CompiledQuery, start: int, frame: list[str], answers: Rows | None, seen: Any) -> bool:
        for i in range(start, len(query.instructions)):
            instruction = query.instructions[i]
            if instruction.kind >= SCAN:
                for row in self.candidates(instruction, frame):
                    self.budget.spend(ROW_WORK)
                    if self.bind(instruction, row, frame) and self.resume(query, i + 1, frame, answers, seen):
                        return True
                return False
            self.budget.spend(TEST_WORK)
            if instruction.kind == FRESH:
                visit = i, row_of(frame, instruction.slots)
                if visit in seen:
                    return False
                seen.add(visit)
                self.check_memory(len(seen))
            elif self.passes(instruction, frame) != instruction.positive:
                return False
        if answers is None:
            return True
        answers[row_of(frame, query.outputs)] = None
        self.check_memory(len(answers))
        return False

    def passes(self, instruction: Instruction, frame: list[str]) -> bool:
        if instruction.kind == TEST:
            return self.contains(instruction.predicate, row_of(frame, instruction.slots))
        if instruction.kind == SAME:
            return frame[instruction.slots[0]] == frame[instruction.slots[1]]
        if instruction.kind == COMPARE:
            return bool(instruction.test(self, frame))
        for branch in instruction.branches:
            if self.run(branch, frame, None):
                return True
        return False

    def candidates(self, instruction: Instruction, frame: list[str]) -> Rows:
        """Rows among which are all that the generator can bind."""
        if instruction.kind == SCAN:
            relation = self.relation(instruction.predicate)
            if not instruction.known or len(relation.rows) <= FEW_ROWS:
                return relation.rows
            key = row_of(frame, instruction.key)
            return relation.matching(instruction.known, key, self.budget.limits) or NOTHING.rows
        if instruction.kind == COPY:
            return {row_of(frame, instruction.key) * 2: None}
        if instruction.kind == UNION:
            answers: Rows = {}
            for branch in instruction.branches:
                self.run(branch, frame, answers)
            return answers
        return self.members(instruction.fills[0])

    def members(self, types: Any) -> Rows:
        known = self.problem.memo(Members).rows
        if types not in known:
            known[types] = {(name,): None for name in self.budget.limits.watch(objects_of(self.problem, types))}
        return known[types]

    def bind(self, instruction: Instruction, row: Row, frame: list[str]) -> bool:
        for i in range(len(instruction.slots)):
            slot = instruction.slots[i]
            name = row[i]
            types = instruction.fills[i]
            if types is None:
                if frame[slot] != name:
                    return False
            elif types[0] is OBJECT or self.fits(name, types):
                frame[slot] = name
            else:
                return False
        return True

    def fits(self, name: str, types: Types) -> bool:
        """Whether there is such an object, of one of the types."""
        declared = dict.get(self.objects, name, ())  # type: ignore[call-overload]
        for own in declared:
            above = self.supertypes[own]
            for wanted in types:
                if wanted in above:
                    return True
        return False

    def check_memory(self, rows: int) -> None:
        """Stop a table that has outgrown the limit."""
        if rows % ROWS_PER_CHARGE == 0:
            self.budget.limits.afford(rows)


def row_of(frame: list[str], slots: Slots) -> Row:
    if len(slots) == 0:
        return ()
    first = slots[0]
    if len(slots) == 1:
        return (frame[first],)
    second = slots[1]
    if len(slots) == 2:
        return frame[first], frame[second]
    return tuple([frame[slot] for slot in slots])
