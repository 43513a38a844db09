"""What a problem has beyond classical planning. Each answer is worked out once for a domain."""

from __future__ import annotations

from strips.errors import Diagnostic, UnsupportedError
from strips.model.expressions import TOTAL_COST, TOTAL_TIME
from strips.model.formulas import Atom, Comparison, Formula
from strips.model.problem import Action, Domain, Objective, Problem
from strips.model.walking import assignments_of, conditions_of, effects_of, parts_of, terms_of, terms_read

NUMBERS, DURATIONS = "numeric conditions, effects and metrics", "durative actions"


def features(problem: Problem) -> frozenset[str]:
    """`NUMBERS` for any comparison, assignment or objective; a duration's own constraint is no comparison."""
    return problem.memo(_features)


def is_durative(problem: Problem) -> bool:
    return problem.domain.memo(has_durations)


def has_durations(domain: Domain) -> bool:
    """Use `domain.memo`, as for the next."""
    return any(action.timing is not None for action in domain.actions)


def actions_by_name(domain: Domain) -> dict[str, list[Action]]:
    found: dict[str, list[Action]] = {}
    for action in domain.actions:
        found.setdefault(action.name, []).append(action)
    return found


def has_namesakes(domain: Domain) -> bool:
    """Whether two actions share a name, so that a step does not say which it means."""
    return len(domain.memo(actions_by_name)) < len(domain.actions)


def require(problem: Problem, who: str, *handled: str) -> None:
    """Refuse by name any feature but those handled."""
    for feature in sorted(features(problem).difference(handled)):
        place = problem.origin or Diagnostic("")
        raise UnsupportedError([Diagnostic(f"{who} does not support {feature}", place.file)])


def changing_functions(domain: Domain) -> frozenset[str]:
    """The functions that some assignment changes."""
    return domain.memo(_changing_functions)


def changing_predicates(domain: Domain) -> set[str]:
    """The predicates that some effect adds or deletes."""
    effects = [effect for action in domain.actions for effect in effects_of(action)]
    return {atom[0] for effect in effects for atom in effect.add + effect.delete}


def derived_predicates(domain: Domain) -> frozenset[str]:
    return frozenset([axiom.head.predicate for axiom in domain.axioms])


def only_derived(problem: Problem) -> frozenset[str]:
    """The predicates that axioms give, and that neither an effect nor the initial state mentions."""
    return problem.memo(_only_derived) if problem.domain.axioms else frozenset()


def objective_of(problem: Problem) -> Objective:
    """What a plan's cost is, however the problem says it."""
    return problem.objective or Objective(TOTAL_COST if problem.metric else TOTAL_TIME)


def counts_cost(problem: Problem) -> bool:
    """Whether anything depends on total-cost. If not, an action's `cost` is ignored."""
    return problem.metric or problem.memo(_counts_cost)


def reads_total_cost(problem: Problem) -> bool:
    """Whether a condition or an effect does. Only then is it part of a state."""
    return problem.memo(_reads_total_cost)


def compares(formula: Formula) -> bool:
    for part in parts_of(formula):
        if type(part) is not Atom and compares(part):
            return True
    return isinstance(formula, Comparison)


def _features(problem: Problem) -> frozenset[str]:
    numeric = problem.objective is not None or problem.domain.memo(_has_numbers) or compares(problem.goal)
    return frozenset([NUMBERS] * numeric + [DURATIONS] * is_durative(problem))


def _has_numbers(domain: Domain) -> bool:
    if changing_functions(domain) or any(compares(axiom.body) for axiom in domain.axioms):
        return True
    for action in domain.actions:
        own = () if action.timing is None else action.timing.duration
        for condition in conditions_of(action):
            if compares(condition) and condition not in own:
                return True
    return False


def _changing_functions(domain: Domain) -> frozenset[str]:
    return frozenset([each.target.predicate for action in domain.actions for each in assignments_of(action)])


def _counts_cost(problem: Problem) -> bool:
    return reads_total_cost(problem) or TOTAL_COST in terms_of(objective_of(problem).expression)


def _reads_total_cost(problem: Problem) -> bool:
    if not features(problem):
        return False
    return TOTAL_COST in terms_read(problem.goal) or TOTAL_COST in problem.domain.memo(_terms_read)


def _terms_read(domain: Domain) -> set[Atom]:
    terms = {term for axiom in domain.axioms for term in terms_read(axiom.body)}
    for action in domain.actions:
        terms.update(*map(terms_read, conditions_of(action)))
        for each in assignments_of(action):
            terms.update(terms_of(each.value), [each.target] if each.operator.startswith("scale") else [])
    return terms


def _only_derived(problem: Problem) -> frozenset[str]:
    stated = [atom.predicate for atom in problem.init]
    return derived_predicates(problem.domain).difference(changing_predicates(problem.domain), stated)
