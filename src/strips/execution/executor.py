"""The loop around a robot: observe, monitor, perform, and plan again when no part of the plan will do.

It always ends. Each position in a plan is tried a bounded number of times, and each goal gets a
bounded number of plans.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from inspect import iscoroutinefunction
from time import monotonic
from typing import Any, cast

from strips.errors import InputError
from strips.execution.belief import Belief
from strips.execution.events import Ending, Event, Finished, Outcome, Performed, Planned, Replanned, Skipped
from strips.execution.failures import Failures
from strips.execution.monitor import Monitor
from strips.execution.observations import Robot
from strips.limits import Cancel, FailedAllocationAsLimit, LimitReached, Limits, Status
from strips.limits.budget import Budget
from strips.model.formulas import Formula
from strips.model.plan import Plan, Step
from strips.model.problem import Problem
from strips.model.state import State
from strips.model.validation import prepare
from strips.model.world import World
from strips.planner import Planner
from strips.planner.options import Options, check
from strips.syntax.python.checking import Steps, checked
from strips.syntax.python.fields import within
from strips.syntax.spelling import show

AVOID_AFTER, MAX_ATTEMPTS, MAX_REPLANS = 3, 10, 50


def execute(
    problem: Problem,
    robot: Robot,
    *,
    plan: Steps | None = None,
    on_event: Callable[[Event], object] | None = None,
    avoid_after: int = AVOID_AFTER,
    max_attempts: int = MAX_ATTEMPTS,
    max_replans: int = MAX_REPLANS,
    time_limit: float | None = None,
    cancel: Cancel | None = None,
    **options: Any,
) -> Outcome:
    """Drive the robot to the goal, starting with `plan` if one is given. Other options go to `solve`.

    A step that fails `avoid_after` times in a row is left out of new plans. It is tried again only
    when there is no other way, and never after `max_attempts` failures in a row.
    """
    if min(avoid_after, max_attempts) < 1 or max_replans < 0:
        raise InputError("avoid_after and max_attempts must be 1 or more, and max_replans 0 or more")
    for method in ("perform", "observe"):
        if not callable(getattr(robot, method, None)) or iscoroutinefunction(getattr(robot, method)):
            raise TypeError(f"a robot needs a method {method}() that is not async, and {type(robot).__name__} has none")
    check(cast(Options, options))  # before the robot moves, not at the first new plan
    failures = Failures(avoid_after, max_attempts)
    limits = Limits(time_limit, options.get("memory_limit"), cancel)
    run = Execution(checked(problem), robot, on_event, failures, max_replans, limits, options)
    try:
        with FailedAllocationAsLimit():
            run.start(plan)
            while True:
                run.advance()
    except End as end:
        return run.outcome(end.status, end.reason, end.error)
    except LimitReached as limit:
        return run.outcome(Ending(limit.status.value), str(limit), None)


class End(Exception):
    def __init__(self, status: Ending, reason: str, error: Exception | None = None) -> None:
        self.status, self.reason, self.error = status, reason, error


class Execution:
    def __init__(
        self,
        problem: Problem,
        robot: Robot,
        on_event: Callable[[Event], object] | None,
        failures: Failures,
        max_replans: int,
        limits: Limits,
        options: dict[str, Any],
    ) -> None:
        self.robot, self.on_event, self.failures = robot, on_event, failures
        self.max_replans, self.limits, self.options = max_replans, limits, options
        self.belief = Belief(problem)
        self.events: list[Event] = []
        self.planner: Planner | None = None
        self.monitor: Monitor | None = None
        self.tries: Counter[int] = Counter()  # of each position in the plan
        self.replans = 0
        self.objection = ""  # to going on with the plan, though the monitor may see none

    def emit(self, event: Event) -> None:
        self.events.append(event)
        if self.on_event is not None:
            self.on_event(event)

    def outcome(self, status: Ending, reason: str, error: Exception | None) -> Outcome:
        self.emit(Finished(status, reason))
        return Outcome(status, reason, tuple(self.events), self.belief.state, self.belief.problem, error)

    def start(self, plan: Steps | None) -> None:
        if self.limits.can_stop():
            prepare(self.belief.problem, self.limits)
        if plan is not None:
            self.follow(plan)
        self.observe([self.belief.state], [], "the first observation")

    def advance(self) -> None:
        """Finish, make a plan, or take one step."""
        problem, state, monitor = self.belief.problem, self.belief.state, self.monitor
        if World(problem, state).holds(problem.goal):
            if monitor is not None and not self.objection:
                self.skip(monitor.steps[monitor.expected :])
            raise End(Ending.REACHED, "the goal holds")
        self.limits.check()
        if monitor is None:
            plan, _ = self.plan()
            self.emit(Planned(plan))
        elif self.objection:
            self.replan(self.objection)
        else:
            self.consult(monitor)

    def consult(self, monitor: Monitor) -> None:
        expected = monitor.expected
        advice = monitor.next(self.belief.state)
        if advice.step is None:
            self.replan("no part of the plan works", advice.missing)
        elif self.tries[advice.index] >= self.failures.max_attempts:
            self.replan(f"{show(monitor.problem, advice.step)} keeps being undone")
        else:
            self.skip(monitor.steps[expected : advice.index])
            self.tries[advice.index] += 1
            self.limits.check()  # the callback may have cancelled
            if not self.perform(advice.step) and self.monitor is not None:
                self.monitor.expected = advice.index

    def skip(self, steps: tuple[Step, ...]) -> None:
        if steps:
            self.emit(Skipped(steps))

    def perform(self, step: Step) -> bool:
        """Whether the step worked: by what is seen afterwards, or failing that by the robot's word."""
        before, after, error = self.belief.state, self.belief.predictions(step), None
        try:
            answer = self.robot.perform(step)
            claimed = answer is None or bool(answer)
        except Exception as raised:
            claimed, error = False, raised
        self.emit(Performed(step, claimed, error))
        expected, otherwise = (after, [before]) if claimed else ([before], after)
        self.observe(expected, otherwise, f"the observation after {step}")
        shown = self.belief.shows(step, before)
        worked = claimed if shown is None else shown
        if self.failures.note(step, worked):
            self.objection = self.objection or self.record(step)
        return worked

    def observe(self, expected: list[State], otherwise: list[State], name: str) -> None:
        earlier = self.belief.problem
        try:
            seen = self.robot.observe()
        except Exception as error:
            self.belief.state = expected[0]
            raise End(Ending.ROBOT_ERROR, f"observe() raised {error!r}", error) from error
        with within(name):
            discrepancy = self.belief.revise(seen, expected, otherwise)
        if discrepancy is not None:
            self.emit(discrepancy)
        if self.belief.problem is not earlier:
            self.planner = None
            if self.monitor is not None and self.belief.problem.goal != earlier.goal:
                self.objection, self.replans = "the goal has changed", -1
            elif self.monitor is not None:  # new objects may change what a quantifier means
                position = self.monitor.expected
                self.monitor = Monitor(self.belief.problem, self.monitor.steps, Budget(self.limits))
                self.monitor.expected = position

    def replan(self, reason: str, missing: tuple[Formula, ...] = ()) -> None:
        if self.replans >= self.max_replans:
            raise End(Ending.GAVE_UP, f"{reason}, and the limit of {self.max_replans} new plans is reached")
        self.replans += 1
        plan, avoided = self.plan()
        self.emit(Replanned(plan, reason, missing, avoided))

    def plan(self) -> tuple[Plan, tuple[Step, ...]]:
        self.planner = self.planner or Planner(self.belief.problem)
        for avoided in self.failures.to_avoid():
            left = max(0.0, self.limits.deadline - monotonic())
            options: dict[str, Any] = self.options | {"time_limit": left, "cancel": self.limits.cancel}
            result = self.planner.solve(state=self.belief.state, avoid=avoided, **options)
            if result.plan is not None:
                self.follow(result.plan)
                return result.plan, avoided
            if result.status not in (Status.UNSOLVABLE, Status.NOT_FOUND):
                raise LimitReached(result.status)
        verdict = "there is no plan" if result.status is Status.UNSOLVABLE else "no plan was found"
        if avoided:
            raise End(Ending.GAVE_UP, f"{', '.join(map(self.record, avoided))}, and {verdict} that does without")
        raise End(Ending(result.status.value), f"{verdict}: {result.reason}" if result.reason else verdict)

    def follow(self, plan: Steps) -> None:
        self.monitor = Monitor(self.belief.problem, plan, Budget(self.limits))
        self.tries.clear()
        self.objection = ""

    def record(self, step: Step) -> str:
        count = self.failures.counts[step]
        return f"{show(self.belief.problem, step)} failed {'once' if count == 1 else f'{count} times in a row'}"
