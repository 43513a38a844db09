"""One search of a task, and the best that it has found so far."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing, suppress
from math import inf

from strips.ground.task import INEXACT, Task
from strips.limits import LimitReached
from strips.limits.budget import Budget
from strips.search.algorithms.action_elimination import shorten
from strips.search.algorithms.engine import Outcome
from strips.search.heuristics.base import DEAD_END
from strips.search.portfolio import Member, Portfolio, ScheduledTask
from strips.search.post_optimisation import post_optimise, run_on
from strips.search.recipes import TIMETABLES, Slot, Timetable
from strips.search.space.state import State
from strips.search.toolkit import Toolkit, load
from strips.tables.vectors import Ints

LEAST_SHORTENING = 5_000_000
MOST_RUNNERS_UP = 8
MOST_OPERATORS_IF_TINY = 32


class Search:
    """Each public method yields ever cheaper plans. The attributes stay true when a limit interrupts it."""

    def __init__(
        self,
        task: Task,
        budget: Budget,
        threads: int | None = 1,
        seed: int = 0,
        timetables: Mapping[str, Timetable] = TIMETABLES,
    ) -> None:
        self.task, self.budget, self.seed, self.timetables = task, budget, seed, timetables
        self.toolkit = Toolkit(task, budget)
        self.pruned: Toolkit | None = None  # for the task without the operators that h² rules out, if it has run
        self.portfolio = Portfolio(budget, threads)
        self.plan: list[int] | None = None
        self.cost = DEAD_END  # the plan's
        self.engine = ""  # that found it
        self.last_work = inf  # at which a timetable is cut short
        self.runners_up: list[list[int]] = []  # other plans, cheapest first
        self.is_valid: Callable[[list[int]], bool] | None = None  # the exact check, for when values are rounded
        self.twins: Callable[[Budget], dict[int, int]] = lambda _: {}  # for each interchangeable object, the first

    def timetable(self, stage: str) -> Timetable:
        return self.timetables[stage if self.task.numbers is None else f"{stage} with numbers"]

    def cost_of(self, plan: list[int]) -> int:
        if self.task.numbers is None or not self.task.numbers.has_surcharges:
            return self.task.cost_of(plan)
        state, cost = State(self.toolkit.layout, Budget()), 0  # no limit may lose a plan that was found
        for operator in plan:
            state.apply(operator)
            cost += state.step_cost(operator)
        return cost

    def stop(self) -> None:
        """End the timetable after this epoch."""
        self.last_work = 0

    def close(self) -> None:
        """Give the memory and the threads back now, however the search has ended."""
        self.portfolio.close()

    @property
    def lower_bound(self) -> int:
        """A value may turn out too large to be exact only after an engine has declared what it proves."""
        return 0 if self.task.features() & INEXACT else min(self.portfolio.lower_bound, self.cost)

    @property
    def proved(self) -> bool:
        """That no plan is cheaper, or that there is none. Sums saturate, so a plan that dear is never proved."""
        return self.lower_bound >= self.cost and (self.plan is None or self.cost < DEAD_END)

    def first(self) -> Iterator[list[int]]:
        is_tiny = self.task.numbers is None and self.task.operator_count <= MOST_OPERATORS_IF_TINY
        if is_tiny and (plan := self.until_plan(self.timetable("tiny"))) is not None:
            yield plan
            return
        with closing(self.follow(self.timetable("first plan"))) as plans:
            if next(plans, None) is None:
                return
            with suppress(LimitReached, MemoryError):  # no limit may lose a plan that was found
                run_on(self, plans)
        if self.task.numbers is None and self.timetable("post-optimisation"):
            engine = self.engine
            with suppress(LimitReached, MemoryError):
                post_optimise(self)
            self.engine = engine  # the search that found the plan keeps the credit
        if self.plan is not None:
            yield self.plan

    def alone(self, slot: Slot) -> Iterator[list[int]]:
        if (plan := self.until_plan((slot,))) is not None:
            yield plan

    def cheapest(self) -> Iterator[list[int]]:
        return self.follow(self.timetable("optimal"))

    def better(self, last_work: float = inf) -> Iterator[list[int]]:
        """Go on from a plan, until it is proved cheapest."""
        if self.plan is not None:
            yield from self.follow(self.timetable("anytime"), last_work)

    def until_plan(self, timetable: Timetable, last_work: float = inf) -> list[int] | None:
        with closing(self.follow(timetable, last_work)) as plans:
            return next(plans, None)

    def follow(self, timetable: Timetable, last_work: float = inf) -> Generator[list[int], None, None]:
        plan = self.plan
        try:
            with closing(self.epochs(timetable, last_work)) as epochs:
                for _ in epochs:
                    if self.plan is not None and self.plan is not plan:
                        plan = self.plan
                        yield plan
        except LimitReached:
            if self.plan is not None and self.plan is not plan:  # a scheduled task offered it as it was closed
                yield self.plan
            raise

    def epochs(self, timetable: Timetable, last_work: float = inf) -> Generator[None, None, None]:
        """Pauses often, until there is a proof, or the work has come to `last_work`, or no slot is left."""
        if self.proved:
            return
        self.last_work = last_work
        size = self.toolkit.relaxation.size() if any(slot.joins_per_size for slot in timetable) else 0
        with closing(self.portfolio.follow(timetable, self.fill, size)) as epochs:
            for winner in epochs:
                if winner:
                    self.hear(winner)
                for member in self.portfolio.members:
                    if member.engine.plan_cost < min(self.cost, DEAD_END) and self.passes(plan := member.plan()):
                        self.offer(plan, member.name)
                if self.plan is not None:
                    self.portfolio.drop(lambda slot: slot.until_plan)
                for member in self.portfolio.members:
                    member.engine.bound = min(self.cost, DEAD_END)
                yield
                if self.proved or self.budget.work >= self.last_work:
                    return

    def fill(self, slot: Slot) -> ScheduledTask:
        task: ScheduledTask = load(slot.policy)(self, slot)
        return task

    def hear(self, winner: Member) -> None:
        if winner.engine.outcome == Outcome.PROVED:
            self.engine = self.engine or winner.name
        elif not self.passes(plan := winner.plan()):
            winner.engine.search_on()
            self.portfolio.members.append(winner)
        elif self.cost_of(plan) <= self.portfolio.lower_bound:
            self.offer(plan, winner.name)
        else:
            shorter = self.shortened(plan, max(LEAST_SHORTENING, winner.budget.work))
            self.offer(
                shorter if self.passes(shorter) and self.cost_of(shorter) <= self.cost_of(plan) else plan, winner.name
            )

    def passes(self, plan: list[int]) -> bool:
        return not self.task.features() & INEXACT or self.is_valid is None or self.is_valid(plan)

    def offer(self, plan: list[int], engine: str) -> None:
        cost = self.cost_of(plan)
        if self.plan is None or cost < self.cost:
            self.plan, self.cost, self.engine = plan, cost, engine
        elif plan != self.plan:
            self.runners_up = sorted([*self.runners_up, plan], key=self.cost_of)[:MOST_RUNNERS_UP]

    def shortened(self, plan: list[int], work: int) -> list[int]:
        with suppress(LimitReached, MemoryError):  # no limit may lose a plan that was found
            steps = Ints(self.budget, plan)
            shorten(steps, self.toolkit.layout, self.budget, work)
            return steps.to_list()
        return plan
