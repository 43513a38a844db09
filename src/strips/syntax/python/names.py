"""Checks atoms and formulas that come as values, with no text to point at, against a problem's names."""

from __future__ import annotations

from strips.errors import InputError
from strips.model.formulas import EQUALS, And, Atom, Exists, Forall, Formula, Not, Or, Parameter
from strips.model.hierarchy import supertypes
from strips.model.problem import Domain, Problem
from strips.syntax.complaints import unknown, wrong_arity, wrong_type
from strips.syntax.pddl.formulas import TWO_OBJECTS
from strips.syntax.pddl.names import Types, fits
from strips.syntax.source import MOST_DEPTH, MOST_VARIABLES, TOO_DEEP, TOO_MANY_VARIABLES, fold


class Checker:
    """Get it through `problem.memo`."""

    def __init__(self, problem: Problem) -> None:
        self.above = problem.domain.memo(supertypes)
        self.signatures = problem.domain.memo(signatures)
        self.objects = problem.objects if isinstance(problem.objects, dict) else dict(problem.objects)

    def accepts(self, atom: Atom) -> bool:
        """Whether an atom can be part of a state."""
        name, arguments = atom[0], atom[1]
        signature = self.signatures.get(name)
        if signature is None or type(arguments) is not tuple or len(arguments) != len(signature):
            return False
        for position in range(len(signature)):
            argument = arguments[position]
            own = self.objects.get(argument) if isinstance(argument, str) else None
            if own is None or not fits(self.above, own, signature[position]):
                return False
        return True

    def fault(self, atom: Atom, variables: frozenset[str]) -> str:
        """What is wrong with an atom, or ""."""
        name, arguments = atom
        signature = self.signatures.get(name)
        if signature is None:
            return unknown("predicate", name, self.signatures)
        return self.fault_in_terms(name, arguments, signature, variables)

    def fault_in_terms(
        self, name: str, terms: tuple[str, ...], signature: tuple[Types, ...], variables: frozenset[str]
    ) -> str:
        if len(terms) != len(signature):
            return wrong_arity(name, len(signature), len(terms))
        for position, term in enumerate(terms):
            if term in variables:
                continue
            if term not in self.objects:
                return (
                    unknown("variable", term, variables) if term[:1] == "?" else unknown("object", term, self.objects)
                )
            if not fits(self.above, self.objects[term], signature[position]):
                return wrong_type(term, self.objects[term], name, position, signature[position])
        return ""

    def formula(self, formula: Formula, variables: frozenset[str], depth: int) -> Formula:
        """The formula with its names folded, or an `InputError`."""
        if isinstance(formula, Atom):
            return self.condition(formula, variables)
        if depth >= MOST_DEPTH:
            raise InputError(f"the formula is {TOO_DEEP}")
        if isinstance(formula, Not):
            return Not(self.formula(formula.part, variables, depth + 1))
        if isinstance(formula, And | Or):
            return type(formula)(tuple([self.formula(part, variables, depth + 1) for part in formula.parts]))
        if isinstance(formula, Exists | Forall):
            parameters = tuple([self.parameter(parameter) for parameter in formula.parameters])
            inner = variables.union([parameter.name for parameter in parameters])
            if len(inner) > MOST_VARIABLES:
                raise InputError(TOO_MANY_VARIABLES)
            return type(formula)(parameters, self.formula(formula.body, inner, depth + 1))
        raise InputError(f"expected a formula, found {formula!r}")

    def condition(self, atom: Atom, variables: frozenset[str]) -> Atom:
        if isinstance(atom.args, str):
            raise InputError(f"an atom's arguments come in a tuple, unlike those of {atom!r}")
        atom = Atom(fold(atom.predicate), tuple([fold(term) for term in atom.args]))
        if atom.predicate == EQUALS:
            fault = self.fault_in_terms(EQUALS, atom.args, tuple([each.types for each in TWO_OBJECTS]), variables)
        else:
            fault = self.fault(atom, variables)
        if fault:
            raise InputError(f"{fault} (in {atom})")
        return atom

    def parameter(self, parameter: Parameter) -> Parameter:
        types = tuple([fold(name) for name in parameter.types])
        if parameter.name[:1] != "?":
            raise InputError(f"a variable's name starts with '?', unlike {parameter.name!r}")
        for name in types:
            if name not in self.above:
                raise InputError(unknown("type", name, self.above))
        return Parameter(fold(parameter.name), types)


def signatures(domain: Domain) -> dict[str, tuple[Types, ...]]:
    """The types that each argument of each predicate can have: those declared, and those that effects put there.

    An effect's variable may be of a wider type than declared, and a state that it leads to must be accepted.
    """
    above = domain.memo(supertypes)
    found = {name: [parameter.types for parameter in parameters] for name, parameters in domain.predicates.items()}
    written = [
        (effect.add, action.parameters + effect.parameters) for action in domain.actions for effect in action.effects
    ]
    for atoms, parameters in written + [((axiom.head,), axiom.parameters) for axiom in domain.axioms]:
        scope = dict(parameters)
        for atom in atoms:
            signature = found[atom.predicate]
            for position, term in enumerate(atom.args):
                wider = [name for name in scope.get(term, ()) if above[name].isdisjoint(signature[position])]
                signature[position] += tuple(wider)
    return {name: tuple(signature) for name, signature in found.items()}
