"""Steps that a plan can do without (Nakhost and Müller, "Action elimination and plan neighborhood graph search", 2010).

Leave out one step and each later one that then fails; if the goal still holds, they all go. Only
the atoms on which the two runs differ are followed, from one use to the next. The plan stays valid
throughout. Finding the most steps that can go is NP-hard, so others may remain.

The search has its own action elimination, which replays packed states for a bounded work. That takes a ground task,
which a given plan need not have, and time by the square of the plan's length; this one needs only the plan's steps.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from functools import cached_property
from heapq import heappop, heappush

from strips.analysis.footprints import Footprint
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
        self.limits = limits
        self.essential = self._essential(limits)
        self.flips: dict[int, set[Atom]] = {}  # what a step changes in the full run; known for some

    @cached_property
    def needed(self) -> list[set[Atom]]:
        """Like the next two, it is never made if every step is essential."""
        return [{atom for atom, _ in each.needs} for each in self.limits.watch(self.footprints)]

    @cached_property
    def readers(self) -> dict[Atom, list[int]]:
        return self._positions(self.needed)

    @cached_property
    def writers(self) -> dict[Atom, list[int]]:
        return self._positions([each.gives for each in self.footprints])

    def _positions(self, atoms_of_steps: Iterable[Iterable[Atom]]) -> dict[Atom, list[int]]:
        positions = defaultdict(list)
        for position, atoms in enumerate(self.limits.watch(atoms_of_steps)):
            for atom in atoms:
                positions[atom].append(position)
        return positions

    def _essential(self, limits: Limits) -> set[int]:
        """The goal, each step that changes a value, and each that alone gives an essential one what it needs."""
        first: dict[Atom, int] = {}  # of the steps that give an atom another truth than its initial one
        second: dict[Atom, int] = {}
        for position, (_, gives, _) in enumerate(limits.watch(self.footprints)):
            for atom, truth in gives.items():
                if (atom in self.initial) != truth:
                    (second if atom in first else first).setdefault(atom, position)
        essential = {place for place, each in enumerate(self.footprints) if each.numbers.values}
        essential.add(len(self.footprints) - 1)
        for position in limits.watch(reversed(range(len(self.footprints)))):
            for atom, truth in self.footprints[position].needs if position in essential else ():
                has_one_giver = first.get(atom, position) < position <= second.get(atom, position)
                if has_one_giver and (atom in self.initial) != truth:
                    essential.add(first[atom])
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
            needs, gives = self.needed[position], self.footprints[position].gives
            for users in [self.readers[atom] for atom in needs] + [self.writers[atom] for atom in gives]:
                del users[bisect_left(users, position)]

    def _truth_before(self, atom: Atom, position: int) -> bool:
        writers = self.writers[atom]
        before = bisect_left(writers, position)
        return self.footprints[writers[before - 1]].gives[atom] if before else atom in self.initial
