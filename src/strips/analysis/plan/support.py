"""The stored literals on which a condition rests: any state that shares them gives it the same truth.

A conjunction rests on all of its parts and a disjunction on one. A true derived atom rests on one
well-founded proof. A false one rests on a false part of each rule instance; there a cycle is harmless,
since atoms that could only follow from one another are false (an unfounded set: Van Gelder, Ross and
Schlipf, 1991). Static atoms are the same in every state, so the false ones are left out. Comparisons are
kept apart, since no one step supplies them.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import assert_never

from strips.analysis.literals import Binding, Literal, Selection, bind, conjuncts, predicates_in, varying_predicates
from strips.limits import Limits
from strips.model.features import changing_predicates, compares, derived_predicates
from strips.model.formulas import EQUALS, And, Atom, Comparison, Exists, Forall, Formula, Not, Or, Parameter
from strips.model.problem import Problem
from strips.model.state import initial_state
from strips.model.substitution import substitute
from strips.model.world import World

FORMULA_WORK = 1000
STORED = "stored "  # before a derived predicate, it names the atoms that are stated rather than derived


class Support:
    """Reads the world as it is at each call."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.derived = world.problem.domain.memo(derived_predicates)
        self.varying = world.problem.memo_within(varying_predicates, world.budget.limits)
        self.definitions = world.problem.memo_within(_definitions, world.budget.limits)
        # Both are keyed by identity, which is quick, and hold on to the formula so that it stays unique.
        self.selections: dict[tuple[int, bool, bool], tuple[object, Selection]] = {}
        self.compared: dict[Formula, None] = {}
        self.choices: dict[int, tuple[Formula, list[Formula]]] = {}

    def of(self, conditions: Iterable[tuple[Formula, Binding]]) -> list[Literal]:
        """What keeps each of the conditions as true or as false as it is now."""
        found: list[Literal] = []
        for formula, binding in conditions:
            found += self.reasons(formula, binding, self.world.holds(formula, binding))
        return self.stored(found)

    def reasons(self, formula: Formula, binding: Binding, truth: bool) -> list[Literal]:
        """The literals, stored or derived, that give the formula the truth that it has."""
        return self._parts(formula, binding, truth, None) or []

    def comparisons(self) -> tuple[Formula, ...]:
        """Those among the reasons since the last call, each as it holds."""
        found, self.compared = tuple(self.compared), {}
        return found

    def stored(self, found: list[Literal]) -> list[Literal]:
        """The literals, with each derived one replaced by those that it rests on. Some may come twice."""
        if not self.derived:
            return found
        proofs = _Proofs(self)
        stored, seen = [], set()
        for literal in found:  # which grows as derived atoms are unfolded
            if literal not in seen:
                seen.add(literal)
                atom, truth = literal
                if atom.predicate in self.derived:
                    found += proofs.of(atom) if truth else self.unfold(atom, False, None) or ()
                else:
                    stored.append((Atom(atom.predicate.removeprefix(STORED), atom.args), truth))
        return stored

    def instances(
        self, parameters: tuple[Parameter, ...], body: Formula, binding: Binding, truth: bool, ever: bool, key: object
    ) -> Iterator[Binding]:
        """The bindings that give the body that truth, comparisons apart: now, or if `ever`, by the static atoms."""
        if not parameters:
            yield binding
            return
        if (id(key), truth, ever) not in self.selections:
            parts = [part for part in conjuncts(body, truth) if (self._is_static(part) if ever else not compares(part))]
            self.selections[id(key), truth, ever] = key, Selection(parameters, And(tuple(parts)))
        names = [parameter.name for parameter in parameters]
        for row in self.selections[id(key), truth, ever][1].rows(self.world, binding):
            yield {**binding, **dict(zip(names, row, strict=True))}

    def unfold(self, atom: Atom, truth: bool, proofs: _Proofs | None) -> list[Literal] | None:
        """The literals that give a derived atom its truth in one step."""
        names, body, storable = self.definitions[atom.predicate]
        as_stored = Atom(STORED + atom.predicate, atom.args)
        if atom in (self.world.atoms() if storable else initial_state(self.world.problem)):
            return [(as_stored, True)]
        parts = self._parts(body, dict(zip(names, atom.args, strict=True)), truth, proofs)
        return [(as_stored, False), *(parts or ())] if storable and not truth else parts

    def _parts(
        self, formula: Formula, binding: Binding, truth: bool, proofs: _Proofs | None, wanted: bool = True
    ) -> list[Literal] | None:
        """For a formula that has that truth. None if it would take a derived atom that is not proved yet.

        Where a value is missing a formula has neither truth, and counts as having the one that is not `wanted`.
        """
        self.world.budget.spend(FORMULA_WORK)
        if isinstance(formula, Atom):
            if formula.predicate == EQUALS or not (truth or formula.predicate in self.varying):
                return []
            atom = bind(formula, binding)
            unproved = proofs is not None and truth and atom.predicate in self.derived and not proofs.has(atom)
            return None if unproved else [(atom, truth)]
        if isinstance(formula, Comparison):
            ground = substitute(formula if truth else Not(formula), binding)
            self.compared.update([(ground, None)] * self.world.holds(ground))
            return []
        if isinstance(formula, Not):
            return self._parts(formula.part, binding, not truth, proofs, not wanted)
        cases: Iterable[tuple[Formula, Binding]]
        if isinstance(formula, And | Or):
            needs_all = isinstance(formula, And) == truth
            cases = ((part, binding) for part in (formula.parts if needs_all else self._steadiest_first(formula)))
        elif isinstance(formula, Exists | Forall):
            needs_all = isinstance(formula, Exists) != truth
            found = self.instances(formula.parameters, formula.body, binding, truth != needs_all, needs_all, formula)
            cases = ((formula.body, inner) for inner in found)
        else:
            assert_never(formula)
        if not needs_all:
            holds = self.world.holds
            fitting = (
                case for case in cases if holds(case[0] if wanted else Not(case[0]), case[1]) == (truth == wanted)
            )
            tried = (self._parts(part, inner, truth, proofs, wanted) for part, inner in fitting)
            return next((parts for parts in tried if parts is not None), None)
        joined: list[Literal] = []
        for part, inner in cases:
            parts = self._parts(part, inner, truth, proofs, wanted)
            if parts is None:
                return None
            joined += parts
        return joined

    def _is_static(self, formula: Formula) -> bool:
        return self.varying.isdisjoint(predicates_in(formula)) and not compares(formula)

    def _steadiest_first(self, formula: And | Or) -> list[Formula]:
        """A static reason ties a step to no other, and a stored one to fewer than a derived one."""
        if id(formula) not in self.choices:
            ranked = sorted(
                formula.parts, key=lambda p: (not self._is_static(p), bool(self.derived & predicates_in(p)))
            )
            self.choices[id(formula)] = formula, ranked
        return self.choices[id(formula)][1]


