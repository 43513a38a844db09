"""States, and what steps do to them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from strips.errors import InputError
from strips.limits import Cancel, FailedAllocationAsLimit, Limits
from strips.limits.budget import Budget
from strips.model import validation
from strips.model.containers import CallList
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.state import State
from strips.model.validation import Validation
from strips.model.world import World
from strips.syntax.python.checking import Atoms, Condition, Steps, checked, checked_state
from strips.syntax.python.values import to_formula, to_steps
from strips.syntax.spelling import show


def state(problem: Problem, atoms: Atoms | None = None, values: Mapping[Any, Any] | None = None) -> State:
    """The state in which just these atoms are true, or the initial state. `values` replace those that they name."""
    return checked_state(checked(problem), atoms, values=values)


def applicable(problem: Problem, state: Atoms | None = None) -> list[Step]:
    """The steps that apply in a state (the initial one by default), sorted."""
    problem = checked(problem)
    return CallList(World(problem, checked_state(problem, state)).applicable())


def successor(problem: Problem, state: Atoms | None, steps: Steps) -> State:
    """The state after one step or several. A step that does not apply leaves the state as it is."""
    problem = checked(problem)
    world = World(problem, checked_state(problem, state))
    for step in (steps,) if type(steps) is Step and type(steps.args) is tuple else to_steps(steps, None, problem):
        if not world.apply(step):
            step = to_steps(step)[0]  # only now is it worth looking at how the step was spelt
            validation.require_instance(world, step)
            world.apply(step)
    return world.atoms()


def holds(problem: Problem, state: Atoms | None = None, formula: Condition | None = None) -> bool:
    """Whether a formula (the goal by default) is true in a state. Derived atoms count."""
    problem = checked(problem)
    return World(problem, checked_state(problem, state)).holds(
        problem.goal if formula is None else to_formula(problem, formula)
    )


def validate(
    problem: Problem,
    plan: Steps,
    *,
    strict: bool = True,
    state: Atoms | None = None,
    goal: Condition | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    cancel: Cancel | None = None,
) -> Validation:
    """Whether the plan reaches the goal. Unless `strict`, a step that does not apply does and costs nothing."""
    budget = Budget(Limits(time_limit, memory_limit, cancel))
    problem = checked(problem, budget.limits)
    formula = None if goal is None else to_formula(problem, goal)
    if plan is None:
        raise InputError("expected a plan, found None; a result has a plan only if one was found")
    with FailedAllocationAsLimit():
        steps, start = to_steps(plan, budget, problem), checked_state(problem, state, budget.limits)
        return validation.validate(problem, steps, budget, strict, start, formula, lambda each: show(problem, each))
