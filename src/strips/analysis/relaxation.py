"""What could ever hold if steps destroyed nothing and numbers did not count. Nothing else holds in a reachable state.

The grounder finds the atoms that can change. They are put in a world of their own, where `+p` holds of what may be
true and `-p` of what may become false, so a question can be any formula, about any predicate, relevant or not.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple, assert_never

from strips.analysis.literals import Binding, Literal, Selection, varying_predicates
from strips.ground.grounding import Grounding
from strips.limits import NO_LIMITS, Limits
from strips.limits.budget import Budget
from strips.model.features import compares, derived_predicates, features
from strips.model.formulas import (
    EQUALS,
    FALSE,
    TRUE,
    And,
    Atom,
    Comparison,
    Exists,
    Forall,
    Formula,
    Not,
    Or,
    Parameter,
)
from strips.model.hierarchy import objects_of
from strips.model.problem import Action, Axiom, Effect, EndEffect, Problem
from strips.model.walking import Leaf, leaves, map_leaves, map_parts
from strips.model.world import World

COMPARED = Atom("compared so")  # false at first, and free to become true


class Provider(NamedTuple):
    """An effect or an axiom: for each binding under which `condition` holds, it gives `atom` a truth."""

    action: Action | None
    parameters: tuple[Parameter, ...]
    condition: Formula
    atom: Atom


def providers(problem: Problem, limits: Limits = NO_LIMITS) -> dict[tuple[str, bool], list[Provider]]:
    """By predicate and truth. Call it through `problem.memo`."""
    found = defaultdict(list)
    for action in limits.watch(problem.memo(classical).domain.actions):
        for effect in action.effects:
            parameters, condition = action.parameters + effect.parameters, And((action.precondition, effect.condition))
            for atoms, truth in (effect.add, True), (effect.delete, False):
                for atom in atoms:
                    found[atom.predicate, truth].append(Provider(action, parameters, condition, atom))
    for axiom in limits.watch(problem.memo(classical).domain.axioms):
        found[axiom.head.predicate, True].append(Provider(None, axiom.parameters, axiom.body, axiom.head))
    return dict(found)


def fitting(problem: Problem, literal: Literal) -> Iterator[tuple[Provider, Binding]]:
    """The providers whose atom can be the literal's, each with the binding that makes it so."""
    atom, truth = literal
    for provider in problem.memo(providers).get((atom.predicate, truth), ()):
        types = dict(provider.parameters)
        pairs = list(zip(provider.atom.args, atom.args, strict=True))
        binding = {term: name for term, name in pairs if term in types and name in objects_of(problem, types[term])}
        if all(binding.get(term, term) == name for term, name in pairs):
            yield provider, binding


def providing_actions(problem: Problem, literal: Literal) -> tuple[str, ...]:
    return tuple(dict.fromkeys([each.action.name for each, _ in fitting(problem, literal) if each.action]))


def waived(formula: Formula, ignored: Callable[[Leaf, bool], bool] | None = None, positive: bool = True) -> Formula:
    """The formula with the leaves that are `ignored` with their sign, or else all comparisons, going its way."""
    if isinstance(formula, Atom | Comparison):
        waive = ignored(formula, positive) if ignored else isinstance(formula, Comparison)
        return formula if not waive else TRUE if positive else FALSE
    return map_parts(formula, lambda part: waived(part, ignored, positive != isinstance(formula, Not)))


def classical(problem: Problem) -> Problem:
    """Without costs and numbers, and with each end as an action of its own. Call it through `problem.memo`.

    It stands for the problem only where deletes are ignored, so that what held at a start still holds at the end.
    """
    if not features(problem) and not problem.metric:
        return problem

    def plain(action: Action, needs: Formula, effects: list[tuple[Effect, Formula]]) -> list[Action]:
        """An add that only seems sure to fire would hide a delete, so it gets an action of its own."""
        deleted = {atom.predicate for each, _ in effects for atom in each.delete} if features(problem) else ()
        groups: list[list[Effect]] = [[]]
        for each, when in effects:
            made = Effect(each.add, each.delete, waived(when), each.parameters)
            if _is_conditional(each) and any(atom.predicate in deleted for atom in each.add):
                groups.append([made])
            else:
                groups[0].append(made)
        return [Action(action.name, action.parameters, waived(needs), tuple(g), origin=action.origin) for g in groups]

    actions = []
    for action in problem.domain.actions:
        actions += plain(action, action.precondition, [(effect, effect.condition) for effect in action.effects])
        if timing := action.timing:
            needs = (action.precondition, timing.over_all, timing.at_end)
            late = [(each, _at_once((each.at_start, each.over_all, each.condition), needs)) for each in timing.effects]
            actions += plain(action, _at_once(needs), list(late))
    axioms, predicates = problem.domain.axioms, problem.domain.predicates
    if any(compares(axiom.body) for axiom in axioms):  # a head may be wanted false too, so these must go either way
        axioms = tuple([each.replace(body=map_leaves(each.body, _open)) for each in axioms])
        predicates = {**predicates, COMPARED.predicate: ()}
        actions.append(Action("", effects=(Effect((COMPARED,)),)))
    domain = problem.domain.replace(actions=tuple(actions), axioms=axioms, predicates=predicates)
    return problem.replace(domain=domain, values={}, metric=False, objective=None, origin=problem.origin)


