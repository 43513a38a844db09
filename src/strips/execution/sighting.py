"""What `observe` returned, read and checked."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from strips.errors import InputError
from strips.execution.observations import Observation, Snapshot
from strips.execution.scene import ANY
from strips.model.expressions import Number
from strips.model.formulas import Atom
from strips.model.problem import Problem
from strips.model.state import State
from strips.syntax.calls import split_call
from strips.syntax.pddl.names import fits
from strips.syntax.python.checking import checked, checked_state
from strips.syntax.python.fields import several, typed_names
from strips.syntax.python.names import Checker
from strips.syntax.python.values import to_facts, to_formula, to_listed, to_values

PATTERN = r"([\w-]*\([^()]*\$[^()]*\))"


class Sighting(NamedTuple):
    problem: Problem  # with any new objects or goal
    values: Mapping[Atom, Number]
    whole: State | None = None
    true: tuple[Atom, ...] = ()
    false: tuple[Atom, ...] = ()
    absent: tuple[Atom, ...] = ()  # patterns


def read_sighting(problem: Problem, seen: object) -> Sighting:
    if not isinstance(seen, Observation | Snapshot | Iterable):
        raise InputError(f"observe() returned {seen!r:.80}, not an Observation (maybe empty) or all the true atoms")
    report = seen if isinstance(seen, Observation | Snapshot) else Snapshot(seen)
    problem = _revised(problem, report)
    values = to_values(problem, report.values) if report.values else {}
    if isinstance(report, Snapshot):
        if isinstance(report.atoms, State):
            return Sighting(problem, {**report.atoms.values, **values}, checked_state(problem, report.atoms))
        facts = to_facts(problem, report.atoms)
        return Sighting(problem, {**facts.values, **values}, checked_state(problem, facts.true))
    facts = to_facts(problem, report.true)
    absent, listed = _patterns_apart(problem, report.false)
    false = (*facts.false, *to_listed(problem, listed))
    for atom in sorted(set(facts.true).intersection(false)):
        raise InputError(f"{atom} is given as both true and false")
    return Sighting(problem, {**facts.values, **values}, None, tuple(facts.true), false, absent)


def _revised(problem: Problem, report: Observation | Snapshot) -> Problem:
    capitals = dict(problem.capitals) if report.objects else {}
    known, pairs = problem.objects, typed_names(report.objects, capitals=capitals) if report.objects else []
    for name, types in pairs:
        if name in known and not fits(problem.memo(Checker).above, known[name], types):
            raise InputError(f"'{name}' is known as a {' and '.join(known[name])}, not a {' or '.join(types)}")
    if fresh := [pair for pair in pairs if pair[0] not in known]:
        problem = checked(problem.replace(objects=[*known.items(), *fresh], capitals=capitals))
    if report.goal is not None and report.goal is not problem.goal:
        if (goal := to_formula(problem, report.goal)) != problem.goal:
            problem = problem.replace(goal=goal, origin=problem.origin)
    return problem


def _patterns_apart(problem: Problem, given: Any) -> tuple[tuple[Atom, ...], Any]:
    """The atoms with `$`, and the rest as it was given."""
    if isinstance(given, Mapping):
        if not all(given.values()):
            return (), given
        given = list(given)
    texts, rest = [], []
    for item in several(given):
        text = str(item)
        if ANY not in text:
            rest.append(item)
            continue
        pieces = re.split(PATTERN, text)
        texts += pieces[1::2]
        rest += [atom for piece in pieces[::2] for atom in to_listed(problem, piece.strip(", \t\r\n"))]
    patterns = tuple([Atom(*split_call(text) or (text, ())) for text in texts])
    for pattern in patterns:
        if fault := problem.memo(Checker).fault(pattern, frozenset(ANY)):
            raise InputError(fault)
    return patterns, given if isinstance(given, str) and not patterns else rest
