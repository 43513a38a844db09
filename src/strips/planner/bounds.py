"""A user's bound on the cost of a plan."""

from __future__ import annotations

from fractions import Fraction
from math import inf
from numbers import Real

from strips.errors import UnsupportedError
from strips.ground.grounding import GroundTask
from strips.model.expressions import Number
from strips.search.heuristics.base import DEAD_END


def to_max_cost(given: object) -> Number | None:
    """A float stands for the decimal that it prints as."""
    if given is None or given == inf:
        return None
    if not isinstance(given, Real) or not float(given) > -inf:
        raise TypeError(f"max_cost must be a number, not {given!r}")
    return Fraction(str(given))


def most_within(ground: GroundTask, max_cost: Number | None) -> int:
    """The bound in the task's whole costs. It is -1 if not even the empty plan is within it."""
    if max_cost is None:
        return DEAD_END - 1
    if not ground.monotone:
        raise UnsupportedError("max_cost needs a metric that is minimized and that no step can lower")
    return max(-1, min(int((max_cost - ground.cost(0)) // (ground.cost(1) - ground.cost(0))), DEAD_END - 1))
