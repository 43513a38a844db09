"""The types, objects, fluents and initial state of a unified-planning problem, as objects and atoms.

A Boolean fluent is a predicate. A fluent whose value is an object is a predicate with that value as a
last argument. One of these that may lack a value has a second predicate that says where it has one.
A numeric fluent is a function.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import filterfalse, product
from math import prod
from typing import Any, TypeAlias

from unified_planning import model as up

from strips.errors import UnsupportedError
from strips.integrations.up.names import Names
from strips.limits.budget import Budget
from strips.model.expressions import exact
from strips.model.formulas import OBJECT, Atom, Comparison, Formula, Parameter
from strips.tables.atoms import acyclic

Term: TypeAlias = str | bool | int | Fraction  # a string is the name of an object or of a variable
ATOM_WORK = 2_000


class Symbols:
    def __init__(self, problem: up.Problem, budget: Budget) -> None:
        self.problem = problem
        self.budget = budget
        self.names = Names()
        self.constant, self.values_of = cache(self._constant), cache(self._values_of)
        self.boolean = self.names.fresh("boolean")
        self.types: dict[str, tuple[str, ...]] = {OBJECT: (), self.boolean: (OBJECT,)}
        self.predicates: dict[str, tuple[Parameter, ...]] = {}
        self.functions: dict[str, tuple[Parameter, ...]] = {}
        self.originals = {self.names.of(thing, thing.name): thing for thing in problem.all_objects}
        self.objects = {name: (self.type(thing.type),) for name, thing in self.originals.items()}
        self.static = problem.get_static_fluents()
        self.defaults = {fluent: self.constant(value) for fluent, value in problem.fluents_defaults.items()}
        self.stated: dict[up.Fluent, dict[tuple[Term, ...], Term]] = {fluent: {} for fluent in problem.fluents}
        for node, value in problem.explicit_initial_values.items():
            budget.spend(ATOM_WORK)
            self.stated[node.fluent()][tuple(map(self.constant, node.args))] = self.constant(value)
        self.partial = {fluent for fluent in problem.fluents if self._may_lack_value(fluent)}

    def type(self, kind: Any) -> str:
        name = self.names.of(kind, kind.name)
        self.types[name] = (OBJECT if kind.father is None else self.type(kind.father),)
        return name

    def _constant(self, node: up.FNode) -> Term:
        if not node.is_constant():
            raise UnsupportedError(f"{node} is not a constant")
        value = node.constant_value()
        if node.is_object_exp():
            return self.names.of(value, value.name)
        return bool(value) if node.is_bool_constant() else exact(value)

    def _values_of(self, kind: Any) -> Sequence[Term]:
        if kind.is_user_type():
            return [self.names.of(thing, thing.name) for thing in self.problem.objects(kind)]
        if kind.is_bool_type():
            return (False, True)
        if kind.is_int_type() and None not in (kind.lower_bound, kind.upper_bound):
            return range(kind.lower_bound, kind.upper_bound + 1)
        raise UnsupportedError(f"the type {kind} has infinitely many values")

    def name(self, term: Term) -> str:
        """Numbers and truth values become objects when they are first used as arguments."""
        if isinstance(term, str):
            return term
        name = self.names.of(str(term), str(term))  # by its text, because True == 1
        self.objects[name] = (self.boolean if isinstance(term, bool) else OBJECT,)
        return name

    def predicate(self, name: str, args: Sequence[Term]) -> Atom:
        return self._declared(self.predicates, name, args)

    def atom(self, fluent: up.Fluent, args: Sequence[Term]) -> Atom:
        return self._declared(self.predicates, self.names.of(fluent, fluent.name), args)

    def function(self, fluent: up.Fluent, args: Sequence[Term]) -> Atom:
        return self._declared(self.functions, self.names.of(fluent, fluent.name), args)

    def _declared(self, signatures: dict[str, tuple[Parameter, ...]], name: str, args: Sequence[Term]) -> Atom:
        if name not in signatures:
            signatures[name] = tuple(Parameter(f"?x{position}") for position in range(len(args)))
        return Atom(name, tuple(map(self.name, args)))

    def has_value(self, fluent: up.Fluent, args: Sequence[Term]) -> Formula:
        if is_numeric(fluent):
            return Comparison("=", self.function(fluent, args), self.function(fluent, args))
        return self.defined(fluent, args)

    def defined(self, fluent: up.Fluent, args: Sequence[Term]) -> Atom:
        return self.predicate(self.names.of((fluent, "defined"), f"defined-{fluent.name}"), args)

    def reads_changing(self, node: up.FNode) -> bool:
        return (node.is_fluent_exp() and node.fluent() not in self.static) or any(map(self.reads_changing, node.args))

    def static_value(self, fluent: up.Fluent, args: Sequence[Term]) -> Term | None:
        """The value that a fluent always has for these arguments, if that is known before grounding."""
        if fluent not in self.static or any(isinstance(term, str) and term.startswith("?") for term in args):
            return None
        return self.stated[fluent].get(tuple(args), self.defaults.get(fluent))

    def initial_atoms(self) -> Iterator[Atom]:
        for fluent in filterfalse(is_numeric, self.problem.fluents):
            name, is_partial = self.names.of(fluent, fluent.name), fluent in self.partial
            for args, value in self.initial_values(fluent):
                if is_partial:
                    yield self.defined(fluent, args)
                if value is not False:
                    yield self.predicate(name, args if value is True else (*args, value))

    def initial_numbers(self) -> Iterator[tuple[Atom, Any]]:
        """Those of the fluents that have been used as functions."""
        for fluent in filter(is_numeric, self.problem.fluents):
            if (name := self.names.of(fluent, fluent.name)) in self.functions:
                on_objects = all(parameter.type.is_user_type() for parameter in fluent.signature)
                for args, value in self.initial_values(fluent):
                    yield acyclic(Atom, name, args if on_objects else tuple(map(self.name, args))), value

    def initial_values(self, fluent: up.Fluent) -> Iterable[tuple[tuple[Any, ...], Term]]:
        values, default = self.stated[fluent], self.defaults.get(fluent, False)
        columns = [] if default is False else [self.values_of(parameter.type) for parameter in fluent.signature]
        count = len(values) if default is False else prod(map(len, columns))
        self.budget.limits.keep(count)
        self.budget.spend(ATOM_WORK * count)
        if default is not False:
            values = dict.fromkeys(self.budget.limits.watch(product(*columns)), default) | values
        return self.budget.limits.watch(values.items())

    def _may_lack_value(self, fluent: up.Fluent) -> bool:
        if fluent in self.defaults:
            return False
        return len(self.stated[fluent]) < prod(len(self.values_of(parameter.type)) for parameter in fluent.signature)


def is_numeric(fluent: up.Fluent) -> bool:
    return bool(fluent.type.is_int_type() or fluent.type.is_real_type())
