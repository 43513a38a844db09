"""Goal lists that share their beginnings, so that the work for a node does not grow with its depth."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

from strips.classic.clauses import Operator
from strips.classic.prover import Proof
from strips.classic.unification import Literal, Term, is_ground

T = TypeVar("T")


class Goal(NamedTuple):
    """The precondition of a partly instantiated operator. The main goal is that of an operator without effects."""

    operator: Operator
    arguments: tuple[Term, ...] = ()
    purpose: Literal | None = None  # the literal that the operator was chosen to supply

    def start(self) -> Proof:
        """Its proof, before the first step."""
        pairs = zip(self.operator.parameters, self.arguments, strict=True)
        return Proof(self.operator.precondition, {variable: term for variable, term in pairs if variable != term})


class Chain(Generic[T]):
    """A linked list, known by its identity. The item at depth 0 is its own `rest`."""

    __slots__ = ("depth", "last", "rest")

    def __init__(self, last: T, rest: Chain[T] | None = None) -> None:
        self.last = last
        self.rest: Chain[T] = rest or self
        self.depth: int = rest.depth + 1 if rest else 0

    def up_to(self, depth: int) -> Chain[T]:
        chain = self
        while chain.depth > depth:
            chain = chain.rest
        return chain

    def items(self) -> tuple[T, ...]:
        """Those from depth 1 on."""
        found, chain = [], self
        while chain.depth:
            found.append(chain.last)
            chain = chain.rest
        return tuple(reversed(found))


class GoalLists:
    """Makes each list once. The one last asked about is indexed, and the next is usually close to it."""

    def __init__(self, main: Goal, derived: Iterable[str]) -> None:
        self.main = self.indexed = Chain(main)
        self.derived = set(derived)
        self.made: dict[tuple[Chain[Goal], Goal], Chain[Goal]] = {}
        self.index: dict[object, list[Chain[Goal]]] = defaultdict(list)

    def extended(self, goals: Chain[Goal], goal: Goal) -> Chain[Goal]:
        return self.made.setdefault((goals, goal), Chain(goal, goals))

    def has_purpose(self, goals: Chain[Goal], literal: Literal) -> bool:
        return bool(self._find(goals, literal))

    def has_operator(self, goals: Chain[Goal], goal: Goal) -> bool:
        return bool(self._find(goals, goal[:2]))

    def affected(self, goals: Chain[Goal], effects: Iterable[Literal]) -> list[Chain[Goal]]:
        """The beginnings whose last goal has a purpose that those effects may have served, the shortest first."""
        found = [chain for key in (*effects, "derived") for chain in self._find(goals, key)]
        return sorted(found, key=lambda chain: chain.depth)

    def _find(self, goals: Chain[Goal], key: object) -> list[Chain[Goal]]:
        if not goals.depth:  # the main goal is asked about between any two others
            return []
        entering, target = [], goals
        while self.indexed is not target:
            if self.indexed.depth >= target.depth:
                for each in self._keys(self.indexed.last):
                    self.index[each].pop()
                self.indexed = self.indexed.rest
            else:
                entering.append(target)
                target = target.rest
        for chain in reversed(entering):
            for each in self._keys(chain.last):
                self.index[each].append(chain)
        self.indexed = goals
        return self.index.get(key, [])

    def _keys(self, goal: Goal) -> list[object]:
        if goal.purpose is None or not is_ground(goal.purpose.terms):
            return [goal[:2]]
        return [goal[:2], goal.purpose, *["derived"] * (goal.purpose.predicate in self.derived)]
