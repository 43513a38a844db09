"""A plan with durations is followed as a plan of whole steps."""

from __future__ import annotations

from contextlib import suppress

from strips.errors import InputError
from strips.model.features import is_durative
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.state import State


def without_durations(problem: Problem) -> Problem:
    return problem.memo(_translated) if is_durative(problem) else problem


def _translated(problem: Problem) -> Problem:
    from strips.temporal.translation import whole_steps

    return whole_steps(problem.replace(objective=None, origin=problem.origin))  # or states would count the time


def in_sequence(problem: Problem, steps: tuple[Step, ...], state: State) -> tuple[Step, ...]:
    """Timed steps in an order in which they work one by one from the state, or else by their starts."""
    if not is_durative(problem) or any(step.start is None for step in steps):
        return steps
    from strips.temporal.order import sequence

    with suppress(InputError):
        if positions := sequence(problem, steps, state):
            return tuple([steps[position] for position in positions])
    return tuple(sorted(steps, key=lambda step: step.start or 0))
