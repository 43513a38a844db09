"""Conditions and effects. Nested `and`s and `or`s are flattened, so that only real nesting counts as depth."""

from __future__ import annotations

from strips.model.expressions import TOTAL_COST, Number
from strips.model.formulas import EQUALS, TRUE, And, Atom, Comparison, Exists, Forall, Formula, Not, Or, Parameter
from strips.model.problem import Assignment, Effect
from strips.syntax.complaints import quoted
from strips.syntax.numbers import ASSIGNMENTS, COMPARISONS, cost_fault, cost_terms, read_number
from strips.syntax.pddl.expressions import is_numeric, read_expression, read_function_term
from strips.syntax.pddl.features import UNSUPPORTED
from strips.syntax.pddl.names import Names
from strips.syntax.source import MOST_DEPTH, TOO_DEEP

RESERVED = ("and", "or", "not", "imply", "exists", "forall", "when", EQUALS)
TWO_OBJECTS = (Parameter("?a"), Parameter("?b"))


def read_condition(names: Names, node: int, depth: int) -> Formula:
    tree = names.tree
    head = tree.head(node)
    if head in names.predicates:
        return read_atom(names, node) or TRUE
    tree.budget.spend(1000)
    if depth >= MOST_DEPTH:
        tree.error(node, TOO_DEEP)
    elif head == "and" or head == "or":
        parts = [read_condition(names, part, depth + 1) for part in tree.operands(node, tree.end(node), head)]
        return And(tuple(parts)) if head == "and" else Or(tuple(parts))
    elif head == "not":
        if tree.has_arguments(node, 1, "(not CONDITION)"):
            return Not(read_condition(names, node + 2, depth + 1))
    elif head == "imply":
        if tree.has_arguments(node, 2, "(imply CONDITION CONDITION)"):
            premise = Not(read_condition(names, node + 2, depth + 2))
            return Or((premise, read_condition(names, tree.end(node + 2), depth + 1)))
    elif head == "exists" or head == "forall":
        if tree.has_arguments(node, 2, f"({head} (VARIABLES) CONDITION)"):
            parameters = names.parameter_list(node + 2)
            outer = names.bind(parameters)
            body = read_condition(names, tree.end(node + 2), depth + 1)
            names.variables = outer
            return Exists(parameters, body) if head == "exists" else Forall(parameters, body)
    elif head == EQUALS and not [side for side in tree.arguments(node) if is_numeric(names, side)]:
        return names.applied(node, TWO_OBJECTS) or TRUE
    elif head in COMPARISONS:
        if tree.has_arguments(node, 2, f"({head} EXPRESSION EXPRESSION)"):
            left = read_expression(names, node + 2, depth + 1)
            return Comparison(head, left, read_expression(names, tree.end(node + 2), depth + 1))
    elif not tree.is_empty(node):
        read_atom(names, node)
    return TRUE


def read_atom(names: Names, node: int) -> Atom | None:
    tree = names.tree
    head = tree.head(node)
    if (head == "at" or head == "over") and tree.end(node) > node + 4 and tree.is_list(node + 3):
        when = tree.word(node + 2)
        if when in ("start", "end", "all"):
            tree.error(node, f"'{head} {when}' belongs in a durative action, once around each condition or effect")
            return None
        if read_number(when) is not None:
            tree.refuse(node, "timed initial literals")
            return None
    if head not in names.predicates:
        if head in UNSUPPORTED:
            tree.refuse(node, UNSUPPORTED[head])
            return None
        if head in RESERVED or head in COMPARISONS or head in ASSIGNMENTS or head in names.functions:
            kind = "is a function, and " if head in names.functions else ""
            tree.error(node, f"{quoted(head)} {kind}cannot stand here; expected a predicate")
            return None
    return names.atom(node, names.predicates, "predicate")


def read_stored_atom(names: Names, node: int, derived: frozenset[str]) -> Atom | None:
    """An atom in an effect or in the initial state."""
    head = names.tree.head(node)
    if head in derived:
        names.tree.error(node, f"{quoted(head)} is a derived predicate: only its rules can make it true or false")
    return read_atom(names, node)


