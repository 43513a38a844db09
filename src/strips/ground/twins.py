"""Objects that can stand in for each other, such as the crates of a puzzle or the trucks of a fleet."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable

from strips.limits.budget import Budget
from strips.model.features import changing_predicates
from strips.model.formulas import Atom
from strips.model.problem import Problem
from strips.model.walking import conjuncts, leaves

MOST_STATEMENTS = 50_000  # with more, this would hold up the search for longer than it is likely to save


def twins(problem: Problem, budget: Budget) -> dict[int, int]:
    """For each object that has a twin, the first of them, by their positions in the problem.

    Two objects are twins if swapping their names changes neither the goal nor any static atom or value.
    """
    if len(problem.init) + len(problem.values) > MOST_STATEMENTS:
        return {}
    changing, singular = changing_predicates(problem.domain), set(problem.domain.constants)
    statements: list[tuple[Atom, Hashable]] = [*problem.values.items()]
    statements += [(atom, "holds") for atom in problem.init if atom.predicate not in changing]
    for part in conjuncts(problem.goal):
        if isinstance(part, Atom):
            statements.append((part, "wanted"))
        else:
            singular.update([name for leaf, _ in leaves(part) if isinstance(leaf, Atom) for name in leaf.args])
    budget.spend(2000 * len(statements) + 1000 * len(problem.objects))
    roles: dict[str, set[Hashable]] = defaultdict(set)
    for (predicate, names), what in statements:
        for name in names:
            roles[name].add((predicate, what, *[None if other == name else other for other in names]))
    classes = defaultdict(list)
    for number, (name, types) in enumerate(problem.objects.items()):
        if name not in singular:
            classes[types, frozenset(roles[name])].append(number)
    return {number: alike[0] for alike in classes.values() if len(alike) > 1 for number in alike}
