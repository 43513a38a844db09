"""Warnings about a problem's numbers, however it was written."""

from __future__ import annotations

from itertools import product

from strips.errors import Diagnostic
from strips.limits import Limits
from strips.model.expressions import DURATION, TOTAL_COST, TOTAL_TIME, Arithmetic, Expression, format_number
from strips.model.features import (
    changing_functions,
    changing_predicates,
    counts_cost,
    derived_predicates,
    features,
    is_durative,
)
from strips.model.formulas import Atom, Formula
from strips.model.hierarchy import objects_of
from strips.model.problem import Action, Domain, Problem
from strips.model.walking import assignments_of, conditions_of, conjuncts, leaves, terms_of, terms_read
from strips.syntax.numbers import upper_bounds
from strips.syntax.source import Origin

BUILT_IN = (DURATION, TOTAL_COST, TOTAL_TIME)


class Need:
    """A function term that an action, the goal or the metric reads.

    Without grounding, its instances are known only if at most one unchanging atom, the guard, restricts them.
    """

    def __init__(self, term: Atom, action: Action | None, changing: set[str]) -> None:
        self.term, self.action = term, action
        self.variables = tuple([name for name in dict.fromkeys(term.args) if name[0] == "?"])
        self.types = list(map(dict(action.parameters if action else ()).get, self.variables))
        guards = _guards(action, set(self.variables), changing) if action and self.variables else []
        self.guard = guards[0] if len(guards) == 1 and isinstance(guards[0], Atom) else None
        fits = self.guard is not None and sorted(self.guard.args) == sorted(self.variables)
        self.is_known = None not in self.types and (fits or not guards)

    def gap(self, problem: Problem, limits: Limits) -> Atom | None:
        """An instance without a value. Unless the guard asks for it, one that repeats an object is not missed."""
        members = [objects_of(problem, types) for types in self.types if types]
        name, pattern = self.term
        places = [self.variables.index(term) if term[0] == "?" else -1 for term in pattern]
        values, plain = problem.values, pattern == self.variables
        fitting: list[set[str]] = []
        for row in limits.watch(self._guarded(problem, self.guard) if self.guard else product(*members)):
            args = row if plain else tuple([row[at] if at >= 0 else pattern[i] for i, at in enumerate(places)])
            if (name, args) not in values:
                fitting = fitting or list(map(set, members))
                if all(map(set.__contains__, fitting, row)) and (self.guard or len(set(row)) == len(row)):
                    return Atom(name, args)
        return None

    def _guarded(self, problem: Problem, guard: Atom) -> list[tuple[str, ...]]:
        predicate = guard.predicate
        rows = [atom[1] for atom in problem.init if atom[0] == predicate]
        places = list(map(guard.args.index, self.variables))
        return rows if guard.args == self.variables else [tuple([row[at] for at in places]) for row in rows]


def _guards(action: Action, variables: set[str], changing: set[str]) -> list[Formula]:
    """The conjuncts with an unchanging atom about any of the variables."""
    found = []
    for part in conjuncts(action.precondition) + (conjuncts(action.timing.over_all) if action.timing else []):
        for leaf, _ in leaves(part):
            if isinstance(leaf, Atom) and leaf.predicate not in changing and not variables.isdisjoint(leaf.args):
                found.append(part)
                break
    return found


def cost_needs(domain: Domain) -> list[Need]:
    """Use `domain.memo`, as for the next."""
    return _needs(domain, [(action, terms_of(*action.cost)) for action in domain.actions])


def numeric_needs(domain: Domain) -> list[Need]:
    in_axioms = [Need(term, None, set()) for axiom in domain.axioms for term in terms_read(axiom.body)]
    return _needs(domain, [(action, _terms(action)) for action in domain.actions]) + in_axioms


def _needs(domain: Domain, read: list[tuple[Action, list[Atom]]]) -> list[Need]:
    changing = changing_predicates(domain).union(derived_predicates(domain))
    return [Need(term, action, changing) for action, terms in read for term in dict.fromkeys(terms)]


