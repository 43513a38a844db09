"""Exact numbers from decimal text, and the expressions and effects that are made of them."""

from __future__ import annotations

import re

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
    format_number,
)
from strips.model.features import changing_functions
from strips.model.problem import OPERATOR_OF, Action, Domain, Objective

OPERATORS = ("+", "-", "*", "/")
COMPARISONS = ("<", "<=", "=", ">=", ">")
ASSIGNMENTS = ("assign", *OPERATOR_OF)
LONGEST_NUMBER = 100
DECIMAL = r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?0*[0-9]{1,2})?"


def read_number(word: str) -> Number | None:
    """The value of a word such as `3`, `-2.5` or `3e+06`. None if it is no number, or an absurdly long one."""
    if len(word) > LONGEST_NUMBER:
        return None
    if word.isascii() and word.isdigit():
        return int(word)
    digits = word.replace(".", "", 1)
    plain = digits.isascii() and digits.isdigit()  # a table of distances has many of these, so they skip the parsing
    if not plain and not re.fullmatch(DECIMAL, word):
        return None
    import fractions

    if plain:
        value = fractions.Fraction(int(digits), int("1" + "0" * (len(digits) - word.index("."))))
    else:
        value = fractions.Fraction(word)
    return value.numerator if value.denominator == 1 else value


def arithmetic(operator: str, operands: list[Expression]) -> Expression:
    """The operation, or its result if all operands are numbers. A lone operand of `-` is negated."""
    if len(operands) == 1:
        return arithmetic("-", [0, *operands]) if operator == "-" else operands[0]
    numbers = [each for each in operands if not isinstance(each, Atom | Arithmetic)]
    if len(numbers) < len(operands) or (operator == "/" and 0 in numbers[1:]):
        return Arithmetic(operator, tuple(operands))
    total = numbers[0]
    for number in numbers[1:]:
        if operator in "+-":
            total = bounded(total + number if operator == "+" else total - number)
        else:
            total = bounded(total * number if operator == "*" else exact(total, number))
    return total


def cost_terms(amount: Expression) -> list[Number | Atom] | None:
    """An increase of total-cost as the terms of `Action.cost`. None unless it only adds up numbers and values."""
    terms = []
    for term in amount.operands if isinstance(amount, Arithmetic) and amount.operator == "+" else (amount,):
        if isinstance(term, Arithmetic) or (term in (TOTAL_COST, DURATION) if isinstance(term, Atom) else term < 0):
            return None
        terms.append(term)
    return terms


def cost_fault(amount: Expression) -> str:
    """What is wrong with an increase of total-cost, or ""."""
    if isinstance(amount, Atom | Arithmetic) or amount >= 0:
        return ""
    return f"a cost cannot be negative, but this one is {format_number(amount)}"


def value_fault(domain: Domain, term: Atom, value: Number) -> str:
    """Why a term cannot have a value that is negative, or ""."""
    role = domain.memo(never_negative).get(term.predicate)
    return f"a {role} cannot be negative, but {term} is {format_number(value)}" if role else ""


def never_negative(domain: Domain) -> dict[str, str]:
    """The unchanging functions that are a cost or a duration by themselves, and which. Use `domain.memo`."""
    found = {}
    for action in domain.actions:
        for role, amounts in (("cost", action.cost), ("duration", upper_bounds(action))):
            found.update({term.predicate: role for term in amounts if isinstance(term, Atom)})
    return {name: role for name, role in found.items() if name not in changing_functions(domain)}


def upper_bounds(action: Action) -> list[Expression]:
    """Of its duration."""
    return [each.right for each in action.timing.duration if each.operator != ">="] if action.timing else []


def metric_fields(objective: Objective | None) -> tuple[bool, Objective | None]:
    """A problem's `metric` and `objective`. The two metrics that need no numbers in a state have no objective."""
    if objective is None or (objective.expression in (TOTAL_COST, TOTAL_TIME) and not objective.maximize):
        return objective is not None and objective.expression == TOTAL_COST, None
    return False, objective
