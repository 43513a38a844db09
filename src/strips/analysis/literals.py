"""Formulas taken apart into literals, and the roles that predicates play."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import product

from strips.limits import NO_LIMITS, Limits
from strips.model.features import compares
from strips.model.formulas import And, Atom, Formula, Not, Or, Parameter
from strips.model.hierarchy import objects_of
from strips.model.problem import Problem
from strips.model.walking import effects_of, leaves

Literal = tuple[Atom, bool]  # an atom and its truth
Binding = Mapping[str, str]


def bind(atom: Atom, binding: Binding) -> Atom:
    predicate, args = atom
    return tuple.__new__(Atom, (predicate, tuple(map(binding.get, args, args)))) if binding and args else atom


def as_formula(literal: Literal) -> Atom | Not:
    atom, truth = literal
    return atom if truth else Not(atom)


def literal_of(formula: Formula) -> Literal | None:
    part, truth = (formula.part, False) if isinstance(formula, Not) else (formula, True)
    return (part, truth) if isinstance(part, Atom) else None


def conjuncts(formula: Formula, truth: bool = True) -> list[Formula]:
    """What must all hold for the formula to have that truth."""
    if isinstance(formula, Not):
        return conjuncts(formula.part, not truth)
    if isinstance(formula, And | Or) and (isinstance(formula, And) == truth or len(formula.parts) == 1):
        return [conjunct for part in formula.parts for conjunct in conjuncts(part, truth)]
    return [formula if truth else Not(formula)]


def literals_in(formula: Formula) -> list[Literal]:
    """Each atom, with the truth that helps the formula to hold."""
    return [(leaf, truth) for leaf, truth in leaves(formula) if isinstance(leaf, Atom)]


def predicates_in(formula: Formula) -> set[str]:
    return {atom.predicate for atom, _ in literals_in(formula)}


def extensions(problem: Problem, parameters: tuple[Parameter, ...], binding: Binding) -> Iterator[Binding]:
    """The binding, extended in every way to the parameters."""
    names = [parameter.name for parameter in parameters]
    for objects in product(*[objects_of(problem, parameter.types) for parameter in parameters]):
        yield {**binding, **dict(zip(names, objects, strict=True))}


def derived_predicates(problem: Problem) -> frozenset[str]:
    """Call it through `problem.memo`."""
    return frozenset(axiom.head.predicate for axiom in problem.domain.axioms)


def changed_predicates(problem: Problem) -> frozenset[str]:
    """Those that an effect adds or deletes. Call it through `problem.memo`."""
    effects = [effect for action in problem.domain.actions for effect in effects_of(action)]
    return frozenset(atom.predicate for effect in effects for atom in effect.add + effect.delete)


def varying_predicates(problem: Problem, limits: Limits = NO_LIMITS) -> frozenset[str]:
    """The changed ones and those derived from them; the others are static. Call it through `problem.memo`."""
    varying = set(problem.memo(changed_predicates))
    readers = defaultdict(list)
    for axiom in limits.watch(problem.domain.axioms):
        for predicate in predicates_in(axiom.body):
            readers[predicate].append(axiom.head.predicate)
        if compares(axiom.body):
            varying.add(axiom.head.predicate)
    frontier = list(varying)
    while frontier:
        fresh = set(readers[frontier.pop()]) - varying
        varying |= fresh
        frontier += fresh
    return frozenset(varying)
