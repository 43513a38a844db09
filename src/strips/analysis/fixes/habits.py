"""What is usual in one model: which argument places take the same things, and which names are used how."""

from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import islice, product
from math import log1p

from strips.analysis.balance import Balance, groups
from strips.analysis.mentions import GOAL, INIT, Mention, conditions, mentions, schemas
from strips.limits.budget import Budget
from strips.model.formulas import EQUALS, OBJECT, Atom
from strips.model.hierarchy import supertypes
from strips.model.problem import Problem
from strips.model.walking import effects_of

Place = tuple[str, int]  # a predicate and a place; or a type, with -1
Evidence = defaultdict[str, float]  # how much there is of each sign that `weights` knows

MENTION_WORK = 3000
MOST_NAMES = 1000
ROLES = ("needs", "forbids", "adds", "deletes", "holds")


class Habits:
    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.problem = problem
        self.budget = budget
        self.schemas = problem.memo(schemas)
        self.mentions = {number: mentions(schema) for number, schema in enumerate(budget.limits.watch(self.schemas))}
        self.groups: dict[str, list[Balance]] = defaultdict(list)
        for group in groups([*self.mentions.values()][: len(problem.domain.actions)], problem.init, budget):
            for name in group.parts:
                self.groups[name].append(group)
        self.mentions[INIT] = [Mention("adds", atom) for atom in problem.init]
        self.mentions[GOAL] = conditions(problem.goal, "goal")
        self.uses: Counter[tuple[str, str]] = Counter()  # of each predicate in each role; "holds" is for initial facts
        self.names: Counter[str] = Counter()  # of each object
        self.slots: dict[tuple[int, str], Counter[Place]] = defaultdict(Counter)  # of each term, by its `scope`
        self.constants: dict[Place, dict[str, None]] = defaultdict(dict)  # that a condition asks for
        for owner, own in self.mentions.items():
            for role, atom, _, _ in own:
                budget.spend(MENTION_WORK)
                self.uses[atom.predicate, "holds" if owner == INIT else role] += 1
                self.names.update(atom.args)
                for place, term in enumerate(atom.args if atom.predicate != EQUALS else ()):
                    self.slots[scope(owner, term), term][atom.predicate, place] += 1
                    if role in ("needs", "forbids") and term in (
                        problem.domain.constants if owner == GOAL and not problem.spelling else problem.objects
                    ):
                        self.constants[atom.predicate, place][term] = None
        for (owner, term), slots in self.slots.items():
            slots.update([(name, -1) for name in self.types(owner, term) if name != OBJECT])
        self.links: Counter[tuple[Place, Place]] = Counter()  # how many terms stand in both slots
        for together, count in Counter(map(tuple, self.slots.values())).items():
            budget.spend(100 * len(together) ** 2)
            self.links.update(dict.fromkeys(product(together, together), count))

    def types(self, owner: int, term: str) -> tuple[str, ...]:
        if not term.startswith("?") or owner < 0:
            return self.problem.objects.get(term, (OBJECT,))
        schema = self.schemas[owner]
        declared = (*schema.parameters, *[each for effect in effects_of(schema) for each in effect.parameters])
        return next((types for name, types in declared if name == term), (OBJECT,))

    def fits(self, owner: int, term: str, slot: Place) -> bool:
        """By the declared types. An object has all of its types, and a variable any one."""
        above, wanted = self.problem.domain.memo(supertypes), self.problem.domain.predicates[slot[0]][slot[1]].types
        fitting = [not above[own].isdisjoint(wanted) for own in self.types(owner, term)]
        return all(fitting) if term.startswith("?") else any(fitting)

    def well_typed(self, owner: int, atom: Atom) -> bool:
        return all(self.fits(owner, term, (atom.predicate, place)) for place, term in enumerate(atom.args))

    def strangeness(self, owner: int, term: str, slot: Place, without: Atom | None = None) -> float:
        """The share of the term's other slots that no other term combines with this one."""
        own = self.slots[scope(owner, term), term]
        gone = [(without[0], place) for place, each in enumerate(without.args) if each == term] if without else []
        others = [other for other, count in own.items() if count > (other in gone)]
        if slot in others or self.links[slot, slot] <= (slot in own):
            return 0
        known = [other for other in others if self.links[other, other] > 1]
        return sum(self.links[slot, other] <= (slot in own) for other in known) / (len(known) or 1)

    def misplaced(self, owner: int, atom: Atom, without: Atom | None) -> float:
        slots = enumerate(atom.args if atom.predicate != EQUALS else ())
        return max([0, *[self.strangeness(owner, term, (atom.predicate, place), without) for place, term in slots]])

    def weigh_spelling(self, evidence: Evidence, old: Atom, new: Atom) -> None:
        """Names in one model share syllables, and a slip makes new ones."""
        domain = self.problem.domain
        for wrong, right in zip((old.predicate, *old.args), (new.predicate, *new.args), strict=True):
            if wrong != right:
                names = [*domain.predicates, *[each.name for each in domain.actions]]
                names += islice(self.problem.objects, MOST_NAMES)
                text = " ".join([name for name in names if name not in (wrong, right)])
                evidence["odd syllables"] = _odd_syllables(right, text) - _odd_syllables(wrong, text)
                evidence["short name"] = len(right) < 3
                evidence["commoner name"] = log1p(self.names[right] + sum(self.uses[right, role] for role in ROLES))

    def weigh_usage(self, evidence: Evidence, owner: int, old: Mention | None, new: Mention | None) -> None:
        """How the edit changes the ways in which predicates are used, and how well its arguments fit."""
        shifts: Counter[tuple[str, str]] = Counter()
        for sign, mention in (-1, old), (1, new):
            if mention:
                shifts[mention.atom.predicate, "holds" if owner == INIT else mention.role] += sign
                evidence["strange argument"] += sign * self.misplaced(owner, mention.atom, old and old.atom)
        for name in {name for name, _ in shifts} - {EQUALS}:
            for sign in -1, 1:
                roles = {role for role in ROLES if self.uses[name, role] + (sign > 0) * shifts[name, role]}
                for sign_name, present in _usage(roles).items():
                    evidence[sign_name] += sign * present


def scope(owner: int, term: str) -> int:
    """An object is the same everywhere."""
    return owner if term.startswith("?") else INIT


def _odd_syllables(name: str, text: str) -> int:
    return sum(name[start : start + 3] not in text for start in range(len(name) - 2))


def _usage(roles: Collection[str]) -> dict[str, bool]:
    needed, read, added = "needs" in roles, "needs" in roles or "forbids" in roles, "adds" in roles
    return {
        "never true": (read or "deletes" in roles) and not added and "holds" not in roles,
        "never read": not read and (added or "holds" in roles),
        "never restored": needed and "deletes" in roles and not added,
    }
