"""Axioms have a meaning only if no predicate depends on its own negation (Apt, Blair and Walker, 1988)."""

from __future__ import annotations

from collections.abc import Sequence

from strips.limits import Limits
from strips.limits.budget import Budget
from strips.model.axioms import components_of
from strips.model.formulas import Atom, Formula
from strips.model.problem import Axiom
from strips.model.walking import leaves


def negation_cycle(axioms: Sequence[Axiom], budget: Budget) -> tuple[int, str] | None:
    """The index of an axiom that breaks stratification, and a message that shows the cycle."""
    uses = uses_of(axioms, budget.limits)
    cycles = components_of(uses, budget.limits)
    for index, axiom in enumerate(budget.limits.watch(axioms)):
        head = axiom.head.predicate
        for name, positive in predicates_in(axiom.body):
            if not positive and cycles.get(name) is cycles[head]:
                path = _path(uses, name, head, budget)
                return index, f"'{head}' depends on its own negation: {head} -> not {' -> '.join(path)}"
    return None


def uses_of(axioms: Sequence[Axiom], limits: Limits) -> dict[str, list[str]]:
    """For each derived predicate, those that its axioms read."""
    uses: dict[str, list[str]] = {}
    for axiom in limits.watch(axioms):
        uses.setdefault(axiom.head.predicate, []).extend(name for name, _ in predicates_in(axiom.body))
    return uses


def predicates_in(formula: Formula) -> list[tuple[str, bool]]:
    return [(leaf.predicate, positive) for leaf, positive in leaves(formula) if isinstance(leaf, Atom)]


def _path(uses: dict[str, list[str]], start: str, end: str, budget: Budget) -> list[str]:
    """A shortest chain of uses from `start` to `end`."""
    before = {start: start}
    queue = [start]
    for name in queue:
        budget.spend(200)
        for used in uses.get(name, ()):
            if used not in before:
                before[used] = name
                queue.append(used)
    path = [end]
    while path[-1] != start:
        path.append(before[path[-1]])
    return path[::-1]
