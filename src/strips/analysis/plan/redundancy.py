"""Steps that a plan can do without (Nakhost and Müller, "Action elimination and plan neighborhood graph search", 2010).

Leave out one step and each later one that then fails; if the goal still holds, they all go. Only
the atoms on which the two runs differ are followed, from one use to the next. The plan stays valid
throughout. Finding the most steps that can go is NP-hard, so others may remain.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Container, Sequence
from heapq import heappop, heappush

from strips.analysis.footprints import Footprint
from strips.analysis.literals import Literal
from strips.limits import Limits
from strips.limits.budget import Budget
from strips.model.formulas import Atom

# How many steps one omission may take with it: any number in a short plan, a few in a long one.
FOLLOWED_IN_ALL = 40_000
FOLLOWED_AT_LEAST = 8
STEP_WORK = 10_000


def redundant_steps(footprints: Sequence[Footprint], initial: Container[Atom], budget: Budget) -> list[int]:
    """Steps, counted from 1, that can all be left out together. The last footprint is the goal's."""
    plan = _Plan(footprints, initial, budget.limits)
    longest = max(FOLLOWED_AT_LEAST, FOLLOWED_IN_ALL // len(footprints))
    gone: set[int] = set()
    progress = True
    while progress:  # a step may have served only one that went later
        progress = False
        for position in budget.limits.watch(reversed(range(len(footprints)))):
            if position not in gone and position not in plan.essential:
                omitted = plan.omission(position, longest, budget)
                plan.remove(omitted)
                gone.update(omitted)
                progress = progress or bool(omitted)
    return sorted(position + 1 for position in gone)


class _Plan:
    def __init__(self, footprints: Sequence[Footprint], initial: Container[Atom], limits: Limits) -> None:
        self.footprints = footprints
        self.initial = initial
        self.needed = [{atom for atom, _ in needs} for needs, _, _ in limits.watch(footprints)]
        self.writers: dict[Atom, list[int]] = defaultdict(list)
        self.readers: dict[Atom, list[int]] = defaultdict(list)
        for position, (needs, gives, _) in enumerate(limits.watch(footprints)):
            for atom, _ in needs:
                self.readers[atom].append(position)
            for atom in gives:
                self.writers[atom].append(position)
        self.essential = self._essential(limits)
        self.flips: dict[int, set[Atom]] = {}  # what a step changes in the full run; known for some

    def _essential(self, limits: Limits) -> set[int]:
        """The goal, each step that changes a value, and each that alone gives an essential one what it needs."""
        givers: dict[Literal, list[int]] = defaultdict(list)
        for position, (_, gives, _) in enumerate(limits.watch(self.footprints)):
            for literal in gives.items():
                givers[literal].append(position)
        essential = {place for place, each in enumerate(self.footprints) if each.numbers.values}
        essential.add(len(self.footprints) - 1)
        for position in limits.watch(reversed(range(len(self.footprints)))):
            for atom, truth in self.footprints[position].needs if position in essential else ():
                if (atom in self.initial) != truth and bisect_left(givers[atom, truth], position) == 1:
                    essential.add(givers[atom, truth][0])
        return essential

    def omission(self, first: int, longest: int, budget: Budget) -> list[int]:
        """The steps that go with the first one, itself included. Empty if the plan cannot spare them."""
        omitted: list[int] = []
        differing: set[Atom] = set()  # the atoms that have another truth in the shorter run than in the full one
        upcoming, listed = [first], {first}
        while upcoming:
            position = heappop(upcoming)
            gives = self.footprints[position].gives
            failing = self.needed[position] & differing  # by the smaller: effects' conditions can be thousands
            if position != first and not failing:
                differing.difference_update(gives)
                continue
            if position in self.essential or len(omitted) == longest:
                return []
            budget.spend(STEP_WORK)
            omitted.append(position)
            differing ^= self._flipped(position)  # the shorter run leaves these as they are
            for atom in failing.union(gives) & differing:
                for users in self.readers[atom], self.writers[atom]:
                    following = bisect_right(users, position)
                    if following < len(users) and users[following] not in listed:
                        listed.add(users[following])
                        heappush(upcoming, users[following])
        return omitted

    def _flipped(self, position: int) -> set[Atom]:
        if position not in self.flips:
            gives = self.footprints[position].gives
            self.flips[position] = {atom for atom in gives if self._truth_before(atom, position) != gives[atom]}
        return self.flips[position]

    def remove(self, positions: list[int]) -> None:
        for position in positions:
            self.flips.clear()
            needs, gives, _ = self.footprints[position]
            for users in [self.readers[atom] for atom, _ in needs] + [self.writers[atom] for atom in gives]:
                del users[bisect_left(users, position)]

    def _truth_before(self, atom: Atom, position: int) -> bool:
        writers = self.writers[atom]
        before = bisect_left(writers, position)
        return self.footprints[writers[before - 1]].gives[atom] if before else atom in self.initial
