"""Atoms, and the numeric expressions built from them. `str` gives PDDL, and so does `written` for a bare number.

Every name is in lower case. A term that starts with `?` is a variable, and any other an object.
"""

from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from strips.errors import InputError
from strips.model.value import Value

if TYPE_CHECKING:
    from fractions import Fraction

Number: TypeAlias = "int | Fraction"  # exact, and an int whenever it is whole
Expression: TypeAlias = "int | Fraction | Atom | Arithmetic"

ROUNDED_PLACES, MOST_PLACES = 9, 250
MOST_DIGITS = 4000  # squaring doubles them, so a short plan could fill any memory. Python prints 4,300
TOO_LARGE = 10**MOST_DIGITS


class Atom(NamedTuple):
    """A predicate applied to terms. Also equality (`=`), and a function applied to terms."""

    predicate: str
    args: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"({' '.join((self.predicate, *self.args))})"


# Functions that need no declaration.
TOTAL_COST = Atom("total-cost")  # starts at 0 unless it is given a value
TOTAL_TIME = Atom("total-time")  # only in a metric: the makespan, or without durative actions the number of steps
DURATION = Atom("?duration")  # only in a durative action


class Arithmetic(Value):
    """`+`, `-`, `*` or `/` over two or more operands, from left to right. `(- x)` is `(- 0 x)`."""

    operator: str
    operands: tuple[Expression, ...]

    def __str__(self) -> str:
        return f"({' '.join((self.operator, *map(written, self.operands)))})"


def written(expression: Expression) -> str:
    """PDDL that has exactly this value."""
    if isinstance(expression, Atom | Arithmetic):
        return DURATION.predicate if expression == DURATION else str(expression)
    if decimal_places(expression) is None:
        return f"(/ {expression.numerator} {expression.denominator})"
    return format_number(expression)


def decimal_places(number: Number) -> int | None:
    """How many digits it needs after the point; None if they never end, or not within reason."""
    denominator = number.denominator
    if pow(10, MOST_PLACES, denominator):
        return None
    places = 0
    while pow(10, places, denominator):
        places += 1
    return places


def format_number(number: Number, least_places: int = 0) -> str:
    """In decimal digits: all of them if they end, and otherwise rounded."""
    places = decimal_places(number)
    places = max(ROUNDED_PLACES if places is None else places, least_places)
    digits = str(round(abs(number) * 10**places)).zfill(places + 1)
    return "-" * (number < 0) + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def bounded(number: Number, what: object = "an expression") -> Number:
    """The result of a calculation as a `Number`, unless it has too many digits."""
    if abs(number.numerator) >= TOO_LARGE or number.denominator >= TOO_LARGE:
        raise InputError(f"{what} comes to more than {MOST_DIGITS:,} digits, which is the limit")
    return number.numerator if number.denominator == 1 else number


def exact(numerator: Number, denominator: Number = 1) -> Number:
    """The quotient as a `Number`."""
    if denominator == 1:
        return numerator.numerator if numerator.denominator == 1 else numerator
    if numerator % denominator == 0:
        return numerator // denominator
    import fractions

    return fractions.Fraction(numerator, denominator)
