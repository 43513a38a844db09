"""Keeps a cut where the scene is. While the scene differs from the cut's prediction in nothing, that is all there is
to it. After a surprise the steps that are left are worked out anew and, beyond STRIPS, tried out."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from strips.analysis.footprints import is_strips
from strips.execution.scene import Delta, Scene
from strips.execution.tracking.cut import Cut, Order
from strips.model.features import changing_functions
from strips.model.formulas import TRUE, Atom, Formula
from strips.model.plan import Step
from strips.model.state import State
from strips.model.validation import validate
from strips.model.walking import terms_read
from strips.model.world import World


class Locator:
    def __init__(self, scene: Scene, steps: Sequence[Step], goal: Formula, actions: World) -> None:
        self.scene, self.steps, self.goal, self.actions = scene, steps, goal, actions
        self.exact = is_strips(scene.world, steps, goal)
        effects = [effect for action in scene.problem.domain.actions for effect in action.effects]
        self.conditional = any(effect.condition != TRUE for effect in effects)
        self.written: dict[int, Collection[Atom]] = {}  # the values, by position

    def start(self, positions: Sequence[int], state: State) -> Cut | None:
        """Before those steps, if they work from a state that the scene has been in."""
        if not self._works(positions, state):
            return None
        earlier = Scene(self.scene.problem, state, self.scene.budget)
        drift = earlier.change_to(self.scene.state())
        cut = self._cut(Order(earlier.world, self.steps, positions, self.goal, self.actions), positions, state)
        cut.drift = drift
        return cut

    def locate(self, cut: Cut, running: Collection[int]) -> Cut | None:
        """This cut or another, after which the steps that are left work."""
        cut.catch_up(running)
        if self.exact:
            cut.drift = Delta(cut.order.atoms.intersection(cut.drift.atoms))
        if not cut.drift:
            return cut
        running = [position for position in running if position in cut.order.footprints]
        if self.exact:
            left = cut.order.least_left(self.scene, running)
        elif not cut.drift.atoms and self._works(cut.left):
            left = cut.left
        elif (left := self._least_that_works(cut.order, running)) is None:
            left = next(filter(self._works, (cut.left, cut.left_by_values(running))), None)
        if left is None:
            return None
        if not self.exact and (cut.drift.atoms or self.conditional):  # the links may be others now
            return self.start(sorted(left), self.scene.state())
        return self._cut(cut.order, sorted(left), self.scene.state())

    def _works(self, positions: Collection[int], state: State | None = None) -> bool:
        return self.scene.works([self.steps[position] for position in sorted(positions)], self.goal, state)

    def _least_that_works(self, order: Order, forced: list[int]) -> set[int] | None:
        """Links say nothing of values. So a step that changes one is put back when a comparison fails without it."""
        scene = self.scene
        while (left := order.least_left(scene, forced)) is not None:
            positions = sorted(left)
            steps = [self.steps[position] for position in positions]
            if verdict := validate(scene.problem, steps, scene.budget, state=scene.state(), goal=self.goal):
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

    def _cut(self, order: Order, left: Sequence[int], state: State) -> Cut:
        shifts = {}
        if changing_functions(self.scene.problem.domain):
            rehearsal = Scene(self.scene.problem, state, self.scene.budget)
            for position in left:
                for patch in rehearsal.effects(self.steps[position])[:1]:
                    shifts[position], self.written[position] = rehearsal.edit(patch).shifts, patch.values.keys()
        return Cut(order, set(left), shifts, self.scene)
