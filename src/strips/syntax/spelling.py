"""Formulas, expressions and steps as their user wrote them: in textbook notation with the same capitals, or in PDDL.

`Problem.spelling` maps each name to the way it was first typed. One word may be typed differently as an object,
a predicate and an action, as in `Box(box)`; the later roles are then kept under the name with a suffix.
"""

from collections.abc import Mapping
from typing import TypeAlias, assert_never

from strips.model.expressions import (
    TOTAL_COST,
    TOTAL_TIME,
    Arithmetic,
    Expression,
    decimal_places,
    format_number,
    written,
)
from strips.model.formulas import EQUALS, OBJECT, And, Atom, Comparison, Exists, Forall, Formula, Not, Or, Parameter
from strips.model.plan import Step
from strips.model.problem import Assignment, Problem

AS_PREDICATE = " as predicate"  # or as a function
AS_ACTION = " as action"
SIGNS = {"assign": ":=", "increase": "+=", "decrease": "-=", "scale-up": "*=", "scale-down": "/="}

Shown: TypeAlias = "Formula | Step | Assignment | Expression"


def show(problem: Problem, thing: Shown) -> str:
    """The text of a formula, a step, a numeric effect or an expression, in the syntax and spelling of the problem."""
    if problem.spelling:
        return in_notation(problem.spelling, thing)
    return str(thing) if isinstance(thing, Step | Assignment | Formula) else written(thing)


def unreachable(problem: Problem, goal: Formula) -> str:
    """The reason for there being no plan."""
    if problem.objective is not None and goal == problem.objective.has_value():
        return f"nothing can give the metric {show(problem, problem.objective.expression)} a value"
    return f"nothing can make {show(problem, goal)} true"


def in_notation(spelling: Mapping[str, str], thing: Shown) -> str:
    if isinstance(thing, Step):
        return _call(spelling, spell(spelling, thing.action, AS_ACTION), thing.args)
    if isinstance(thing, Assignment):
        return _infix(spelling, thing.target, SIGNS[thing.operator], thing.value)
    if isinstance(thing, And) and thing.parts:
        return ", ".join([_formula(spelling, part) for part in thing.parts])
    return _formula(spelling, thing) if isinstance(thing, Formula) else _expression(spelling, thing)


def spell(spelling: Mapping[str, str], name: str, role: str = "") -> str:
    return spelling.get(name + role) or spelling.get(name, name)


def parameter_list(spelling: Mapping[str, str], parameters: tuple[Parameter, ...]) -> str:
    """Either all have their type or none does, since a type also belongs to the bare names before it."""
    typed = any(types != (OBJECT,) for _, types in parameters)
    named = [(spell(spelling, name), [spell(spelling, kind) for kind in types]) for name, types in parameters]
    return ", ".join([f"{name} - {' or '.join(types)}" if typed else name for name, types in named])


def _call(spelling: Mapping[str, str], head: str, args: tuple[str, ...]) -> str:
    return f"{head}({', '.join([spelling.get(name, name) for name in args])})" if args else head


def _formula(spelling: Mapping[str, str], formula: Formula) -> str:
    match formula:
        case Atom(predicate, (left, right)) if predicate == EQUALS:
            return f"{spell(spelling, left)} = {spell(spelling, right)}"
        case Atom(predicate, args):
            return _call(spelling, spell(spelling, predicate, AS_PREDICATE), args)
        case Not(Atom(predicate, (left, right))) if predicate == EQUALS:
            return f"{spell(spelling, left)} != {spell(spelling, right)}"
        case Comparison(operator, first, second):
            return _infix(spelling, first, operator, second)
        case Not(Comparison("=", first, second)):
            return _infix(spelling, first, "!=", second)
        case Not(part):
            return f"not {_operand(spelling, part)}"
        case And(()) | Or(()):
            return "true" if isinstance(formula, And) else "false"
        case And(parts) | Or(parts):
            return (" and " if isinstance(formula, And) else " or ").join([_operand(spelling, part) for part in parts])
        case Exists(parameters, body) | Forall(parameters, body):
            word = "exists" if isinstance(formula, Exists) else "forall"
            return f"{word} {parameter_list(spelling, parameters)}: {_operand(spelling, body)}"
    assert_never(formula)


def _operand(spelling: Mapping[str, str], formula: Formula) -> str:
    text = _formula(spelling, formula)
    return text if isinstance(formula, Atom | Comparison | Not) else f"({text})"


def _infix(spelling: Mapping[str, str], left: Expression, sign: str, right: Expression) -> str:
    texts = [_expression(spelling, left), _expression(spelling, right)]
    if sign in ("=", "!=") and all(text.replace(".", "").isdigit() for text in texts):
        texts[0] = f"({texts[0]})"  # or else they would be the names of two objects
    return f" {sign} ".join(texts)


def _expression(spelling: Mapping[str, str], expression: Expression, around: str = "") -> str:
    """`around` has the operators that need parentheses here."""
    if isinstance(expression, Atom):  # a predicate or an object may be spelt otherwise under a built-in function's name
        return _formula({} if expression in (TOTAL_COST, TOTAL_TIME) else spelling, expression)
    if isinstance(expression, Arithmetic):
        operator, (first, *rest) = expression.operator, expression.operands
        looser = "+-" if operator in "*/" else ""
        texts = [_expression(spelling, each, "+-*/" if looser else "+-") for each in rest]
        text = f" {operator} ".join([_expression(spelling, first, looser + operator), *texts])
    elif decimal_places(expression) is None:
        operator, text = "/", f"{expression.numerator} / {expression.denominator}"
    else:
        return format_number(expression)
    return f"({text})" if operator in around else text
