"""The instances of a condition that come closest to holding, with the unreachable literals that each lacks.

Best-first search over partial bindings. An atom counts against a binding as soon as no reachable
atom agrees with its bound arguments. The search is cut short, so "closest" is a good guess; that the
instance lacks just those literals is exact.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import combinations, count
from typing import assert_never

from strips.analysis.literals import Binding, Literal, bind, conjuncts, extensions, literals_in
from strips.analysis.relaxation import RelaxedWorld
from strips.model.formulas import EQUALS, And, Atom, Comparison, Exists, Forall, Formula, Not, Or, Parameter
from strips.model.hierarchy import objects_of

Lacks = tuple[Literal, ...]

MOST_EXPANSIONS = 40  # after that, only the most promising binding is completed
MOST_VALUES = 30  # of a parameter with more objects, only the promising ones are tried
CHECK_WORK = 2000
IMPOSSIBLE = 1 << 30
USUAL, UNSURE, MISPLACED = 1, 2, 4


class Implausibility:
    """A score for missing facts. One is misplaced if it puts an object where none of its kind occurs.

    An object's kind is its types with the static one-place predicates that hold of it, since untyped
    domains keep their types in those.
    """

    def __init__(self, relaxation: RelaxedWorld) -> None:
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


class Closest:
    def __init__(self, relaxation: RelaxedWorld) -> None:
        self.relaxation = relaxation
        self.implausibility = Implausibility(relaxation)
        self.indexes: dict[tuple[str, tuple[int, ...]], dict[tuple[str, ...], list[tuple[str, ...]]]] = {}
        self.members: dict[tuple[str, ...], frozenset[str]] = {}
        self.weights: dict[Atom, int] = {}

    def weight(self, lacks: Lacks | None) -> int:
        return IMPOSSIBLE if lacks is None else sum(map(self.implausibility.of, lacks))

    def lacks(self, formula: Formula, binding: Binding, truth: bool = True) -> Lacks | None:
        """Literals that would make the formula reachable. None if no facts would."""
        self.relaxation.budget.spend(CHECK_WORK)
        if isinstance(formula, Not):
            return self.lacks(formula.part, binding, not truth)
        if isinstance(formula, Atom):
            literal = bind(formula, binding), truth
            return () if self.relaxation.gives(literal) else None if formula.predicate == EQUALS else (literal,)
        if self.relaxation.allows(formula if truth else Not(formula), binding):
            return ()
        if isinstance(formula, And | Or):
            parts = [self.lacks(part, binding, truth) for part in formula.parts]
            return _joined(parts) if isinstance(formula, And) == truth else min(parts, key=self.weight, default=None)
        if isinstance(formula, Comparison):
            return ()
        if not isinstance(formula, Exists | Forall):
            assert_never(formula)
        if isinstance(formula, Exists) != truth:
            bindings = extensions(self.relaxation.problem, formula.parameters, binding)
            return _joined([self.lacks(formula.body, inner, truth) for inner in bindings])
        own = {parameter.name for parameter in formula.parameters}
        outer = {name: value for name, value in binding.items() if name not in own}
        found = self.instances(formula.parameters, formula.body if truth else Not(formula.body), outer)
        return next((lacks for _, lacks in found), None)

    def instances(
        self, parameters: tuple[Parameter, ...], condition: Formula, binding: Binding
    ) -> Iterator[tuple[Binding, Lacks]]:
        """Ways to bind the parameters that are still free, the closest first."""
        parts = conjuncts(condition)
        schedule = _schedule([each for each in parameters if each.name not in binding], parts)
        ties = count()
        queue = [(sum(self._bound(part, binding, schedule, 0) for part in parts), 0, next(ties), binding)]
        for expansions in count():
            if not queue or queue[0][0] >= IMPOSSIBLE:
                return
            total, depth, _, partial = heappop(queue)
            if expansions >= MOST_EXPANSIONS:
                queue.clear()
            if -depth == len(schedule):
                yield partial, _joined([self.lacks(part, partial) for part in parts]) or ()
                continue
            (name, types), touched = schedule[-depth]
            others = total - sum(self._bound(part, partial, schedule, -depth) for part in touched)
            for value in self._values(name, types, touched, partial):
                child = {**partial, name: value}
                bound = others + sum(self._bound(part, child, schedule, 1 - depth) for part in touched)
                heappush(queue, (bound, depth - 1, next(ties), child))

    def _bound(
        self, part: Formula, binding: Binding, schedule: list[tuple[Parameter, list[Formula]]], done: int
    ) -> int:
        """What the part is sure to add to the weight, once `done` parameters of the schedule are bound."""
        if isinstance(part, Atom) and part.predicate != EQUALS:
            self.relaxation.budget.spend(CHECK_WORK)
            atom = bind(part, binding)
            if atom not in self.weights:
                self.weights[atom] = 0 if self._agreeing(atom) else self.implausibility.of((atom, True))
            return self.weights[atom]
        unbound = any(part is other for _, touched in schedule[done:] for other in touched)
        return 0 if unbound else self.weight(self.lacks(part, binding))

    def _values(self, name: str, types: tuple[str, ...], parts: list[Formula], binding: Binding) -> Sequence[str]:
        """Of many objects, for each atom a few with which it can hold, those reached last; and a few others."""
        objects = objects_of(self.relaxation.problem, types)
        if len(objects) <= MOST_VALUES:
            return objects
        if types not in self.members:
            self.members[types] = frozenset(objects)
        values, few = [], MOST_VALUES // 5
        for part in parts:
            if isinstance(part, Atom) and part.predicate != EQUALS:
                values += [row[part.args.index(name)] for row in self._agreeing(bind(part, binding))[: -few - 1 : -1]]
        values += [*binding.values(), *objects[:: len(objects) // few]]
        return [value for value in dict.fromkeys(values) if value in self.members[types]]

    def _agreeing(self, atom: Atom) -> Sequence[tuple[str, ...]]:
        """The reachable rows that have the atom's objects."""
        places = tuple([place for place, term in enumerate(atom.args) if not term.startswith("?")])
        if (atom.predicate, places) not in self.indexes:
            index = self.indexes[atom.predicate, places] = {}
            for row in self.relaxation.rows(atom.predicate):
                index.setdefault(tuple([row[place] for place in places]), []).append(row)
        return self.indexes[atom.predicate, places].get(tuple([atom.args[place] for place in places]), ())


def _joined(parts: list[Lacks | None]) -> Lacks | None:
    return None if None in parts else tuple(dict.fromkeys(literal for part in parts for literal in part or ()))


def _schedule(free: list[Parameter], parts: list[Formula]) -> list[tuple[Parameter, list[Formula]]]:
    """The parameters in the order to bind them, each with the parts that mention it: best tied to the known first."""
    terms = [{term for atom, _ in literals_in(part) for term in atom.args} for part in parts]
    schedule = []
    while free:
        unknown = {parameter.name for parameter in free}
        ties = {each: sum(len(own - unknown) for own in terms if each.name in own) for each in free}
        best = max(free, key=ties.__getitem__)
        schedule.append((best, [part for part, own in zip(parts, terms, strict=True) if best.name in own]))
        free = [parameter for parameter in free if parameter != best]
    return schedule