class _Proofs:
    """Proofs in one state. An atom is tried again when one that it waits for has been proved."""

    def __init__(self, support: Support) -> None:
        self.support = support
        self.proved: dict[Atom, list[Literal]] = {}
        self.waiting: dict[Atom, list[Atom]] = {}
        self.agenda: list[Atom] = []
        self.current = Atom("")

    def of(self, atom: Atom) -> list[Literal]:
        self.agenda.append(atom)
        while atom not in self.proved:
            self.current = self.agenda.pop()
            parts = None if self.current in self.proved else self.support.unfold(self.current, True, self)
            if parts is not None:
                self.proved[self.current] = parts
                self.agenda += self.waiting.pop(self.current, ())
        return self.proved[atom]

    def has(self, atom: Atom) -> bool:
        if atom in self.proved:
            return True
        if atom not in self.waiting:
            self.agenda.append(atom)
        self.waiting.setdefault(atom, []).append(self.current)
        return False


def _definitions(problem: Problem, limits: Limits) -> dict[str, tuple[list[str], Formula, bool]]:
    """For each derived predicate: its variables, all its rules as one body, and whether effects change it."""
    stored = changing_predicates(problem.domain)
    names: dict[str, list[str]] = {}
    rules: dict[str, list[Formula]] = {}
    for axiom in limits.watch(problem.domain.axioms):
        predicate, terms = axiom.head
        names[predicate] = [f"? {position}" for position in range(len(terms))]  # no variable has such a name
        heading = [Atom(EQUALS, pair) for pair in zip(names[predicate], terms, strict=True)]
        rules.setdefault(predicate, []).append(Exists(axiom.parameters, And((*heading, axiom.body))))
    return {name: (names[name], Or(tuple(rules[name])), name in stored) for name in limits.watch(rules)}
