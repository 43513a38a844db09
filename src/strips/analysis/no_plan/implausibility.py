"""An implausibility score for missing facts, judged by the facts that the problem has.

An object's kind is its types with the static one-place predicates that hold of it, since untyped
domains keep their types in those. A fact is misplaced if it puts an object where none of its kind occurs.
"""

from collections import defaultdict
from itertools import combinations

from strips.analysis.literals import Literal
from strips.analysis.relaxation import Relaxation
from strips.model.formulas import Atom

USUAL, UNSURE, MISPLACED = 1, 2, 4


class Implausibility:
    def __init__(self, relaxation: Relaxation) -> None:
        self.relaxation = relaxation
        problem = relaxation.problem
        marks = defaultdict(set)
        for predicate, args in problem.init:
            if len(args) == 1 and predicate not in relaxation.varying:
                marks[args[0]].add(predicate)
        self.kinds = {name: frozenset([types, *marks[name]]) for name, types in problem.objects.items()}
        self.fits: dict[tuple[str, int, object], bool] = {}

    def of(self, literal: Literal) -> int:
        """Arguments that are still variables count as fitting."""
        (predicate, args), truth = literal
        if len(args) == 1 and len(self.kinds.get(args[0], ())) > 1 and not self.relaxation.rows(predicate):
            return UNSURE  # it may be a type that no object was given, and this object has one already
        fitting = all(self._fits(predicate, place, name) for place, name in enumerate(args) if name in self.kinds)
        return USUAL if not truth or fitting or self.transposed(literal[0]) else MISPLACED

    def transposed(self, atom: Atom) -> Atom | None:
        """The same atom with two arguments exchanged, if that one could hold."""
        rows = self.relaxation.rows(atom.predicate)
        for first, second in combinations(range(len(atom.args)), 2):
            args = list(atom.args)
            args[first], args[second] = args[second], args[first]
            if tuple(args) in rows:
                return Atom(atom.predicate, tuple(args))
        return None

    def _fits(self, predicate: str, place: int, name: str) -> bool:
        kind = self.kinds[name]
        if (predicate, place, kind) not in self.fits:
            seen = {self.kinds[row[place]] for row in self.relaxation.rows(predicate)}
            typed = self.relaxation.problem.domain.predicates[predicate][place].types != ("object",)
            self.fits[predicate, place, kind] = typed or not seen or any(kind <= other for other in seen)
        return self.fits[predicate, place, kind]
