"""The one way to walk and rebuild formulas and expressions.

Code that only passes through the connectives uses these functions. Code that gives each kind of node a meaning
tests for every kind and ends in `assert_never`, as they do, so that mypy names a kind that it has missed.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import assert_never

from strips.model.expressions import Arithmetic, Expression
from strips.model.formulas import And, Atom, Comparison, Exists, Forall, Formula, Not, Or
from strips.model.problem import Action, Assignment, Effect, EndEffect

Leaf = Atom | Comparison


def parts_of(formula: Formula) -> tuple[Formula, ...]:
    """The formulas directly inside."""
    if isinstance(formula, (Atom, Comparison)):
        return ()
    if isinstance(formula, (And, Or)):
        return formula.parts
    if isinstance(formula, Not):
        return (formula.part,)
    if isinstance(formula, (Exists, Forall)):
        return (formula.body,)
    assert_never(formula)


def map_parts(formula: Formula, change: Callable[[Formula], Formula]) -> Formula:
    """The same node over changed parts."""
    if isinstance(formula, (Atom, Comparison)):
        return formula
    if isinstance(formula, (And, Or)):
        return type(formula)(tuple([change(part) for part in formula.parts]))
    if isinstance(formula, Not):
        return Not(change(formula.part))
    if isinstance(formula, (Exists, Forall)):
        return type(formula)(formula.parameters, change(formula.body))
    assert_never(formula)


def leaves(formula: Formula, positive: bool = True) -> list[tuple[Leaf, bool]]:
    """Each atom and comparison from left to right, and whether it stands under an even number of negations."""
    if isinstance(formula, (Atom, Comparison)):
        return [(formula, positive)]
    positive ^= isinstance(formula, Not)
    return [leaf for part in parts_of(formula) for leaf in leaves(part, positive)]


def map_leaves(formula: Formula, change: Callable[[Leaf], Formula]) -> Formula:
    if isinstance(formula, (Atom, Comparison)):
        return change(formula)
    return map_parts(formula, lambda part: map_leaves(part, change))


def conjuncts(formula: Formula) -> list[Formula]:
    """The parts of nested `and`s."""
    return [each for part in formula.parts for each in conjuncts(part)] if isinstance(formula, And) else [formula]


def terms_of(*expressions: Expression) -> list[Atom]:
    """The function terms, from left to right."""
    terms = []
    for expression in expressions:
        if isinstance(expression, Atom):
            terms.append(expression)
        elif isinstance(expression, Arithmetic):
            terms += terms_of(*expression.operands)
        else:
            expression.denominator  # noqa: B018 - for mypy, which knows that only a number has one
    return terms


def map_terms(expression: Expression, change: Callable[[Atom], Expression]) -> Expression:
    if isinstance(expression, Atom):
        return change(expression)
    if isinstance(expression, Arithmetic):
        return Arithmetic(expression.operator, tuple([map_terms(each, change) for each in expression.operands]))
    return +expression


def map_sides(comparison: Comparison, change: Callable[[Atom], Expression]) -> Comparison:
    """`map_terms` on both sides."""
    return Comparison(comparison.operator, map_terms(comparison.left, change), map_terms(comparison.right, change))


def map_assignment(assignment: Assignment, change: Callable[[Atom], Atom]) -> Assignment:
    return Assignment(assignment.operator, change(assignment.target), map_terms(assignment.value, change))


def terms_read(formula: Formula) -> list[Atom]:
    """The function terms in a formula's comparisons."""
    compared = [leaf for leaf, _ in leaves(formula) if isinstance(leaf, Comparison)]
    return [term for leaf in compared for term in terms_of(leaf.left, leaf.right)]


def effects_of(action: Action) -> tuple[Effect, ...]:
    """Those at the start, then those at the end."""
    return action.effects if action.timing is None else (*action.effects, *action.timing.effects)


def assignments_of(action: Action) -> list[Assignment]:
    return [assignment for effect in effects_of(action) for assignment in effect.assignments]


def conditions_of(action: Action) -> list[Formula]:
    """Every formula that an action reads, whenever it does: its effects' and its duration's too."""
    found = [action.precondition]
    if action.timing is not None:
        found += [action.timing.over_all, action.timing.at_end, *action.timing.duration]
    for effect in effects_of(action):
        found.append(effect.condition)
        if isinstance(effect, EndEffect):
            found += [effect.at_start, effect.over_all]
    return found
