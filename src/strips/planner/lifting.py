"""Grounding, with lifted search beside it once that has proved to be a lot of work.

If one of the two runs out of memory, the other goes on; neither is given up before it has had all of it.
"""

from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial

from strips.ground.grounding import Grounding, GroundTask
from strips.limits import LimitReached, Status
from strips.limits.budget import Budget
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.value import Value
from strips.search.heuristics.base import DEAD_END
from strips.search.portfolio import Portfolio, is_out_of_memory
from strips.search.recipes import lifted_pace

OnPlan = Callable[[list[Step]], object]


class Grounded(Value):
    grounding: Grounding
    ground: GroundTask  # for the problem's own state and goal


class LiftedVerdict(Value):
    steps: list[Step] | None  # None: it is proved that there is no plan


Lift = Callable[[Problem, Budget], Grounded | LiftedVerdict]


def ground_or_search(problem: Problem, budget: Budget, on_plan: OnPlan | None = None) -> Grounded | LiftedVerdict:
    """With `on_plan`, only a plan that is proved cheapest is a verdict, and that function is told of any other."""
    portfolio, pace = Portfolio(budget), partial(lifted_pace, optimal=on_plan is not None)
    with closing(lifted_epochs(problem, portfolio, on_plan)) as epochs:
        try:
            return portfolio.beside(partial(grounded, problem), epochs, pace)
        except (LimitReached, MemoryError) as error:
            if not is_out_of_memory(error):
                raise
        was_shared, was_crowded_out = portfolio.clock > 0, portfolio.out_of_memory
        found = next(filter(None, epochs), None)
    if found is None and was_crowded_out:
        found = search_lifted(problem, budget, on_plan)
    if found is None and not was_shared:
        raise LimitReached(Status.OUT_OF_MEMORY)
    return found or grounded(problem, budget)


def grounded(problem: Problem, budget: Budget) -> Grounded:
    grounding = Grounding(problem, budget)
    return Grounded(grounding, grounding.own_task(budget))


def search_lifted(problem: Problem, budget: Budget, on_plan: OnPlan | None = None) -> LiftedVerdict | None:
    with closing(lifted_epochs(problem, Portfolio(budget), on_plan)) as epochs:
        return next(filter(None, epochs), None)


def lifted_epochs(
    problem: Problem, portfolio: Portfolio, on_plan: OnPlan | None
) -> Generator[LiftedVerdict | None, None, None]:
    """They end with no verdict if lifted search cannot take the problem, or has run out of memory."""
    from strips.lifted.search import plans
    from strips.lifted.task import is_supported

    best = None
    try:
        for steps in plans(problem, portfolio, on_plan is not None) if is_supported(problem, portfolio.budget) else ():
            if steps is not None and (best is None or len(steps) < len(best)):
                best = steps
                if on_plan is not None:
                    on_plan(steps)
            if best is None:
                yield LiftedVerdict(None) if portfolio.lower_bound == DEAD_END else None
            else:
                is_cheapest = not problem.metric and len(best) <= portfolio.lower_bound
                yield LiftedVerdict(best) if on_plan is None or is_cheapest else None
    except (LimitReached, MemoryError) as error:
        if not is_out_of_memory(error):
            raise
        portfolio.out_of_memory = True
