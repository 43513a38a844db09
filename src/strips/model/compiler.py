"""Turns conditions into queries.

Negation is pushed inward, and `forall` becomes "no counterexample exists", so that both quantifiers
are answered through indexes. A conjunction runs each filter as soon as its slots are filled, and
otherwise the generator that is tied to what is known and leaves least to guess. Once a slot is
of no more use, ways that differ only in it are followed once, so a chain of joins is not exponential.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import assert_never

from strips.limits import NO_LIMITS, Limits
from strips.model.formulas import EQUALS, And, Atom, Comparison, Exists, Forall, Formula, Not, Or, Parameter
from strips.model.program import (
    ANY,
    COMPARE,
    COPY,
    EACH,
    FRESH,
    SAME,
    SCAN,
    TEST,
    UNION,
    CompiledQuery,
    Instruction,
    Slots,
    Types,
)
from strips.model.walking import terms_read

Scope = Mapping[str, int]


class Check:
    """An atom, or with a `test` and no predicate a comparison."""

    def __init__(self, predicate: str, slots: Slots, positive: bool, test: object = None) -> None:
        self.test = test
        self.predicate = predicate
        self.slots = slots
        self.positive = positive
        self.free = set(slots)


class Alternatives:
    """Whether, for some objects in `variables`, one of the `branches` (each a conjunction) holds."""

    def __init__(self, variables: Slots, branches: list[list[Part]], positive: bool) -> None:
        self.variables = variables
        self.branches = branches
        self.positive = positive
        self.free: set[int] = {slot for branch in branches for part in branch for slot in part.free} - set(variables)


Part = Check | Alternatives


class Compiler:
    """Writes queries that share one frame."""

    def __init__(self, limits: Limits = NO_LIMITS) -> None:
        self.limits = limits
        self.frame: list[str] = []
        self.types: dict[int, Types] = {}  # of each variable's slot
        self.names: dict[str, int] = {}  # the slot of each term that no quantifier binds

    def declare(self, parameters: Iterable[Parameter]) -> dict[str, int]:
        scope = {}
        for name, types in parameters:
            scope[name] = len(self.frame)
            self.types[len(self.frame)] = types
            self.frame.append(name)
        return scope

    def slots(self, terms: Iterable[str], scope: Scope) -> Slots:
        self.limits.keep()
        return tuple([scope[term] if term in scope else self._slot(term) for term in terms])

    def _slot(self, name: str) -> int:
        if name not in self.names:
            self.names[name] = len(self.frame)
            self.frame.append(name)
        return self.names[name]

    def atoms(self, atoms: Iterable[Atom], scope: Scope) -> tuple[Instruction, ...]:
        return tuple([Instruction(TEST, self.slots(args, scope), predicate) for predicate, args in atoms])

    def conjuncts(self, formula: Formula, scope: Scope, positive: bool = True, negated: bool = False) -> list[Part]:
        """Parts that all hold if the formula's truth is `positive`.

        Only `negated` tells whether the user wrote a `not` above it. That matters to a comparison without a value,
        which fails `(not c)` and is yet a counterexample to `(forall ... c)`.
        """
        if isinstance(formula, Atom):
            return [Check(formula.predicate, self.slots(formula.args, scope), positive)]
        if isinstance(formula, Not):
            return self.conjuncts(formula.part, scope, not positive, not negated)
        if isinstance(formula, (And, Or)):
            parts = [self.conjuncts(part, scope, positive, negated) for part in formula.parts]
            if isinstance(formula, And) == positive or len(parts) == 1:
                return [conjunct for part in parts for conjunct in part]
            return [Alternatives((), parts, True)]
        if isinstance(formula, (Exists, Forall)):
            own, exists = self.declare(formula.parameters), not isinstance(formula, Forall)
            body = self.conjuncts(formula.body, {**scope, **own}, exists, negated)
            return [Alternatives(tuple(own.values()), [body], exists == positive)]
        if isinstance(formula, Comparison):
            from strips.model.numeric import tester

            slots = self.slots([name for term in terms_read(formula) for name in term.args], scope)
            return [Check("", slots, positive != negated, tester(self, formula, scope, not negated))]
        assert_never(formula)

    def solving(self, formula: Formula, scope: Scope, unknown: Slots = (), truth: bool = True) -> CompiledQuery:
        """A query for the objects in the unknown slots that give the formula that truth."""
        return self.query(self.conjuncts(formula, scope, truth), unknown, unknown)

    def query(self, parts: list[Part], unknown: Iterable[int] = (), outputs: Slots = ()) -> CompiledQuery:
        """Finds the ways to fill the unknown slots so that all parts hold."""
        empty = set(unknown)
        live, unknowns = set(empty), len(empty)  # live: still empty, or filled and still of use
        instructions: list[Instruction] = []
        while True:
            ready = [part for part in parts if empty.isdisjoint(part.free)]
            instructions += [
                self._filter(part) for part in sorted(ready, key=lambda part: isinstance(part, Alternatives))
            ]
            if not empty:
                return CompiledQuery(tuple(instructions), outputs, len(live) < unknowns)
            parts = [part for part in parts if not empty.isdisjoint(part.free)]
            if len(live) > len(empty):
                needed = empty.union(outputs, *[part.free for part in parts])
                if not live <= needed:
                    live &= needed
                    instructions.append(Instruction(FRESH, tuple(sorted(live - empty))))
            usable = [part for part in parts if _generates(part, empty)]
            if usable:
                best = min(usable, key=lambda part: _effort(part, empty))
                parts.remove(best)
                instructions.append(self._generator(best, empty))
                empty -= best.free
            else:
                slot = min(parts[0].free & empty if parts else empty)
                instructions.append(self.binder(EACH, (slot,), empty))
                empty.remove(slot)

    def _filter(self, part: Part) -> Instruction:
        self.limits.keep()
        if isinstance(part, Check) and part.test is not None:
            return Instruction(COMPARE, positive=part.positive, test=part.test)
        if isinstance(part, Check):
            return Instruction(SAME if part.predicate == EQUALS else TEST, part.slots, part.predicate, part.positive)
        branches = tuple([self.query(branch, part.variables) for branch in part.branches])
        return Instruction(ANY, positive=part.positive, branches=branches)

    def _generator(self, part: Part, empty: set[int]) -> Instruction:
        if isinstance(part, Check):
            return self.binder(COPY if part.predicate == EQUALS else SCAN, part.slots, empty, part.predicate)
        slots = tuple(sorted(part.free & empty))
        branches = tuple([self.query(branch, slots + part.variables, slots) for branch in part.branches])
        return self.binder(UNION, slots, empty, branches=branches)

    def binder(
        self, kind: int, slots: Slots, empty: set[int], predicate: str = "", branches: tuple[CompiledQuery, ...] = ()
    ) -> Instruction:
        """A generator that fills each empty slot where it first occurs, and compares everywhere else."""
        self.limits.keep()
        fills = [self.types[slot] if slot in empty and slot not in slots[:i] else None for i, slot in enumerate(slots)]
        known = [i for i, slot in enumerate(slots) if slot not in empty]
        return Instruction(kind, slots, predicate, True, branches, tuple(fills), tuple(known))


def _generates(part: Part, empty: set[int]) -> bool:
    if isinstance(part, Check) and (part.test is not None or (part.predicate == EQUALS and part.free <= empty)):
        return False
    return part.positive


def _effort(part: Part, empty: set[int]) -> tuple[bool, bool, bool, int]:
    equality = isinstance(part, Check) and part.predicate == EQUALS
    return not equality, isinstance(part, Alternatives), part.free <= empty, len(part.free & empty)


def compile_condition(formula: Formula, limits: Limits) -> tuple[CompiledQuery, list[str]]:
    """A query and its frame, in which the free variables stand under their own names."""
    compiler = Compiler(limits)
    return compiler.solving(formula, {}), compiler.frame


def compile_negation(formula: Formula, limits: Limits) -> tuple[CompiledQuery, list[str]]:
    return compile_condition(Not(formula), limits)
