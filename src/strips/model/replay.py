"""Takes a plan's steps one after another, and says how that ends. `validation` puts it in words.

A step that two actions of one name both allow may stand for either. The plan is valid if some
choice of them is, and costs what the best such choice costs.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from strips.limits.budget import Budget
from strips.model.expressions import Number, exact
from strips.model.features import actions_by_name, features
from strips.model.formulas import Atom, Formula
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.world import World

ATOM_WORK = 200
FEW_BRANCHES = 4

Fault = Literal["unknown_action", "bad_arguments", "precondition", "goal"]
Branch = tuple[World, tuple[int, ...]]  # and the steps that were passed over on the way


class Replay:
    def __init__(
        self, world: World, cost: Number | None, fault: Fault | None, position: int | None, skipped: tuple[int, ...]
    ) -> None:
        self.world = world  # as it was when the plan ended or failed
        self.cost = cost  # of a valid plan
        self.makespan = exact(world.elapsed) if world.is_timed and cost is not None else None
        self.fault, self.position, self.skipped = fault, position, skipped
        self.trouble: Any = None  # in a timed plan, a `trouble.Trouble`


def replay(
    problem: Problem,
    steps: tuple[Step, ...],
    budget: Budget | None = None,
    strict: bool = True,
    state: Iterable[Atom] | None = None,
    goal: Formula | None = None,
    actions: Sequence[int] | None = None,
) -> Replay:
    """Unless `strict`, a step that does not apply does nothing and costs nothing.

    `actions` says which of the domain's actions each step stands for. Without it, namesakes can take exponential time.
    """
    world = World(problem, state, budget)
    goal = problem.goal if goal is None else goal
    if world.is_timed and any(step.start is not None for step in steps):
        from strips.model.timeline import replay_timed

        return replay_timed(world, steps, strict, goal, actions)
    position, _ = world.follow(steps, 0, actions)
    if position == len(steps):
        return finish(world, goal)
    if strict and not problem.metric and not features(problem) and world.readings(steps[position]):
        found = _branch_out(world.fork(), steps, position, strict, goal, FEW_BRANCHES)
        if found.cost is not None:  # every choice costs the same, so any will do
            return found
    return _branch_out(world, steps, position, strict, goal)


def finish(world: World, goal: Formula, skipped: tuple[int, ...] = ()) -> Replay:
    """The verdict on a world in which all steps have been taken."""
    problem, cost = world.problem, None
    if world.holds(goal):
        cost = world.spent if problem.metric else world.elapsed
        if problem.objective is not None:
            cost = world.value(problem.objective.expression)
    if cost is None:
        return Replay(world, None, "goal", None, skipped)
    return Replay(world, cost if type(cost) is int else exact(cost), None, None, skipped)


def failure(world: World, step: Step, position: int, skipped: tuple[int, ...] = ()) -> Replay:
    if world.actions(step):
        return Replay(world, None, "precondition", position, skipped)
    known = step.action in world.problem.domain.memo(actions_by_name)
    return Replay(world, None, "bad_arguments" if known else "unknown_action", position, skipped)


def best(replays: list[Replay]) -> Replay:
    """The valid one with the best cost, or else the first."""
    objective = replays[0].world.problem.objective
    sign = -1 if objective is not None and objective.maximize else 1
    return min(replays, key=lambda each: (1, 0) if each.cost is None else (0, sign * each.cost))


def _branch_out(
    world: World, steps: tuple[Step, ...], position: int, strict: bool, goal: Formula, width: int | None = None
) -> Replay:
    """Follow every reading, or with a `width` only those that leave least of the goal unmet."""
    branches: list[Branch] = [(world, ())]
    while position < len(steps):
        (world, skipped), step = branches[0], steps[position]
        branches = _after(branches, step, position, strict) if world.actions(step) else []
        if not branches:
            return failure(world, step, position, skipped)
        if width is not None and len(branches) > width:
            branches = sorted(branches, key=lambda branch: len(branch[0].unmet(goal)))[:width]
        position += 1
        if len(branches) == 1:
            position, _ = branches[0][0].follow(steps, position)
    return best([finish(world, goal, skipped) for world, skipped in branches])


def _after(branches: list[Branch], step: Step, position: int, strict: bool) -> list[Branch]:
    reached: list[Branch] = []
    for world, skipped in branches:
        transitions = world.transitions(step)
        for transition in transitions:
            fork = world.fork()
            fork.commit(transition)
            reached.append((fork, skipped))
        if not transitions and not strict:
            reached.append((world, (*skipped, position)))
    return _distinct(reached) if len(reached) > 1 else reached


def _distinct(branches: list[Branch]) -> list[Branch]:
    """Of the ways to one state, only the cheapest can matter, unless an objective may prefer another."""
    budget, problem = branches[0][0].budget, branches[0][0].problem
    budget.limits.afford(len(branches) * (len(branches[0][0].atoms()) + 1))
    cheapest: dict[object, Branch] = {}
    for world, skipped in sorted(branches, key=lambda branch: branch[0].spent if problem.metric else branch[0].elapsed):
        state = world.atoms()
        budget.spend(ATOM_WORK * len(state))
        cheapest.setdefault((state, world.spent, world.elapsed) if features(problem) else state, (world, skipped))
    return list(cheapest.values())
