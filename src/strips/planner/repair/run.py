"""A run that tries to mend an old plan before it searches."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from time import monotonic

from strips.errors import InputError
from strips.ground.grounding import Grounding
from strips.limits import LimitReached, Status
from strips.limits.budget import Budget
from strips.model.plan import Plan, Step
from strips.model.problem import Problem
from strips.model.state import State, state_of
from strips.model.validation import validate
from strips.model.world import World
from strips.planner.options import Options
from strips.planner.query import Found, Query
from strips.planner.repair.mending import Mending
from strips.planner.run import Run

ENGINE = "repair"
LEAST_WORK, GROUNDINGS = 20_000_000, 25  # a repair may take this, and that many times its largest grounding


class RepairRun(Run):
    def __init__(self, options: Options, old: Sequence[Step]) -> None:
        super().__init__(options)
        self.old, self.allowance = old, LEAST_WORK
        if self.wants_optimum:
            raise InputError("a repair keeps to the old plan, so it cannot prove an optimum; use solve")

    def by_search(self) -> Iterator[Found]:
        self.begin("repairing", "search_seconds")
        query = self.query
        allowed = set(query.avoid).isdisjoint(self.old)
        if allowed and self.keeps_schedule():
            return
        problem = query.problem.replace(goal=query.goal, origin=query.problem.origin) if query.goal else query.problem
        start = state_of(problem, query.state, query.values or {})
        steps = [Step(*step) for step in sorted(self.old, key=lambda step: step.start or 0)]
        found = self.working(problem, start, steps) if allowed else None
        if found is None:
            self.allowance += self.budget.work
            mended = Mending(problem, start, steps, query.avoid, self.bridge, self.budget).steps()
            found = None if mended is None else self.working(problem, start, mended)
        if found is None:
            yield from super().by_search()
        else:
            self.stats["engine"] = ENGINE
            yield found

    def keeps_schedule(self) -> bool:
        """Take the old plan with its own times, if it starts now and works."""
        if self.durations is not None and any(step.start == 0 for step in self.old):
            verdict = self.durations.query.judge(Found(list(self.old)), self.limits)
            if verdict.cost is not None:
                self.plan = Plan(tuple(self.old), verdict.cost, False, verdict.makespan)
                self.stats["engine"] = ENGINE
        return self.plan is not None

    def working(self, problem: Problem, start: State, steps: list[Step]) -> Found | None:
        if not validate(problem, steps, self.budget, state=start):
            return None
        if self.durations is None or len(problem.domain.actions) == len(self.durations.query.problem.domain.actions):
            return Found(steps)
        numbers = {id(action): number for number, action in enumerate(problem.domain.actions)}
        for end in (0, -1):  # a schedule has to know each duration that may vary: try all least, then all greatest
            world, actions = World(problem, start, self.budget), []
            for step in steps:
                for transition in world.transitions(step)[end:][:1]:
                    actions.append(numbers[id(transition.schema.action)])
                    world.commit(transition)
            if len(actions) == len(steps) and validate(problem, steps, self.budget, state=start, actions=actions):
                return Found(steps, actions)
        return None

    def bridge(self, problem: Problem, avoid: Sequence[Step]) -> Sequence[Step] | None:
        """All bridges share one allowance, and half of the time, so that a fresh search gets its turn."""
        limits, budget, before = self.limits, self.budget, self.budget.work
        if before > self.allowance or 2 * monotonic() > limits.started + limits.deadline:
            return None
        ground = Grounding(problem, budget).query(budget, avoid=avoid)
        assert ground is not None  # a grounding serves the problem that it was made for
        self.allowance = max(self.allowance, LEAST_WORK + GROUNDINGS * (budget.work - before))
        run = Run({"threads": 1, "seed": self.options.get("seed") or 0})
        run.limits = limits
        run.budget = Budget(limits, max(0, min((self.allowance - budget.work) // 2, budget.work_limit - budget.work)))
        *_, result = run.results(Query(problem, avoid=tuple(avoid)), lambda *_: ground)
        budget.spend(run.budget.work)
        if result.status not in (Status.SOLVED, Status.UNSOLVABLE, Status.NOT_FOUND):
            raise LimitReached(result.status)
        return result.plan