def _terms(action: Action) -> list[Atom]:
    compared = [term for condition in conditions_of(action) for term in terms_read(condition)]
    return compared + [term for change in assignments_of(action) for term in terms_of(change.value, change.target)]


def _assigned(domain: Domain) -> set[str]:
    changes = [change for action in domain.actions for change in assignments_of(action)]
    return {change.target.predicate for change in changes if change.operator == "assign"}


def missing_values(problem: Problem, limits: Limits) -> list[Diagnostic]:
    """A warning for each function whose value is read where nothing gives it one."""
    domain, settled, found = problem.domain, {term.predicate for term in BUILT_IN}, []
    needs = domain.memo(cost_needs) if counts_cost(problem) else []
    if features(problem):
        outside = terms_read(problem.goal) + (terms_of(problem.objective.expression) if problem.objective else [])
        needs = [*domain.memo(numeric_needs), *needs, *[Need(term, None, set()) for term in outside]]
        settled |= domain.memo(_assigned)
    given = {term[0] for term in problem.values}
    for need in needs:
        name = need.term.predicate
        gap = need.gap(problem, limits) if need.is_known and name in given and name not in settled else None
        if name not in settled and (gap or name not in given):
            settled.add(name)
            found.append(_missing(problem, need, gap))
    return found + _bad_durations(problem) if is_durative(problem) else found


def _bad_durations(problem: Problem) -> list[Diagnostic]:
    """A warning for each action whose duration divides by a constant that is 0, or has a negative one as a factor."""
    odd = [(term, value) for term, value in problem.values.items() if value.numerator <= 0]
    found = []
    for action in problem.domain.actions if odd else ():
        factors = {factor for bound in upper_bounds(action) for factor in _factors(bound, False)}
        for term, value in odd:
            fits = (term[0], True) in factors or (value and (term[0], False) in factors)
            if fits and term[0] not in changing_functions(problem.domain):
                fault = f"the duration of '{action.name}' {'may be negative' if value else 'divides by zero'}"
                message = f"{term} is {format_number(value)}, so {fault}; such a step never applies"
                found.append(_warning(action.origin, term[0], message))
                break
    return found


def _factors(expression: Expression, divides: bool) -> list[tuple[str, bool]]:
    """The functions that it is a product of, and whether each is a divisor."""
    if not isinstance(expression, Arithmetic) or expression.operator in "+-":
        return [(expression.predicate, divides)] if isinstance(expression, Atom) else []
    parts = enumerate(expression.operands)
    return [each for i, part in parts for each in _factors(part, divides or (i > 0 and expression.operator == "/"))]


def _missing(problem: Problem, need: Need, gap: Atom | None) -> Diagnostic:
    from strips.syntax.spelling import AS_ACTION, AS_PREDICATE, show, spell

    name, action = need.term.predicate, need.action
    message = f"nothing gives '{spell(problem.spelling, name, AS_PREDICATE)}' a value"
    message = f"{show(problem, gap)} has no value" if gap else message
    if action is None:
        return _warning(problem.origin, name, f"{message}, but it is read")
    reader = spell(problem.spelling, action.name, AS_ACTION)
    return _warning(action.origin, name, f"{message}, so '{reader}' cannot be used where it needs one")


def ignored_costs(problem: Problem) -> list[Diagnostic]:
    """For a PDDL problem that has no metric. Costs that are all 1 lose nothing."""
    actions = problem.domain.actions
    if TOTAL_COST.predicate not in changing_functions(problem.domain) and not any(action.cost for action in actions):
        return []
    if counts_cost(problem) or all(action.cost == (1,) and not action.timing for action in actions):
        return []
    message = "the actions' costs do not count, since the problem has no (:metric minimize (total-cost))"
    return [_warning(problem.origin, "", message)]


def _warning(origin: Diagnostic | None, word: str, message: str) -> Diagnostic:
    place = origin.next_use(word) if word and isinstance(origin, Origin) else origin or Diagnostic("")
    return Diagnostic(message, *place[1:6], "warning")
