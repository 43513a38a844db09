"""The lifted searches as members of a portfolio, and the tidying of the plan that they find."""

from __future__ import annotations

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
from strips.search.portfolio import Member, Portfolio, ScheduledTask
from strips.search.recipes import Slot
from strips.search.space.layout import Layout
from strips.tables.vectors import Ints

ENGINES = {"lifted-width": LiftedWidth, "lifted-guided": LiftedGuided}
SHORTENING_WORK = 50_000_000


def in_slot(task: LiftedTask, portfolio: Portfolio, slot: Slot) -> ScheduledTask:
    member = portfolio.add(slot.name, ENGINES[slot.name](task, portfolio.budget.fork()), slot.share)
    while member in portfolio:
        yield


def take_steps(winner: Member) -> list[Step]:
    """Its plan. Its memory is free afterwards."""
    assert isinstance(winner.engine, LiftedEngine)
    steps = winner.engine.steps()
    winner.release()
    return steps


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