def _is_conditional(effect: Effect) -> bool:
    earlier = (effect.at_start, effect.over_all) if isinstance(effect, EndEffect) else ()
    return any(each != TRUE for each in (effect.condition, *earlier))


def _at_once(conditions: Sequence[Formula], needs: Sequence[Formula] = (TRUE, TRUE, TRUE)) -> Formula:
    """Conditions at start, over all and at end as one, to stand beside an action's `needs` at those times.

    A literal that one at another time might seem to contradict is taken to hold. Of a pair, that is the negative one,
    unless it is among the needs and the other is not.
    """

    def unopposed(time: int) -> Formula:
        others = [other for other in range(len(conditions)) if other != time]
        rivals = [(leaf, True) for other in others for leaf, positive in leaves(conditions[other]) if positive]
        rivals += [each for other in others for each in leaves(needs[other])]
        signs = {(leaf[0], not positive) for leaf, positive in rivals if isinstance(leaf, Atom) and leaf[0] != EQUALS}
        return waived(conditions[time], lambda leaf, sign: isinstance(leaf, Atom) and (leaf.predicate, sign) in signs)

    return And(tuple(map(unopposed, range(len(conditions)))))


def _open(leaf: Leaf) -> Formula:
    return COMPARED if isinstance(leaf, Comparison) else leaf


class RelaxedWorld:
    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.problem = problem = problem.memo(classical)
        self.budget = budget
        self.varying = problem.memo_within(varying_predicates, budget.limits)
        self.derived = problem.domain.memo(derived_predicates)
        self.rewritten: dict[Formula, Formula] = {}
        self.selected: dict[str, Collection[tuple[str, ...]]] = {}
        before = budget.work
        ground = Grounding(problem.replace(goal=TRUE, origin=problem.origin), budget).query(budget, prune=False)
        assert ground is not None  # a grounding serves the problem that it was made for
        changing = [atom for fact in budget.limits.watch(range(ground.task.fact_count)) if (atom := ground.atom(fact))]
        self.grounding_work = budget.work - before
        atoms = [*problem.init, *[self._marked(atom, True) for atom in (*problem.init, *changing)]]
        atoms += [self._marked(atom, False) for atom in changing]
        axioms = [
            Axiom(self._marked(axiom.head, True), self._relaxed(axiom.body, True), axiom.parameters)
            for axiom in budget.limits.watch(problem.domain.axioms)
        ]
        domain = problem.domain.replace(actions=(), axioms=tuple(axioms))
        self.world = World(problem.replace(domain=domain), budget.limits.watch(atoms), budget)

    def allows(self, formula: Formula, binding: Binding | None = None) -> bool:
        if formula not in self.rewritten:
            self.rewritten[formula] = self._relaxed(formula, True)
        return self.world.holds(self.rewritten[formula], binding)

    def gives(self, literal: Literal) -> bool:
        return self.world.holds(self._relaxed(*literal))

    def rows(self, predicate: str) -> Collection[tuple[str, ...]]:
        """The arguments with which the predicate could be true, the first to be reached first."""
        if predicate not in self.selected:
            names = tuple(f"?{place}" for place in range(len(self.problem.domain.predicates[predicate])))
            selection = Selection(tuple(map(Parameter, names)), self._marked(Atom(predicate, names), True))
            self.selected[predicate] = selection.rows(self.world, {})
        return self.selected[predicate]

    def can_apply(self, action: Action, unless: Formula = FALSE) -> bool:
        """Whether it could be taken with arguments for which `unless` cannot hold."""
        body = And((self._relaxed(action.precondition, True), Not(self._relaxed(unless, True))))
        return self.world.holds(Exists(action.parameters, body))

    def dead_actions(self) -> list[Action]:
        """Those that can never be taken, or never end."""
        return [action for action in self.problem.domain.actions if not self.can_apply(action)]

    def _marked(self, atom: Atom, truth: bool) -> Atom:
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
        if isinstance(formula, Comparison):
            return TRUE
        if not isinstance(formula, Atom):
            assert_never(formula)
        if truth:
            return self._marked(formula, True)
        if formula.predicate not in self.varying:
            return Not(formula)
        return TRUE if formula.predicate in self.derived else Or((Not(formula), self._marked(formula, False)))
