"""The lifted searches together, advanced in turns, and the tidying of the plan that they find."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from strips.ground.grounding import Grounding
from strips.lifted.base import LiftedEngine
from strips.lifted.guided import LiftedGuided
from strips.lifted.task import LiftedTask
from strips.lifted.width import LiftedWidth
from strips.limits.budget import Budget
from strips.model.formulas import And, Atom
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.search.algorithms.action_elimination import shorten
from strips.search.algorithms.engine import Outcome
from strips.search.portfolio import Member, Portfolio
from strips.search.space.layout import Layout
from strips.tables.vectors import Ints

GUIDED_JOINS_AT = 5_000_000
GUIDED_SHARE = 2
SHORTENING_WORK = 50_000_000


class LiftedSearch:
    """After `advance` has said that it is over, `steps` is a plan, or None if there is none."""

    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.problem = problem
        self.budget = budget
        self.steps: list[Step] | None = None
        self.epochs = epochs(LiftedTask(problem, budget), budget)

    def advance(self, until: int) -> bool:
        """Search until the budget's count of work is `until`, and say whether there is a verdict."""
        while self.budget.work < until:
            if winner := next(self.epochs):
                assert isinstance(winner.engine, LiftedEngine)
                self.steps = winner.engine.steps() if winner.engine.outcome == Outcome.FOUND else None
                return True
        return False


def epochs(task: LiftedTask, budget: Budget) -> Iterator[Member | None]:
    """The search that needs no preparation has the first turns to itself."""
    portfolio = Portfolio(budget)
    portfolio.add("lifted-width", partial(LiftedWidth, task))
    guided = False
    for winner in portfolio.epochs():
        yield winner
        if not guided and (portfolio.clock > GUIDED_JOINS_AT or not portfolio.members):
            portfolio.add("lifted-guided", partial(LiftedGuided, task), GUIDED_SHARE)
            guided = True


def shortened(problem: Problem, steps: list[Step], budget: Budget) -> list[Step]:
    """The plan without its detours. Only its own steps are grounded for that."""
    domain = problem.domain
    if len({action.name for action in domain.actions}) < len(domain.actions):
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
