"""The requirements that a problem's PDDL uses."""

from strips.model.expressions import decimal_places
from strips.model.features import NUMBERS, features, is_durative
from strips.model.formulas import EQUALS, Atom, Exists, Forall, Not, Or
from strips.model.problem import Action, Effect, EndEffect, Problem
from strips.model.walking import conjuncts
from strips.syntax.writing.walking import Owner, owners, within

ORDER = """strips typing equality negative-preconditions disjunctive-preconditions existential-preconditions
    universal-preconditions conditional-effects derived-predicates action-costs fluents durative-actions
    duration-inequalities""".split()


def requirements(problem: Problem) -> list[str]:
    domain = problem.domain
    used = {_requirement(part) for owner in owners(problem) for part in within(owner)}
    costs = [term for action in domain.actions for term in action.cost if not isinstance(term, Atom)]
    numeric = NUMBERS in features(problem) or any(decimal_places(cost) is None for cost in costs)
    numeric = numeric or (is_durative(problem) and bool(domain.functions or problem.metric))
    others = {
        "strips": True,
        "typing": len(domain.types) > 1,
        "derived-predicates": domain.axioms,
        "action-costs": problem.metric and not numeric,
        "fluents": numeric,  # which more planners know than :numeric-fluents
        "durative-actions": is_durative(problem),
    }
    return [f":{name}" for name in ORDER if name in used or others.get(name)]


def _requirement(part: Owner) -> str:
    match part:
        case Atom() if part.predicate == EQUALS:
            return "equality"
        case Not(Atom()):
            return "negative-preconditions"
        case Not() | Or():
            return "disjunctive-preconditions"
        case Exists():
            return "existential-preconditions"
        case Forall():
            return "universal-preconditions"
        case Effect() if part.parameters or conjuncts(part.condition):
            return "conditional-effects"
        case EndEffect() if conjuncts(part.at_start) or conjuncts(part.over_all):
            return "conditional-effects"
        case Action(timing=timing) if timing and [bound.operator for bound in timing.duration] != ["="]:
            return "duration-inequalities"
    return "strips"