class Effects:
    """One action's effect, flattened into a list of `Effect` and the terms of its cost."""

    def __init__(self, names: Names, derived: frozenset[str]) -> None:
        self.names = names
        self.tree = names.tree
        self.derived = derived
        self.effects: list[Effect] = []
        self.costs: list[Number | Atom] = []

    def read(self, node: int, conditions: tuple[Formula, ...], parameters: tuple[Parameter, ...], depth: int) -> None:
        tree = self.tree
        add: list[Atom] = []
        delete: list[Atom] = []
        assignments: list[Assignment] = []
        position = len(self.effects)
        for part in tree.operands(node, tree.end(node), "and"):
            head = tree.head(part)
            if head == "not":
                if tree.has_arguments(part, 1, "(not ATOM)"):
                    self.read_literal(part + 2, delete)
            elif head == "when" or head == "forall":
                self.read_nested(part, conditions, parameters, depth + 1)
            elif head in ASSIGNMENTS and (head not in self.names.predicates or self.has_list(part)):
                self.read_assignment(part, depth, assignments)
            elif not tree.is_empty(part):
                self.read_literal(part, add)
        if add or delete or assignments:
            condition = And(conditions) if len(conditions) > 1 else conditions[0] if conditions else TRUE
            self.effects.insert(position, Effect(tuple(add), tuple(delete), condition, parameters, tuple(assignments)))

    def has_list(self, node: int) -> bool:
        return self.tree.end(node) > node + 2 and self.tree.is_list(node + 2)

    def read_literal(self, node: int, atoms: list[Atom]) -> None:
        atom = read_stored_atom(self.names, node, self.derived)
        if atom is not None:
            atoms.append(atom)

    def read_nested(
        self, node: int, conditions: tuple[Formula, ...], parameters: tuple[Parameter, ...], depth: int
    ) -> None:
        tree, names = self.tree, self.names
        if depth >= MOST_DEPTH:
            tree.error(node, TOO_DEEP)
        elif tree.head(node) == "when":
            if tree.has_arguments(node, 2, "(when CONDITION EFFECT)"):
                self.read(tree.end(node + 2), (*conditions, read_condition(names, node + 2, 1)), parameters, depth)
        elif tree.has_arguments(node, 2, "(forall (VARIABLES) EFFECT)"):
            outer = names.variables
            self.read(tree.end(node + 2), conditions, self.quantify(node, parameters), depth)
            names.variables = outer

    def quantify(self, node: int, parameters: tuple[Parameter, ...]) -> tuple[Parameter, ...]:
        """Bring the variables of a `forall` into a new scope, and add them to those of the enclosing ones."""
        outer = self.names.bind(())
        for parameter in self.names.parameter_list(node + 2):
            bound = self.renamed(parameter, node, parameters) if parameter.name in outer else parameter
            self.names.variables[parameter.name] = bound
            parameters += (bound,)
        return parameters

    def renamed(self, parameter: Parameter, node: int, parameters: tuple[Parameter, ...]) -> Parameter:
        """With a name not used around or within the node: a flattened effect has one scope, so nothing can shadow."""
        taken = {*self.names.variables, *dict(parameters), *map(self.tree.word, range(node, self.tree.end(node)))}
        self.tree.budget.spend(20 * (self.tree.end(node) - node))
        number = 2
        while f"{parameter.name}-{number}" in taken:
            number += 1
        return Parameter(f"{parameter.name}-{number}", parameter.types)

    def read_assignment(self, node: int, depth: int, assignments: list[Assignment]) -> None:
        tree, operator = self.tree, self.tree.head(node)
        if not tree.has_arguments(node, 2, f"({operator} (FUNCTION ...) EXPRESSION)"):
            return
        target = read_function_term(self.names, node + 2)
        value = read_expression(self.names, tree.end(node + 2), 1)
        is_cost = operator == "increase" and target == TOTAL_COST
        if is_cost and cost_fault(value):
            tree.error(tree.end(node + 2), cost_fault(value))
        elif is_cost and not depth and (terms := cost_terms(value)) is not None:
            self.costs += terms
        elif target is not None and target.predicate[0] == "?":
            tree.error(node + 2, "no effect can change the duration")
        elif target is not None:
            assignments.append(Assignment(operator, target, value))
