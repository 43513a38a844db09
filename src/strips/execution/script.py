"""Disturbances for a simulated world, one to a line. `#` starts a comment.

after 2: not At(Box, Hall), At(Box, Lab)
after 2: Battery(Rover) = 30
after 3 jam: GoThrough(Door, Hall, Lab)
after 4 for 2.5: not Open(Door)
after 5 goal: At(Box, Office)
"""

from __future__ import annotations

import re
from math import inf

from strips.errors import InputError
from strips.execution.scene import Patch
from strips.model.expressions import Arithmetic
from strips.model.features import only_derived
from strips.model.formulas import EQUALS, Atom, Comparison, Formula, Not
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.validation import require_instance
from strips.model.value import Value
from strips.model.walking import conjuncts
from strips.model.world import World
from strips.syntax.complaints import Complaints
from strips.syntax.python.values import to_formula, to_step
from strips.syntax.source import Source

LINE = r"(?i)\s*after\s+(?:step\s+)?([0-9]{1,9})(?:\s+(jam|goal))?(?:\s+for\s+([0-9]{1,9}\.?[0-9]*))?\s*:\s*(\S.*?)\s*"
FORMS = "expected 'after N: ATOMS', 'after N jam: STEP' or 'after N goal: FORMULA', perhaps with 'for TIME' before ':'"


class Disturbance(Value):
    after: int  # this many steps have worked
    edit: Patch = Patch()
    jam: Step | None = None  # fails from then on, though the state does not show why
    goal: Formula | None = None
    lasts: float = inf  # in simulated time


def read_script(problem: Problem, source: Source) -> list[Disturbance]:
    complaints, script = Complaints(), []
    for line in re.finditer(r"(?m)^[^#\n]*", source.text):
        if match := re.fullmatch(LINE, line[0]):
            try:
                disturbance = _disturbance(problem, int(match[1]), (match[2] or "").lower(), match[4])
                if match[3] and disturbance.goal:
                    raise InputError("a goal does not pass with time; change it back with another line")
                script.append(disturbance.replace(lasts=float(match[3] or inf)))
            except InputError as error:
                for each in error.diagnostics:
                    shift, length = (each.column - 1, each.length) if each.line else (0, len(match[4]))
                    complaints.error(source.diagnostic(each.message, line.start() + match.start(4) + shift, length))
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
    truths: dict[Atom, bool] = {}
    values = {}
    for part in conjuncts(formula):
        match part:
            case Comparison("=", Atom() as term, value) if not isinstance(value, Atom | Arithmetic):
                values[term] = value
            case (Atom() as atom) | Not(Atom() as atom) if atom.predicate != EQUALS:
                if atom.predicate in only_derived(problem):
                    raise InputError(f"only axioms give {atom}; change the atoms that it follows from")
                truths[atom] = truths.get(atom, False) or part is atom
            case _:
                forms = "atoms, each with or without 'not', and values such as (= (fuel van) 3)"
                raise InputError(f"a change is a list of {forms}, so {part} cannot stand in it")
    return Disturbance(after, Patch(truths, values))
