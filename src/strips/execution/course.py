"""One plan as a mission works through it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

from strips.execution.belief import Belief
from strips.execution.durations import in_sequence
from strips.execution.tracking.tracker import Tracker
from strips.model.plan import Step
from strips.syntax.spelling import show


class Course:
    def __init__(self, belief: Belief, steps: tuple[Step, ...], parallel: bool, max_attempts: int) -> None:
        self.belief, self.parallel, self.max_attempts = belief, parallel, max_attempts
        self.steps = in_sequence(belief.problem, steps, belief.state())
        self.tracker = Tracker(belief.scene, self.steps, belief.problem.goal, belief.problem)
        self.tracker.prepare(parallel)
        self.tries: Counter[int] = Counter()  # of each position
        self.settled: set[int] = set()  # performed, or reported as skipped
        self.objection = ""  # to going on with the plan, though it may still work

    def choose(self, running: Collection[int]) -> list[int] | None:
        """The positions of the steps to start, or None if another plan is needed."""
        if self.objection:
            return None
        if self.parallel:
            ready = self.tracker.ready(running)
        else:
            position = self.tracker.next()
            ready = None if position is None else [position]
        for position in ready or ():
            if self.tries[position] >= self.max_attempts:
                self.objection = f"{show(self.belief.problem, self.steps[position])} keeps being undone"
                return None
        return ready

    def note(self, position: int, worked: bool, stopped: bool) -> None:
        self.tracker.took(position, worked)
        self.tries[position] += worked or not stopped
        (self.settled.add if worked else self.settled.discard)(position)

    def skipped(self, at_the_goal: bool = False) -> tuple[Step, ...]:
        """The steps that have proved needless since the last call."""
        passed, self.tracker.passed = self.tracker.left() if at_the_goal else self.tracker.passed, []
        if not passed:
            return ()
        fresh = sorted(set(passed) - self.settled)
        self.settled.update(fresh)
        return tuple([self.steps[position] for position in fresh])

    def left(self) -> list[Step]:
        return [self.steps[position] for position in self.tracker.left()]
