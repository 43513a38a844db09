"""The lifted searches as members of a portfolio, and the tidying of the plan that they find."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, suppress

from strips.ground.grounding import Grounding
from strips.lifted.base import LiftedEngine
from strips.lifted.breadth import LiftedBreadth
from strips.lifted.guided import LiftedGuided
from strips.lifted.task import LiftedTask
from strips.lifted.width import LiftedWidth
from strips.limits import LimitReached
from strips.limits.budget import Budget
from strips.model.features import has_namesakes
from strips.model.formulas import And, Atom
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.search.algorithms.action_elimination import shorten
from strips.search.algorithms.engine import Outcome
from strips.search.portfolio import Portfolio, ScheduledTask
from strips.search.recipes import TIMETABLES, Slot
from strips.search.space.layout import Layout
from strips.tables.vectors import Ints

ENGINES = {"lifted-width": LiftedWidth, "lifted-guided": LiftedGuided, "lifted-breadth": LiftedBreadth}
SHORTENING_WORK = 50_000_000


def plans(problem: Problem, portfolio: Portfolio, optimal: bool) -> Iterator[list[Step] | None]:
    """It pauses often, and with each plan that it finds. What has been proved is the portfolio's `lower_bound`."""
    task = LiftedTask(problem, portfolio.budget)

    def start(slot: Slot) -> ScheduledTask:
        member = portfolio.add(slot.name, ENGINES[slot.name](task, portfolio.budget.fork()), slot.share)
        yield from portfolio.wait_for(member, float("inf"))

    timetable = TIMETABLES["lifted optimal" if optimal and not problem.metric else "lifted"]
    with closing(portfolio.follow(timetable, start)) as epochs:
        for winner in epochs:
            steps = None
            if winner and isinstance(winner.engine, LiftedEngine) and winner.engine.outcome == Outcome.FOUND:
                steps = winner.engine.steps()
                portfolio.drop(lambda slot: slot.until_plan)
                with suppress(LimitReached, MemoryError):  # no limit may lose a plan that was found
                    steps = shortened(problem, steps, portfolio.budget)
            yield steps


def shortened(problem: Problem, steps: list[Step], budget: Budget) -> list[Step]:
    """The plan without its detours. Only its own steps are grounded for that."""
    domain = problem.domain
    if has_namesakes(domain):
        return steps  # a step does not say which of two namesakes it means
    predicates, actions = dict(domain.predicates), []
    for action in domain.actions:
        taken = Atom(f"({action.name})", tuple([parameter.name for parameter in action.parameters]))
        predicates[taken.predicate] = action.parameters
        actions.append(action.replace(precondition=And((taken, action.precondition))))
    init = problem.init + tuple([Atom(f"({step.action})", step.args) for step in dict.fromkeys(steps)])
    narrowed = problem.replace(
        domain=domain.replace(predicates=predicates, actions=tuple(actions)), init=init, metric=False
    )
    ground = Grounding(narrowed, budget).own_task(budget)
    operators = {ground.step(operator): operator for operator in range(ground.task.operator_count)}
    plan = Ints(budget, [operators[step] for step in steps if step in operators])
    shorten(plan, Layout(ground.task, budget), budget, SHORTENING_WORK)
    return [ground.step(operator) for operator in plan.to_list()]
