"""A state as users hold it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any

from strips.limits import NO_LIMITS, Limits
from strips.model.containers import NO_VALUES, Values, named
from strips.model.expressions import TOTAL_COST, Number, format_number
from strips.model.features import changing_functions, only_derived, reads_total_cost
from strips.model.formulas import Atom
from strips.model.problem import Domain, Problem
from strips.model.relation import Relation, Rows, relations_of


class State(Set[Atom]):
    """An immutable set of the true atoms, without those that only axioms give.

    `values` has the functions that actions change, and any others that differ from the problem's. Without
    values it equals, and hashes like, a frozenset of the same atoms. `problem` is what it has been checked
    against, so that it is neither checked nor indexed again when it comes back.

    The other side of a set operation may hold strings, or be a mapping that says which atoms are true.
    The result keeps the values, and is checked when it comes back.
    """

    __slots__ = ("_code", "problem", "relations", "values")

    def __init__(self, relations: dict[str, Relation], problem: Problem | None = None, values: Values = NO_VALUES):
        self.relations = relations
        self.problem = problem
        self.values = values
        self._code: int | None = None

    def _from_iterable(self, atoms: Iterable[Any]) -> State:  # type: ignore[override]
        return State(relations_of(atoms), None, self.values)

    def __or__(self, other: Iterable[Any]) -> Set[Any]:
        """As with `|` of dicts, what a mapping says wins."""
        denied = [atom for atom in other if not other[atom]] if isinstance(other, Mapping) else ()
        return self._from_iterable([*(self - denied if denied else self), *_atoms(other)])

    def __and__(self, other: Iterable[Any]) -> Set[Atom]:
        return super().__and__(_atoms(other))

    def __sub__(self, other: Iterable[Any]) -> Set[Atom]:
        return super().__sub__(_atoms(other))

    def __rsub__(self, other: Iterable[Any]) -> Set[Atom]:
        return self._from_iterable([atom for atom in _atoms(other) if atom not in self])

    def __xor__(self, other: Iterable[Any]) -> Set[Any]:
        own, others, differing = self.relations, _atoms(other).relations, {}
        for name in own | others:
            left, right = own.get(name, NO_ROWS).rows, others.get(name, NO_ROWS).rows
            if left is not right and left != right:
                differing[name] = Relation(dict.fromkeys(sorted(left.keys() ^ right.keys())), None)
        return State(differing, None, self.values)

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__

    def __le__(self, other: Set[Any]) -> bool:
        return super().__le__(_comparable(other))

    def __lt__(self, other: Set[Any]) -> bool:
        return super().__lt__(_comparable(other))

    def __ge__(self, other: Set[Any]) -> bool:
        return super().__ge__(_comparable(other))

    def __gt__(self, other: Set[Any]) -> bool:
        return super().__gt__(_comparable(other))

    def isdisjoint(self, other: Iterable[Any]) -> bool:
        return super().isdisjoint(_atoms(other))

    def __contains__(self, atom: object) -> bool:
        if isinstance(atom, str):
            atom = named(atom)
        if not isinstance(atom, tuple) or len(atom) != 2:
            return False
        relation = self.relations.get(atom[0])
        return relation is not None and atom[1] in relation.rows

    def __iter__(self) -> Iterator[Atom]:
        return iter([Atom(name, row) for name, relation in self.relations.items() for row in relation.rows])

    def __len__(self) -> int:
        return sum([len(relation.rows) for relation in self.relations.values()])

    def __eq__(self, other: object) -> bool:
        if isinstance(other, State):
            return self.values == other.values and self._rows() == other._rows()
        if not isinstance(other, Set):
            return NotImplemented
        return not self.values and len(self) == len(other) and all(atom in self for atom in other) and self <= other

    def _rows(self) -> dict[str, Rows]:
        return {name: relation.rows for name, relation in self.relations.items() if relation.rows}

    def __hash__(self) -> int:
        if self._code is None:
            atoms = frozenset([(name, row) for name, own in self.relations.items() for row in own.rows])
            self._code = hash((atoms, frozenset(self.values.items())) if self.values else atoms)
        return self._code

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (tuple(self), self.values)

    def __repr__(self) -> str:
        values = ", ".join(sorted([f"{str(term)!r}: {format_number(value)}" for term, value in self.values.items()]))
        atoms = ", ".join(sorted([repr(str(atom)) for atom in self]))
        return f"State({{{atoms}}}, values={{{values}}})" if values else f"State({{{atoms}}})"


NO_ROWS = Relation({}, None)


def _unpickled(atoms: Iterable[Atom], values: Values) -> State:
    return State(relations_of(atoms), None, values)


def _atoms(given: Iterable[Any]) -> State:
    if isinstance(given, State):
        return given
    if isinstance(given, Mapping):
        if any(truth not in (True, False) for truth in given.values()):
            raise TypeError("a set operation takes only True and False in a mapping; give numbers as `values=`")
        given = [atom for atom in given if given[atom]]
    return State(relations_of([named(atom) for atom in ((given,) if isinstance(given, str | Atom) else given)]))


def _comparable(other: Any) -> Any:
    return _atoms(other) if isinstance(other, Set) else other


def initial_state(problem: Problem, limits: Limits = NO_LIMITS) -> State:
    return State(problem.memo_within(_initial_relations, limits), problem, problem.memo(initial_values))


def state_of(problem: Problem, atoms: Iterable[Atom] | None, values: Mapping[Atom, Number] = NO_VALUES) -> State:
    """From checked atoms, or the initial ones, and the values that stand in place of the initial ones.

    What only axioms give is left out. If it were stored, it would stay true whatever became of its reasons.
    """
    relations = dict(initial_state(problem).relations) if atoms is None else relations_of(atoms)
    for name in only_derived(problem):
        relations.pop(name, None)
    own = problem.memo(initial_values)
    if values:
        changing = changing_functions(problem.domain)
        given = {t: v for t, v in values.items() if t in own or t[0] in changing or problem.values.get(t) != v}
        own = Values(own | given)
    return State(relations, problem, own)


def initial_values(problem: Problem) -> Values:
    """Use `problem.memo`."""
    if not problem.domain.memo(_changes_values):
        return NO_VALUES
    changing = changing_functions(problem.domain) - {TOTAL_COST.predicate}
    values = {term: value for term, value in problem.values.items() if term[0] in changing} if changing else {}
    if reads_total_cost(problem):
        values[TOTAL_COST] = problem.values.get(TOTAL_COST, 0)
    return Values(values)


def _changes_values(domain: Domain) -> bool:
    return bool(changing_functions(domain)) or any(action.cost for action in domain.actions)


def _initial_relations(problem: Problem, limits: Limits) -> dict[str, Relation]:
    return relations_of(limits.watch(problem.init))
