"""A state as users hold it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any

from strips.limits import NO_LIMITS, Limits
from strips.model.expressions import Number
from strips.model.formulas import Atom
from strips.model.problem import Problem
from strips.model.relation import Relation, Rows, relations_of


class State(Set[Atom]):
    """An immutable set of the true atoms, without those that only axioms give.

    `values` has the functions that actions change, and any others that differ from the problem's. Without
    values it equals, and hashes like, a frozenset of the same atoms. `problem` is what it has been checked
    against, so that it is neither checked nor indexed again when it comes back.
    """

    __slots__ = ("_code", "problem", "relations", "values")

    def __init__(
        self, relations: dict[str, Relation], problem: Problem | None = None, values: Mapping[Atom, Number] = {}
    ) -> None:
        self.values = values
        self.relations = relations
        self.problem = problem
        self._code: int | None = None

    @classmethod
    def _from_iterable(cls, atoms: Iterable[Any]) -> Set[Any]:
        """What `|`, `&` and `-` give. Strings may be mixed in; the result is checked when it comes back."""
        return cls(relations_of([_split(atom) if isinstance(atom, str) else atom for atom in atoms]))

    def __sub__(self, other: Iterable[Any]) -> Set[Atom]:
        return super().__sub__(other if isinstance(other, State) else self._from_iterable(other))

    def __xor__(self, other: Iterable[Any]) -> Set[Any]:
        if not isinstance(other, State):
            return super().__xor__(other)  # type: ignore[operator]
        own, others = self._rows(), other._rows()
        differing = {}
        for name in own | others:
            left, right = own.get(name, {}), others.get(name, {})
            if left is not right:
                differing[name] = Relation(dict.fromkeys(sorted(left.keys() ^ right.keys())), None)
        return State(differing)

    def __contains__(self, atom: object) -> bool:
        if isinstance(atom, str):
            atom = _split(atom)
        if not isinstance(atom, tuple) or len(atom) != 2:
            return False
        relation = self.relations.get(atom[0])
        return relation is not None and atom[1] in relation.rows

    def __iter__(self) -> Iterator[Atom]:
        return iter([Atom(name, row) for name, relation in self.relations.items() for row in relation.rows])

    def __len__(self) -> int:
        return sum([len(relation.rows) for relation in self.relations.values()])

    def __eq__(self, other: object) -> bool:
        return self._rows() == other._rows() if isinstance(other, State) else super().__eq__(other)

    def _rows(self) -> dict[str, Rows]:
        return {name: relation.rows for name, relation in self.relations.items() if relation.rows}

    def __hash__(self) -> int:
        if self._code is None:
            self._code = hash(frozenset([(name, row) for name, own in self.relations.items() for row in own.rows]))
        return self._code

    def __reduce__(self) -> tuple[object, ...]:
        return State._from_iterable, (tuple(self),)

    def __repr__(self) -> str:
        return f"State({{{', '.join(sorted([repr(str(atom)) for atom in self]))}}})"


def _split(text: str) -> Atom:
    """The atom that `(at a b)` or `At(A, B)` names."""
    if not text.isascii():
        from unicodedata import normalize

        text = normalize("NFC", text)
    predicate, *args = text.lower().replace("(", " ").replace(")", " ").replace(",", " ").split() or [""]
    return Atom(predicate, tuple(args))


def initial_state(problem: Problem, limits: Limits = NO_LIMITS) -> State:
    return State(problem.memo_within(_initial_relations, limits), problem)


def _initial_relations(problem: Problem, limits: Limits) -> dict[str, Relation]:
    return relations_of(limits.watch(problem.init))
