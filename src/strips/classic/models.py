"""World models, kept as in 1971: one shared initial model, and for each other its additions and deletions.

The two lists are net changes, so equal models have equal `changes` however they were reached.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from strips.classic.unification import Literal, is_ground, unify
from strips.model.formulas import Atom


class AtomIndex:
    """Ground atoms in the order in which they came, indexed by predicate and by each argument."""

    def __init__(self, atoms: Iterable[Atom] = ()) -> None:
        self.atoms: set[Atom] = set()
        self.by_predicate: dict[str, list[Atom]] = {}
        self.by_argument: dict[tuple[str, int, str], list[Atom]] = {}
        for atom in atoms:
            self.add(atom)

    def add(self, atom: Atom) -> None:
        self.atoms.add(atom)
        self.by_predicate.setdefault(atom.predicate, []).append(atom)
        for place, name in enumerate(atom.args):
            self.by_argument.setdefault((atom.predicate, place, name), []).append(atom)

    def __contains__(self, atom: Atom) -> bool:
        return atom in self.atoms

    def candidates(self, literal: Literal) -> Sequence[Atom]:
        """Few atoms, among them all that unify with the literal."""
        fewest = self.by_predicate.get(literal.predicate, ())
        for place, term in enumerate(literal.terms):
            if fewest and isinstance(term, str):
                fewest = min(fewest, self.by_argument.get((literal.predicate, place, term), ()), key=len)
        return fewest


class WorldModel:
    """The stored atoms of one state. What the axioms add to them is the prover's business."""

    def __init__(self, initial: AtomIndex, changes: frozenset[Atom] = frozenset()) -> None:
        self.initial = initial
        self.changes = changes  # the atoms whose truth is not what it was at first
        self.additions: dict[str, AtomIndex] = {}  # by predicate, once a proof asks

    def __contains__(self, atom: Atom) -> bool:
        return (atom in self.initial.atoms) != (atom in self.changes)

    def candidates(self, literal: Literal) -> Sequence[Atom]:
        kept = self.initial.candidates(literal)
        if not self.changes.isdisjoint(kept):
            kept = [atom for atom in kept if atom not in self.changes]
        if (name := literal.predicate) not in self.additions:
            self.additions[name] = AtomIndex(
                sorted([a for a in self.changes if a[0] == name and a not in self.initial])
            )
        added = self.additions[name].candidates(literal)
        return [*added, *kept] if added else kept

    def changed_by(self, effects: Sequence[Literal]) -> frozenset[Atom]:
        """The atoms whose truth these effects would change. An add wins over a delete."""
        added = {effect.atom() for effect in effects if effect.positive}
        deleted = {atom for effect in effects if not effect.positive for atom in self._matching(effect)}
        return frozenset((deleted - added) | {atom for atom in added if atom not in self})

    def _matching(self, literal: Literal) -> list[Atom]:
        if is_ground(literal.terms):
            return [literal.atom()] if literal.atom() in self else []
        return [atom for atom in self.candidates(literal) if unify(literal.terms, atom.args, {}) is not None]
