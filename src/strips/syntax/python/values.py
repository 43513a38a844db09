"""Users' atoms, states, values and steps, given as model values or as strings in either syntax."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from typing import Any

from strips.errors import Diagnostic, InputError
from strips.limits import NO_LIMITS, Limits
from strips.limits.budget import Budget
from strips.model.expressions import Arithmetic, Number
from strips.model.formulas import EQUALS, Atom, Comparison, Formula, Not
from strips.model.plan import Plan, Result, Step
from strips.model.problem import Problem
from strips.model.state import State
from strips.model.walking import conjuncts
from strips.syntax.calls import split_call
from strips.syntax.complaints import Complaints, quoted
from strips.syntax.plans import read_plan
from strips.syntax.python.formulas import NO_VARIABLES, gives_value, new_tuple, to_number, to_truth
from strips.syntax.python.formulas import to_formula as to_formula
from strips.syntax.python.names import Checker, folded
from strips.syntax.source import Source


class Statement:
    """What is said of a world. The atoms are distinct, in the order given, or sorted if they came in a set."""

    def __init__(self, true: tuple[Atom, ...], false: tuple[Atom, ...], values: dict[Atom, Number]) -> None:
        self.true, self.false, self.values = true, false, values


def to_facts(problem: Problem, given: Any, limits: Limits = NO_LIMITS) -> Statement:
    """From atoms and values such as `(= (fuel r) 4)`, one string that lists several, or a mapping to True, False and
    numbers. Only a mapping can say that an atom is false. Of its entries for one thing, the last counts.
    """
    checker, faults, is_set = problem.memo(Checker), Complaints(), False
    values: dict[Atom, Number] = {}
    if isinstance(given, str):
        given = conjuncts(to_formula(problem, given)) if given.strip() else ()
    elif type(given) is not list:  # the usual case, which needs none of the slower tests
        if isinstance(given, State) and given.values:
            values = to_values(problem, given.values)
        if not isinstance(given, (Iterable, Formula)):
            raise InputError(f"expected atoms, found {quoted(repr(given))}")
        is_set, given = isinstance(given, Set), (given,) if isinstance(given, (Formula, Mapping)) else given
    true: dict[Atom, None] = {}
    false: dict[Atom, None] = {}
    for item in limits.watch(given):
        if type(item) is Atom and checker.accepts(item):
            true[item] = None
            continue
        if type(item) is str and (call := split_call(item)) and checker.accepts(atom := new_tuple(Atom, call)):
            true[atom] = None
            continue
        mapped = not isinstance(item, str) and isinstance(item, Mapping)
        for key, value in limits.watch(item.items()) if mapped else ((item, True),):
            try:
                if mapped and gives_value(problem, key, value):
                    values |= to_values(problem, {key: value})
                elif isinstance(fact := _fact(problem, checker, key), Atom):
                    own, other = (true, false) if not mapped or to_truth(key, value) else (false, true)
                    own[fact] = None
                    other.pop(fact, None)
                elif to_truth(key, value):
                    term = _term(checker, fact.left)
                    if values.setdefault(term, to_number(fact.right)) != fact.right:
                        raise InputError(f"{term} is given two values")
                else:
                    raise InputError(f"expected the value itself, not that {fact} is false")
            except InputError as error:
                faults.error(error.diagnostics[0])
    faults.settle()
    denied = tuple([atom for atom in false if atom not in true]) if false else ()
    return Statement(tuple(sorted(true) if is_set else true), denied, values)


def to_listed(problem: Problem, atoms: Any) -> tuple[Atom, ...]:
    """The atoms of a list of what is false, in which a mapping's False could mean either."""
    facts = to_facts(problem, atoms)
    for atom in () if isinstance(atoms, State) else (*facts.false, *facts.values):
        raise InputError(f"expected only the atoms that are false, found False or a number for {atom}")
    return facts.true


def to_values(problem: Problem, given: Any, limits: Limits = NO_LIMITS) -> dict[Atom, Number]:
    """From a mapping such as `{"(fuel van)": 3.5}`."""
    if not isinstance(given, Mapping):
        raise InputError(f'expected a mapping such as {{"(distance a b)": 3}}, found {quoted(repr(given))}')
    checker = problem.memo(Checker)
    values: dict[Atom, Number] = {}
    for key, value in limits.watch(given.items()):
        term = _term(checker, key)
        values[term] = to_number(value, term)
    return values


def _fact(problem: Problem, checker: Checker, given: object) -> Atom | Comparison:
    call = split_call(given) if isinstance(given, str) else None
    if isinstance(given, Comparison) or (isinstance(given, str) and EQUALS in given):
        fact = to_formula(problem, given)
        if isinstance(fact, Comparison) and fact.operator == EQUALS and not isinstance(fact.right, Atom | Arithmetic):
            return fact
        call, given = None, str(fact)
    elif not isinstance(given, str):
        call = None if isinstance(given, Not) else folded(given, "an atom")
    if call is None:
        raise InputError(f"expected an atom such as (at a) or At(A), found {quoted(str(given))}")
    atom = new_tuple(Atom, call)
    if not checker.accepts(atom):
        raise InputError([Diagnostic(checker.fault(atom, NO_VARIABLES), str(atom))])
    return atom


def _term(checker: Checker, given: object) -> Atom:
    return checker.function_term((isinstance(given, str) and split_call(given)) or given, NO_VARIABLES)


def to_step(step: Step | str) -> Step:
    """Only the form is checked: a step that names an unknown action makes a plan invalid, and is no error."""
    if isinstance(step, str):
        steps = _read_steps(step)
        if len(steps) != 1:
            raise InputError(f"expected one step such as (move a b) or Move(A, B), found {quoted(step)}")
        return steps[0]
    bare = new_tuple(Step, folded(step, "a step"))
    if not isinstance(step, Step) or step.start is None:
        return bare
    return bare.at(to_number(step.start), None if step.duration is None else to_number(step.duration))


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
    if not isinstance(plan, (list, tuple)) and not _is_ordered(plan):
        hint = "; its `plan` is None unless one was found" if isinstance(plan, Result) else ""
        raise TypeError(f"expected a Plan, a list of steps or a plan file's text, not {type(plan).__name__}{hint}")
    steps: list[Step] = []
    for step in plan if budget is None else budget.limits.watch(plan):
        steps += _read_steps(step, None, problem) if isinstance(step, str) else (to_step(step),)
    return tuple(steps)


def _is_ordered(plan: object) -> bool:
    if isinstance(plan, Set):
        return len(plan) <= 1
    return isinstance(plan, Iterable) and not isinstance(plan, bytes | Mapping)


def _read_steps(text: str, budget: Budget | None = None, problem: Problem | None = None) -> tuple[Step, ...]:
    call = None if "'" in text else split_call(text)
    if call is not None and text.endswith(")") and (text[0] == "(" or text[0].isalpha()):  # so no number, no comment
        return (new_tuple(Step, call),)
    return read_plan(Source(text, "<plan>"), budget or Budget(), problem)
