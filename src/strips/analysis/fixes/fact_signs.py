"""The signs for and against an edit of the initial state: whether a fact makes its objects more like their peers."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from math import log

from strips.analysis.fixes.habits import Evidence, Habits, Place
from strips.analysis.mentions import GOAL, INIT, Edit
from strips.limits.budget import Budget
from strips.model.formulas import Atom

FACT_WORK = 15_000
NUMBER = re.compile(r"(\d{1,9})")


class FactSigns:
    def __init__(self, habits: Habits, budget: Budget) -> None:
        self.habits = habits
        problem = habits.problem
        self.init = set(problem.init)
        self.goals = {mention.atom for mention in habits.mentions[GOAL]}
        self.degrees: Counter[tuple[str, Place]] = Counter()  # how many initial facts have the object there
        self.about = defaultdict(list)  # the facts and values about each set of objects
        self.pieces = {name: NUMBER.split(name) for name in problem.objects}
        for atom in (*problem.init, *problem.values):
            budget.spend(FACT_WORK)
            self.about[frozenset(atom.args)].append(atom)
            self.degrees.update([(name, (atom.predicate, place)) for place, name in enumerate(atom.args)])
        self.traits = Counter(each for atom in budget.limits.watch(problem.init) for each in self._traits(atom, atom))
        self.peers: dict[Place, Counter[tuple[object, int]]] = {}
        self.known: dict[tuple[str, Place, bool], tuple[float, ...]] = {}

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
                    by_type, by_role = self.want(name, (atom.predicate, place), present)
                    evidence["like its type"] += sign * by_type
                    evidence["like its peers"] += sign * by_role
                evidence["goal at first"] += sign * (atom in self.goals)
                self._weigh_groups(evidence, atom, gone, sign)

    def want(self, name: str, slot: Place, present: bool = False) -> tuple[float, ...]:
        """The log odds of one more fact with the object in the slot, by those of its type and those used like it."""
        if slot not in self.peers:
            objects = self.habits.problem.objects
            self.peers[slot] = Counter(
                (kind, self.degrees[each, slot]) for each in objects for kind in self._kinds(each, slot)
            )
        if (name, slot, present) not in self.known:
            peers, degree = self.peers[slot], self.degrees[name, slot] - present
            self.known[name, slot, present] = tuple(
                log(
                    (min(peers[kind, degree + 1] - present, 50) + 0.5)
                    / (min(peers[kind, degree] - (not present), 50) + 0.5)
                )
                for kind in self._kinds(name, slot)
            )
        return self.known[name, slot, present]

    def _kinds(self, name: str, slot: Place) -> tuple[object, object]:
        """Its types with its name less the digits; and the other slots that it stands in."""
        slots = frozenset([each for each in self.habits.slots[INIT, name] if self.degrees[name, each] or each[1] < 0])
        return (self.habits.problem.objects[name], self.pieces[name][0] * (len(self.pieces[name]) > 1)), slots - {slot}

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
        rivals = any(len(group.parts) > 1 and group.initial for group in self.habits.groups.get(atom.predicate, ()))
        evidence["unlike its group"] += (sign > 0) * (rivals and not self.habits.uses[atom.predicate, "holds"])
        evidence["fills a group"] += sign * fills
        evidence["crowds a group"] += sign * crowds
