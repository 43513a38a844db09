"""Whether a plan is valid, what it costs, and if it is not valid, why.

A step that two actions of one name both allow may stand for either. The plan is valid if some
choice of them is, and costs what the cheapest such choice costs.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import islice

from strips.errors import InputError
from strips.limits import Limits
from strips.limits.budget import Budget
from strips.model.formulas import Atom, Formula
from strips.model.hierarchy import objects_of
from strips.model.plan import Step, format_cost
from strips.model.problem import Cost, Problem
from strips.model.schemas import compile_if_large
from strips.model.state import State, initial_state
from strips.model.value import Value
from strips.model.world import World

ATOM_WORK = 200
MOST_COMPARED, LONGEST_COMPARED = 2000, 80  # for a suggestion

Branch = tuple[World, Cost]
Show = Callable[[Formula | Step], str]


class Validation(Value):
    """True in an `if` when the plan is valid."""

    valid: bool
    cost: Cost | None = None  # of a valid plan
    index: int | None = None  # where the failing step is, from 0; None if only the goal is unmet
    step: Step | None = None
    unmet: tuple[Formula, ...] = ()  # what is false of that step's precondition, or of the goal
    reason: str = ""  # all of that as a sentence, which counts steps from 1

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return f"invalid: {self.reason}" if self.cost is None else f"valid, cost {format_cost(self.cost)}"


def validate(
    problem: Problem,
    steps: Iterable[Step],
    budget: Budget | None = None,
    strict: bool = True,
    state: Iterable[Atom] | None = None,
    goal: Formula | None = None,
    show: Show = str,
) -> Validation:
    """Unless `strict`, a step that does not apply does nothing and costs nothing. `show` words the reason."""
    steps = tuple(steps)
    goal = problem.goal if goal is None else goal
    branches: list[Branch] = [(World(problem, state, budget), 0)]
    position = 0
    while position < len(steps):
        world, cost = branches[0]
        if len(branches) == 1:
            position, more = world.follow(steps, position)
            branches = [(world, cost + more)]
        if position < len(steps):
            step = steps[position]
            branches = _after(branches, step, strict) if world.actions(step) else []
            if not branches:
                return _failure(world, step, position, show)
            position += 1
    costs = [cost for world, cost in branches if world.holds(goal)]
    if not costs:
        unmet = branches[0][0].unmet(goal)
        return Validation(False, None, None, None, unmet, f"the goal is not reached: {_listed(unmet, show)}")
    cost = min(costs)
    return Validation(True, cost.numerator if cost.denominator == 1 else cost, None, None, (), "")


def prepare(problem: Problem, limits: Limits) -> None:
    """Do the part of a validation that grows with the problem and not with the plan."""
    problem.domain.memo_within(compile_if_large, limits)
    initial_state(problem, limits)


def _after(branches: list[Branch], step: Step, strict: bool) -> list[Branch]:
    """Each world to which the step can lead, with the least cost of getting there."""
    reached: list[Branch] = []
    for world, cost in branches:
        readings = range(len(world.readings(step)))
        for reading in readings:
            fork = World(world.problem, world.atoms(), world.budget)
            fork.apply(step, reading)
            reached.append((fork, cost + world.cost(step, reading)))
        if not readings and not strict:
            reached.append((world, cost))
    return _distinct(reached) if len(reached) > 1 else reached


def _distinct(branches: list[Branch]) -> list[Branch]:
    budget = branches[0][0].budget
    budget.limits.afford(len(branches) * (len(branches[0][0].atoms()) + 1))
    cheapest: dict[State, Branch] = {}
    for world, cost in branches:
        state = world.atoms()
        budget.spend(ATOM_WORK * len(state))
        if state not in cheapest or cost < cheapest[state][1]:
            cheapest[state] = world, cost
    return list(cheapest.values())


def _failure(world: World, step: Step, position: int, show: Show) -> Validation:
    """Of several actions with the step's name, it tells of the one that comes closest to applying."""
    place, choices = f"step {position + 1}, {show(step)}", []
    for action in world.actions(step):
        binding = {name: arg for (name, _), arg in zip(action.parameters, step.args, strict=True)}
        choices.append(world.unmet(action.precondition, binding))
    if not choices:
        return Validation(False, None, position, step, (), f"{place}: {_fault(world, step)}")
    unmet = min(choices, key=len)
    return Validation(False, None, position, step, unmet, f"{place}, does not apply: {_listed(unmet, show)}")


def _listed(unmet: tuple[Formula, ...], show: Show, most: int = 10) -> str:
    more = f" and {len(unmet) - most} more" if len(unmet) > most else ""
    return f"{', '.join(map(show, unmet[:most]))}{more} {'does' if len(unmet) == 1 else 'do'} not hold"


def require_instance(world: World, step: Step) -> None:
    if not world.actions(step):
        raise InputError(f"{step}: {_fault(world, step)}")


def _fault(world: World, step: Step) -> str:
    """Why a step is no instance of any action."""
    problem = world.problem
    named = [action for action in problem.domain.actions if action.name == step.action]
    if not named:
        return _unknown("action", step.action, [action.name for action in problem.domain.actions])
    fitting = [action for action in named if len(action.parameters) == len(step.args)]
    if not fitting:
        count = len(named[0].parameters)
        return f"'{step.action}' takes {count} argument{'s' * (count != 1)}, not {len(step.args)}"
    for arg in step.args:
        if arg not in problem.objects:
            return _unknown("object", arg, problem.objects)
    if len(fitting) > 1:
        return f"no action named '{step.action}' takes these arguments"
    pairs = zip(step.args, fitting[0].parameters, strict=True)
    arg, (name, types) = next((arg, each) for arg, each in pairs if arg not in objects_of(problem, each.types))
    return f"'{arg}' is not of type {' or '.join(types)}, as {name} must be"


def _unknown(kind: str, name: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    near = get_close_matches(name[:LONGEST_COMPARED], list(islice(known, MOST_COMPARED)), 1)
    return f"unknown {kind} '{name}'" + (f"; did you mean '{near[0]}'?" if near else "")
