"""A plan's partial order with its causal links, and a cut through it that moves on as steps show their effects."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Mapping, Sequence

from strips.analysis.footprints import Footprint, entries
from strips.analysis.literals import Literal
from strips.analysis.plan.order import partial_order
from strips.analysis.plan.replay import goal_footprint, replay
from strips.analysis.plan.support import Support
from strips.execution.scene import Delta, Scene
from strips.execution.tracking.claims import Claim, locks
from strips.model.expressions import Number
from strips.model.features import is_durative
from strips.model.formulas import Atom, Formula
from strips.model.plan import Step
from strips.model.world import World

Shifts = Mapping[int, Mapping[Atom, Number]]  # by how much the step at each position changes values
START, GOAL = -1, -2
LINK_WORK = 100


class Order:
    """Of the steps at some positions of a plan, which work in `world`. `actions` has them as the user stated them."""

    def __init__(self, world: World, plan: Sequence[Step], positions: Sequence[int], goal: Formula, actions: World):
        self.budget = world.budget
        steps, support = [plan[position] for position in positions], Support(world)
        footprints = [*replay(support, steps, len(steps)), goal_footprint(support, goal)]
        nodes = [START, *positions, GOAL]
        self.footprints: dict[int, Footprint] = dict(zip(positions, footprints, strict=False))
        self.links: dict[int, list[tuple[int, Literal]]] = {node: [] for node in nodes}
        for row, column, atom, truth in entries(footprints):
            self.links[nodes[row + 1]].append((nodes[column], (atom, truth)))
        self.atoms = {atom for each in footprints for atom, _ in each.needs}
        self.after: dict[int, list[int]] = {node: [] for node in nodes}
        for before, after in partial_order(footprints, self.budget):
            self.after[nodes[before]].append(nodes[after])
        self.locks = {step: locks(actions, step) for step in dict.fromkeys(steps)}
        self._chain(plan, positions, is_durative(actions.problem))

    def _chain(self, plan: Sequence[Step], positions: Sequence[int], scheduled: bool) -> None:
        """Repeats of a step keep the plan's order. So do the steps that share a lock, if a schedule gave them one."""
        latest: dict[object, int] = {}
        for position in positions:
            step = plan[position]
            for shared in [(step, False), *[(lock, True) for lock in self.locks[step] if scheduled]]:
                if shared in latest:
                    self.after[latest[shared]].append(position)
                latest[shared] = position

    def claim(self, position: int, step: Step) -> Claim:
        footprint = self.footprints[position]
        held = [(lock, truth) for lock in self.locks[step] for truth in (False, True)]
        return Claim(footprint.needs, [*footprint.gives.items(), *held])

    def least_left(self, state: Container[Atom], forced: Iterable[int]) -> set[int] | None:
        """The fewest steps that are left to do in the state, or None if no part of the order works.

        They include all that come after any of them, and the producer of each link into them whose literal is false.
        Both are implications, so there is one least such set, and it is found in linear time.
        """
        left = {GOAL, *forced}
        agenda = list(left)
        while agenda:
            node = agenda.pop()
            self.budget.spend(LINK_WORK * (1 + len(self.links[node])))
            producers = [producer for producer, (atom, truth) in self.links[node] if (atom in state) != truth]
            if START in producers:
                return None
            fresh = {*producers, *self.after[node]} - left
            left |= fresh
            agenda += fresh
        return left - {GOAL}


class Cut:
    """The steps that are `left` work in the state that the cut predicts. `drift` is how the scene differs from that."""

    def __init__(self, order: Order, left: set[int], shifts: Shifts, scene: Scene) -> None:
        self.order, self.left, self.shifts, self.scene = order, left, shifts, scene
        self.drift = Delta()
        self.waiting = Counter([later for position in left for later in order.after[position]])
        self.frontier: set[int] = set()  # the steps left that wait for no other
        self.writers: dict[Atom, set[int]] = defaultdict(set)  # among those
        self.unchecked: list[int] = []
        self.passed: list[int] = []
        for position in left - self.waiting.keys():
            self._expose(position)

    def catch_up(self, running: Collection[int], meters: Container[Atom] | None = None) -> None:
        """Pass each step whose effects are there. With `meters`, values that only move one way, a step also
        passes if those have moved, though a later step has undone the rest.
        """
        for changed in [*self.drift.atoms, *self.drift.shifts]:
            self.unchecked += self.writers.get(changed, ())
        # Steps with atoms to show go first, and take their share of a value that several steps change.
        self.unchecked = [each for each in self.unchecked if each in self.frontier and each not in running]
        self.unchecked.sort(key=lambda position: (bool(self.order.footprints[position].gives), -position))
        while self.unchecked:
            position = self.unchecked.pop()
            if position in self.frontier and position not in running and self._shows(position, meters):
                self.pass_step(position)
        self.unchecked = [*running]  # one may end without changing anything

    def left_by_values(self, running: Collection[int]) -> set[int]:
        """Several steps may have been taken since the last look, of which only the values still tell."""
        trial = Cut(self.order, set(self.left), self.shifts, self.scene)
        trial.drift.add(self.drift)
        moves = {(term, amount > 0) for position in self.left for term, amount in self.shifts.get(position, {}).items()}
        trial.catch_up(running, {term for term, rises in moves if (term, not rises) not in moves})
        return trial.left

    def pass_step(self, position: int) -> None:
        for atom, truth in self.order.footprints[position].gives.items():
            (self.drift.atoms.discard if (atom in self.scene) == truth else self.drift.atoms.add)(atom)
            self.writers[atom].discard(position)
        for term, amount in self.shifts.get(position, {}).items():
            self.drift.shift(term, -amount)
            self.writers[term].discard(position)
        self.left.remove(position)
        self.frontier.remove(position)
        self.passed.append(position)
        for later in self.order.after[position]:
            self.waiting[later] -= 1
            if not self.waiting[later]:
                self._expose(later)

    def _shows(self, position: int, meters: Container[Atom] | None) -> bool:
        gives, shifts = self.order.footprints[position].gives, self.shifts.get(position, {})
        shifted = all(amount * self.drift.shifts.get(term, 0) > 0 for term, amount in shifts.items())
        if meters is not None and shifts:
            metered = [shifts[term] * self.drift.shifts.get(term, 0) > 0 for term in shifts if term in meters]
            if all(metered) if metered else shifted:
                return True
        given = all((atom in self.scene) == truth for atom, truth in gives.items())
        return given and (shifted or not self.drift.atoms.isdisjoint(gives))

    def _expose(self, position: int) -> None:
        self.frontier.add(position)
        self.unchecked.append(position)
        for written in [*self.order.footprints[position].gives, *self.shifts.get(position, ())]:
            self.writers[written].add(position)
