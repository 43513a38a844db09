"""Formulas taken apart into literals, the objects for which one holds, and the roles that predicates play."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import product

from strips.limits import Limits
from strips.model.compiler import Compiler
from strips.model.features import changing_predicates, compares
from strips.model.formulas import And, Atom, Forall, Formula, Not, Or, Parameter
from strips.model.hierarchy import objects_of
from strips.model.problem import Problem
from strips.model.substitution import substitute
from strips.model.walking import leaves
from strips.model.world import World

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


def required(condition: Formula) -> list[Literal]:
    """The literals among its conjuncts."""
    return list(filter(None, map(literal_of, conjuncts(condition))))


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


def separate_goals(problem: Problem) -> list[Formula]:
    """The conjuncts of the goal, with each instance of a `forall` as one of its own."""

    def separate(formula: Formula) -> list[Formula]:
        goals = []
        for part in conjuncts(formula):
            if isinstance(part, Forall):
                for binding in extensions(problem, part.parameters, {}):
                    goals += separate(substitute(part.body, binding))
            else:
                goals.append(part)
        return goals

    return list(dict.fromkeys(separate(problem.goal)))


def varying_predicates(problem: Problem, limits: Limits) -> frozenset[str]:
    """Those that effects change, and those derived from them. Call it through `problem.memo_within`."""
    varying = set(changing_predicates(problem.domain))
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


class Selection:
    """The objects for which a condition holds, found through the model's indexes."""

    def __init__(self, parameters: tuple[Parameter, ...], condition: Formula) -> None:
        compiler = Compiler()
        scope = compiler.declare(parameters)
        self.query, self.frame = compiler.solving(condition, scope, tuple(scope.values())), compiler.frame

    def rows(self, world: World, binding: Binding) -> Collection[tuple[str, ...]]:
        """The values of the parameters. The binding has the condition's other variables."""
        return world.answers(self.query, [binding.get(term, term) for term in self.frame])
