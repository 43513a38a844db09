"""The plan of the delete relaxation, for any state."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from strips.ground.grounding import Grounding, GroundTask
from strips.limits.budget import Budget
from strips.model.formulas import Atom
from strips.model.plan import Plan
from strips.model.problem import Problem
from strips.search.heuristics.base import DEAD_END, Heuristic
from strips.search.space.state import State
from strips.search.toolkit import Toolkit
from strips.syntax.python.checking import checked, checked_state


def relaxed_plan(problem: Problem, state: Iterable[Atom | str] | str | None = None) -> Plan | None:
    """FF's plan from the state to the goal when deletes are ignored, or None if even that has none.

    It is cheap, but not always the cheapest. Each step comes after the steps that it needs.
    """
    problem, budget = checked(problem), Budget()
    start = None if state is None else checked_state(problem, state)
    atoms = None if start is None else tuple(start)
    values = {**problem.values, **start.values} if start is not None and start.values else None
    ground = problem.memo(_grounding).query(budget, atoms, values=values)
    if ground is None:
        moved = problem.replace(init=atoms, values=values or problem.values, origin=problem.origin)
        ground = _grounding(moved).own_task(budget)
    return relaxed_plan_of(problem, ground, budget)


def relaxed_plan_of(problem: Problem, ground: GroundTask, budget: Budget) -> Plan | None:
    toolkit = Toolkit(ground.task, budget)
    ff, start = toolkit.heuristic("ff", budget, by_cost=True), State(toolkit.layout, budget)
    if ground.unreachable_goal is not None or ff(start) == DEAD_END:
        return None
    operators = list(_in_order(ff, start))
    return Plan(tuple(map(ground.step, operators)), ground.cost(ground.task.cost_of(operators)), not problem.metric)


def _in_order(ff: Heuristic, start: State) -> Iterator[int]:
    """An operator comes again if it is wanted for an effect that could not fire the first time."""
    task, reached = start.task, set(start.true.to_list())
    first_effect = task.first_effect.to_list()
    for subgoal, operator in zip(ff.subgoals.to_list(), ff.achievers.to_list(), strict=True):
        if subgoal not in reached:
            effects = range(first_effect[operator], first_effect[operator + 1])
            firing = [effect for effect in effects if reached.issuperset(task.effect_condition.row(effect))]
            reached.update([subgoal], task.add.row(operator), *map(task.effect_add.row, firing))
            yield operator


def _grounding(problem: Problem) -> Grounding:
    return Grounding(problem, Budget())
