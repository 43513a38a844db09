"""Follows one plan in a scene, and speaks of steps by their positions. The plan's length stands for the goal.

A plan with durations is followed as a plan of whole steps.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from contextlib import suppress

from strips.errors import InputError
from strips.execution.scene import Scene
from strips.execution.tracking.claims import Claim, Claims
from strips.execution.tracking.cut import Cut
from strips.execution.tracking.locator import Locator
from strips.execution.tracking.suffixes import Suffixes
from strips.model.features import is_durative
from strips.model.formulas import Formula
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.state import State
from strips.model.validation import require_instance, validate
from strips.model.world import World


class Tracker:
    """The plan is meant for the scene as it is now. `stated` is the problem with its durations, if it has any."""

    def __init__(self, scene: Scene, steps: tuple[Step, ...], goal: Formula, stated: Problem) -> None:
        self.steps, self.goal = _in_sequence(stated, steps, scene.state()), goal
        self.move_to(scene, stated)
        for step in scene.budget.limits.watch(dict.fromkeys(self.steps)):
            require_instance(self.actions, step)
        self.expected = 0  # where a suffix would go on
        self.origins: list[tuple[int, State]] = [(0, scene.state())]  # from which a suffix may work, to be ordered
        self.longest = len(self.steps)  # the start of the longest suffix that was found to work
        self.passed: list[int] = []  # taken or skipped, since a reader last emptied this

    def move_to(self, scene: Scene, stated: Problem) -> None:
        """Go on in another scene, which may have more objects."""
        self.scene, self.actions = scene, World(stated, (), scene.budget)
        scene.news()
        self.suffixes: Suffixes | None = None
        self.locator: Locator | None = None
        self.cut: Cut | None = None
        self.by_order = False  # whether the cut gave the last answer

    def next(self) -> int | None:
        """The first step of the shortest suffix that works, or else of what is left of the partial order."""
        start = self.shortest_suffix()
        if start is not None:
            self.passed += range(self.expected, start)
            self.by_order = False
        elif cut := self.located(()):
            start = min(cut.frontier, default=len(self.steps))
        else:
            return None
        self.expected = min(start + 1, len(self.steps))
        return start

    def ready(self, running: Collection[int], others: Iterable[Claim] = ()) -> list[int] | None:
        """The steps that may start together, or None if no part of the plan works. The scene does not show what the
        running steps do, and `others` are the claims of any that have no known position."""
        cut = self.located(running)
        if cut is None and not running and self.locator and (start := self.shortest_suffix()) is not None:
            cut = self._adopt(self.locator.start(range(start, len(self.steps)), self.scene.state())) and self.located(
                ()
            )
        if cut is None:
            return None
        waiting, claims, ready = sorted(cut.frontier.difference(running)), Claims(), []
        if waiting:
            for claim in [*others, *[cut.order.claim(each, self.steps[each]) for each in running if each in cut.left]]:
                claims.add(claim)
        for position in waiting:
            if claims.allow(claim := cut.order.claim(position, self.steps[position])):
                claims.add(claim)
                ready.append(position)
        return ready

    def took(self, position: int, worked: bool) -> None:
        """A caller who knows which step it was spares the guess."""
        self._catch_up()
        if not worked:
            self.expected = position
        elif self.cut is not None and position in self.cut.frontier:
            self.cut.pass_step(position)

    def left(self) -> list[int]:
        """As of the last answer, whether they still work or not."""
        return sorted(self.cut.left) if self.cut and self.by_order else list(range(self.expected, len(self.steps)))

    def steps_left(self) -> list[Step]:
        return [self.steps[position] for position in self.left()]

    def missing(self) -> tuple[Formula, ...]:
        """What keeps those steps from working."""
        scene, suffixes = self.scene, self.suffixes
        if not self.by_order and suffixes and suffixes.exact and self.expected >= suffixes.first:
            return suffixes.missing(self.expected)
        return validate(scene.problem, self.steps_left(), scene.budget, state=scene.state(), goal=self.goal).unmet

    def shortest_suffix(self) -> int | None:
        self._catch_up()
        self.suffixes = self.suffixes or Suffixes(self.scene, self.steps, self.goal)
        start = self.suffixes.shortest()
        if start is not None and start < self.longest:
            self.longest, self.origins[1:] = start, [(start, self.scene.state())]
        return start

    def located(self, running: Collection[int]) -> Cut | None:
        self._catch_up()
        locator = self.locator = self.locator or Locator(self.scene, self.steps, self.goal, self.actions)
        for start, state in self.origins:
            self.cut = self.cut or locator.start(range(start, len(self.steps)), state)
        cut = self.cut and self._adopt(locator.locate(self.cut, running))
        self.by_order |= cut is not None
        return cut

    def _adopt(self, cut: Cut | None) -> Cut | None:
        if cut is not None and self.cut is not None:
            self.passed += self.cut.passed if cut is self.cut else [*self.cut.passed, *(self.cut.left - cut.left)]
            self.cut.passed = []
        self.cut = cut or self.cut
        return cut

    def _catch_up(self) -> None:
        change = self.scene.news()
        if self.suffixes is not None and not self.suffixes.notice(change):
            self.suffixes = None
        if self.cut is not None:
            self.cut.drift.add(change)


def without_durations(problem: Problem) -> Problem:
    return problem.memo(_translated) if is_durative(problem) else problem


def _translated(problem: Problem) -> Problem:
    from strips.temporal.translation import whole_steps

    return whole_steps(problem.replace(objective=None, origin=problem.origin))  # or states would count the time


def _in_sequence(problem: Problem, steps: tuple[Step, ...], state: State) -> tuple[Step, ...]:
    """Timed steps in an order in which they work one by one from the state, or else by their starts."""
    if not is_durative(problem) or any(step.start is None for step in steps):
        return steps
    from strips.temporal.order import sequence

    with suppress(InputError):
        if positions := sequence(problem, steps, state):
            return tuple([steps[position] for position in positions])
    return tuple(sorted(steps, key=lambda step: step.start or 0))
