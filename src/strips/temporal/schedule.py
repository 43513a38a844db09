"""A schedule for a sequence of whole steps, each as early as the steps before it allow.

Happenings that interfere keep their order, `EPSILON` apart, so every start and end sees what it saw in the
sequence. What a step needs over all counts as read at both of its ends.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import ceil, floor, lcm
from typing import NamedTuple

from strips.errors import InputError, InternalError
from strips.model.durative import EPSILON, Activity, Obstacle
from strips.model.expressions import Expression, Number
from strips.model.expressions import exact as quotient
from strips.model.formulas import Atom, Formula
from strips.model.interference import READ, SET, Access, Key, Mentions, reads, writes
from strips.model.plan import TIME_PLACES, Plan, Step
from strips.model.problem import Problem
from strips.model.validation import validate
from strips.model.world import World

FINEST = 10**6  # a duration with up to six decimals stays as it is; a measured one may have many more

Choice = tuple[int, Expression]  # the number of an action, and a duration for it


class Booking(NamedTuple):
    step: Step
    duration: Number | None
    at_start: list[Access]
    at_end: list[Access]


def schedule(
    problem: Problem,
    steps: Iterable[Step],
    state: Iterable[Atom] | None = None,
    goal: Formula | None = None,
    exact: bool = False,
    choices: Sequence[Choice] | None = None,
) -> Plan:
    """A validated, timed plan from steps that work one after another, or from a timed plan that needs no overlap.

    Unless `exact`, durations are rounded as they will be printed, so that the plan equals itself when read back.
    """
    steps = tuple(steps)
    if choices is None:
        if any(step.start is not None for step in steps):
            from strips.temporal.order import sequence

            steps = tuple([steps[position] for position in sequence(problem, steps, state) or range(len(steps))])
        choices = list(_choose(World(problem, state), steps))
    bookings = list(_bookings(World(problem, state), steps, choices, exact))
    starts, unit = _earliest(bookings)
    order = sorted(range(len(bookings)), key=starts.__getitem__)
    timed = tuple([bookings[i].step.at(quotient(starts[i], unit), bookings[i].duration) for i in order])
    verdict = validate(problem, timed, state=state, goal=goal, actions=[choices[i][0] for i in order])
    if verdict.cost is None:
        raise InternalError(f"a schedule is invalid: {verdict.reason}")
    return Plan(timed, verdict.cost, False, verdict.makespan)


def _choose(world: World, steps: Sequence[Step]) -> Iterator[Choice]:
    numbers = {id(action): number for number, action in enumerate(world.problem.domain.actions)}
    for position, step in enumerate(steps):
        transitions = world.transitions(step)
        if not transitions:
            raise InputError(f"step {position + 1}, {step}, does not apply when the steps are taken one after another")
        first = transitions[0]
        yield numbers[id(first.schema.action)], first.length
        world.commit(first)


def _bookings(world: World, steps: Sequence[Step], choices: Sequence[Choice], exact: bool) -> Iterator[Booking]:
    mentions, actions = world.problem.domain.memo(Mentions), world.problem.domain.actions
    for step, (number, wanted) in zip(steps, choices, strict=True):
        action = actions[number]
        schema, frame = next(each for each in world.instances(step) if each[0].action is action)
        activity, (first, during, last) = Activity(world, schema, frame), mentions.phases[id(action)]
        held = [(key, READ) for key in reads(during, step.args)]
        try:
            duration = None if action.timing is None else _duration(activity, wanted, exact)
            start = activity.start(duration or 0)
            at_start = [(key, READ) for key in reads(first, step.args)] + held + writes(world, mentions, start)
            world.commit(start)
            at_end = []
            if duration is not None:
                activity.go_on()
                end = activity.end()
                at_end = [(key, READ) for key in reads(last, step.args)] + held + writes(world, mentions, end)
                world.commit(end)
        except Obstacle as obstacle:
            raise InternalError(f"{step} cannot {obstacle.phase}: {obstacle.why(str)[1]}") from None
        yield Booking(step, duration, at_start, at_end)


def _duration(activity: Activity, wanted: Expression, exact: bool) -> Number:
    """Rounding never leads into the allowed range, where it would change the value of `?duration`."""
    least, most = activity.limits()
    way: Callable[[Number], int]
    if least is not None and least is most:
        value, way = least, round
    else:
        value = activity.world.value(wanted, activity.schema.binding(activity.frame)) or 0
        if least is not None and value <= least:
            value, way = least, floor
        elif most is not None and value >= most:
            value, way = most, ceil
        else:
            return value
    return quotient(value) if exact else _rounded(value.numerator, value.denominator, way)


def _rounded(numerator: int, denominator: int, way: Callable[[Number], int]) -> Number:
    unit = 10**TIME_PLACES
    if FINEST % denominator == 0:
        return quotient(numerator, denominator)
    while numerator * unit < denominator:  # so that it does not come to nothing
        unit *= 10
    return quotient(way(quotient(numerator * unit, denominator)), unit)


def _earliest(bookings: list[Booking]) -> tuple[list[int], int]:
    """The start times in ticks, and the ticks in one unit of time."""
    unit = lcm(EPSILON.denominator, *{booking.duration.denominator for booking in bookings if booking.duration})
    gap, starts = unit // EPSILON.denominator, []
    free: dict[Key, list[int]] = {}  # for each mode, from when it may be used
    for booking in bookings:
        length = booking.duration.numerator * (unit // booking.duration.denominator) if booking.duration else 0
        start = 0
        for accesses, offset in ((booking.at_start, 0), (booking.at_end, length)):
            for key, mode in accesses:
                if key in free and free[key][mode] - offset > start:
                    start = free[key][mode] - offset
        starts.append(start)
        for accesses, time in ((booking.at_start, start + gap), (booking.at_end, start + length + gap)):
            for key, mode in accesses:
                times = free.get(key) or free.setdefault(key, [0] * (SET + 1))
                for other in range(SET + 1):
                    if time > times[other] and (other != mode or mode == SET):
                        times[other] = time
    return starts, unit
