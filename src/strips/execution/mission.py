"""The decisions of a mission: observe, see where in the plan the world is, start steps, and plan again if need be.

It always ends. Each position in a plan is tried a bounded number of times, each goal gets a bounded number of plans,
and waiting is bounded until a step works again. Plans are made only while no step runs.
"""

from __future__ import annotations

from contextlib import suppress
from time import monotonic
from types import CoroutineType

from strips.execution import events
from strips.execution.belief import Attempt, Belief
from strips.execution.course import Course
from strips.execution.drivers import Driver, Report
from strips.execution.events import End, Ending, Outcome
from strips.execution.observations import as_written, read_sighting
from strips.execution.replanning import Replanner
from strips.execution.scene import GoalWatch
from strips.execution.settings import Settings
from strips.limits import FailedAllocationAsLimit, LimitReached, Limits
from strips.limits.budget import Budget
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.validation import prepare
from strips.syntax.python.fields import within
from strips.syntax.python.values import to_steps

REPRICED = "costs have changed"


class Mission:
    def __init__(self, problem: Problem, driver: Driver, settings: Settings) -> None:
        self.driver, self.settings = driver, settings
        self.limits = Limits(settings.time_limit, settings.solving.get("memory_limit"), driver.cancel)
        self.belief, self.goal = Belief(problem, Budget(self.limits)), GoalWatch(problem.goal)
        self.replanner = Replanner(settings, self.limits)
        self.events: list[events.Event] = []
        self.error: BaseException | None = None  # the last
        self.course: Course | None = None
        self.running: dict[int, Attempt] = {}  # by position in the plan
        self.replans = 0
        self.repricings = 0  # bounded as those are, so that a mission ends even if prices swing
        self.waited = 0.0  # since a step last worked

    async def run(self) -> Outcome:
        try:
            status, reason = await self.until_the_end()
            self.emit(events.Finished(status, reason))
        except BaseException as error:
            self.error = error
            with suppress(AttributeError):
                error.outcome = self.outcome(Ending.RAISED, repr(error))  # type: ignore[attr-defined]
            raise
        return self.outcome(status, reason)

    def emit(self, event: events.Event) -> None:
        if self.belief.problem.spelling and "spelling" in event._fields:
            event = event.replace(spelling=self.belief.problem.spelling)
        self.events.append(event)
        if self.settings.on_event is not None:
            _refuse_coroutine(self.settings.on_event(event), "on_event must be a function that is not async")

    def outcome(self, status: Ending, reason: str) -> Outcome:
        return Outcome(status, reason, tuple(self.events), self.belief.state(), self.belief.problem, self.error)

    async def until_the_end(self) -> tuple[Ending, str]:
        try:
            with FailedAllocationAsLimit():
                await self.driver.think(self.prepare)
                await self.look([], "the first observation")
                while self.running or not self.goal.holds(self.belief.scene.world):
                    self.limits.check()
                    await (self.replan() if self.course is None else self.advance(self.course))
            if self.course is not None and not self.course.objection and (steps := self.course.skipped(True)):
                self.emit(events.Skipped(steps))
            return Ending.REACHED, "the goal holds"
        except End as end:
            return end.status, end.reason
        except LimitReached as limit:
            return Ending(limit.status.value), str(limit)
        finally:
            for report in await self.driver.stop():
                self.hear(report)

    def prepare(self) -> None:
        if self.limits.can_stop():
            prepare(self.belief.scene.problem, self.limits)
        if self.settings.plan is not None:
            self.follow(to_steps(self.settings.plan, self.belief.budget, self.belief.problem))

    def follow(self, steps: tuple[Step, ...]) -> None:
        self.course = Course(self.belief, steps, self.driver.parallel, self.settings.max_attempts)

    async def advance(self, course: Course) -> None:
        """Start what is ready and wait for a step to end, or make a plan."""
        if course.repriced and not course.objection and self.repricings < self.settings.max_replans:
            course.repriced = False
            if course.has_become_dear(bool(self.settings.solving.get("optimal"))):
                course.objection, self.repricings = REPRICED, self.repricings + 1
        ready = course.choose(self.running)
        if ready is not None and (steps := course.skipped()):
            self.emit(events.Skipped(steps))
        for position in ready or ():
            self.start(position, course.steps[position])
        if not self.running:
            await self.replan()
        elif ready is None and self.settings.on_failure == "cancel":
            await self.settle(course, await self.driver.stop())
        else:
            await self.settle(course, await self.driver.ended(self.limits))

    def start(self, position: int, step: Step) -> None:
        self.limits.check()  # a callback may have cancelled
        if self.driver.parallel:
            self.emit(events.Started(step))
        self.running[position] = self.belief.begin(step, self.driver.parallel)
        self.driver.start(position, as_written(self.belief.problem, step) if self.settings.as_written else step)

    async def settle(self, course: Course, reports: list[Report]) -> None:
        """Take in the steps that have ended, and what is seen after them."""
        attempts, failures, failed = [self.hear(report) for report in reports], self.replanner.failures, False
        await self.look(attempts, f"the observation after {attempts[-1].step}")
        for report, attempt in zip(reports, attempts, strict=True):
            worked = self.belief.worked(attempt)
            course.note(report.position, worked, report.stopped)
            if (worked or not report.stopped) and failures.note(attempt.step, worked):
                course.objection = course.objection or failures.record(self.belief.problem, attempt.step)
            self.waited, failed = 0 if worked else self.waited, failed or not worked
        if failed and self.running and self.settings.on_failure == "cancel":
            await self.settle(course, await self.driver.stop())

    def hear(self, report: Report) -> Attempt:
        attempt = self.running.pop(report.position)
        if report.error is not None:
            self.error = report.error
        self.belief.end(attempt, report.claims_success())
        performed = events.Performed(attempt.step, attempt.claimed, report.error)
        self.emit(events.Stopped(attempt.step) if report.stopped else performed)
        return attempt

    async def look(self, ended: list[Attempt], name: str) -> bool:
        """Whether there is any news."""
        earlier = self.belief.problem
        try:
            seen = await self.driver.observe(self.limits)
        except LimitReached:
            raise
        except Exception as error:
            self.error = error
            raise End(Ending.ROBOT_ERROR, f"observe() raised {error!r}") from error
        _refuse_coroutine(seen, "execute needs an observe() that is not async; see execute_async")
        with within(name):
            surprise = self.belief.revise(read_sighting(earlier, seen), ended)
        problem, course = self.belief.problem, self.course
        if surprise is not None:
            if course is not None:
                course.repriced |= any(course.is_price(term) for term, _ in surprise.values)
            self.emit(surprise)
        if problem is not earlier:
            self.goal = GoalWatch(problem.goal)
            if course is not None and problem.goal != earlier.goal:
                course.objection, self.replans = "the goal has changed", -1
            elif course is not None:  # new objects may change what a quantifier means
                course.move_to(self.belief.scene, problem)
        return surprise is not None or problem is not earlier

    async def replan(self) -> None:
        course, most = self.course, self.settings.max_replans
        reason = "" if course is None else course.objection or "no part of the plan works"
        counts = reason not in ("", REPRICED)
        if counts and self.replans >= most:
            raise End(Ending.GAVE_UP, f"{reason}, and the limit of {most} new plans is reached")
        missing = () if course is None or course.objection else course.missing()
        query = (
            self.belief.problem,
            self.belief.state(),
            [] if course is None else course.steps_left(),
            reason == REPRICED,
        )
        try:
            plan, avoided = await self.driver.think(lambda: self.replanner.plan(*query))
        except End as end:
            if end.status is Ending.GAVE_UP or not await self.wait(end.reason):
                raise
            return
        self.replans += counts
        self.emit(events.Replanned(plan, reason, missing, avoided) if reason else events.Planned(plan))
        await self.driver.think(lambda: self.follow(plan.steps))

    async def wait(self, reason: str) -> bool:
        """Look again and again, and say whether anything changed before the time was up."""
        settings = self.settings
        if settings.wait and not self.waited:
            self.emit(events.Waiting(reason, settings.wait))
        while self.waited < settings.wait:
            started, seconds = monotonic(), min(settings.look_every, settings.wait - self.waited)
            self.limits.check()
            await self.driver.pause(seconds, self.limits)
            news = await self.look([], "an observation while waiting")
            self.waited += max(seconds, monotonic() - started)
            if news:
                return True
        return False


def _refuse_coroutine(answer: object, message: str) -> None:
    if isinstance(answer, CoroutineType):
        answer.close()
        raise TypeError(message)
