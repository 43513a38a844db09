"""The signs for and against an edit of an action, read off the action itself and off its fellows."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log1p

from strips.analysis.balance import Balance
from strips.analysis.fixes.habits import Evidence, Habits
from strips.analysis.mentions import Edit, Mention
from strips.model.formulas import EQUALS

INVERSE = {"adds": "deletes", "deletes": "adds"}
STEM = 4  # letters that two names must share to count as related


class SchemaSigns:
    def __init__(self, habits: Habits) -> None:
        self.habits = habits
        self.own = {owner: each for owner, each in habits.mentions.items() if owner >= 0}
        self.outlines = {_outline(each, 1) for each in self.own.values()}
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
                evidence["mirrors another action"] += sign * self._likeness(
                    owner, mention, rest, INVERSE.get(mention.role)
                )
                evidence["named like the action"] += sign * self._related(owner, mention)
        names = {mention.atom.predicate for mention in (old, new) if mention and mention.change}
        for name in names:
            for group in self.habits.groups.get(name, ()):
                _weigh_balance(evidence, group, owner, after)

    def _form(self, owner: int, mentions: Sequence[Mention]) -> dict[str, float]:
        atoms = defaultdict(set)
        net: dict[str, int] = defaultdict(int)
        for role, atom, _, _ in mentions:
            atoms[role].add(atom)
            for term in atom.args if role in INVERSE else ():
                net[term] += 1 if role == "adds" else -1
        needs, forbids, adds, deletes = atoms["needs"], atoms["forbids"], atoms["adds"], atoms["deletes"]
        parameters = {name for name, _ in self.habits.schemas[owner].parameters}
        unbound = parameters.difference(*[atom.args for atom in needs])
        uses = Counter(term for atom in needs | forbids | adds | deletes for term in atom.args)
        keys = [
            (id(group), group.key(atom))
            for atom in needs
            for group in self.habits.groups.get(atom.predicate, ())
            if not group.upsetters and group.is_exclusive
        ]
        return {
            "unused parameter": len(unbound.difference(*[atom.args for atom in forbids | adds | deletes])),
            "unbound parameter": len(unbound),
            "deletes what it does not need": len(deletes - needs),
            "adds what it needs": len(adds & (needs | deletes)),
            "contradiction": len(needs & forbids),
            "needs two of a group": len(set(keys)) < len(keys),
            "negative condition": len([atom for atom in forbids if atom.predicate != EQUALS]),
            "adds nothing": adds <= needs,
            "parameter in no effect": len(parameters.difference(net)),
            "parameter used once": sum(uses[name] == 1 for name in parameters),
            "ties two terms": len({frozenset(atom.args) for atom in needs if len(atom.args) > 1}),
            "deletes nothing": not deletes,
            "uneven": abs(len(adds) - len(deletes)),
            "uneven for a term": sum(map(abs, net.values())),
            "has an inverse": _outline(mentions, -1) in self.outlines,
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

    def _related(self, owner: int, mention: Mention) -> bool:
        action = self.habits.schemas[owner].name
        words = [mention.atom.predicate, *[term for term in mention.atom.args if not term.startswith("?")]]
        stems = [word[start : start + STEM] for word in words for start in range(len(word) - STEM + 1)]
        return mention.role == "adds" and any(stem in action for stem in stems)


def _ties(mention: Mention, others: Sequence[Mention], mirrored: bool) -> set[object]:
    """How a mention shares terms with each of the others."""
    places = {term: place for place, term in enumerate(mention.atom.args)}
    return {
        (INVERSE[role] if mirrored else role, atom.predicate, tuple(map(places.get, atom.args)))
        for role, atom, _, _ in others
        if (role, atom) != mention[:2]
    }


def _outline(mentions: Sequence[Mention], sign: int) -> frozenset[object]:
    """The effects, or with a sign of -1 their opposites, whatever the variables are called."""
    changes = defaultdict(list)
    for role, (name, args), _, _ in mentions:
        if role in INVERSE:
            for place, term in enumerate(args or ("",)):
                changes[term].append((name, place, sign if role == "adds" else -sign))
    return frozenset((term[:1] == "?" or term, frozenset(each)) for term, each in changes.items())


def _weigh_balance(evidence: Evidence, group: Balance, owner: int, after: Sequence[Mention]) -> None:
    if group.upsetters in ((), (owner,)) and bool(group.upsetters) != bool(group.surplus(after)):
        keepers = len(group.keepers - {owner}) + any(
            each.change and each.atom.predicate in group.parts for each in after
        )
        name = f"{'mends' if group.upsetters else 'breaks'} a {'mutex group' if group.is_exclusive else 'balance'}"
        evidence[name] = max(evidence[name], log1p(keepers))
