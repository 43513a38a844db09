"""The books of one call: its limits, the time of each stage, and what it has found and proved."""

from time import perf_counter

from strips.limits import MEGABYTE, Limits, Status
from strips.limits.budget import Budget
from strips.model.plan import Plan, Result
from strips.model.problem import Cost
from strips.planner.options import Options, check


class Ledger:
    """Its clock starts when it is made, so that reading the query counts too."""

    def __init__(self, options: Options) -> None:
        check(options)
        self.options = options
        self.limits = Limits(
            options.get("time_limit"), options.get("memory_limit"), options.get("cancel"), options.get("on_progress")
        )
        work_limit = options.get("work_limit")
        self.budget = Budget(self.limits, None if work_limit is None else int(min(work_limit, 1 << 62)))
        self.stats: dict[str, int | float | str] = {
            "ground_seconds": 0.0,
            "search_seconds": 0.0,
            "validate_seconds": 0.0,
        }
        self.timer, self.timer_started = "ground_seconds", perf_counter()
        self.plan: Plan | None = None
        self.proved = False  # that there is no plan, or no cheaper one
        self.least: Cost | None = None  # what the empty plan would cost, if no plan can cost less
        self.lower_bound: Cost | None = None
        self.reason: str | None = None

    def begin(self, stage: str, timer: str) -> None:
        now = perf_counter()
        self.stats[self.timer] = float(self.stats[self.timer]) + now - self.timer_started
        self.limits.stage, self.timer, self.timer_started = stage, timer, now

    def result(self, status: Status) -> Result:
        self.begin(self.limits.stage, self.timer)
        counts = {"expanded": 0, "generated": 0, "evaluated": 0, **self.limits.counts, "work": self.budget.work}
        stats = {**self.stats, **counts, "peak_megabytes": self.limits.peak_bytes / MEGABYTE}
        optimal = self.plan is not None and (self.proved or self.plan.cost in (self.least, self.lower_bound))
        lower_bound = self.plan.cost if self.plan is not None and optimal else self.lower_bound
        return Result(
            status, self.plan, optimal, stats, None if status is Status.UNSOLVABLE else lower_bound, self.reason
        )
