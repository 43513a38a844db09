"""The signs for and against an edit of an action, read off the action itself and off its fellows."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log1p

from strips.analysis.fixes.habits import Evidence, Habits
from strips.analysis.mentions import Edit, Mention
from strips.model.formulas import EQUALS

INVERSE = {"adds": "deletes", "deletes": "adds"}


class SchemaSigns:
    def __init__(self, habits: Habits) -> None:
        self.habits = habits
        self.own = {owner: each for owner, each in habits.mentions.items() if owner >= 0}
        self.users: dict[tuple[str, str], set[int]] = defaultdict(set)  # by role and predicate
        for owner, each in self.own.items():
            for mention in each:
                self.users[mention.role, mention.atom.predicate].add(owner)
        self.pairs: dict[tuple[int, str, str], set[object]] = {}
        self.before: dict[int, dict[str, float]] = {}

    def weigh(self, evidence: Evidence, edit: Edit) -> None:
        _, owner, old, new = edit
        rest = [mention for mention in self.own[owner] if mention != old]
        after = [*rest, new] if new else rest
        if owner not in self.before:
            self.before[owner] = self._form(owner, self.own[owner])
        for name, amount in self._form(owner, after).items():
            evidence[name] += amount - self.before[owner][name]
        for sign, mention in (-1, old), (1, new):
            if mention:
                side = "effect" if mention.change else "condition"
                evidence[f"like another action's {side}"] += sign * self._likeness(owner, mention, rest, mention.role)
                inverse = INVERSE.get(mention.role)
                evidence["mirrors another action"] += sign * self._likeness(owner, mention, rest, inverse)
        names = {mention.atom.predicate for mention in (old, new) if mention and mention.change}
        for group in [group for name in names for group in self.habits.groups.get(name, ()) if group.is_exclusive]:
            if group.upsetters in ((), (owner,)) and bool(group.upsetters) != bool(group.surplus(after)):
                keeps = any(each.change and each.atom.predicate in group.parts for each in after)
                name = f"{'mends' if group.upsetters else 'breaks'} a mutex group"
                evidence[name] = max(evidence[name], log1p(len(group.keepers - {owner}) + keeps))

    def _form(self, owner: int, mentions: Sequence[Mention]) -> dict[str, float]:
        atoms = defaultdict(set)
        for role, atom, _, _ in mentions:
            atoms[role].add(atom)
        needs, forbids, adds, deletes = atoms["needs"], atoms["forbids"], atoms["adds"], atoms["deletes"]
        uses = Counter(term for atom in needs | forbids | adds | deletes for term in atom.args)
        keys = [
            (id(group), group.key(atom))
            for atom in needs
            for group in self.habits.groups.get(atom.predicate, ())
            if not group.upsetters and group.is_exclusive
        ]
        return {
            "deletes what it does not need": len(deletes - needs),
            "adds what it needs": len(adds & (needs | deletes)),
            "contradiction": len(needs & forbids),
            "needs two of a group": len(set(keys)) < len(keys),
            "negative condition": len([atom for atom in forbids if atom.predicate != EQUALS]),
            "adds nothing": adds <= needs,
            "parameter used once": sum(uses[name] == 1 for name, _ in self.habits.schemas[owner].parameters),
            "ties two terms": len({frozenset(atom.args) for atom in needs if len(atom.args) > 1}),
        }

    def _likeness(self, owner: int, mention: Mention, rest: Sequence[Mention], role: str | None) -> float:
        """The greatest share of the mention's ties to the rest that one other schema has, for that role."""
        name, mirrored = mention.atom.predicate, role != mention.role
        ties = _ties(mention, [each for each in rest if each.change] if mirrored else rest, mirrored)
        best = 0
        for other in self.users[role, name] - {owner} if role and ties else ():
            if (key := (other, role or "", name)) not in self.pairs:
                fellows = self.own[other]
                alike = [each for each in fellows if each.role == role and each.atom.predicate == name]
                self.pairs[key] = {tie for each in alike for tie in _ties(each, fellows, False)}
            best = max(best, len(ties & self.pairs[key]))
        return best / (len(ties) or 1)


def _ties(mention: Mention, others: Sequence[Mention], mirrored: bool) -> set[object]:
    """How a mention shares terms with each of the others."""
    places = {term: place for place, term in enumerate(mention.atom.args)}
    return {
        (INVERSE[role] if mirrored else role, atom.predicate, tuple(map(places.get, atom.args)))
        for role, atom, _, _ in others
        if (role, atom) != mention[:2]
    }
