"""Groups of atoms whose number the actions keep, and groups whose number all but one of them keep.

They are found as Helmert finds invariants ("Concise finite-domain representations for PDDL planning tasks", 2009):
a group that an action upsets is extended by another of that action's effects. They are evidence of what the author
meant, and prove nothing: a delete is counted whether or not its atom held.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from strips.analysis.mentions import Mention
from strips.limits.budget import Budget
from strips.model.formulas import Atom

Key = tuple[str, ...]
Parts = Mapping[str, tuple[int, ...]]  # for each predicate, the places of the key; one more place may be counted over

MOST_GROUPS, MOST_PARTS, LONGEST_KEY = 400, 5, 3
EFFECT_WORK = 1000
NOTHING: Counter[Key] = Counter()


class Balance(NamedTuple):
    parts: Parts
    keepers: frozenset[int] = frozenset()  # the schemas that trade one of its atoms for another
    upsetters: tuple[int, ...] = ()
    initial: Counter[Key] = NOTHING  # how many atoms hold at first

    @property
    def is_exclusive(self) -> bool:
        """Whether at first some of its atoms hold, but no two with one key."""
        return len(self.initial) == self.initial.total() > 0

    def key(self, atom: Atom) -> Key | None:
        return tuple([atom.args[place] for place in self.parts[atom[0]]]) if atom[0] in self.parts else None

    def surplus(self, mentions: Iterable[Mention]) -> dict[Key, int]:
        """Adds less deletes, for each key where they differ."""
        net: dict[Key, int] = {}
        for mention in mentions:
            if (key := self.key(mention.atom)) is not None:
                net[key] = net.get(key, 0) + mention.change
        return {key: count for key, count in net.items() if count}


def groups(schemas: Sequence[Sequence[Mention]], init: Iterable[Atom], budget: Budget) -> list[Balance]:
    """Those that at most one schema upsets, and all those of a single predicate."""
    effects = [[mention for mention in schema if mention.change] for schema in schemas]
    changers, facts = defaultdict(set), defaultdict(list)
    for number, schema in enumerate(budget.limits.watch(effects)):
        for mention in schema:
            changers[mention.atom.predicate].add(number)
    for atom in budget.limits.watch(init):
        facts[atom.predicate].append(atom)
    arities = {mention.atom.predicate: len(mention.atom.args) for schema in effects for mention in schema}
    queue: list[Parts] = [
        {name: tuple([place for place in range(arity) if place != counted])}
        for name, arity in arities.items()
        for counted in range(arity + 1)
        if arity - (counted < arity) <= LONGEST_KEY
    ]
    found, seen = [], set()
    for _, parts in zip(range(MOST_GROUPS), queue, strict=False):
        group, touching = Balance(parts), sorted({number for name in parts for number in changers[name]})
        budget.spend(EFFECT_WORK * sum(len(effects[number]) for number in touching))
        upsetters = tuple([number for number in touching if group.surplus(effects[number])])
        if len(upsetters) <= 1 or len(parts) == 1:
            initial = Counter(group.key(atom) or () for name in parts for atom in budget.limits.watch(facts[name]))
            found.append(Balance(parts, frozenset(touching).difference(upsetters), upsetters, initial))
        for number in upsetters[:2] if len(parts) < MOST_PARTS else ():  # the first may be the faulty one
            for wider in _extensions(parts, effects[number]):
                if (name := frozenset(wider.items())) not in seen:
                    seen.add(name)
                    queue.append(wider)
    return found


def _extensions(parts: Parts, effects: Sequence[Mention]) -> Iterator[Parts]:
    key, count = next(iter(Balance(parts).surplus(effects).items()))
    for mention in effects:
        name, args = mention.atom
        if mention.change * count < 0 and name not in parts and 0 <= len(args) - len(key) <= 1:
            for places in permutations(range(len(args)), len(key)):
                if tuple([args[place] for place in places]) == key:
                    yield {**parts, name: places}
