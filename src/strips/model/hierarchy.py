"""Which objects belong to which types."""

from collections.abc import Mapping

from strips.errors import InputError
from strips.model.formulas import OBJECT
from strips.model.problem import Domain, Problem

MOST_PAIRS = 1_000_000  # of a type and one above it; a short text can imply a great many


def ancestors(parents: Mapping[str, tuple[str, ...]]) -> dict[str, frozenset[str]]:
    """Each type with all the types above it, itself included."""
    closed, pairs = {}, 0
    for name in parents:
        found, frontier = {name, OBJECT}, [name]
        for below in frontier:  # which grows
            for parent in parents.get(below, ()):
                if parent not in found:
                    found.add(parent)
                    frontier.append(parent)
        closed[name] = frozenset(found)
        pairs += len(found) - 1
        if pairs > MOST_PAIRS:
            raise InputError(f"too many types above one another: the limit is {MOST_PAIRS:,} pairs")
    return closed


def supertypes(domain: Domain) -> dict[str, frozenset[str]]:
    """`ancestors` of a domain's types. Call it through `domain.memo`."""
    return ancestors(domain.types)


def objects_of(problem: Problem, types: tuple[str, ...]) -> tuple[str, ...]:
    """The objects that have any of the types, in the order of their declaration."""
    return problem.memo(Members)[types]


class Members(dict[tuple[str, ...], tuple[str, ...]]):
    """The answers of `objects_of`. None takes a pass over all objects, since each may have a type of its own."""

    def __init__(self, problem: Problem) -> None:
        self.names = tuple(problem.objects)
        self.rows: dict[tuple[str, ...], dict[tuple[str, ...], None]] = {}  # the same, as a store reads them
        alike: dict[tuple[str, ...], list[int]] = {}
        for position, own in enumerate(problem.objects.values()):
            alike.setdefault(own, []).append(position)
        above = problem.domain.memo(supertypes)
        self.positions: dict[str, list[list[int]]] = {}
        for own, positions in alike.items():
            for kind in [kind for declared in own for kind in above[declared]]:
                self.positions.setdefault(kind, []).append(positions)

    def __missing__(self, types: tuple[str, ...]) -> tuple[str, ...]:
        positions = set[int]().union(*[group for kind in types for group in self.positions.get(kind, ())])
        return self.setdefault(types, tuple(map(self.names.__getitem__, sorted(positions))))
