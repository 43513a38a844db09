"""A planning problem, whichever way it was written."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self, TypeAlias

from strips.errors import Diagnostic
from strips.model.containers import NO_VALUES, FrozenDict, freeze
from strips.model.expressions import Expression, Number, written
from strips.model.formulas import TRUE, Atom, Comparison, Formula, Parameter
from strips.model.value import Value

Cost: TypeAlias = Number  # of a step, never negative

OPERATOR_OF = {"increase": "+", "decrease": "-", "scale-up": "*", "scale-down": "/"}  # each assignment but `assign`
ADDITIVE = ("increase", "decrease")


class Assignment(Value):
    """A numeric effect: `assign`, `increase`, `decrease`, `scale-up` or `scale-down`."""

    operator: str
    target: Atom
    value: Expression

    def __str__(self) -> str:
        return f"({self.operator} {self.target} {written(self.value)})"


def signature(arity: int) -> tuple[Parameter, ...]:
    """The declaration of a predicate or a function that takes any objects."""
    return tuple([Parameter(f"?x{place}") for place in range(1, arity + 1)])


class Effect(Value):
    """For each binding of `parameters` under which `condition` held before the step, change atoms and values."""

    add: tuple[Atom, ...] = ()
    delete: tuple[Atom, ...] = ()
    condition: Formula = TRUE
    parameters: tuple[Parameter, ...] = ()
    assignments: tuple[Assignment, ...] = ()


class EndEffect(Effect):
    """An effect at a durative action's end, where `condition` is read. It may also ask what held earlier."""

    at_start: Formula = TRUE
    over_all: Formula = TRUE


class Timing(Value):
    """What a durative action has besides its start. Any expression in such an action may read `DURATION`."""

    duration: tuple[Comparison, ...]  # `DURATION` on the left of `=`, `<=` or `>=`; read just before the start
    over_all: Formula = TRUE
    at_end: Formula = TRUE
    effects: tuple[EndEffect, ...] = ()


class Action(Value):
    """A schema. All deletes happen before all adds. Effect parameters never shadow the action's own.

    With a `timing` it is durative, and the precondition, effects and cost are those of its start.
    """

    name: str
    parameters: tuple[Parameter, ...] = ()
    precondition: Formula = TRUE
    effects: tuple[Effect, ...] = ()
    cost: tuple[Cost | Atom, ...] = ()  # plain increases of total-cost; an atom is a function's value
    origin: Diagnostic | None = None  # where it is defined, for later messages
    timing: Timing | None = None


class Axiom(Value):
    """For each binding of `parameters`, `head` follows from `body`. The axioms of a domain are stratified.

    A head may repeat variables and name objects, and the body may use parameters that the head does not.
    The head's predicate may also be stated or changed: conditions read the closure of the stored atoms.
    """

    head: Atom
    body: Formula
    parameters: tuple[Parameter, ...] = ()


class Sealed(Value):
    """Its containers are immutable copies, since much that is worked out from them is kept."""

    def __init__(self, *values: Any, **named: Any) -> None:
        Value.__init__(self, *values, **named)
        freeze(self.__dict__)


class Domain(Sealed):
    name: str
    types: Mapping[str, tuple[str, ...]]  # each type's direct parents; `object` is a key, with none
    constants: Mapping[str, tuple[str, ...]]  # each constant's declared types
    predicates: Mapping[str, tuple[Parameter, ...]]
    functions: Mapping[str, tuple[Parameter, ...]]  # without total-cost
    actions: tuple[Action, ...]  # two may share a name
    axioms: tuple[Axiom, ...] = ()
    capitals: Mapping[str, str] = FrozenDict()  # names as the user typed them, where that is not in lower case

    def __hash__(self) -> int:
        return hash((self.name, self.actions, self.axioms))  # mappings have no hash


class Objective(Value):
    """A metric. A plan's cost is the expression's value in its last state."""

    expression: Expression
    maximize: bool = False

    def has_value(self) -> Comparison:
        """What a plan must reach besides its goal."""
        return Comparison("=", self.expression, self.expression)

    def __str__(self) -> str:
        return f"{'maximize' if self.maximize else 'minimize'} {written(self.expression)}"


class Problem(Sealed):
    name: str
    domain: Domain
    objects: Mapping[str, tuple[str, ...]]  # each object's declared types, the domain's constants included
    init: tuple[Atom, ...]  # distinct, and ordered so that no result depends on the hash seed
    goal: Formula
    values: Mapping[Atom, Number] = NO_VALUES  # of the functions, at first
    metric: bool = False  # whether to minimize total-cost; without this or an objective, every step costs 1
    spelling: Mapping[str, str] = FrozenDict()  # names as the user typed them in textbook notation; empty for PDDL
    warnings: tuple[Diagnostic, ...] = ()
    origin: Diagnostic | None = None  # where its initial state is; None until the problem has been checked
    objective: Objective | None = None  # any other metric, which then stands in place of `metric`
    capitals: Mapping[str, str] = FrozenDict()

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed. It is checked again before it is used."""
        return super().replace(**{"origin": None} | changes)

    def __hash__(self) -> int:
        return hash((self.name, self.domain, self.init, self.goal))

    def _repr_html_(self) -> str:
        from strips.report.notebook import problem_html

        return problem_html(self)
