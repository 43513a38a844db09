"""Conditions, built from atoms and comparisons. `str` gives PDDL."""

from typing import NamedTuple

from strips.model.expressions import Atom as Atom
from strips.model.expressions import Expression, written
from strips.model.value import Value

EQUALS = "="
OBJECT = "object"


class Parameter(NamedTuple):
    """A variable that ranges over the objects of any of its types."""

    name: str
    types: tuple[str, ...] = (OBJECT,)

    def __str__(self) -> str:
        return f"{self.name} - {self.types[0] if len(self.types) == 1 else _list('either', self.types)}"


class Comparison(Value):
    """`<`, `<=`, `=`, `>=` or `>`. If a side has no value, both this and its negation are false."""

    operator: str
    left: Expression
    right: Expression

    def __str__(self) -> str:
        return f"({self.operator} {written(self.left)} {written(self.right)})"


class Not(Value):
    part: "Formula"

    def __str__(self) -> str:
        return f"(not {self.part})"


class And(Value):
    parts: tuple["Formula", ...]

    def __str__(self) -> str:
        return _list("and", self.parts)


class Or(Value):
    parts: tuple["Formula", ...]

    def __str__(self) -> str:
        return _list("or", self.parts)


class Exists(Value):
    parameters: tuple[Parameter, ...]
    body: "Formula"

    def __str__(self) -> str:
        return f"(exists ({' '.join(map(str, self.parameters))}) {self.body})"


class Forall(Value):
    parameters: tuple[Parameter, ...]
    body: "Formula"

    def __str__(self) -> str:
        return f"(forall ({' '.join(map(str, self.parameters))}) {self.body})"


Formula = Atom | Comparison | Not | And | Or | Exists | Forall

TRUE = And(())
FALSE = Or(())


def _list(head: str, parts: tuple[object, ...]) -> str:
    return f"({' '.join((head, *map(str, parts)))})"
