"""The signs for and against an edit of the initial state: whether a fact makes its objects more like their peers."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from math import log

from strips.analysis.fixes.habits import Evidence, Habits, Place
from strips.analysis.mentions import INIT, Edit
from strips.model.formulas import Atom

FACT_WORK = 15_000
MANY_PEERS = 50
NUMBER = re.compile(r"(\d{1,9})")


class FactSigns:
    def __init__(self, habits: Habits) -> None:
        self.habits, problem, budget = habits, habits.problem, habits.budget
        self.init = set(problem.init)
        self.degrees: Counter[tuple[str, Place]] = Counter()  # how many initial facts have the object there
        self.about = defaultdict(list)  # the facts and values about each set of objects
        self.pieces = {name: NUMBER.split(name) for name in problem.objects}
        for atom in (*problem.init, *problem.values):
            budget.spend(FACT_WORK)
            self.about[frozenset(atom.args)].append(atom)
            self.degrees.update([(name, (atom.predicate, place)) for place, name in enumerate(atom.args)])
        self.traits = Counter(each for atom in budget.limits.watch(problem.init) for each in self._traits(atom, atom))
        self.peers: dict[Place, Counter[tuple[object, int]]] = {}

    def weigh(self, evidence: Evidence, edit: Edit) -> None:
        gone = edit.old and edit.old.atom
        for sign, mention in (-1, edit.old), (1, edit.new):
            if mention is None:
                continue
            atom, present = mention.atom, sign < 0 and edit.owner == INIT
            fellows = self.habits.uses[atom.predicate, "holds"] - present
            for name, trait in zip(("usual company", "usual names"), self._traits(atom, gone), strict=True):
                if len(atom.args) > (name == "usual company") and fellows:
                    evidence[name] += sign * log((self.traits[trait] - present + 0.2) / (fellows + 0.2))
            if edit.owner == INIT:
                company = self._traits(atom, gone)[0]
                if len(atom.args) > 1 and company != (atom.predicate, frozenset()):
                    evidence["completes a pair"] += sign * (self.traits[company] - present + 0.5) / (fellows + 1)
                for place, name in enumerate(atom.args):
                    evidence["like its peers"] += sign * self.want(name, (atom.predicate, place), present)
                self._weigh_groups(evidence, atom, gone, sign)

    def want(self, name: str, slot: Place, present: bool = False) -> float:
        """The log odds of one more fact with the object in the slot, by the objects that are used like it."""
        if slot not in self.peers:
            objects = self.habits.problem.objects
            self.peers[slot] = Counter([(self._uses(each) - {slot}, self.degrees[each, slot]) for each in objects])
        peers, kind, degree = self.peers[slot], self._uses(name) - {slot}, self.degrees[name, slot] - present
        more, same = peers[kind, degree + 1] - present, peers[kind, degree] - (not present)
        return log((min(more, MANY_PEERS) + 0.5) / (min(same, MANY_PEERS) + 0.5))

    def _uses(self, name: str) -> frozenset[Place]:
        """Its types, and where it stands in facts."""
        return frozenset([each for each in self.habits.slots[INIT, name] if self.degrees[name, each] or each[1] < 0])

    def _traits(self, atom: Atom, without: Atom | None) -> list[object]:
        """What else is said of just its objects, and how their names relate."""
        predicate, args = atom
        others = [other for other in self.about.get(frozenset(args), ()) if other not in (atom, without)]
        company = frozenset([(name, tuple(map(args.index, terms))) for name, terms in others])
        pieces = [self.pieces.get(name, [name]) for name in args]
        steps = [
            tuple([int(b) - int(a) for a, b in zip(first[1::2], second[1::2], strict=True)])
            for first, second in pairwise(pieces)
            if first[::2] == second[::2]
        ]
        stems = tuple([each[0] * (len(each) > 1) for each in pieces])
        return [(predicate, company), (predicate, stems, tuple(steps))]

    def _weigh_groups(self, evidence: Evidence, atom: Atom, gone: Atom | None, sign: int) -> None:
        fills = crowds = False
        for group in self.habits.groups.get(atom.predicate, ()):
            if not group.upsetters and group.initial.total() <= len(group.initial) + (gone is not None):
                key = group.key(atom) or ()
                count = group.initial[key] - (gone is not None and group.key(gone) == key)
                fills, crowds = fills or not count, crowds or count > 0
        evidence["fills a group"] += sign * fills
        evidence["crowds a group"] += sign * crowds
