"""What a problem has beyond classical planning. Each answer is worked out once for a domain."""

from __future__ import annotations

from strips.errors import Diagnostic, UnsupportedError
from strips.model.expressions import TOTAL_COST, TOTAL_TIME
from strips.model.formulas import Atom, Comparison, Formula
from strips.model.problem import Domain, Objective, Problem
from strips.model.walking import conditions_of, effects_of, parts_of

NUMBERS, DURATIONS = "numeric conditions, effects and metrics", "durative actions"


def features(problem: Problem) -> frozenset[str]:
    """`NUMBERS` for any comparison, assignment or objective; a duration's own constraint is no comparison."""
    return problem.memo(_features)


def is_durative(problem: Problem) -> bool:
    return problem.domain.memo(_has_durations)


def require(problem: Problem, who: str, *handled: str) -> None:
    """Refuse by name any feature but those handled."""
    for feature in sorted(features(problem).difference(handled)):
        place = problem.origin or Diagnostic("")
        raise UnsupportedError([Diagnostic(f"{who} does not support {feature}", place.file)])


def changing_functions(domain: Domain) -> frozenset[str]:
    """The functions that some assignment changes."""
    return domain.memo(_changing_functions)


def objective_of(problem: Problem) -> Objective:
    """What a plan's cost is, however the problem says it."""
    return problem.objective or Objective(TOTAL_COST if problem.metric else TOTAL_TIME)


def compares(formula: Formula) -> bool:
    for part in parts_of(formula):
        if type(part) is not Atom and compares(part):
            return True
    return isinstance(formula, Comparison)


def _features(problem: Problem) -> frozenset[str]:
    numeric = problem.objective is not None or problem.domain.memo(_has_numbers) or compares(problem.goal)
    return frozenset([NUMBERS] * numeric + [DURATIONS] * is_durative(problem))


def _has_durations(domain: Domain) -> bool:
    return any(action.timing is not None for action in domain.actions)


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
    effects = [effect for action in domain.actions for effect in effects_of(action) if effect.assignments]
    return frozenset([assignment.target.predicate for effect in effects for assignment in effect.assignments])
