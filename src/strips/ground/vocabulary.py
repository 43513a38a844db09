"""From names to numbers: a domain's relations, and the slots of the terms in its formulas."""

from __future__ import annotations

from typing import assert_never

from strips.errors import InputError
from strips.ground.conditions import Condition, Literal, Quantity, Test, joined, quantified
from strips.ground.markers import AUXILIARY, CONSTANT, EQUALITY, FLUENT, STATIC
from strips.model.expressions import TOTAL_COST, TOTAL_TIME, Arithmetic, Expression
from strips.model.features import changing_functions, changing_predicates
from strips.model.formulas import EQUALS, And, Atom, Comparison, Exists, Forall, Formula, Not, Or, Parameter
from strips.model.problem import Domain
from strips.model.walking import terms_of

OPPOSITES = {"<": ">=", "<=": ">", ">=": "<", ">": "<="}


class RelationVocabulary:
    """Relations are numbered by layer: equality, static predicates, fluent ones, derived ones, all others.

    A derived predicate has two: one for the atoms that are stated or added, and one that conditions read.
    A function that nothing changes has one for the arguments that give it a value.
    """

    def __init__(self, domain: Domain) -> None:
        self.names = [EQUALS]
        self.arities = [2]
        self.layers = [STATIC]
        self.stored: dict[str, int] = {}
        self.functions: dict[str, int] = {}
        changing = changing_predicates(domain)
        for layer in (STATIC, FLUENT):
            for name, parameters in domain.predicates.items():
                if (name in changing) == (layer == FLUENT):
                    self.stored[name] = self.declare(name, len(parameters), layer)
        self.derived = {axiom.head.predicate: 0 for axiom in domain.axioms}
        for name in self.derived:
            self.derived[name] = self.declare(name, len(domain.predicates.get(name, ())), 1)
        self.read = self.stored | self.derived | {EQUALS: EQUALITY}
        self.changing = changing_functions(domain) | {TOTAL_COST.predicate, TOTAL_TIME.predicate}
        for name, parameters in domain.functions.items():
            if name not in self.changing:
                self.functions[name] = self.declare(name, len(parameters), AUXILIARY)

    def declare(self, name: str, arity: int, layer: int) -> int:
        self.names.append(name)
        self.arities.append(arity)
        self.layers.append(layer)
        return len(self.names) - 1

    def relation(self, table: dict[str, int], atom: Atom) -> int:
        number = table.get(atom[0], -1)
        if number < 0 or self.arities[number] != len(atom[1]):
            raise InputError(f"{atom} fits nothing that the domain declares")
        return number


class Terms:
    """Gives each constant one slot, and each variable one for every place that binds it."""

    def __init__(self, vocabulary: RelationVocabulary) -> None:
        self.vocabulary = vocabulary
        self.slot_types: list[int] = []
        self.types: dict[tuple[str, ...], int] = {}
        self.constants: dict[str, int] = {}

    def bind(self, parameters: tuple[Parameter, ...], variables: dict[str, int]) -> tuple[int, ...]:
        """New slots for the parameters, which are also entered in `variables`."""
        first = len(self.slot_types)
        for parameter in parameters:
            variables[parameter[0]] = len(self.slot_types)
            self.slot_types.append(self.types.setdefault(parameter[1], len(self.types)))
        return tuple(range(first, len(self.slot_types)))

    def constant(self, name: str) -> int:
        if name not in self.constants:
            self.constants[name] = len(self.slot_types)
            self.slot_types.append(CONSTANT)
        return self.constants[name]

    def literal(self, table: dict[str, int], atom: Atom, negated: bool, variables: dict[str, int]) -> Literal:
        relation = self.vocabulary.relation(table, atom)
        static = self.vocabulary.layers[relation] == STATIC or table is self.vocabulary.functions
        return Literal(relation, self.slots(atom[1], variables), negated, static)

    def slots(self, names: tuple[str, ...], variables: dict[str, int]) -> tuple[int, ...]:
        return tuple([variables[name] if name in variables else self.constant(name) for name in names])

    def condition(self, formula: Formula, negated: bool, variables: dict[str, int]) -> Condition:
        if isinstance(formula, Atom):
            return self.literal(self.vocabulary.read, formula, negated, variables)
        if isinstance(formula, Not):
            return self.condition(formula.part, not negated, variables)
        if isinstance(formula, (And, Or)):
            parts = [self.condition(part, negated, variables) for part in formula.parts]
            return joined(isinstance(formula, And) != negated, parts)
        if isinstance(formula, (Exists, Forall)):
            variables = variables.copy()
            slots = self.bind(formula.parameters, variables)
            body = self.condition(formula.body, negated, variables)
            return quantified(isinstance(formula, Exists) != negated, slots, body)
        if isinstance(formula, Comparison):
            constants = self.given(terms_of(formula.left, formula.right), variables)
            return joined(True, [*constants, self.comparison(formula, negated, variables)])
        assert_never(formula)

    def comparison(self, formula: Comparison, negated: bool, variables: dict[str, int]) -> Condition:
        """An equation is two inequalities, and each inequality tests the sign of a difference."""
        if formula.operator == "=":
            operators = ["<", ">"] if negated else ["<=", ">="]
        else:
            operators = [OPPOSITES[formula.operator] if negated else formula.operator]
        tests: list[Condition] = []
        for operator in operators:
            sides = (formula.left, formula.right) if operator[0] == ">" else (formula.right, formula.left)
            tests.append(Test(self.quantity(">" + operator[1:], Arithmetic("-", sides), variables)))
        return joined(not negated, tests)

    def quantity(
        self, use: str, expression: Expression, variables: dict[str, int], target: Atom = TOTAL_COST
    ) -> Quantity:
        names = tuple({name: None for term in terms_of(expression, target) for name in term.args if name in variables})
        return Quantity(use, expression, target, names, self.slots(names, variables))

    def given(self, terms: list[Atom], variables: dict[str, int]) -> list[Condition]:
        """That the constants among the terms have values. Joins read this, so a sparse table is not multiplied out."""
        functions = self.vocabulary.functions
        return [
            self.literal(functions, term, False, variables) for term in dict.fromkeys(terms) if term[0] in functions
        ]
