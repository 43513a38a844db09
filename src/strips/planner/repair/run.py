"""A run that tries to mend an old plan before it searches."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from strips.errors import InputError
from strips.ground.grounding import Grounding, GroundTask
from strips.limits import LimitReached, Status
from strips.limits.budget import Budget
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.state import state_of
from strips.model.validation import validate
from strips.planner.options import Options
from strips.planner.repair.mending import Mending
from strips.planner.run import Found, Query, Run

ENGINE = "repair"
BRIDGE_WORK, WORK_PER_ATOM = 30_000_000, 30_000  # a bridge that takes more is no short one


class RepairRun(Run):
    def __init__(self, options: Options, old: Sequence[Step]) -> None:
        super().__init__(options)
        self.old = old
        if self.wants_optimum:
            raise InputError("a repair keeps to the old plan, so it cannot prove an optimum; use solve")

    def by_search(self) -> Iterator[Found]:
        self.begin("repairing", "search_seconds")
        query = self.query
        problem = (
            query.problem if query.goal is None else query.problem.replace(goal=query.goal, origin=query.problem.origin)
        )
        start = state_of(problem, query.state, query.values or {})

        def works(steps: Sequence[Step] | None) -> bool:
            return steps is not None and validate(problem, steps, self.budget, state=start).valid

        steps: list[Step] | None = [Step(*step) for step in sorted(self.old, key=lambda step: step.start or 0)]
        if not (set(query.avoid).isdisjoint(self.old) and works(steps)):
            steps = Mending(problem, start, steps or [], query.avoid, self.bridge, self.budget).steps()
            steps = steps if works(steps) else None
        if steps is None:
            yield from super().by_search()
        else:
            self.stats["engine"] = ENGINE
            yield Found(steps)

    def bridge(self, problem: Problem, avoid: Sequence[Step]) -> Sequence[Step] | None:
        run = Run({"threads": 1, "seed": self.options.get("seed") or 0})
        allowance = BRIDGE_WORK + WORK_PER_ATOM * len(problem.init)
        run.limits = self.limits
        run.budget = Budget(self.limits, min(allowance, self.budget.work_limit - self.budget.work))
        *_, result = run.results(Query(problem, avoid=tuple(avoid)), _ground)
        self.budget.spend(run.budget.work)
        if result.status not in (Status.SOLVED, Status.UNSOLVABLE, Status.NOT_FOUND):
            raise LimitReached(result.status)
        return result.plan


def _ground(query: Query, budget: Budget, lift: object) -> GroundTask:
    ground = Grounding(query.problem, budget).query(budget, avoid=query.avoid)
    assert ground is not None  # a grounding serves the problem that it was made for
    return ground
