"""What could ever hold if steps destroyed nothing. What cannot hold even then holds in no reachable state.

The problem is rewritten as axioms (Helmert, "Concise finite-domain representations for PDDL planning
tasks", 2009): `+p` holds of what may become true, and `-p` of what some step may delete. The model
works out their closure, so a question can be any formula, about any predicate, relevant or not.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from strips.analysis.literals import Binding, Literal, derived_predicates, varying_predicates
from strips.analysis.selection import Selection
from strips.limits import ITEMS_PER_CHECK, NO_LIMITS, Limits
from strips.limits.budget import Budget
from strips.model.formulas import TRUE, And, Atom, Exists, Forall, Formula, Not, Or, Parameter
from strips.model.problem import Action, Axiom, Problem
from strips.model.schemas import Schemas
from strips.model.world import World


class Provider(NamedTuple):
    """An effect or an axiom: for each binding under which `condition` holds, it gives `atom` a truth."""

    action: Action | None
    parameters: tuple[Parameter, ...]
    condition: Formula
    atom: Atom


def providers(problem: Problem, limits: Limits = NO_LIMITS) -> dict[tuple[str, bool], list[Provider]]:
    """By predicate and truth. Call it through `problem.memo`."""
    found = defaultdict(list)
    for action in limits.watch(problem.domain.actions):
        for effect in limits.watch(action.effects):
            parameters, condition = action.parameters + effect.parameters, And((action.precondition, effect.condition))
            for atoms, truth in (effect.add, True), (effect.delete, False):
                for atom in atoms:
                    found[atom.predicate, truth].append(Provider(action, parameters, condition, atom))
    for axiom in limits.watch(problem.domain.axioms):
        found[axiom.head.predicate, True].append(Provider(None, axiom.parameters, axiom.body, axiom.head))
    return dict(found)


class Relaxation:
    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.problem = problem
        self.budget = budget
        self.varying = problem.memo_within(varying_predicates, budget.limits)
        self.derived = problem.memo(derived_predicates)
        self.looks = 0
        self.rewritten: dict[Formula, Formula] = {}
        self.selected: dict[str, Collection[tuple[str, ...]]] = {}
        axioms = [axiom for axiom in problem.domain.axioms if axiom.head.predicate not in self.varying]
        for axiom in problem.domain.axioms:
            if axiom.head.predicate in self.varying:
                axioms.append(Axiom(self._marked(axiom.head, True), self._relaxed(axiom.body, True), axiom.parameters))
        for number, action in enumerate(problem.domain.actions):
            axioms += self._axioms_of(action, number)
        given = [
            self._marked(atom, True) for atom in budget.limits.watch(problem.init) if atom.predicate in self.varying
        ]
        domain = problem.domain.replace(actions=(), axioms=tuple(axioms))
        self.world = World(problem.replace(domain=domain), budget.limits.watch((*problem.init, *given)), budget)
        # Asked from the goal down, the model would recurse as deep as the longest chain of actions.
        arities = {axiom.head.predicate: len(axiom.head.args) for axiom in budget.limits.watch(axioms)}
        rules = domain.memo_within(Schemas, budget.limits).axioms
        for predicate in reversed(rules.components) if rules else ():
            budget.check()
            self._select(predicate, arities[predicate])

    def allows(self, formula: Formula, binding: Binding | None = None) -> bool:
        if formula not in self.rewritten:
            self.rewritten[formula] = self._relaxed(formula, True)
        return self.world.holds(self.rewritten[formula], binding)

    def gives(self, literal: Literal) -> bool:
        return self.world.holds(self._relaxed(*literal))

    def rows(self, predicate: str) -> Collection[tuple[str, ...]]:
        """The arguments with which the predicate could be true."""
        if predicate not in self.selected:
            arity = len(self.problem.domain.predicates[predicate])
            self.selected[predicate] = self._select(self._marked(Atom(predicate), True).predicate, arity)
        return self.selected[predicate]

    def can_apply(self, number: int) -> bool:
        """Whether the action at that place in the domain could ever be taken."""
        action = self.problem.domain.actions[number]
        return self.world.holds(Exists(action.parameters, _taken(action, number)))

    def _select(self, predicate: str, arity: int) -> Collection[tuple[str, ...]]:
        names = tuple(f"?{place}" for place in range(arity))
        return Selection(tuple(map(Parameter, names)), Atom(predicate, names)).rows(self.world, {})

    def _axioms_of(self, action: Action, number: int) -> list[Axiom]:
        taken = _taken(action, number)
        axioms = [Axiom(taken, self._relaxed(action.precondition, True), action.parameters)]
        for effect in action.effects:
            body = And((taken, self._relaxed(effect.condition, True)))
            heads = [self._marked(atom, True) for atom in effect.add] + [self._marked(a, False) for a in effect.delete]
            axioms += [
                Axiom(head, body, action.parameters + effect.parameters) for head in self.budget.limits.watch(heads)
            ]
        return axioms

    def _marked(self, atom: Atom, truth: bool) -> Atom:
        self.looks += 1
        if self.looks % ITEMS_PER_CHECK == 0:
            self.budget.limits.check()
        return Atom(f"{'+' if truth else '-'} {atom.predicate}", atom.args) if atom.predicate in self.varying else atom

    def _relaxed(self, formula: Formula, truth: bool) -> Formula:
        if isinstance(formula, Not):
            return self._relaxed(formula.part, not truth)
        if isinstance(formula, And | Or):
            parts = tuple([self._relaxed(part, truth) for part in formula.parts])
            return And(parts) if isinstance(formula, And) == truth else Or(parts)
        if isinstance(formula, Exists | Forall):
            quantifier = Exists if isinstance(formula, Exists) == truth else Forall
            return quantifier(formula.parameters, self._relaxed(formula.body, truth))
        if truth:
            return self._marked(formula, True)
        if formula.predicate not in self.varying:
            return Not(formula)
        return TRUE if formula.predicate in self.derived else Or((Not(formula), self._marked(formula, False)))


def _taken(action: Action, number: int) -> Atom:
    return Atom(f"action {number}", tuple(parameter.name for parameter in action.parameters))
