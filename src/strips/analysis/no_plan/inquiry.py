"""The follow-up searches of one explanation. Each gets a bounded effort, so that no hard one holds up the rest."""

from typing import Any

from strips.errors import InputError
from strips.limits import LimitReached, Limits, Status
from strips.limits.budget import Budget
from strips.model.formulas import Formula
from strips.model.plan import Plan, Result
from strips.model.problem import Problem
from strips.planner import Planner, solve
from strips.syntax.python.checking import checked

FIRST_EFFORT = 200_000_000
PATIENCE = 10_000_000_000  # the work that all follow-ups may take when no time limit says otherwise
SHORT_PATIENCE = 300_000_000


class Inquiry:
    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.problem = problem
        self.budget = budget
        self.planner = Planner(problem)
        self.kept_bytes = 0  # by the planner, from one search to the next
        self.effort = FIRST_EFFORT
        self.proof_work = 0
        self.patience = PATIENCE if budget.limits.deadline == float("inf") else float("inf")
        self.gave_up: Status | None = None  # why a search last ended with no verdict

    def first(self, share: float) -> Result:
        """Solve the problem itself, in that share of the time."""
        result = self.planner.solve(**_options(self.budget.limits, share))
        self._take_account()
        if result.status is Status.UNSOLVABLE:
            self.proof_work = int(result.stats["work"])
            self.effort = max(self.effort, 2 * self.proof_work)
            self.patience += 10 * self.proof_work
        return result

    def hurry(self) -> None:
        """The main question is answered, so the rest is not worth a wait. A time limit still says otherwise."""
        if self.patience < float("inf"):
            self.patience = min(self.patience, SHORT_PATIENCE + 10 * self.proof_work)

    def ask(self, goal: Formula) -> Result:
        """Solve the problem for another goal."""
        return self._solve(self.planner, goal)

    def plan_for(self, variant: Problem, briefly: bool = False) -> Plan | None:
        try:
            return self._solve(Planner(checked(variant, self.budget.limits)), None, briefly).plan
        except InputError:  # not the user's: a guessed fact may be ill typed
            return None

    def attempt(self, variant: Problem, effort: int) -> Result:
        """Solve an edited problem with an effort of the caller's own."""
        self.budget.check()
        try:
            return solve(variant, **_options(self.budget.limits, 1, effort))
        except InputError:  # the edit allows a step whose cost is negative
            return Result(Status.UNSOLVABLE, stats={"work": 0})

    def _solve(self, planner: Planner, goal: Formula | None, briefly: bool = False) -> Result:
        self.budget.check()
        if self.patience <= 0:
            raise LimitReached(Status.NOT_FOUND)
        effort = int(min(FIRST_EFFORT if briefly else self.effort, self.patience))
        result = planner.solve(goal=goal, **_options(self.budget.limits, 1, effort))
        self._take_account()
        self.patience -= int(result.stats["work"])
        if result.status not in (Status.SOLVED, Status.UNSOLVABLE) and not is_exhausted(result, effort):
            self.gave_up = result.status
        return result

    def _take_account(self) -> None:
        earlier, self.kept_bytes = self.kept_bytes, self.planner._kept_bytes()
        self.budget.limits.refund(earlier - self.kept_bytes)


def is_exhausted(result: Result, effort: int) -> bool:
    """Whether a search that proves nothing came to its end, so that more effort would not help."""
    return result.status is Status.NOT_FOUND and int(result.stats["work"]) < effort


def _options(limits: Limits, share: float, work_limit: int | None = None) -> dict[str, Any]:
    """What is left of the limits, as `solve` takes them."""
    left = limits.remaining()
    left["time_limit"] = left["time_limit"] and left["time_limit"] * share
    threads = None if work_limit is None else 1
    return left | {"work_limit": work_limit, "threads": threads, "on_progress": limits.on_progress}
