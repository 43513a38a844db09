"""The decisions of a mission: observe, see where in the plan the world is, start steps, and plan again if need be.

It always ends. Each position in a plan is tried a bounded number of times, each goal gets a bounded number of plans,
and waiting is bounded until a step works again. Plans are made only while no step runs.
"""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from time import monotonic

from strips.execution.belief import Attempt, Belief
from strips.execution.drivers import Driver, Report
from strips.execution.durations import in_sequence
from strips.execution.events import (
    Discrepancy,
    End,
    Ending,
    Event,
    Finished,
    Outcome,
    Performed,
    Planned,
    Replanned,
    Skipped,
    Started,
    Stopped,
    Waiting,
)
from strips.execution.failures import Failures
from strips.execution.prices import Prices
from strips.execution.replanning import Replanner
from strips.execution.scene import GoalWatch
from strips.execution.settings import Settings
from strips.execution.sighting import read_sighting
from strips.execution.spelling import as_written
from strips.execution.tracking.tracker import Tracker
from strips.limits import FailedAllocationAsLimit, LimitReached, Limits
from strips.limits.budget import Budget
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.validation import prepare
from strips.syntax.python.fields import within
from strips.syntax.python.values import to_steps
from strips.syntax.spelling import show

REPRICED = "costs have changed"


