"""The preconditions under which an action's numeric effects mean something.

A step does not apply if an effect that fires reads a missing value or divides by zero, or if two effects change one
value and do not both add to it. Saying so in the precondition lets pruning and search forget these cases.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations_with_replacement

from strips.ground.conditions import Condition, Literal, Test, complement, joined, quantified
from strips.ground.markers import CAN_BE_CHARGED, EQUALITY, HAS_VALUE
from strips.ground.vocabulary import Terms
from strips.model.expressions import TOTAL_COST, Arithmetic, Atom, Expression
from strips.model.problem import ADDITIVE, Action, Assignment, Effect
from strips.model.walking import terms_of


def guards(terms: Terms, action: Action, variables: dict[str, int]) -> Iterator[Condition]:
    for term in action.cost:
        if isinstance(term, Atom) and term.predicate in terms.vocabulary.changing:
            yield Test(terms.quantity(CAN_BE_CHARGED, term, variables))
    by_function: dict[str, list[tuple[Effect, Assignment]]] = {}
    for effect in action.effects:
        if effect.assignments:
            yield has_values(terms, effect, variables.copy())
        for assignment in effect.assignments:
            by_function.setdefault(assignment.target.predicate, []).append((effect, assignment))
    for changes in by_function.values():
        if any(assignment.operator not in ADDITIVE for _, assignment in changes):
            for (i, one), (j, other) in combinations_with_replacement(enumerate(changes), 2):
                both_add = one[1].operator in ADDITIVE and other[1].operator in ADDITIVE
                if not both_add and (i != j or one[0].parameters):
                    yield complement(clash(terms, one, other, i == j, variables))


def has_values(terms: Terms, effect: Effect, variables: dict[str, int]) -> Condition:
    slots = terms.bind(effect.parameters, variables)
    needs = []
    for expression in dict.fromkeys([each for assignment in effect.assignments for each in read_by(assignment)]):
        read = terms_of(expression)
        needs += terms.given(read, variables)
        if isinstance(expression, Arithmetic) or any(term.predicate in terms.vocabulary.changing for term in read):
            needs.append(Test(terms.quantity(HAS_VALUE, expression, variables)))
    idle = complement(terms.condition(effect.condition, False, variables))
    return quantified(False, slots, joined(False, [idle, joined(True, needs)]))


def read_by(assignment: Assignment) -> list[Expression]:
    value = Arithmetic("/", (1, assignment.value)) if assignment.operator == "scale-down" else assignment.value
    return [value] if assignment.operator == "assign" or assignment.target == TOTAL_COST else [value, assignment.target]


def clash(
    terms: Terms, first: tuple[Effect, Assignment], second: tuple[Effect, Assignment], same: bool, outer: dict[str, int]
) -> Condition:
    """That both fire on one value. An effect can clash with itself under another binding."""
    parts, bound, targets = [], [], []
    for effect, assignment in (first, second):
        variables = outer.copy()
        bound.append(terms.bind(effect.parameters, variables))
        parts.append(terms.condition(effect.condition, False, variables))
        targets.append(terms.slots(assignment.target.args, variables))
    parts.append(equal(targets[0], targets[1]))
    if same:
        parts.append(complement(equal(bound[0], bound[1])))
    return quantified(True, bound[0] + bound[1], joined(True, parts))


def equal(left: tuple[int, ...], right: tuple[int, ...]) -> Condition:
    pairs = [pair for pair in zip(left, right, strict=True) if pair[0] != pair[1]]
    return joined(True, [Literal(EQUALITY, pair, False, True) for pair in pairs])
