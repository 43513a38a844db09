"""What a robot has to offer, what it can say about the world, and how that is read and checked."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Protocol

from strips.errors import InputError
from strips.execution.scene import ANY, Scene
from strips.model.expressions import Number
from strips.model.formulas import Atom
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.state import State
from strips.model.value import Value
from strips.syntax.calls import split_call
from strips.syntax.pddl.names import fits
from strips.syntax.python.checking import Atoms, Condition, checked, checked_state
from strips.syntax.python.fields import several, typed_names
from strips.syntax.python.names import Checker
from strips.syntax.python.values import to_facts, to_formula, to_listed, to_step, to_values
from strips.syntax.spelling import AS_ACTION, spell

Objects = Mapping[str, str | Iterable[str]] | Iterable[str] | str
PATTERN = r"([\w-]*\([^()]*\$[^()]*\))"


class Observation(Value):
    """Part of the world. The rest is taken to be as predicted, but for atoms that one seen true excludes."""

    true: Atoms = ()
    false: Atoms = ()  # `$` stands for any object
    objects: Objects = ()  # newly seen, with their types
    goal: Condition | None = None  # from now on
    values: Mapping[Any, Any] = {}


class Snapshot(Value):
    """The whole world. Every atom that is not listed is false; a value that is not given is as predicted."""

    atoms: Atoms
    objects: Objects = ()
    goal: Condition | None = None
    values: Mapping[Any, Any] = {}


class Robot(Protocol):
    def perform(self, step: Step, /) -> bool | None:
        """Try the step. To report a failure, return False or raise."""

    def observe(self) -> Observation | Snapshot | Atoms:
        """A plain collection of atoms counts as a `Snapshot`."""


class AsyncRobot(Protocol):
    async def perform(self, step: Step, /) -> bool | None:
        """As a robot's, but several may run at once, and one may be cancelled."""

    async def observe(self) -> Observation | Snapshot | Atoms: ...


def as_written(problem: Problem, step: Step | str) -> Step:
    """The step with its action and objects spelt as they were declared. It keeps its times."""
    problem, step = checked(problem), to_step(step)
    action = spell(problem.spelling, step.action, AS_ACTION)
    names = [action, *[spell(problem.spelling, name) for name in step.args]]
    action, *args = [problem.capitals.get(name, name) for name in names]
    written = Step(action, tuple(args))
    return written if step.start is None else written.at(step.start, step.duration)


class Sighting(NamedTuple):
    problem: Problem  # with any new objects or goal
    values: Mapping[Atom, Number]
    whole: State | Scene | None = None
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
        if isinstance(report.atoms, Scene):  # a simulator's own, which has nothing to check
            return Sighting(problem, {}, report.atoms)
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
        if fault := problem.memo(Checker).fault(pattern, {ANY: ()}):
            raise InputError(fault)
    return patterns, given if isinstance(given, str) and not patterns else rest
