"""Users' formulas and expressions: model values, strings in either syntax, mappings, or any mixture of those."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Mapping, Set
from math import isfinite
from typing import Any, assert_never

from strips.errors import InputError
from strips.model.expressions import Arithmetic, Expression, Number, bounded, exact
from strips.model.formulas import EQUALS, And, Atom, Comparison, Exists, Forall, Formula, Not, Or
from strips.model.problem import Problem
from strips.model.walking import map_parts
from strips.syntax.calls import split_call
from strips.syntax.complaints import quoted
from strips.syntax.numbers import COMPARISONS, OPERATORS, arithmetic, read_number
from strips.syntax.python import fields
from strips.syntax.python.fragments import read_fragment
from strips.syntax.python.names import Checker, Variables
from strips.syntax.source import MOST_DEPTH, MOST_VARIABLES, TOO_DEEP, TOO_MANY_VARIABLES, fold

NO_VARIABLES: Variables = {}
new_tuple = tuple.__new__  # several times faster than a named tuple's own constructor


def to_formula(problem: Problem, given: Any, variables: Variables = NO_VARIABLES, depth: int = 0) -> Formula:
    """A formula over the problem's names. Several stand for their conjunction, and so do a mapping's entries."""
    if isinstance(given, str):
        given = _read_formula(with_variables(problem, variables), given)  # only its types are left to check
    if isinstance(given, Atom):
        return problem.memo(Checker).condition(given, variables)
    if depth >= MOST_DEPTH:
        raise InputError(f"the formula is {TOO_DEEP}")
    if isinstance(given, Formula):
        return _checked(problem, given, variables, depth + 1)
    if isinstance(given, Mapping):
        return And(tuple([_entry(problem, key, value, variables, depth + 1) for key, value in given.items()]))
    if not isinstance(given, Iterable):
        raise InputError(f"expected a formula, found {quoted(repr(given))}")
    parts = sorted(given, key=str) if isinstance(given, Set) else given
    return And(tuple([to_formula(problem, part, variables, depth + 1) for part in parts]))


def to_condition(problem: Problem, given: Any, variables: Variables = NO_VARIABLES) -> Formula:
    """As `to_formula`, but one formula in a list is no conjunction."""
    items = fields.several(given)
    return to_formula(problem, items[0] if len(items) == 1 else items, variables)


def _checked(problem: Problem, formula: Formula, variables: Variables, depth: int) -> Formula:
    if isinstance(formula, Comparison):
        if formula.operator not in COMPARISONS:
            raise InputError(f"expected one of {' '.join(COMPARISONS)}, found {quoted(str(formula.operator))}")
        left, right = [to_expression(problem, side, variables, depth) for side in (formula.left, formula.right)]
        return Comparison(fold(formula.operator), left, right)
    if isinstance(formula, Exists | Forall):
        formula = formula.replace(parameters=fields.parameters(formula.parameters, problem.domain.types))
        variables = {**variables, **dict(formula.parameters)}
        if len(variables) > MOST_VARIABLES:
            raise InputError(TOO_MANY_VARIABLES)
    elif not isinstance(formula, Atom | Not | And | Or):
        assert_never(formula)
    return map_parts(formula, lambda part: to_formula(problem, part, variables, depth))


def _entry(problem: Problem, key: object, value: object, variables: Variables, depth: int) -> Formula:
    if gives_value(problem, key, value):
        return _checked(problem, Comparison(EQUALS, key, value), variables, depth)  # type: ignore[arg-type]
    formula = to_formula(problem, key, variables, depth)
    return formula if to_truth(key, value) else Not(formula)


def gives_value(problem: Problem, key: object, value: object) -> bool:
    """Whether a mapping's entry is a function's value, and not the truth of an atom."""
    checker = problem.memo(Checker)
    call = split_call(key) if isinstance(key, str) else key
    name = fold(call[0]) if isinstance(call, tuple) and call and isinstance(call[0], str) else ""
    return name in checker.functions and not (name in checker.signatures and isinstance(value, bool))


def to_truth(key: object, value: object) -> bool:
    """True and False, NumPy's too, or 1 and 0. Anything else, such as None or "no", could be meant either way."""
    if isinstance(value, Hashable) and value in {True, False}:
        return bool(value)
    raise InputError(f"expected True or False for {quoted(str(key))}, found {quoted(repr(value))}")


def to_number(given: object, term: Atom | None = None) -> Number:
    """A float stands for the decimal that it prints as."""
    if type(given) is int:
        return bounded(given, "a number")
    import fractions

    if type(given) is not float and isinstance(given, fractions.Fraction):
        return bounded(given, "a number")
    value = read_number(str.__str__(given).strip() if isinstance(given, str) else str(given))
    if value is not None:
        return value
    if isinstance(given, float) and isfinite(given):
        return exact(fractions.Fraction(str(given)))
    raise InputError(f"expected a number{f' for {term}' if term else ''}, found {quoted(repr(given))}")


def to_expression(problem: Problem, given: Any, variables: Variables = NO_VARIABLES, depth: int = 0) -> Expression:
    if isinstance(given, str):
        number = read_number(str.__str__(given).strip())
        given = _read_expression(with_variables(problem, variables), given) if number is None else number
    if isinstance(given, Atom):
        return problem.memo(Checker).function_term(given, variables)
    if not isinstance(given, Arithmetic):
        return to_number(given)
    if depth >= MOST_DEPTH:
        raise InputError(f"the expression is {TOO_DEEP}")
    if given.operator not in OPERATORS or not given.operands:
        raise InputError(f"expected one of {' '.join(OPERATORS)} with its operands, found {quoted(repr(given))}")
    operands = [to_expression(problem, operand, variables, depth + 1) for operand in given.operands]
    return arithmetic(fold(given.operator), operands)


def with_variables(problem: Problem, variables: Variables) -> Problem:
    """To a string's reader, a variable that is bound outside it is an object of any type."""
    if not variables or variables.keys() <= problem.objects.keys():
        return problem
    return problem.replace(objects={**problem.objects, **dict.fromkeys(variables, ())})


def _read_formula(problem: Problem, text: str) -> Formula:
    call = split_call(text)
    if call is not None and problem.memo(Checker).accepts(atom := new_tuple(Atom, call)):
        return atom
    parts: list[Formula] = read_fragment(text, problem, "formula")
    return parts[0] if len(parts) == 1 else And(tuple(parts))


def _read_expression(problem: Problem, text: str) -> Expression:
    call = split_call(text)
    if call is not None and call[0] in problem.memo(Checker).functions and not re.search(r"\s[-+*/]|[+*/]", text):
        return new_tuple(Atom, call)
    parts: list[Expression] = read_fragment(text, problem, "expression")
    if len(parts) != 1:
        raise InputError(f"expected one expression, found {quoted(text)}")
    return parts[0]
