"""Whether a plan is valid, what it costs, and if it is not valid, why."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from strips.errors import InputError
from strips.limits import Limits
from strips.limits.budget import Budget
from strips.model.containers import CallTuple
from strips.model.expressions import DURATION, Number, format_number
from strips.model.features import actions_by_name
from strips.model.formulas import Atom, Formula
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.program import CompiledAction
from strips.model.replay import Replay, replay
from strips.model.schemas import compile_if_large
from strips.model.state import initial_state
from strips.model.value import Value
from strips.model.walking import terms_of, terms_read
from strips.model.world import World

MOST_LISTED = 10
MOST_COMPARED, LONGEST_COMPARED = 2000, 80  # for a suggestion

Show = Callable[[Formula | Step], str]
Why = tuple[tuple[Formula, ...], str]  # what is unmet, and a sentence


class Validation(Value):
    """True in an `if` when the plan is valid."""

    valid: bool
    cost: Number | None = None  # of a valid plan
    index: int | None = None  # where the failing step is, from 0; None if only the goal is unmet
    step: Step | None = None
    unmet: tuple[Formula, ...] = ()  # what is false of that step's precondition, or of the goal
    reason: str = ""  # all of that as a sentence, which counts steps from 1
    skipped: tuple[int, ...] = ()  # where the steps are that a lenient check passed over
    makespan: Number | None = None  # of a valid plan, if there are durative actions

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        if self.cost is None:
            return f"invalid: {self.reason}"
        makespan = "" if self.makespan is None else f", makespan {format_number(self.makespan)}"
        return f"valid, cost {format_number(self.cost)}{makespan}"


def validate(
    problem: Problem,
    steps: Iterable[Step],
    budget: Budget | None = None,
    strict: bool = True,
    state: Iterable[Atom] | None = None,
    goal: Formula | None = None,
    show: Show = str,
    actions: Sequence[int] | None = None,
) -> Validation:
    """`replay`, with a reason that `show` words."""
    steps = tuple(steps)
    return verdict_of(replay(problem, steps, budget, strict, state, goal, actions), steps, goal, show)


def verdict_of(ended: Replay, steps: Sequence[Step], goal: Formula | None = None, show: Show = str) -> Validation:
    world, position = ended.world, ended.position
    if ended.cost is not None:
        return Validation(True, ended.cost, None, None, (), "", ended.skipped, ended.makespan)
    if position is None:
        unmet, reason = _why_not_reached(world, world.problem.goal if goal is None else goal, show)
        return Validation(False, None, None, None, CallTuple(unmet), reason, ended.skipped)
    step = steps[position]
    if ended.trouble is not None:
        unmet, reason = ended.trouble.why(show)
    elif ended.fault == "precondition":  # of several actions with that name, the one that comes closest to applying
        whys = [_obstacle(world, schema, frame, step, show) for schema, frame in world.instances(step)]
        unmet, reason = min(whys, key=lambda why: len(why[0]))
    else:
        unmet, reason = (), f": {_fault(world, step)}"
    reason = f"step {position + 1}, {show(step)}{reason}"
    return Validation(False, None, position, step, CallTuple(unmet), reason, ended.skipped)


def prepare(problem: Problem, limits: Limits) -> None:
    """Do the part of a validation that grows with the problem and not with the plan."""
    problem.domain.memo_within(compile_if_large, limits)
    initial_state(problem, limits)


def _why_not_reached(world: World, goal: Formula, show: Show) -> Why:
    if unmet := world.unmet(goal):
        return unmet, f"the goal is not reached: {described(world, unmet, show)}"
    assert world.problem.objective is not None
    missing = [term for term in terms_of(world.problem.objective.expression) if world.value(term) is None]
    return (), f"the metric has no value: {f'{show(missing[0])} has none' if missing else 'it divides by zero'}"


def _obstacle(world: World, schema: CompiledAction, frame: list[str], step: Step, show: Show) -> Why:
    if schema.phases is not None:
        from strips.model.durative import Obstacle, whole

        try:
            whole(world, schema, frame, step.duration)
        except Obstacle as obstacle:
            unmet, reason = obstacle.why(show)
            return unmet, f", cannot {obstacle.phase}: {reason}"
    binding, precondition = schema.binding(frame), schema.action.precondition
    cause = world.transition(schema, frame).fault if world.holds(precondition, binding) else precondition
    unmet, reason = explained(world, cause, binding, show)
    return unmet, f", does not apply: {reason}"


def explained(world: World, cause: Any, binding: Mapping[str, str], show: Show) -> Why:
    """`cause` is a false condition, or a transition's fault."""
    if type(cause) is tuple:
        term, fault = cause
        return (), fault if term is None else fault.format(show(term))
    unmet = world.unmet(cause, binding)
    return unmet, described(world, unmet, show)


def described(world: World, unmet: Sequence[Formula], show: Show = str) -> str:
    """That these do not hold, and the values that they read."""
    shown = unmet[:MOST_LISTED]
    more = f" and {len(unmet) - len(shown)} more" if len(unmet) > len(shown) else ""
    sentence = f"{', '.join(map(show, shown))}{more} {'does' if len(unmet) == 1 else 'do'} not hold"
    read = [term for each in shown if type(each) is not Atom for term in terms_read(each)]
    values = []
    for term in [term for term in dict.fromkeys(read) if not any(arg[0] == "?" for arg in term.args)][:MOST_LISTED]:
        value, name = world.value(term), DURATION.predicate if term == DURATION else show(term)
        values.append(f"{name} has no value" if value is None else f"{name} is {format_number(value)}")
    return f"{sentence}: {', '.join(values)}" if values else sentence


def require_instance(world: World, step: Step) -> None:
    if not world.actions(step):
        raise InputError(f"{step}: {_fault(world, step)}")


def _fault(world: World, step: Step) -> str:
    """Why a step is no instance of any action."""
    problem = world.problem
    actions = problem.domain.memo(actions_by_name)
    if not (named := actions.get(step.action)):
        return _unknown("action", step.action, actions)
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
    arg, (name, types) = next((arg, each) for arg, each in pairs if not world.has_type(arg, each.types))
    return f"'{arg}' is not of type {' or '.join(types)}, as {name} must be"


def _unknown(kind: str, name: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    near = get_close_matches(name[:LONGEST_COMPARED], list(islice(known, MOST_COMPARED)), 1)
    return f"unknown {kind} '{name}'" + (f"; did you mean '{near[0]}'?" if near else "")
