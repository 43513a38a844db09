"""A cut through a partial order, which moves on as steps show their effects, in time by what has changed."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Mapping

from strips.execution.scene import Change, Scene
from strips.execution.tracking.order import Order
from strips.model.expressions import Number
from strips.model.formulas import Atom

Shifts = Mapping[int, Mapping[Atom, Number]]  # by how much the step at each position changes values


class Cut:
    """The steps that are `left` work in the state that the cut predicts. `drift` is how the scene differs from that."""

    def __init__(self, order: Order, left: set[int], shifts: Shifts, scene: Scene) -> None:
        self.order, self.left, self.shifts, self.scene = order, left, shifts, scene
        self.drift = Change()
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
