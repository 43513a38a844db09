"""Keeps a cut where the scene is. While the scene differs from the cut's prediction in nothing, that is all there is
to it. After a surprise the steps that are left are worked out anew and, beyond STRIPS, tried out."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from strips.analysis.footprints import strips_footprints
from strips.execution.scene import Change, Scene
from strips.execution.tracking.cut import Cut, Shifts
from strips.execution.tracking.order import Order
from strips.model.features import changing_functions
from strips.model.formulas import TRUE, Atom, Formula
from strips.model.plan import Step
from strips.model.state import State
from strips.model.validation import Validation, validate
from strips.model.walking import terms_read
from strips.model.world import World


class Locator:
    def __init__(self, scene: Scene, steps: Sequence[Step], goal: Formula, actions: World) -> None:
        self.scene, self.steps, self.goal, self.actions = scene, steps, goal, actions
        self.cut: Cut | None = None
        self.exact = strips_footprints(scene.problem.replace(goal=goal), steps, scene.budget) is not None
        effects = [effect for action in scene.problem.domain.actions for effect in action.effects]
        self.conditional = any(effect.condition != TRUE for effect in effects)
        self.written: dict[int, Collection[Atom]] = {}  # the values, by position

    def start(self, positions: Sequence[int], state: State) -> bool:
        """Order those steps, if they work from a state that the scene has been in."""
        if not self.verdict(positions, state):
            return False
        world = World(self.scene.problem, state, self.scene.budget)
        order = Order(world, self.steps, positions, self.goal, self.actions)
        self._move(order, set(positions), state)
        assert self.cut is not None
        self.cut.drift = Scene(self.scene.problem, state, self.scene.budget).change_to(self.scene.state())
        return True

    def locate(self, running: Collection[int]) -> bool:
        """Whether the cut could be brought to where the steps that are left work."""
        cut = self.cut
        assert cut is not None
        cut.catch_up(running)
        if self.exact:
            cut.drift = Change(cut.order.atoms.intersection(cut.drift.atoms))
        if not cut.drift:
            return True
        running = [position for position in running if position in cut.order.footprints]
        if self.exact:
            left = cut.order.least_left(self.scene, running)
        elif not cut.drift.atoms and self.verdict(sorted(cut.left)):
            left = cut.left
        else:
            left = self._least_that_works(cut.order, running)
            if left is None:
                guesses = (cut.left, self._left_by_values(cut, running))
                left = next((guess for guess in guesses if self.verdict(sorted(guess))), None)
        if left is None:
            return False
        if not self.exact and (cut.drift.atoms or self.conditional):  # the links may be others now
            return self.start(sorted(left), self.scene.state())
        self._move(cut.order, left, self.scene.state())
        return True

    def verdict(self, positions: Iterable[int], state: State | None = None) -> Validation:
        scene, steps = self.scene, [self.steps[position] for position in positions]
        return validate(
            scene.problem, steps, scene.budget, state=scene.state() if state is None else state, goal=self.goal
        )

    def _left_by_values(self, cut: Cut, running: Collection[int]) -> set[int]:
        """Several steps may have been taken since the last look, of which only the values still tell."""
        trial = Cut(cut.order, set(cut.left), cut.shifts, self.scene)
        trial.drift.add(cut.drift)
        moves = {(term, amount > 0) for position in cut.left for term, amount in cut.shifts.get(position, {}).items()}
        trial.catch_up(running, {term for term, rises in moves if (term, not rises) not in moves})
        return trial.left

    def _least_that_works(self, order: Order, forced: list[int]) -> set[int] | None:
        """Links say nothing of values. So a step that changes one is put back when a comparison fails without it."""
        while (left := order.least_left(self.scene, forced)) is not None:
            positions = sorted(left)
            if verdict := self.verdict(positions):
                return left
            failing = len(self.steps) if verdict.index is None else positions[verdict.index]
            read = {term for unmet in verdict.unmet for term in terms_read(unmet)}
            writers = [
                (not footprint.gives, position)
                for position, footprint in order.footprints.items()
                if position < failing and position not in left and not read.isdisjoint(self.written.get(position, ()))
            ]
            if not writers:
                break
            forced = [*forced, max(writers)[1]]
        return None

    def _move(self, order: Order, left: set[int], state: State) -> None:
        passed = [] if self.cut is None else [*self.cut.passed, *(self.cut.left - left)]
        self.cut = Cut(order, set(left), self._shifts(sorted(left), state), self.scene)
        self.cut.passed = passed

    def _shifts(self, positions: list[int], state: State) -> Shifts:
        shifts = {}
        if changing_functions(self.scene.problem.domain):
            rehearsal = Scene(self.scene.problem, state, self.scene.budget)
            for position in positions:
                for edit in rehearsal.effects(self.steps[position])[:1]:
                    shifts[position], self.written[position] = rehearsal.edit(edit).shifts, edit.values.keys()
        return shifts
