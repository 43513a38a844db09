"""Disturbances for a simulated world, one to a line. `#` starts a comment.

after 2: not At(Box, Hall), At(Box, Lab)
after 3 jam: GoThrough(Door, Hall, Lab)
after 5 goal: At(Box, Office)
"""

from __future__ import annotations

import re

from strips.errors import InputError
from strips.model.formulas import EQUALS, And, Atom, Formula, Not
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.validation import require_instance
from strips.model.value import Value
from strips.model.world import World
from strips.syntax.complaints import Complaints
from strips.syntax.python.values import to_formula, to_step
from strips.syntax.source import Source

LINE = r"(?i)\s*after\s+(?:step\s+)?([0-9]{1,9})(?:\s+(jam|goal))?\s*:\s*(\S.*?)\s*"
FORMS = "expected 'after N: ATOMS', 'after N jam: STEP' or 'after N goal: FORMULA'"


class Disturbance(Value):
    after: int  # this many steps have worked
    add: tuple[Atom, ...] = ()
    delete: tuple[Atom, ...] = ()
    jam: Step | None = None  # fails from then on, though the state does not show why
    goal: Formula | None = None


def read_script(problem: Problem, source: Source) -> list[Disturbance]:
    complaints, script = Complaints(), []
    for line in re.finditer(r"(?m)^[^#\n]*", source.text):
        if match := re.fullmatch(LINE, line[0]):
            try:
                script.append(_disturbance(problem, int(match[1]), (match[2] or "").lower(), match[3]))
            except InputError as error:
                for each in error.diagnostics:
                    shift, length = (each.column - 1, each.length) if each.line else (0, len(match[3]))
                    complaints.error(source.diagnostic(each.message, line.start() + match.start(3) + shift, length))
        elif line[0].strip():
            complaints.error(source.diagnostic(FORMS, line.start(), len(line[0].rstrip())))
    complaints.settle()
    return script


def _disturbance(problem: Problem, after: int, kind: str, text: str) -> Disturbance:
    if kind == "jam":
        step = to_step(text)
        require_instance(World(problem), step)
        return Disturbance(after, jam=step)
    formula = to_formula(problem, text)
    if kind == "goal":
        return Disturbance(after, goal=formula)
    literals = formula.parts if isinstance(formula, And) else (formula,)
    add = [_atom(each) for each in literals if not isinstance(each, Not)]
    return Disturbance(after, tuple(add), tuple([_atom(each.part) for each in literals if isinstance(each, Not)]))


def _atom(formula: Formula) -> Atom:
    if not isinstance(formula, Atom) or formula.predicate == EQUALS:
        raise InputError(f"a change is a list of atoms, each with or without 'not', so {formula} cannot stand in it")
    return formula
