"""Checks atoms and function terms that come as values, with no text to point at, against a problem's names."""

from __future__ import annotations

from collections.abc import Mapping

from strips.errors import InputError
from strips.model.expressions import TOTAL_COST
from strips.model.formulas import EQUALS, Atom
from strips.model.hierarchy import supertypes
from strips.model.problem import Domain, Problem
from strips.model.walking import effects_of
from strips.syntax.complaints import quoted, unknown, wrong_arity, wrong_type
from strips.syntax.pddl.names import ANY, Types, fits, overlap
from strips.syntax.source import fold

Variables = Mapping[str, Types]  # those that are bound, with their types


class Checker:
    """Get it through `problem.memo`."""

    def __init__(self, problem: Problem) -> None:
        self.above = problem.domain.memo(supertypes)
        self.signatures = problem.domain.memo(signatures)
        self.functions = problem.domain.memo(function_signatures)
        self.objects = problem.objects

    def accepts(self, atom: Atom) -> bool:
        """Whether an atom can be part of a state."""
        name, arguments = atom[0], atom[1]
        signature = self.signatures.get(name) if type(name) is str else None
        if signature is None or type(arguments) is not tuple or len(arguments) != len(signature):
            return False
        for position in range(len(signature)):
            argument = arguments[position]
            own = self.objects.get(argument) if type(argument) is str else None
            if own is None or not fits(self.above, own, signature[position]):
                return False
        return True

    def fault(self, atom: Atom, variables: Variables) -> str:
        """What is wrong with an atom, or ""."""
        name = atom.predicate
        if name not in self.signatures:
            function = f"{quoted(name)} is a function, which needs a value"
            return function if name in self.functions else unknown("predicate", name, self.signatures)
        return self._misfit(atom, self.signatures[name], variables)

    def _misfit(self, atom: Atom, signature: tuple[Types, ...], variables: Variables) -> str:
        """An object must have a wanted type. For a variable it is enough that some of its values could."""
        if len(atom.args) != len(signature):
            return wrong_arity(atom.predicate, len(signature), len(atom.args))
        for position, term in enumerate(atom.args):
            own, wanted = variables[term] if term in variables else self.objects.get(term), signature[position]
            if own is None:
                return (
                    unknown("variable", term, variables) if term[:1] == "?" else unknown("object", term, self.objects)
                )
            if not fits(self.above, own, wanted) and not (term in variables and overlap(self.above, own, wanted)):
                return wrong_type(term, own, atom.predicate, position, wanted)
        return ""

    def condition(self, given: Atom, variables: Variables) -> Atom:
        """The atom with its names folded, or an `InputError`."""
        if not variables and self.accepts(given):
            return given
        atom = Atom(*folded(given, "an atom"))
        if fault := self._misfit(atom, (ANY, ANY), variables) if atom[0] == EQUALS else self.fault(atom, variables):
            raise InputError(f"{fault} (in {atom})")
        return atom

    def function_term(self, given: object, variables: Variables) -> Atom:
        term = Atom(*folded(given, "a function with its arguments"))
        if term.predicate in self.signatures and term.predicate not in self.functions:
            raise InputError(unknown("function", term.predicate, self.functions) + "; it is a predicate")
        if term.predicate not in self.functions:
            raise InputError(unknown("function", term.predicate, self.functions, "declare it in `functions`"))
        if fault := self._misfit(term, self.functions[term.predicate], variables):
            raise InputError(f"{fault} (in {term})")
        return term


def folded(value: object, what: str) -> tuple[str, tuple[str, ...]]:
    """A name and its arguments, in the model's form."""
    if isinstance(value, tuple) and len(value) == 2 and isinstance(value[1], tuple | list):
        if isinstance(value[0], str) and all(isinstance(argument, str) for argument in value[1]):
            return fold(value[0]), tuple([fold(argument) for argument in value[1]])
    hint = "; its arguments come in a tuple" if isinstance(value, Atom) and isinstance(value.args, str) else ""
    raise InputError(f"expected {what}, found {quoted(repr(value))}{hint}")


def function_signatures(domain: Domain) -> dict[str, tuple[Types, ...]]:
    declared = {**domain.functions, TOTAL_COST.predicate: ()}
    return {name: tuple([parameter.types for parameter in parameters]) for name, parameters in declared.items()}


def signatures(domain: Domain) -> dict[str, tuple[Types, ...]]:
    """The types that each argument of each predicate can have: those declared, and those that effects put there.

    An effect's variable may be of a wider type than declared, and a state that it leads to must be accepted.
    """
    above = domain.memo(supertypes)
    found = {name: [parameter.types for parameter in parameters] for name, parameters in domain.predicates.items()}
    written = [(each.add, own.parameters + each.parameters) for own in domain.actions for each in effects_of(own)]
    for atoms, parameters in written + [((axiom.head,), axiom.parameters) for axiom in domain.axioms]:
        scope = dict(parameters)
        for atom in atoms:
            signature = found[atom.predicate]
            for position, term in enumerate(atom.args):
                wider = [name for name in scope.get(term, ()) if above[name].isdisjoint(signature[position])]
                signature[position] += tuple(wider)
    return {name: tuple(signature) for name, signature in found.items()}
