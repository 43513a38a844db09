"""Warnings about a problem's numbers, however it was written."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import product

from strips.errors import Diagnostic
from strips.limits import Limits
from strips.model.expressions import DURATION, TOTAL_COST, TOTAL_TIME
from strips.model.features import counts_cost
from strips.model.formulas import Atom, Comparison, Formula
from strips.model.hierarchy import objects_of
from strips.model.problem import Action, Domain, Problem
from strips.model.walking import conditions_of, conjuncts, effects_of, leaves, terms_of, terms_read
from strips.syntax.source import Origin
from strips.syntax.spelling import AS_ACTION, AS_PREDICATE, show, spell

BUILT_IN = (DURATION, TOTAL_COST, TOTAL_TIME)


class Reads:
    """Which values a domain's actions need from a problem. Get it through `domain.memo`."""

    def __init__(self, domain: Domain) -> None:
        effects = [effect for action in domain.actions for effect in effects_of(action)]
        changes = [change for effect in effects for change in effect.assignments]
        self.assigned = {change.target.predicate for change in changes if change.operator == "assign"}
        self.changing = {atom.predicate for effect in effects for atom in effect.add + effect.delete}
        self.changing.update([axiom.head.predicate for axiom in domain.axioms])
        self.priced = [action for action in domain.actions if action.cost or TOTAL_COST in _changed(action)]
        self.terms = [(action, _terms(action)) for action in domain.actions]
        self.in_axioms = [term for axiom in domain.axioms for term in terms_read(axiom.body)]


def missing_values(problem: Problem, limits: Limits) -> list[Diagnostic]:
    """A warning for each function whose value is read where nothing gives it one."""
    reads, found = problem.domain.memo(Reads), {}
    given = {term.predicate for term in problem.values}
    outside = [*terms_read(problem.goal), *terms_of(problem.objective.expression if problem.objective else 0)]
    for action, terms in [*reads.terms, (None, outside + reads.in_axioms)]:
        priced = [term for term in action.cost if isinstance(term, Atom)] if action and counts_cost(problem) else []
        for term in terms + priced:
            name = term.predicate
            if name in found or name in reads.assigned or term in BUILT_IN:
                continue
            if name not in given:
                subject = f"nothing gives '{spell(problem.spelling, name, AS_PREDICATE)}' a value"
            elif gap := next(_gaps(problem, term, action, reads, limits), None):
                subject = f"{show(problem, gap)} has no value"
            else:
                continue
            reader = f"'{spell(problem.spelling, action.name, AS_ACTION)}'" if action else ""
            outcome = f", so {reader} cannot be used where it needs one" if action else ", but it is read"
            found[name] = _warning(action.origin if action else problem.origin, name, subject + outcome)
    return list(found.values())


def ignored_costs(problem: Problem) -> list[Diagnostic]:
    """For a PDDL problem that has no metric."""
    priced = problem.domain.memo(Reads).priced
    if (
        not priced
        or counts_cost(problem)
        or all(action.cost == (1,) and not action.timing for action in problem.domain.actions)
    ):
        return []
    message = "the actions' costs do not count, since the problem has no (:metric minimize (total-cost))"
    return [_warning(problem.origin, "", message)]


def _warning(origin: Diagnostic | None, word: str, message: str) -> Diagnostic:
    place = origin.next_use(word) if word and isinstance(origin, Origin) else origin or Diagnostic("")
    return Diagnostic(message, *place[1:-1], "warning")


def _changed(action: Action) -> list[Atom]:
    return [change.target for effect in effects_of(action) for change in effect.assignments]


def _terms(action: Action) -> list[Atom]:
    values = [change.value for effect in effects_of(action) for change in effect.assignments]
    compared = [term for condition in conditions_of(action) for term in terms_read(condition)]
    return [*compared, *terms_of(*values), *_changed(action)]


def _gaps(problem: Problem, term: Atom, action: Action | None, reads: Reads, limits: Limits) -> Iterator[Atom]:
    """The term's instances without a value, where at most one unchanging atom decides which instances are read."""
    types = dict(action.parameters) if action else {}
    variables = [name for name in dict.fromkeys(term.args) if name[0] == "?"]
    needs = [action.precondition, *([action.timing.over_all] if action.timing else [])] if action else []
    guards = [
        part
        for condition in needs
        for part in conjuncts(condition)
        if any(_is_guard(leaf, variables, reads) for leaf, _ in leaves(part))
    ]
    if any(name not in types for name in variables) or len(guards) > 1:
        return
    members = [objects_of(problem, types[name]) for name in variables]
    rows = _guarded(problem, guards[0], variables, members) if guards else product(*members)
    for row in limits.watch(rows):
        args = row if len(row) == len(term.args) else tuple(map(dict(zip(variables, row)).get, term.args, term.args))  # noqa: B905
        if (term.predicate, args) not in problem.values and (guards or len(set(row)) == len(row)):
            yield Atom(term.predicate, args)


def _is_guard(leaf: Atom | Comparison, variables: list[str], reads: Reads) -> bool:
    return isinstance(leaf, Atom) and leaf.predicate not in reads.changing and not set(variables).isdisjoint(leaf.args)


def _guarded(
    problem: Problem, guard: Formula, variables: list[str], members: list[tuple[str, ...]]
) -> Iterable[tuple[str, ...]]:
    if not isinstance(guard, Atom) or sorted(guard.args) != sorted(variables):
        return ()
    rows = [atom[1] for atom in problem.init if atom[0] == guard[0]]
    if guard.args != tuple(variables):
        rows = [tuple([row[guard.args.index(name)] for name in variables]) for row in rows]
    for place, fitting in enumerate(map(set, members)):
        rows = [row for row in rows if row[place] in fitting]
    return rows
