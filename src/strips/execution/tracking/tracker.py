"""Follows one plan in a scene, and speaks of steps by their positions. The plan's length stands for the goal."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from strips.execution.scene import Scene
from strips.execution.tracking.claims import Claim, Claims
from strips.execution.tracking.cut import Cut
from strips.execution.tracking.locator import Locator
from strips.execution.tracking.suffixes import Suffixes
from strips.model.formulas import Formula
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.state import State
from strips.model.validation import require_instance, validate
from strips.model.world import World


class Tracker:
    """The plan is meant for the scene as it is now. `stated` is the problem with its durations, if it has any."""

    def __init__(self, scene: Scene, steps: Sequence[Step], goal: Formula, stated: Problem) -> None:
        self.scene, self.steps, self.goal = scene, tuple(steps), goal
        self.actions = World(stated, (), scene.budget)
        for step in scene.budget.limits.watch(dict.fromkeys(self.steps)):
            require_instance(self.actions, step)
        scene.news()
        self.expected = 0  # where a suffix would go on
        self.by_order = False  # which of the two gave the last answer
        self.origins: list[tuple[int, State]] = [(0, scene.state())]  # from which a suffix may work, to be ordered
        self.longest = len(self.steps)  # the start of the longest suffix that was found to work
        self.suffixes: Suffixes | None = None
        self.locator: Locator | None = None
        self.passed: list[int] = []  # taken or skipped, since a reader last emptied this

    @property
    def cut(self) -> Cut | None:
        return self.locator.cut if self.locator else None

    def prepare(self, ordered: bool) -> None:
        """Do now what the first answer would take long for."""
        self._located(()) if ordered else self._shortest_suffix()

    def moved_to(self, scene: Scene, stated: Problem) -> Tracker:
        """One that goes on from here in a scene with more objects."""
        tracker = Tracker(scene, self.steps, self.goal, stated)
        tracker.expected, tracker.origins, tracker.longest = self.expected, self.origins, self.longest
        return tracker

    def next(self) -> int | None:
        """The first step of the shortest suffix that works, or else of what is left of the partial order."""
        start = self._shortest_suffix()
        if start is not None:
            self.passed += range(self.expected, start)
            self.by_order = False
        elif cut := self._located(()):
            start = min(cut.frontier, default=len(self.steps))
        else:
            return None
        self.expected = min(start + 1, len(self.steps))
        return start

    def ready(self, running: Collection[int], others: Iterable[Claim] = ()) -> list[int] | None:
        """The steps that may start together, or None if no part of the plan works. The scene does not show what the
        running steps do, and `others` are the claims of any that have no known position."""
        cut = self._located(running)
        if cut is None:
            start = None if running else self._shortest_suffix()
            if (
                start is None
                or not self.locator
                or not self.locator.start(range(start, len(self.steps)), self.scene.state())
            ):
                return None
            return self.ready(running, others)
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

    def missing(self) -> tuple[Formula, ...]:
        """What keeps those steps from working."""
        scene, suffixes = self.scene, self.suffixes
        if not self.by_order and suffixes and suffixes.exact and self.expected >= suffixes.first:
            return suffixes.missing(self.expected)
        steps = [self.steps[position] for position in self.left()]
        return validate(scene.problem, steps, scene.budget, state=scene.state(), goal=self.goal).unmet

    def _catch_up(self) -> None:
        change = self.scene.news()
        if self.suffixes is not None and not self.suffixes.notice(change):
            self.suffixes = None
        if self.cut is not None:
            self.cut.drift.add(change)

    def _shortest_suffix(self) -> int | None:
        self._catch_up()
        self.suffixes = self.suffixes or Suffixes(self.scene, self.steps, self.goal)
        start = self.suffixes.shortest()
        if start is not None and start < self.longest:
            self.longest, self.origins[1:] = start, [(start, self.scene.state())]
        return start

    def _located(self, running: Collection[int]) -> Cut | None:
        self._catch_up()
        locator = self.locator = self.locator or Locator(self.scene, self.steps, self.goal, self.actions)
        if locator.cut is None and not any(locator.start(range(k, len(self.steps)), at) for k, at in self.origins):
            return None
        found = locator.locate(running)
        cut = locator.cut
        if not found or cut is None:
            return None
        self.passed += sorted(cut.passed)
        self.by_order, cut.passed = True, []
        return cut
