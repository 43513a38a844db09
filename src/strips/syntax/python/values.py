"""Users' atoms, states, formulas and steps, given as model values or as strings in either syntax."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Set

from strips.errors import Diagnostic, InputError
from strips.limits import NO_LIMITS, Limits
from strips.limits.budget import Budget
from strips.model.formulas import And, Atom, Exists, Forall, Formula, Not, Or
from strips.model.plan import Plan, Result, Step
from strips.model.problem import Problem
from strips.syntax.calls import split_call
from strips.syntax.complaints import Complaints, quoted
from strips.syntax.pddl.problem import read_lone_condition
from strips.syntax.plans import read_plan
from strips.syntax.python.names import Checker
from strips.syntax.source import MOST_DEPTH, Source, fold

# Notation can start with a bracket too. What gives it away is an operator, or a name that touches its own bracket.
NOTATION = r"(?i)[,&|~!¬∧∨]|->|[\w)]\s+(and|or)\s|(?<![\w?-])(?!(and|or|not|imply|exists|forall)\()[\w-]+\("
new_tuple = tuple.__new__  # several times faster than a named tuple's own constructor


def to_state(problem: Problem, atoms: Iterable[Atom | str] | str, limits: Limits = NO_LIMITS) -> tuple[Atom, ...]:
    """Distinct ground atoms, in the order given, or sorted if they come in a set. One string may list several."""
    checker = problem.memo(Checker)
    if isinstance(atoms, str):
        formula = to_formula(problem, atoms) if atoms.strip() else And(())
        atoms = formula.parts if isinstance(formula, And) else (formula,)  # type: ignore[assignment]
    elif isinstance(atoms, Atom):
        atoms = (atoms,)
    _refuse_truth_table(atoms)
    found: dict[Atom, None] = {}
    complaints = Complaints()
    for atom in limits.watch(atoms):
        try:
            found[_atom(checker, atom)] = None
        except InputError as error:
            complaints.error(error.diagnostics[0])
    complaints.settle()
    return tuple(sorted(found) if isinstance(atoms, Set) else found)


def to_formula(problem: Problem, formula: Formula | str | Iterable[Formula | str]) -> Formula:
    """A closed formula over the problem's names. Several stand for their conjunction."""
    if isinstance(formula, str):
        return _read_formula(problem, formula)
    if isinstance(formula, Atom) or not isinstance(formula, Iterable):
        return problem.memo(Checker).formula(_with_strings_read(problem, formula, 0), frozenset(), 0)
    _refuse_truth_table(formula)
    parts = sorted(formula, key=str) if isinstance(formula, Set) else formula
    return And(tuple([to_formula(problem, part) for part in parts]))


def to_step(step: Step | str) -> Step:
    """Only the form is checked: a step that names an unknown action makes a plan invalid, and is no error."""
    if isinstance(step, str):
        steps = _read_steps(step)
        if len(steps) != 1:
            raise InputError(f"expected one step such as (move a b) or Move(A, B), found {quoted(step)}")
        return steps[0]
    return new_tuple(Step, _folded(step, "a step"))


def to_steps(
    plan: Plan | Step | Iterable[Step | str] | str, budget: Budget | None = None, problem: Problem | None = None
) -> tuple[Step, ...]:
    """From a `Plan`, from steps, from the lines of a plan file, or from its whole text."""
    if isinstance(plan, Plan):
        return plan.steps
    if isinstance(plan, Step):
        return (to_step(plan),)
    if isinstance(plan, str):
        if plan.endswith((".plan", ".txt")) and len(plan.split()) == 1:
            raise InputError(f"{quoted(plan)} looks like a file's name; give the file's text")
        return _read_steps(plan, budget, problem)
    if not isinstance(plan, Iterable) or isinstance(plan, bytes | Mapping) or (isinstance(plan, Set) and len(plan) > 1):
        hint = "; its `plan` is None unless one was found" if isinstance(plan, Result) else ""
        raise TypeError(f"expected a Plan, a list of steps or a plan file's text, not {type(plan).__name__}{hint}")
    steps: list[Step] = []
    for step in plan if budget is None else budget.limits.watch(plan):
        steps += _read_steps(step, None, problem) if isinstance(step, str) else (to_step(step),)
    return tuple(steps)


def _read_steps(text: str, budget: Budget | None = None, problem: Problem | None = None) -> tuple[Step, ...]:
    call = None if "'" in text else split_call(text)
    if call is not None and text[-1] == ")" and (text[0] == "(" or text[0].isalpha()):  # so no number, no comment
        return (new_tuple(Step, call),)
    return read_plan(Source(text, "<plan>"), budget or Budget(), problem)


def _atom(checker: Checker, given: object) -> Atom:
    if type(given) is Atom and checker.accepts(given):
        return given
    call = split_call(given) if isinstance(given, str) else _folded(given, "an atom")
    if call is None:
        raise InputError(f"expected an atom such as (at a) or At(A), found {quoted(str(given))}")
    atom = new_tuple(Atom, call)
    if not checker.accepts(atom):
        raise InputError([Diagnostic(checker.fault(atom, frozenset()), str(atom))])
    return atom


def _folded(value: object, what: str) -> tuple[str, tuple[str, ...]]:
    if isinstance(value, tuple) and len(value) == 2 and isinstance(value[1], tuple | list):
        try:
            return fold(value[0]), tuple([fold(argument) for argument in value[1]])
        except AttributeError:  # something other than a string
            pass
    raise InputError(f"expected {what}, found {quoted(repr(value))}")


def _refuse_truth_table(given: object) -> None:
    """Going through its keys would take the false ones for true."""
    if isinstance(given, Mapping) and not all(value is None or value for value in given.values()):
        raise InputError("expected a collection of what is true, found a mapping with false values")


def _with_strings_read(problem: Problem, formula: Formula | str, depth: int) -> Formula:
    """A string may stand for any part of a formula. Whatever else is wrong is left to the checker."""
    if isinstance(formula, str):
        return _read_formula(problem, formula)
    if isinstance(formula, Atom) or depth >= MOST_DEPTH:
        return formula
    if isinstance(formula, Not):
        return Not(_with_strings_read(problem, formula.part, depth + 1))
    if isinstance(formula, And | Or):
        return type(formula)(tuple([_with_strings_read(problem, part, depth + 1) for part in formula.parts]))
    if isinstance(formula, Exists | Forall) and not isinstance(formula.body, Atom):
        variables = dict(map(problem.memo(Checker).parameter, formula.parameters))
        inner = problem.replace(objects={**problem.objects, **variables})
        return formula.replace(body=_with_strings_read(inner, formula.body, depth + 1))
    return formula


def _read_formula(problem: Problem, text: str) -> Formula:
    call = split_call(text)
    if call is not None and problem.memo(Checker).accepts(atom := new_tuple(Atom, call)):
        return atom
    if text.lstrip()[:1] in ("(", ";"):
        try:
            return read_lone_condition(Source(text, "<formula>"), problem)
        except InputError:
            if not re.search(NOTATION, text):
                raise
    from strips.syntax.notation import read_formula

    return read_formula(text, problem)