class Mission:
    def __init__(self, problem: Problem, driver: Driver, settings: Settings) -> None:
        self.driver, self.settings = driver, settings
        self.limits = Limits(settings.time_limit, settings.solving.get("memory_limit"), driver.cancel)
        self.belief, self.goal = Belief(problem, Budget(self.limits)), GoalWatch(problem.goal)
        self.failures = Failures(settings.avoid_after, settings.max_attempts)
        self.replanner = Replanner(settings, self.limits, self.failures)
        self.prices = Prices(bool(settings.solving.get("optimal")), settings.max_replans)
        self.events: list[Event] = []
        self.error: BaseException | None = None
        self.tracker: Tracker | None = None
        self.running: dict[int, Attempt] = {}  # by position in the plan
        self.tries: Counter[int] = Counter()
        self.settled: set[int] = set()  # performed, or reported as skipped
        self.replans = 0
        self.waited = 0.0  # since a step last worked
        self.objection = ""  # to going on with the plan, though it may still work

    async def run(self) -> Outcome:
        try:
            status, reason = await self._until_the_end()
            self.emit(Finished(status, reason))
        except BaseException as error:
            self.error = error
            with suppress(AttributeError):
                error.outcome = self._outcome(Ending.RAISED, repr(error))  # type: ignore[attr-defined]
            raise
        return self._outcome(status, reason)

    async def _until_the_end(self) -> tuple[Ending, str]:
        try:
            with FailedAllocationAsLimit():
                await self.driver.think(self._prepare)
                await self.look([], "the first observation")
                while True:
                    await self.advance()
        except End as end:
            return end.status, end.reason
        except LimitReached as limit:
            return Ending(limit.status.value), str(limit)
        finally:
            for report in await self.driver.stop():
                self._hear(report)

    def _prepare(self) -> None:
        if self.limits.can_stop():
            prepare(self.belief.scene.problem, self.limits)
        if self.settings.plan is not None:
            self.follow(to_steps(self.settings.plan, self.belief.budget, self.belief.problem))

    def _outcome(self, status: Ending, reason: str) -> Outcome:
        return Outcome(status, reason, tuple(self.events), self.belief.state(), self.belief.problem, self.error)

    def emit(self, event: Event) -> None:
        self.events.append(event)
        if self.settings.on_event is not None:
            self.settings.on_event(event)

    async def advance(self) -> None:
        """Finish, make a plan, or start what is ready and wait for a step to end."""
        tracker = self.tracker
        if not self.running and self.goal.holds(self.belief.scene.world):
            if tracker is not None and not self.objection:
                self.skip(tracker, tracker.left())
            raise End(Ending.REACHED, "the goal holds")
        self.limits.check()
        if tracker is not None and not self.objection and self.prices.call_for_a_plan(tracker):
            self.objection = REPRICED
        ready = None if tracker is None or self.objection else self.choose(tracker)
        if tracker is not None and ready:
            for position in ready:
                self.start(position, tracker.steps[position])
        if not self.running:
            await self.replan()
        elif ready is None and self.settings.on_failure == "cancel":
            await self.settle(await self.driver.stop())
        else:
            await self.settle(await self.driver.ended(self.limits))

    def choose(self, tracker: Tracker) -> list[int] | None:
        if self.driver.parallel:
            ready = tracker.ready(self.running)
        else:
            position = tracker.next()
            ready = None if position is None else [position]
        for position in [position for position in ready or () if self.tries[position] >= self.settings.max_attempts]:
            self.objection = f"{show(self.belief.problem, tracker.steps[position])} keeps being undone"
            return None
        if ready is not None:
            self.skip(tracker, tracker.passed)
            tracker.passed.clear()
        return ready

    def skip(self, tracker: Tracker, positions: list[int]) -> None:
        if fresh := sorted(set(positions) - self.settled):
            self.settled.update(fresh)
            self.emit(Skipped(tuple([tracker.steps[position] for position in fresh]), self.belief.problem.spelling))

    def start(self, position: int, step: Step) -> None:
        self.limits.check()  # a callback may have cancelled
        if self.driver.parallel:
            self.emit(Started(step, self.belief.problem.spelling))
        self.tries[position] += 1
        self.running[position] = self.belief.begin(step)
        self.driver.start(position, as_written(self.belief.problem, step) if self.settings.as_written else step)

    async def settle(self, reports: list[Report]) -> None:
        """Take in the steps that have ended, and what is seen after them."""
        attempts, failed = [self._hear(report) for report in reports], False
        await self.look(attempts, f"the observation after {attempts[-1].step}")
        for report, attempt in zip(reports, attempts, strict=True):
            worked = self.belief.worked(attempt)
            if self.tracker is not None:
                self.tracker.took(report.position, worked)
            (self.settled.add if worked else self.settled.discard)(report.position)
            self.waited *= not worked
            if report.stopped and not worked:
                self.tries[report.position] -= 1
            elif self.failures.note(attempt.step, worked):
                self.objection = self.objection or self.failures.record(self.belief.problem, attempt.step)
            failed |= not worked
        if failed and self.running and self.settings.on_failure == "cancel":
            await self.settle(await self.driver.stop())

    def _hear(self, report: Report) -> Attempt:
        attempt, spelling = self.running.pop(report.position), self.belief.problem.spelling
        self.error = self.error if report.error is None else report.error
        self.belief.end(attempt, report.claims_success())
        step = attempt.step
        self.emit(
            Stopped(step, spelling) if report.stopped else Performed(step, attempt.claimed, report.error, spelling)
        )
        return attempt

    async def look(self, ended: list[Attempt], name: str) -> Discrepancy | None:
        earlier = self.belief.problem
        try:
            seen = await self.driver.observe(self.limits)
        except LimitReached:
            raise
        except Exception as error:
            self.error = error
            raise End(Ending.ROBOT_ERROR, f"observe() raised {error!r}") from error
        with within(name):
            surprise = self.belief.revise(read_sighting(earlier, seen), ended)
        if surprise is not None:
            self.prices.notice(self.belief.problem, surprise)
            self.emit(surprise)
        problem = self.belief.problem
        if problem is not earlier:
            self.goal = GoalWatch(problem.goal)
            if self.tracker is not None and problem.goal != earlier.goal:
                self.objection, self.replans = "the goal has changed", -1
            elif self.tracker is not None:  # new objects may change what a quantifier means
                self.tracker = self.tracker.moved_to(self.belief.scene, problem)
        return surprise

    async def replan(self) -> None:
        tracker, problem = self.tracker, self.belief.problem
        reason = self.objection or "no part of the plan works"
        counts = tracker is not None and reason != REPRICED
        if counts and self.replans >= self.settings.max_replans:
            raise End(Ending.GAVE_UP, f"{reason}, and the limit of {self.settings.max_replans} new plans is reached")
        missing = () if tracker is None or self.objection else tracker.missing()
        old = [] if tracker is None else [tracker.steps[position] for position in tracker.left()]
        query = problem, self.belief.state(), old, reason == REPRICED
        try:
            plan, avoided = await self.driver.think(lambda: self.replanner.plan(*query))
        except End as end:
            if end.status is Ending.GAVE_UP or not await self.wait(end.reason):
                raise
            return
        self.replans += counts
        self.emit(
            Replanned(plan, reason, missing, avoided, problem.spelling) if tracker else Planned(plan, problem.spelling)
        )
        await self.driver.think(lambda: self.follow(plan.steps))

    async def wait(self, reason: str) -> bool:
        """Look again and again, and say whether anything changed before the time was up."""
        settings, problem = self.settings, self.belief.problem
        if settings.wait and not self.waited:
            self.emit(Waiting(reason, settings.wait))
        while self.waited < settings.wait:
            started, seconds = monotonic(), min(settings.look_every, settings.wait - self.waited)
            self.limits.check()
            await self.driver.pause(seconds, self.limits)
            surprise = await self.look([], "an observation while waiting")
            self.waited += max(seconds, monotonic() - started)
            if surprise is not None or self.belief.problem is not problem:
                return True
        return False

    def follow(self, steps: tuple[Step, ...]) -> None:
        steps = in_sequence(self.belief.problem, steps, self.belief.state())
        self.tracker = Tracker(self.belief.scene, steps, self.belief.problem.goal, self.belief.problem)
        self.tracker.prepare(self.driver.parallel)
        self.prices.accept(self.belief.scene)
        self.tries.clear()
        self.settled.clear()
        self.objection = ""
