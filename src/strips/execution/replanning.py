"""How a mission gets its next plan: by repair if it can, around steps that keep failing, within its time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import inf
from time import monotonic
from typing import Any

from strips.execution.events import End, Ending
from strips.execution.settings import Settings
from strips.limits import LimitReached, Limits, Status
from strips.model.expressions import Number
from strips.model.features import objective_of
from strips.model.plan import Plan, Result, Step
from strips.model.problem import Problem
from strips.model.state import State
from strips.planner import Planner
from strips.planner.options import proves_optima
from strips.syntax.spelling import show

NO_PLAN = (Status.UNSOLVABLE, Status.NOT_FOUND)
MUCH = 0.25


def is_worse(problem: Problem, cost: Number, other: Number | float, share: float) -> bool:
    """By more than that share of the other."""
    return (other - cost if objective_of(problem).maximize else cost - other) > share * max(other, -other)


class Failures:
    """How often each step has failed since it last worked, and what follows from that."""

    def __init__(self, avoid_after: int, max_attempts: int) -> None:
        self.avoid_after = min(avoid_after, max_attempts)
        self.max_attempts = max_attempts
        self.counts: Counter[Step] = Counter()

    def note(self, step: Step, worked: bool) -> bool:
        """Says whether it is time to look for a way round the step."""
        if worked:
            del self.counts[step]
            return False
        count = self.counts[step] = self.counts[step] + 1
        return count % self.avoid_after == 0 or count >= self.max_attempts

    def to_avoid(self) -> list[tuple[Step, ...]]:
        """Sets of steps to plan without, in turn. Those that have failed least are forgiven first."""
        levels = {count for count in self.counts.values() if self.avoid_after <= count < self.max_attempts}
        return [
            tuple([step for step, count in self.counts.items() if count >= level])
            for level in [*sorted(levels), self.max_attempts]
        ]

    def record(self, problem: Problem, step: Step) -> str:
        count = self.counts[step]
        return f"{show(problem, step)} failed {'once' if count == 1 else f'{count} times in a row'}"


class Replanner:
    def __init__(self, settings: Settings, limits: Limits) -> None:
        self.settings, self.limits = settings, limits
        self.failures = Failures(settings.avoid_after, settings.max_attempts)
        self.planner: Planner | None = None
        self.cost_per_step = 0.0  # of the last plan

    def plan(self, problem: Problem, state: State, old: Sequence[Step], doubted: bool) -> tuple[Plan, tuple[Step, ...]]:
        """A plan, and the steps that it was to avoid. If the old steps are `doubted`, a fresh plan is compared."""
        if self.planner is None or self.planner.problem.objects is not problem.objects:
            self.planner = Planner(problem)
        goal = None if problem.goal is self.planner.problem.goal else problem.goal
        state = State(state.relations, self.planner.problem, state.values)
        old = [Step(*step) for step in old]  # or a repair would keep a schedule whose overlaps cannot be followed
        worth = 0 if doubted else self.cost_per_step * len(old)
        for avoided in self.failures.to_avoid():
            result = self._best(self.planner, {"state": state, "goal": goal, "avoid": avoided}, old, worth)
            if result.plan is not None:
                self.cost_per_step = float(result.plan.cost) / max(len(result.plan), 1)
                return result.plan, avoided
            if result.status not in NO_PLAN:
                raise LimitReached(result.status)
        verdict = "there is no plan" if result.status is Status.UNSOLVABLE else "no plan was found"
        if avoided:
            records = ", ".join([self.failures.record(problem, step) for step in avoided])
            raise End(Ending.GAVE_UP, f"{records}, and {verdict} that does without")
        raise End(Ending(result.status.value), f"{verdict}: {result.reason}" if result.reason else verdict)

    def _best(self, planner: Planner, query: dict[str, Any], old: Sequence[Step], worth: float) -> Result:
        """`worth` is what the old steps were to cost."""
        seconds, solving = self.settings.planning_time, self.settings.solving
        if solving.get("optimal") or proves_optima(solving.get("engine")):
            seconds = (self.limits.deadline - monotonic()) / 2 if seconds is None else seconds
            result = planner.solve(**query, **self._options(monotonic() + seconds))
            if result or result.status is not Status.OUT_OF_TIME:
                return result
            return planner.solve(**query, **self._options(inf, optimal=False, engine=None))
        deadline, options = monotonic() + (seconds or 0), query | self._options(inf)
        best = planner.repair(old, **options) if old else planner.solve(**options)
        if best.plan is None or best.optimal:
            return best
        if seconds:
            *_, fresh = planner.improve(**query, **self._options(deadline))
        elif best.stats["engine"] == "repair" and is_worse(planner.problem, best.plan.cost, worth, MUCH):
            fresh = planner.solve(**query, **self._options(inf))
        else:
            return best
        if fresh.plan is None:
            return best
        return fresh if is_worse(planner.problem, best.plan.cost, fresh.plan.cost, 0 if seconds else MUCH / 2) else best

    def _options(self, deadline: float, **changes: Any) -> dict[str, Any]:
        deadline = min(deadline, self.limits.deadline)
        left = None if deadline == inf else max(0.0, deadline - monotonic())
        return self.settings.solving | {"time_limit": left, "cancel": self.limits.cancel} | changes
