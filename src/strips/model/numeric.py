"""Exact arithmetic: expressions, comparisons and assignments, compiled to functions of a store and a frame.

Assignments all read the state before the step. Increases and decreases of one value add up, and any other two
assignments to it clash. Only a problem that has numbers loads this module.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from operator import add, eq, ge, gt, le, lt, mul, sub
from typing import TYPE_CHECKING, Any

from strips.model.compiler import Compiler, Scope
from strips.model.expressions import (
    DURATION,
    TOTAL_COST,
    TOTAL_TIME,
    Arithmetic,
    Atom,
    Expression,
    Number,
    bounded,
    exact,
)
from strips.model.formulas import Comparison
from strips.model.problem import ADDITIVE, OPERATOR_OF, Assignment
from strips.model.program import Transition

if TYPE_CHECKING:
    from strips.model.store import Store

Evaluate = Callable[["Store", list[str]], Number]


class Undefined(Exception):
    """Its arguments are a ground term, and what is wrong as a sentence with a place for that term."""


def _divide(dividend: Number, divisor: Number) -> Number:
    if divisor == 0:
        raise Undefined(None, "it divides by zero")
    return exact(dividend, divisor)


OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {"+": add, "-": sub, "*": mul, "/": _divide}
RELATIONS = {"<": lt, "<=": le, "=": eq, ">=": ge, ">": gt}
CLOCKS: dict[Atom, Evaluate] = {
    DURATION: lambda store, frame: store.duration,
    TOTAL_TIME: lambda store, frame: store.elapsed,
}


def evaluator(compiler: Compiler, expression: Expression, scope: Scope) -> Evaluate:
    """A function that gives the value, or raises `Undefined`."""
    if isinstance(expression, Atom):
        if expression in CLOCKS:
            return CLOCKS[expression]
        name, slots = expression.predicate, compiler.slots(expression.args, scope)
        return lambda store, frame: _value(store, (name, tuple([frame[slot] for slot in slots])))
    if isinstance(expression, Arithmetic):
        operation = OPERATIONS[expression.operator]
        first, *rest = [evaluator(compiler, operand, scope) for operand in expression.operands]

        def fold(store: Store, frame: list[str]) -> Number:
            result = first(store, frame)
            for operand in rest:
                result = operation(result, operand(store, frame))
            return bounded(result)

        return fold
    number = +expression
    return lambda store, frame: number


def _value(store: Store, term: Any) -> Number:
    value = store.lookup(term)
    if value is None:
        raise Undefined(Atom(*term), "{} has no value")
    return value


def value_of(store: Store, expression: Expression, binding: Mapping[str, str]) -> Number | None:
    compiler = Compiler()
    evaluate = evaluator(compiler, expression, {})
    try:
        return exact(evaluate(store, [binding.get(term, term) for term in compiler.frame]))
    except Undefined:
        return None


def tester(compiler: Compiler, comparison: Comparison, scope: Scope, truth: bool) -> Callable[..., bool]:
    """A function that says whether both sides have values, and the comparison has that truth."""
    left, right = evaluator(compiler, comparison.left, scope), evaluator(compiler, comparison.right, scope)
    relation = RELATIONS[comparison.operator]

    def test(store: Store, frame: list[str]) -> bool:
        try:
            return bool(relation(left(store, frame), right(store, frame))) == truth
        except Undefined:
            return False

    return test


def assigner(compiler: Compiler, assignment: Assignment, scope: Scope) -> Callable[..., None]:
    """A function that enters the assignment in a transition, or else why it cannot be made."""
    kind, name, slots = assignment.operator, assignment.target.predicate, compiler.slots(assignment.target.args, scope)
    amount = evaluator(compiler, assignment.value, scope)

    def assign(store: Store, frame: list[str], transition: Transition) -> None:
        term = Atom(name, tuple([frame[slot] for slot in slots]))
        try:
            _enter(store, transition, kind, term, amount(store, frame))
        except Undefined as undefined:
            transition.fault = transition.fault or undefined.args

    return assign


def _enter(store: Store, transition: Transition, kind: str, term: Atom, amount: Number) -> None:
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
        amount = OPERATIONS[OPERATOR_OF[kind]](values[term] if term in values else _value(store, term), amount)
    values[term] = bounded(amount, term)
