"""The gate that a problem passes before any engine sees it, so that a slip is an error and never "unsolvable"."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from strips.limits import NO_LIMITS, Limits
from strips.model.formulas import Atom, Formula
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.state import State, initial_state, state_of

Atoms = Iterable[Atom | str] | Mapping[Any, Any] | str
Steps = Iterable[Step | str] | Step | str
Condition = Iterable[Formula | str] | Formula | str


def checked(problem: Problem, limits: Limits = NO_LIMITS) -> Problem:
    """The problem with its strings read and its names checked. One that has an origin has been through that."""
    if not isinstance(problem, Problem):
        raise TypeError(f"expected a Problem, as from strips.load or strips.parse, not {type(problem).__name__}")
    if problem.origin is not None:
        return problem
    from strips.syntax.python.problem import read_built_problem

    return problem.memo_within(read_built_problem, limits)


def checked_state(
    problem: Problem, atoms: Atoms | None, limits: Limits = NO_LIMITS, values: Mapping[Any, Any] | None = None
) -> State:
    """The atoms as a state of a checked problem, with these values in place of their own. None is the initial state."""
    if type(atoms) is State and atoms.problem is problem and values is None:
        return atoms
    if atoms is None and values is None:
        return initial_state(problem, limits)
    from strips.syntax.python.values import to_facts, to_values  # which a plain solve has no need to load

    facts = None if atoms is None else to_facts(problem, atoms, limits)
    given = ({} if facts is None else facts.values) | ({} if values is None else to_values(problem, values, limits))
    return state_of(problem, None if facts is None else limits.watch(facts.true), given)
