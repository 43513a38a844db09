"""Which atoms exclude one another, so that "I am in the kitchen" also says "I am not in the hall".

The invariants are proved on the schemas (Helmert, "Concise finite-domain representations for PDDL planning tasks",
2009), since a robot may be seen where no grounding would have put it. A *group* is the atoms of some predicates that
have the same objects, its *key*, at given positions. No step takes a group from one true atom to two if each add is
paid for by a *witness* in the group that the step needs and deletes, and no two adds can share a witness.

"At most one box is anywhere" is such an invariant too, and holds by accident while only one box is known. So a
group is passed over if a longer key already accounts for its predicates.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, permutations

from strips.analysis.literals import bind
from strips.execution.adds import Add, adds_of
from strips.execution.scene import ANY
from strips.limits.budget import Budget
from strips.model.formulas import EQUALS, Atom
from strips.model.hierarchy import objects_of
from strips.model.problem import Problem

Key = tuple[str, ...]
Invariant = dict[str, tuple[int, ...]]  # where each predicate has the key

ADD_WORK = 5000
MOST_CHOICES = 200  # of witnesses, for one group


class Exclusion:
    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.problem, self.budget = problem, budget
        self.adders: dict[str, list[Add]] = {}
        self.spenders: dict[str, list[Add]] = {}
        for number in budget.limits.watch(range(len(problem.domain.actions))):
            for add in adds_of(problem, number):
                self.adders.setdefault(add.atom.predicate, []).append(add)
                for spent in add.spent:
                    self.spenders.setdefault(spent.predicate, []).append(add)
        self.known: dict[tuple[str, tuple[object, ...]], list[Invariant]] = {}

    def patterns(self, atom: Atom) -> Iterator[list[Atom]]:
        """For each of the atom's groups, patterns that cover it."""
        predicates = self.problem.domain.predicates
        for group in self.groups(atom):
            keyed = {name: dict(zip(group[name], key_of(atom, group), strict=True)) for name in group}
            yield [Atom(name, tuple([keyed[name].get(i, ANY) for i in range(len(predicates[name]))])) for name in group]

    def groups(self, atom: Atom) -> list[Invariant]:
        """The proved groups that have the atom. They depend on its objects' types alone, unless actions name them."""
        constants, objects = self.problem.domain.constants, self.problem.objects
        kind = atom.predicate, tuple([arg if arg in constants else objects[arg] for arg in atom.args])
        if kind not in self.known:
            found: list[Invariant] = []
            for size in range(len(atom.args), -1, -1):
                for positions in combinations(range(len(atom.args)), size):
                    finer = [each.keys() for each in found if set(positions) < set(each[atom.predicate])]
                    key = tuple([atom.args[position] for position in positions])
                    closed = self._closures({}, {atom.predicate: positions}, key)
                    for group in [each for each in closed if not any(other <= each.keys() for other in finer)]:
                        found += [group, self._widened(group, key)]
            self.known[kind] = found
        return self.known[kind]

    def _closures(self, proved: Invariant, more: Invariant, key: Key) -> Iterator[Invariant]:
        """The least ways to make a proved group of both. Each add without a witness brings in one more predicate."""
        choices = [(proved | more, [add for name in more for add in self.adders.get(name, ())])]
        for _ in range(MOST_CHOICES):
            if not choices:
                return
            group, unchecked = choices.pop()
            while unchecked:
                self.budget.spend(ADD_WORK)
                add = unchecked.pop()
                if self._may_have(add, group, key) and not _is_paid_for(add, group):
                    terms = key_of(add.atom, group)
                    ways = [way for spent in add.spent if spent.predicate not in group for way in _ways(spent, terms)]
                    if not ways:
                        break
                    for name, positions in ways[1:]:
                        choices.append((group | {name: positions}, [*unchecked, *self.adders.get(name, ())]))
                    group.update(ways[:1])
                    unchecked += self.adders.get(ways[0][0], ())
            else:
                if self._adds_one_at_most(group, group.keys() - proved.keys(), key):
                    yield group

    def _widened(self, group: Invariant, key: Key) -> Invariant:
        """With what its atoms can be turned into for good, as a whole vase into a broken one."""
        names = list(group)
        for name in names:
            for add in self.spenders.get(name, ()):
                held = [key_of(spent, group) for spent in add.spent if spent.predicate == name]
                for way in [way for terms in held for way in _ways(add.atom, terms)]:
                    if add.atom.predicate not in group:
                        wider = next(self._closures(group, dict([way]), key), group)
                        names += list(wider)[len(group) :]
                        group = wider
        return group

    def _may_have(self, add: Add, group: Invariant, key: Key) -> bool:
        return all(
            name in objects_of(self.problem, add.types[term]) if term in add.types else name == term
            for term, name in zip(key_of(add.atom, group), key, strict=True)
        )

    def _adds_one_at_most(self, group: Invariant, fresh: set[str], key: Key) -> bool:
        actions = {add.action for name in fresh for add in self.adders.get(name, ())}
        for number in actions:
            every = adds_of(self.problem, number)
            adds = [add for add in every if add.atom.predicate in group and self._may_have(add, group, key)]
            self.budget.spend(ADD_WORK * len(adds) ** 2)
            if any(add.repeated & (set(add.atom.args) - set(key_of(add.atom, group))) for add in adds):
                return False
            if not all(_are_one_or_apart(first, second, group) for first, second in combinations(adds, 2)):
                return False
        return True


def key_of(atom: Atom, group: Invariant) -> Key:
    return tuple([atom.args[position] for position in group[atom.predicate]])


def _ways(atom: Atom, terms: Key) -> list[tuple[str, tuple[int, ...]]]:
    """In which an atom could join a group and have these terms as its key."""
    places = permutations(range(len(atom.args)), len(terms))
    return [(atom.predicate, each) for each in places if tuple([atom.args[place] for place in each]) == terms]


def _witnesses(add: Add, group: Invariant) -> list[Atom]:
    return [each for each in add.spent if each.predicate in group and key_of(each, group) == key_of(add.atom, group)]


def _is_paid_for(add: Add, group: Invariant) -> bool:
    def sweeps(atom: Atom) -> bool:
        keyed = dict(zip(group[atom.predicate], key_of(add.atom, group), strict=True))
        return all(term == keyed.get(position, ANY) for position, term in enumerate(atom.args))

    swept = {atom.predicate for atom in add.swept if atom.predicate in group and sweeps(atom)}
    return len(swept) == len(group) or bool(_witnesses(add, group))


def _are_one_or_apart(first: Add, second: Add, group: Invariant) -> bool:
    """If both fire in one group, their keys and their witnesses are the same. Then so must they be."""
    pairs = list(zip(key_of(first.atom, group), key_of(second.atom, group), strict=True))
    for one, other in zip(_witnesses(first, group)[:1], _witnesses(second, group)[:1], strict=False):
        if one.predicate != other.predicate:
            return True
        pairs += zip(one.args, other.args, strict=True)
    same: dict[str, str] = {}
    for pair in pairs:
        variable, term = sorted([same.get(each, each) for each in pair], key=lambda each: each[0] != "?")
        if variable[0] != "?" and variable != term:
            return True
        same = {name: term if old == variable else old for name, old in same.items()} | {variable: term}
    needs = {(bind(atom, same), truth) for atom, truth in first.needs + second.needs}
    return bind(first.atom, same) == bind(second.atom, same) or any(
        (atom, True) in needs or (atom.predicate == EQUALS and atom.args[0] == atom.args[1])
        for atom, truth in needs
        if not truth
    )
