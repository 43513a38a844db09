"""Formulas, axioms and operators in the form that the prover takes.

To prove `A and B`, resolution refutes the clause `not A or not B`. A `Clause` lists A and B with the signs that they
have in the goal. Existential variables become free variables, and `forall` is the conjunction of its instances,
since every object is known. A disjunction stays nested until a proof reaches it: multiplied out in advance, it
could take exponential space.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import NamedTuple, assert_never

from strips.classic.allowance import Allowance
from strips.classic.unification import Bindings, Literal, Term, Variable, instances, substitute, variables_in
from strips.errors import Diagnostic, UnsupportedError
from strips.model.formulas import EQUALS, And, Atom, Comparison, Exists, Forall, Formula, Not, Or, Parameter
from strips.model.hierarchy import objects_of
from strips.model.problem import Action, Problem


class Disjunction(NamedTuple):
    alternatives: tuple[Clause, ...]
    terms: tuple[Term, ...] = ()  # the variables that it shares with the clause around it


Conjunct = Literal | Disjunction
Clause = tuple[Conjunct, ...]
Scope = Mapping[str, Term]

UNPROVABLE: Clause = (Disjunction(()),)


class Implication(NamedTuple):
    """An axiom."""

    head: Literal
    body: Clause


class Translator:
    """Puts one problem's formulas into clause form, with a variable of its own for each that is declared."""

    def __init__(self, problem: Problem, allowance: Allowance) -> None:
        self.problem = problem
        self.allowance = allowance
        self.serials = count()
        self.ranges: dict[tuple[str, ...], frozenset[str]] = {}

    def declare(self, parameters: Iterable[Parameter]) -> dict[str, Variable]:
        return {name: Variable(name, next(self.serials), self._range(types)) for name, types in parameters}

    def _range(self, types: tuple[str, ...]) -> frozenset[str]:
        if types not in self.ranges:
            self.ranges[types] = frozenset(objects_of(self.problem, types))
        return self.ranges[types]

    def axioms(self) -> dict[str, list[Implication]]:
        """By the predicate of the head."""
        found: dict[str, list[Implication]] = {}
        for axiom in self.problem.domain.axioms:
            if inhabited(scope := self.declare(axiom.parameters)):
                implication = Implication(literal_of(axiom.head, scope), self.clause(axiom.body, scope))
                found.setdefault(axiom.head.predicate, []).append(implication)
        return found

    def clause(self, formula: Formula, scope: Scope, positive: bool = True) -> Clause:
        self.allowance.count_inference()
        if isinstance(formula, Atom):
            self.allowance.keep_atoms(1)
            return (literal_of(formula, scope, positive),)
        if isinstance(formula, Not):
            return self.clause(formula.part, scope, not positive)
        if isinstance(formula, And | Or):
            parts = [self.clause(part, scope, positive) for part in formula.parts]
            return _all_of(parts) if isinstance(formula, And) == positive else _any_of(parts, scope)
        assert not isinstance(formula, Comparison), "numbers have been refused"
        if not isinstance(formula, Exists | Forall):
            assert_never(formula)
        variables = self.declare(formula.parameters)
        if isinstance(formula, Exists) == positive:
            return self.clause(formula.body, {**scope, **variables}, positive) if inhabited(variables) else UNPROVABLE
        choices = (dict(zip(variables, objects, strict=True)) for objects in instances([*variables.values()]))
        return _all_of(self.clause(formula.body, {**scope, **choice}, positive) for choice in choices)


def literal_of(atom: Atom, scope: Scope, positive: bool = True) -> Literal:
    return Literal(atom.predicate, tuple([scope.get(term, term) for term in atom.args]), positive)


def inhabited(variables: Mapping[str, Variable]) -> bool:
    """Whether each variable has an object to stand for. The prover takes that for granted."""
    return all(variable.objects for variable in variables.values())


def _all_of(clauses: Iterable[Clause]) -> Clause:
    return tuple([conjunct for clause in clauses for conjunct in clause])


def _any_of(clauses: list[Clause], scope: Scope) -> Clause:
    if len(clauses) == 1:
        return clauses[0]
    used = variables_in([term for clause in clauses for literal in literals_in(clause) for term in literal.terms])
    return (Disjunction(tuple(clauses), tuple([variable for variable in used if variable in scope.values()])),)


def literals_in(clause: Clause) -> Iterator[Literal]:
    for conjunct in clause:
        if isinstance(conjunct, Literal):
            yield conjunct
        else:
            for alternative in conjunct.alternatives:
                yield from literals_in(alternative)


def formula_of(clause: Clause, bindings: Bindings) -> Formula:
    """The way back, for people to read. Variables that are still free stay free."""
    parts = [_formula_of_conjunct(conjunct, bindings) for conjunct in clause]
    parts = [part for part in parts if not _says_nothing(part)]
    return parts[0] if len(parts) == 1 else And(tuple(parts))


def _says_nothing(formula: Formula) -> bool:
    """Such as `Cake = Cake`. The header `Eat(Cake)` has a variable that is named after its one object."""
    return isinstance(formula, Atom) and formula[0] == EQUALS and len({term.lstrip("?") for term in formula[1]}) == 1


def _formula_of_conjunct(conjunct: Conjunct, bindings: Bindings) -> Formula:
    if isinstance(conjunct, Disjunction):
        return Or(tuple([formula_of(alternative, bindings) for alternative in conjunct.alternatives]))
    atom = Atom(conjunct.predicate, names_of(substitute(conjunct.terms, bindings)))
    return atom if conjunct.positive else Not(atom)


def names_of(terms: Iterable[Term]) -> tuple[str, ...]:
    return tuple([term if isinstance(term, str) else term.name for term in terms])


class Operator:
    """`effects` holds the add list as positive literals and the delete list as negative ones.

    A variable in the delete list that is not a parameter is a `$`.
    """

    def __init__(self, name: str, parameters: tuple[Variable, ...], needs: Clause, effects: tuple[Literal, ...]):
        self.name, self.parameters, self.precondition, self.effects = name, parameters, needs, effects


def operators_of(problem: Problem, translator: Translator) -> Iterator[Operator]:
    """Each has a precondition, an add list and a delete list. Any other kind of effect is refused."""
    for action in problem.domain.actions:
        scope = translator.declare(action.parameters)
        effects = tuple(_effects(problem, action, scope, translator))
        if inhabited(scope):
            yield Operator(action.name, tuple(scope.values()), translator.clause(action.precondition, scope), effects)


def _effects(problem: Problem, action: Action, scope: Scope, translator: Translator) -> Iterator[Literal]:
    for effect in action.effects:
        wildcards = translator.declare(effect.parameters)
        inner = {**scope, **wildcards}
        if translator.clause(effect.condition, inner):
            raise _refusal(problem, action, "conditional effects")
        if wildcards and effect.add:
            raise _refusal(problem, action, "quantified effects that add atoms")
        if inhabited(wildcards):
            yield from [literal_of(atom, inner) for atom in effect.add]
            yield from [literal_of(atom, inner, positive=False) for atom in effect.delete]


def _refusal(problem: Problem, action: Action, feature: str) -> UnsupportedError:
    name = problem.spelling.get(action.name, action.name)
    message = f"the means-ends engine does not support {feature}, which action '{name}' has; the default engine does"
    return UnsupportedError([(action.origin or Diagnostic(message))._replace(message=message)])
