"""`top_plans`: many plans for one problem, each checked by the validator."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import closing
from heapq import heappop, heappush
from itertools import islice
from operator import index
from typing import Unpack

from strips.errors import InputError, InternalError, UnsupportedError
from strips.ground.grounding import Grounding, GroundTask
from strips.ground.task import INEXACT
from strips.limits import FailedAllocationAsLimit, LimitReached, Status
from strips.model.expressions import Number
from strips.model.features import NUMBERS, has_namesakes, require
from strips.model.plan import Plan, Step
from strips.model.problem import Problem
from strips.model.validation import prepare, validate
from strips.planner.bounds import most_within, to_max_cost
from strips.planner.checkpoints import Checkpoints
from strips.planner.ledger import Ledger
from strips.planner.options import KINDS, Options
from strips.search.many.cheapest import Cheapest
from strips.search.session import Search
from strips.syntax.python.checking import checked

MOST_WAITING = 1000  # plans that tie but for rounding; loops that cost nothing make endlessly many


def top_plans(
    problem: Problem,
    k: int | None = None,
    max_cost: Number | float | None = None,
    kind: str = "loopless",
    **options: Unpack[Options],
) -> Iterator[Plan]:
    """Yield up to `k` plans that cost at most `max_cost`, cheapest first. A limit raises `LimitReached`.

    `kind` is "all" (every sequence of steps), "loopless" (no state twice), "unordered" (one for each multiset of
    steps) or "diverse" (few steps in common, in no order of cost).
    """
    if kind not in KINDS:
        raise InputError(f"unknown kind {kind!r}; the kinds are {', '.join(KINDS)}")
    if k is not None and index(k) < 0:
        raise ValueError(f"k must be zero or more, not {k}")
    if options.get("engine"):
        raise InputError("top_plans chooses its own engines")
    run = Ledger(options)
    problem = checked(problem, run.limits)
    require(problem, "top_plans", NUMBERS)
    return _first(k, Enumeration(problem, kind, to_max_cost(max_cost), run))


def _first(k: int | None, enumeration: Enumeration) -> Iterator[Plan]:
    """The search lets go of its memory and its threads as soon as the last plan has been taken."""
    with FailedAllocationAsLimit(), closing(enumeration.plans()) as plans:
        yield from islice(plans, k)


class Enumeration:
    def __init__(self, problem: Problem, kind: str, max_cost: Number | None, run: Ledger) -> None:
        self.problem, self.kind, self.max_cost, self.run = problem, kind, max_cost, run
        self.given: set[tuple[Step, ...]] | None = set() if has_namesakes(problem.domain) else None

    def plans(self) -> Generator[Plan, None, None]:
        budget, options = self.run.budget, self.run.options
        prepare(self.problem, budget.limits)
        budget.limits.stage = "grounding"
        ground = Grounding(self.problem, budget).query(budget, prune=False)
        assert ground is not None
        if not ground.monotone or ground.task.features() & INEXACT:
            raise UnsupportedError("top_plans needs exact numbers, and a metric that is minimized and never lowered")
        most = most_within(ground, self.max_cost)
        if ground.unreachable_goal is not None or most < 0:
            return
        budget.limits.stage = "searching"
        self.checkpoints = Checkpoints(self.problem, ground)
        with closing(Search(ground.task, budget, options.get("threads"), options.get("seed") or 0)) as search:
            if self.kind == "diverse":
                from strips.search.many.diverse import diverse

                yield from filter(self.is_wanted, (self.checked(ground, each) for each in diverse(search, most)))
            else:
                yield from filter(self.is_wanted, self.in_order(ground, Cheapest(search, self.kind, most).plans()))
        if ground.task.numbers is not None and ground.task.numbers.overflowed:
            raise LimitReached(Status.NOT_FOUND)

    def in_order(self, ground: GroundTask, found: Iterator[tuple[int, list[int]]]) -> Iterator[Plan]:
        """Where costs were rounded down for the search, a plan waits until none that follows can be cheaper."""
        waiting: list[tuple[Number, int, Plan]] = []
        for number, (whole, operators) in enumerate(found):
            plan = self.checked(ground, operators)
            heappush(waiting, (plan.cost, number, plan))
            while waiting and (ground.exact or len(waiting) > MOST_WAITING or waiting[0][0] <= ground.cost(whole)):
                yield heappop(waiting)[2]
        yield from (plan for _, _, plan in sorted(waiting))

    def checked(self, ground: GroundTask, operators: list[int]) -> Plan:
        self.run.limits.check()
        steps, cost = tuple(map(self.checkpoints.step, operators)), self.checkpoints.cost(tuple(operators))
        if cost is None:
            if ground.task.numbers is not None and ground.task.numbers.overflowed:
                raise LimitReached(Status.NOT_FOUND)
            raise InternalError(f"top_plans found an invalid plan: {validate(self.problem, steps).reason}")
        return Plan(steps, cost, not self.problem.metric and self.problem.objective is None, None)

    def is_wanted(self, plan: Plan) -> bool:
        """Two actions of one name can give the same steps twice."""
        if self.given is not None:
            key = plan.steps if self.kind in ("all", "loopless") else tuple(sorted(plan.steps))
            if key in self.given:
                return False
            self.given.add(key)
        return self.max_cost is None or plan.cost <= self.max_cost
