"""Exact arithmetic: expressions, comparisons and assignments, compiled to functions of a database and a frame.

Assignments all read the state before the step. Increases and decreases of one value add up, and any other two
assignments to it clash. Only a problem that has numbers loads this module.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from strips.errors import InputError
from strips.model.compiler import Compiler, Scope
from strips.model.expressions import DURATION, TOTAL_COST, TOTAL_TIME, Arithmetic, Atom, Expression, Number, exact
from strips.model.formulas import Comparison
from strips.model.problem import Assignment
from strips.model.program import Transition

if TYPE_CHECKING:
    from strips.model.database import Database

Evaluate = Callable[["Database", list[str]], Number]

MOST_DIGITS = 4000  # squaring doubles them, so a short plan could fill any memory
TOO_LARGE = 10**MOST_DIGITS
ADDITIVE = ("increase", "decrease")


class Undefined(Exception):
    """Its arguments are a ground term, and what is wrong as a sentence with a place for that term."""


def _divide(dividend: Number, divisor: Number) -> Number:
    if divisor == 0:
        raise Undefined(None, "it divides by zero")
    return exact(dividend, divisor)


OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    **dict.fromkeys(("+", "increase"), operator.add),
    **dict.fromkeys(("-", "decrease"), operator.sub),
    **dict.fromkeys(("*", "scale-up"), operator.mul),
    **dict.fromkeys(("/", "scale-down"), _divide),
}
RELATIONS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}
CLOCKS: dict[Atom, Evaluate] = {
    DURATION: lambda database, frame: database.duration,
    TOTAL_TIME: lambda database, frame: database.elapsed,
}


def evaluator(compiler: Compiler, expression: Expression, scope: Scope) -> Evaluate:
    """A function that gives the value, or raises `Undefined`."""
    if isinstance(expression, Atom):
        if expression in CLOCKS:
            return CLOCKS[expression]
        name, slots = expression.predicate, compiler.slots(expression.args, scope)
        return lambda database, frame: _value(database, (name, tuple([frame[slot] for slot in slots])))
    if isinstance(expression, Arithmetic):
        operation = OPERATIONS[expression.operator]
        first, *rest = [evaluator(compiler, operand, scope) for operand in expression.operands]

        def fold(database: Database, frame: list[str]) -> Number:
            result = first(database, frame)
            for operand in rest:
                result = operation(result, operand(database, frame))
            return result

        return fold
    number = +expression
    return lambda database, frame: number


def _value(database: Database, term: Any) -> Number:
    value = database.lookup(term)
    if value is None:
        raise Undefined(Atom(*term), "{} has no value")
    return value


def value_of(database: Database, expression: Expression) -> Number | None:
    """Of a ground expression."""
    compiler = Compiler()
    try:
        return exact(evaluator(compiler, expression, {})(database, compiler.frame))
    except Undefined:
        return None


def tester(compiler: Compiler, comparison: Comparison, scope: Scope, truth: bool) -> Callable[..., bool]:
    """A function that says whether both sides have values, and the comparison has that truth."""
    left, right = evaluator(compiler, comparison.left, scope), evaluator(compiler, comparison.right, scope)
    relation = RELATIONS[comparison.operator]

    def test(database: Database, frame: list[str]) -> bool:
        try:
            return bool(relation(left(database, frame), right(database, frame))) == truth
        except Undefined:
            return False

    return test


def assigner(compiler: Compiler, assignment: Assignment, scope: Scope) -> Callable[..., None]:
    """A function that enters the assignment in a transition, or else why it cannot be made."""
    kind, name, slots = assignment.operator, assignment.target.predicate, compiler.slots(assignment.target.args, scope)
    amount = evaluator(compiler, assignment.value, scope)

    def assign(database: Database, frame: list[str], transition: Transition) -> None:
        term = Atom(name, tuple([frame[slot] for slot in slots]))
        try:
            _enter(database, transition, kind, term, amount(database, frame))
        except Undefined as undefined:
            transition.fault = transition.fault or undefined.args

    return assign


def _enter(database: Database, transition: Transition, kind: str, term: Atom, amount: Number) -> None:
    if transition.values is None:
        transition.values, transition.overwritten = {}, set()
    values = transition.values
    is_cost = term == TOTAL_COST
    if term in transition.overwritten or (
        kind not in ADDITIVE and (term in values or (is_cost and transition.schema.action.cost))
    ):
        raise Undefined(term, "two of its effects change {}")
    if kind not in ADDITIVE:
        transition.overwritten.add(term)
    if is_cost and kind == "increase" and amount < 0:
        transition.negative = True
    if kind != "assign":
        amount = OPERATIONS[kind](values[term] if term in values else _value(database, term), amount)
    if not -TOO_LARGE < amount.numerator < TOO_LARGE > amount.denominator:
        raise InputError(f"{term} comes to more than {MOST_DIGITS:,} digits, which is the limit")
    values[term] = amount.numerator if amount.denominator == 1 else amount
