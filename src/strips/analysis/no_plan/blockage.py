"""The unreachable literals behind some goals, as an AND/OR graph, and the excuses that it offers.

An excuse is a set of literals which, if they held at first, would make the goals reachable. A good
one lies upstream: it explains the other missing literals and is not explained by them (Göbelbecker,
Keller, Eyerich, Brenner and Nebel, "Coming up with good excuses", 2010).
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from heapq import heappop, heappush
from operator import and_
from typing import NamedTuple

from strips.analysis.literals import Binding, Literal
from strips.analysis.no_plan.closest import MISPLACED, Closest, Lacks
from strips.analysis.no_plan.subsets import smallest
from strips.analysis.relaxation import Provider, fitting
from strips.model.features import only_derived
from strips.model.plan import Step

MOST_LITERALS = 2000
MOST_WORK = 150_000_000
LITERAL_WORK = 2000
MOST_ALIKE = 4  # options of one provider that lack the same predicates
SLACK = 2  # how much heavier than the best an option may be


class Option(NamedTuple):
    step: Step | None  # None for an axiom
    lacks: Lacks


class Blockage:
    def __init__(self, closest: Closest, goals: Sequence[Literal]) -> None:
        self.closest = closest
        self.problem = closest.relaxation.problem
        self.goals = goals
        self.options: dict[Literal, list[Option]] = {}  # of the literals that were looked into
        self.users: dict[Literal, list[tuple[Literal, Option]]] = defaultdict(list)
        self._explore()
        self.bits = {literal: 1 << number for number, literal in enumerate(self.options)}
        self.sources = self._sources()
        self.reach = self._reach()
        self.candidates = sorted(filter(self._can_be_blamed, self.options), key=self._doubt)

    def excuses(self) -> Iterator[list[Literal]]:
        """The likeliest first. Each blames predicates that no earlier one did, where the graph allows."""
        blamed: set[str] = set()
        while excuse := self._excuse([each for each in self.candidates if each[0].predicate not in blamed]):
            yield excuse
            blamed.add(excuse[0][0].predicate)

    def closure(self, assumed: Iterable[Literal]) -> dict[Literal, Option | None]:
        """All that follows from the literals, each with the option by which it first does."""
        found: dict[Literal, Option | None] = dict.fromkeys(assumed)
        queue = list(found)
        for literal in queue:
            for user, option in self.users[literal]:
                if user not in found and all(lacked in found for lacked in option.lacks):
                    found[user] = option
                    queue.append(user)
        return found

    def is_enough(self, literal: Literal) -> bool:
        return all(self.sources[goal] & self.bits[literal] for goal in self.goals)

    def way_back(self, literal: Literal) -> Option | None:
        """An option that the literal itself would make possible: the sign of a circle."""
        bit = self.bits[literal]
        circular = (each for each in self.options[literal] if all(self.sources[lacked] & bit for lacked in each.lacks))
        return next(circular, None)

    def _excuse(self, candidates: list[Literal]) -> list[Literal]:
        def enough(assumed: Iterable[Literal]) -> bool:
            self.closest.relaxation.budget.spend(LITERAL_WORK * len(self.options))
            return self.closure(assumed).keys() >= set(self.goals)

        return smallest(candidates, enough) if enough(candidates) else []

    def _explore(self) -> None:
        """Follows the lightest options first, so that a cut leaves out only unlikely literals."""
        budget = self.closest.relaxation.budget
        end = budget.work + MOST_WORK
        queue = [(0, place, goal) for place, goal in enumerate(self.goals)]
        while queue:
            detour, _, literal = heappop(queue)
            if literal in self.options:
                continue
            if detour and (len(self.options) >= MOST_LITERALS or budget.work > end):
                return
            options = self.options[literal] = self._options(literal)
            for option in options:
                extra = self.closest.weight(option.lacks) - self.closest.weight(options[0].lacks)
                for lacked in option.lacks:
                    self.users[lacked].append((literal, option))
                    heappush(queue, (detour + 1 + 2 * extra, len(self.options), lacked))

    def _options(self, literal: Literal) -> list[Option]:
        found: dict[frozenset[Literal], Option] = {}
        for provider, binding in fitting(self.problem, literal):
            alike: Counter[tuple[str, ...]] = Counter()
            best = None
            for instance, lacks in self.closest.instances(provider.parameters, provider.condition, binding):
                if not lacks:  # it contradicts itself
                    continue
                best = best or self.closest.weight(lacks)
                if self.closest.weight(lacks) > best + SLACK:
                    break
                shape = tuple(atom.predicate for atom, _ in lacks)
                if alike[shape] < MOST_ALIKE and frozenset(lacks) not in found:
                    alike[shape] += 1
                    found[frozenset(lacks)] = Option(_step(provider, instance), lacks)
        options = sorted(found.values(), key=lambda option: self.closest.weight(option.lacks))
        return [option for option in options if literal not in option.lacks] or options

    def _sources(self) -> dict[Literal, int]:
        """For each literal, the bits of those that would bring it about each alone."""
        sources = defaultdict(int, self.bits)
        changed = dict.fromkeys(self.options)
        while changed:
            self.closest.relaxation.budget.spend(LITERAL_WORK)
            for user, option in self.users[changed.popitem()[0]]:
                more = reduce(and_, [sources[lacked] for lacked in option.lacks]) & ~sources[user]
                if more:
                    sources[user] |= more
                    changed[user] = None
        return sources

    def _reach(self) -> dict[Literal, int]:
        """How many literals each would bring about: the column sums of the sources' bits."""
        rows = [f"{self.sources[literal]:0{len(self.bits)}b}" for literal in self.options]
        return dict(zip(reversed(self.bits), [column.count("1") for column in zip(*rows, strict=True)], strict=True))

    def _can_be_blamed(self, literal: Literal) -> bool:
        return literal[0].predicate not in only_derived(self.problem) or not self.options[literal]

    def _doubt(self, literal: Literal) -> tuple[int, ...]:
        bit = self.bits[literal]
        dead_end = not self.options[literal]
        return (
            not dead_end and self.way_back(literal) is None,
            self.closest.implausibility.of(literal) == MISPLACED,
            -sum(bool(self.sources[goal] & bit) for goal in self.goals),
            not dead_end,
            -self.reach[literal],
            self.closest.implausibility.transposed(literal[0]) is None if dead_end else False,
            -len(self.users[literal]),
        )


def _step(provider: Provider, binding: Binding) -> Step | None:
    action = provider.action
    return None if action is None else Step(action.name, tuple(binding[name] for name, _ in action.parameters))
