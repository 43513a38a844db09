"""A STRIPS problem written out as the sets ⟨P, O, I, G⟩ of the formal model, for people to look at."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from strips.errors import InputError, UnsupportedError
from strips.limits import LimitReached
from strips.limits.budget import Budget
from strips.model.features import require
from strips.model.formulas import EQUALS, TRUE, And, Atom, Formula, Not
from strips.model.hierarchy import objects_of
from strips.model.plan import Step
from strips.model.problem import Action, Problem
from strips.model.substitution import bindings, substitute
from strips.model.walking import conjuncts
from strips.model.world import World
from strips.syntax.python.checking import checked
from strips.syntax.spelling import show

Names = frozenset[str]
Operator = tuple[Names, Names, Names, Names]
MOST_WORK = 70_000_000  # enough to try about a million instances


class Sets(NamedTuple):
    P: Names
    O: dict[str, Operator]
    I: Names
    G: tuple[Names, Names]


def to_sets(problem: Problem, *, prune: bool = True) -> Sets:
    """With `prune`, a schema's instances are only those whose unchanging preconditions hold. Costs are left out."""
    problem = checked(problem)
    require(problem, "the formal model")
    if problem.domain.axioms:
        raise UnsupportedError("the formal model has no derived predicates")
    writer = _Writer(problem)
    goal = _literals(problem.goal, "the goal")
    for literal in goal:
        if _predicate(literal) == EQUALS and not writer.world.holds(literal):
            raise UnsupportedError(f"the formal model cannot say the goal's {literal}, which is never true")
    try:
        operators = writer.operators(prune)
    except LimitReached:
        raise InputError("the problem has too many instances to write out: the limit is about a million") from None
    true, false = (writer.names(atoms, {}) for atoms in _by_sign(goal))
    init = frozenset(map(writer.text, problem.init))
    propositions = [Atom(name) for name, parameters in problem.domain.predicates.items() if not parameters]
    return Sets(init.union(map(writer.text, propositions), *writer.sets), operators, init, (true, false))


class _Writer:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.world = World(problem, None, Budget(work_limit=MOST_WORK))
        self.text = cache(lambda atom: show(problem, Atom(*atom)))
        self.sets: dict[Names, Names] = {}  # one copy of each, since instances have many in common

    def names(self, atoms: list[Atom], binding: Mapping[str, str]) -> Names:
        found = frozenset([self.text((name, tuple(map(binding.get, args, args)))) for name, args in atoms])
        return self.sets.setdefault(found, found)

    def operators(self, prune: bool) -> dict[str, Operator]:
        domain = self.problem.domain
        effects = [effect for action in domain.actions for effect in action.effects]
        fixed = set(domain.predicates) - {atom.predicate for effect in effects for atom in effect.add + effect.delete}
        # Everything is counted before anything is written, so that a refusal is quick.
        schemas = [(action.name, *self.instances(action, fixed if prune else set())) for action in domain.actions]
        operators: dict[str, Operator] = {}
        for name, parts, each_binding in schemas:
            for binding in each_binding:
                step = Step(name, tuple(binding.values()))
                true, false, add, delete = [self.names(atoms, binding) for atoms in parts]
                operator = true, false, add, delete
                if operators.setdefault(show(self.problem, step), operator) != operator:
                    raise UnsupportedError(f"the formal model has one operator to a name, but {step} names two")
        return operators

    def instances(self, action: Action, fixed: set[str]) -> tuple[list[list[Atom]], list[dict[str, str]]]:
        """The four lists of an action's atoms, and the bindings that pass its tests on fixed predicates."""
        if all(len(objects_of(self.problem, types)) == 1 for _, types in action.parameters):
            fixed = set()  # an action that is ground already stays, as its author wrote it
        needs = _literals(action.precondition, f"'{action.name}'")
        tests = [literal for literal in needs if _predicate(literal) == EQUALS or _predicate(literal) in fixed]
        parts = [*_by_sign(needs), *self.effects(action)]
        found = bindings(self.world, action.parameters, And(tuple(tests)))
        self.world.budget.spend(len(found) * sum(map(len, parts)))
        return parts, found

    def effects(self, action: Action) -> tuple[list[Atom], list[Atom]]:
        literals: list[Formula] = []
        for effect in action.effects:
            if effect.condition != TRUE:
                raise UnsupportedError(f"the formal model has no conditional effects, but '{action.name}' has one")
            for binding in bindings(self.world, effect.parameters, TRUE):
                literals += [substitute(atom, binding) for atom in effect.add]
                literals += [Not(substitute(atom, binding)) for atom in effect.delete]
        return _by_sign(literals)


def _by_sign(literals: list[Formula]) -> tuple[list[Atom], list[Atom]]:
    """Without equalities, which are settled for each instance."""
    kept = [literal for literal in literals if _predicate(literal) != EQUALS]
    negated = [literal.part for literal in kept if isinstance(literal, Not)]
    return [each for each in kept if isinstance(each, Atom)], [each for each in negated if isinstance(each, Atom)]


def _literals(formula: Formula, owner: str) -> list[Formula]:
    for part in conjuncts(formula):
        if not _predicate(part):
            raise UnsupportedError(f"the formal model has no disjunction or quantifier, but {owner} needs {part}")
    return conjuncts(formula)


def _predicate(literal: Formula) -> str:
    atom = literal.part if isinstance(literal, Not) else literal
    return atom.predicate if isinstance(atom, Atom) else ""
