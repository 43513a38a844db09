"""What a run does differently with durative actions: it plans with whole steps, and schedules what it finds."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing

from strips.errors import Diagnostic, UnsupportedError
from strips.ground.grounding import Grounding, GroundTask
from strips.ground.task import INEXACT
from strips.limits import LimitReached, Limits, Status
from strips.limits.budget import Budget
from strips.model.expressions import TOTAL_TIME
from strips.model.features import objective_of
from strips.model.plan import Plan
from strips.model.problem import Objective
from strips.model.world import World
from strips.planner.query import Found, Query
from strips.search.session import Search
from strips.temporal.makespan.shortening import Operators, shortened, time_weight
from strips.temporal.schedule import schedule
from strips.temporal.translation import Translation

LEAST_PROOF_WORK = 300_000_000
NO_OPTIMUM = "an optimum cannot be proved with durative actions. An anytime search still looks for better plans"
NONE_AT_ALL = "no plan exists, however its steps may overlap"
NONE_IN_SEQUENCE = "no plan exists whose steps work one after another; those that must overlap are not searched for"
AT_BOUNDS = ", and a duration that may vary is only tried at its bounds"


class Durations:
    def __init__(self, query: Query, wants_optimum: bool, limits: Limits) -> None:
        if wants_optimum:
            raise UnsupportedError([Diagnostic(NO_OPTIMUM, (query.problem.origin or Diagnostic("")).file)])
        self.query, self.start = query, query.start()
        translation = query.problem.memo_within(Translation, limits)
        self.sources = translation.sources
        self.plain = query.replace(
            problem=translation.problem, values=query.values and translation.values(query.values, limits)
        )
        self.world = World(query.problem, self.start)
        self.is_makespan = objective_of(query.problem) == Objective(TOTAL_TIME)
        self.is_about_time = time_weight(self.world) > 0

    def shortened(
        self, search: Search, ground: GroundTask, first: Iterator[list[int]], anytime: bool
    ) -> Iterator[list[int]]:
        """From the search's first plan, one with a shorter schedule; and if `anytime`, ever shorter ones."""
        search.timetables = {**search.timetables, "post-optimisation": ()}  # the annealing makes more of that work
        for plan in first:
            if not ground.monotone or ground.task.features() & INEXACT:
                yield plan  # the annealing can be misled about what is better, or valid
            for better in shortened(search, Operators(ground, self.world, self.sources), plan, anytime):
                if not ground.task.features() & INEXACT or (search.is_valid and search.is_valid(better)):
                    yield better

    def schedule(self, found: Found) -> Plan:
        choices = None if found.actions is None else [self.sources[action] for action in found.actions]
        return schedule(self.query.problem, found.steps, self.start, self.query.goal, choices=choices)

    def why_none(self, budget: Budget, threads: int | None) -> tuple[bool, str]:
        """Given that whole steps make no plan: whether that is proved for all plans, and a reason."""
        from strips.syntax.spelling import show
        from strips.temporal.splitting import starts_and_ends

        own = Budget(budget.limits, min(max(LEAST_PROOF_WORK, 4 * budget.work), budget.work_limit - budget.work))
        try:
            ground = Grounding(starts_and_ends(self.query.as_problem()), own).query(own, avoid=self.query.avoid)
            assert ground is not None  # a grounding serves the problem that it was made for
            if ground.unreachable_goal is not None:
                return True, f"nothing can make {show(self.query.problem, ground.unreachable_goal)} true"
            with closing(Search(ground.task, own, threads)) as search:
                if search.until_plan(search.timetable("first plan")) is None and search.proved:
                    return True, NONE_AT_ALL
        except LimitReached as limit:
            if limit.status is Status.CANCELLED:
                raise
        finally:
            budget.work += own.work
        timings = [action.timing for action in self.query.problem.domain.actions if action.timing]
        varies = any(all(bound.operator != "=" for bound in timing.duration) for timing in timings)
        return False, NONE_IN_SEQUENCE + AT_BOUNDS * varies
