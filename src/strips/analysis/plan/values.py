"""Numbers along a plan: how each value moves, and what the comparisons further on ask of an earlier state."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import partial
from operator import itemgetter
from typing import NamedTuple

from strips.model.expressions import TOTAL_COST, Arithmetic, Expression, Number, exact
from strips.model.features import changing_functions
from strips.model.formulas import Atom, Comparison, Formula, Not
from strips.model.problem import Problem
from strips.model.walking import map_sides, terms_read


class Series(NamedTuple):
    """The course of one value. A point is a step's number, or a time, and the value from then on."""

    term: Atom
    points: tuple[tuple[Number, Number], ...]
    assigned: tuple[Number, ...] = ()  # where it is set, rather than increased or decreased

    def after(self, moment: Number) -> Number | None:
        place = bisect_right(self.points, moment, key=itemgetter(0))
        return self.points[place - 1][1] if place else None


class Courses:
    """Gathers the series as a plan is run."""

    def __init__(self, problem: Problem) -> None:
        self.initial = {TOTAL_COST: 0, **problem.values}
        self.points: dict[Atom, list[tuple[Number, Number]]] = {}
        self.assigned: dict[Atom, list[Number]] = {}

    def note(self, moment: Number, values: Mapping[Atom, Number], assigned: Container[Atom]) -> None:
        for term, value in values.items():
            points = self.points.setdefault(term, [(0, self.initial[term])] if term in self.initial else [])
            points.append((moment, value))
            if term in assigned:
                self.assigned.setdefault(term, []).append(moment)

    def series(self) -> tuple[Series, ...]:
        return tuple([Series(t, tuple(own), tuple(self.assigned.get(t, ()))) for t, own in self.points.items()])


def regressed(
    needs: Iterable[tuple[Formula, int]], skipped: int, values: Sequence[Series], problem: Problem
) -> list[Formula]:
    """What is enough after the `skipped` steps for each condition to hold after its own number of steps.

    Whatever an effect reads is among the needs, with its exact value, so each step changes a value as it did here.
    """
    series = {each.term: each for each in values}
    changing = changing_functions(problem.domain) | {TOTAL_COST.predicate}

    def earlier(term: Atom, moment: int) -> Expression:
        if term not in series:
            return term if term.predicate in changing else problem.values.get(term, term)
        then, now, assigned = series[term].after(moment), series[term].after(skipped), series[term].assigned
        if then is None:
            return term
        if now is None or bisect_right(assigned, skipped) < bisect_right(assigned, moment):
            return then
        return term if then == now else Arithmetic("+" if then > now else "-", (term, max(then - now, now - then)))

    found: dict[object, Formula] = {}
    bounds: dict[object, Number] = {}  # of like comparisons with a number, only the strictest is kept
    for formula, moment in needs:
        comparison = formula.part if isinstance(formula, Not) else formula
        assert isinstance(comparison, Comparison)
        moved = _tidied(map_sides(comparison, partial(earlier, moment=moment)))
        if not terms_read(moved):  # the plan itself sets all that it reads
            continue
        if formula is not comparison or moved.operator == "=" or isinstance(moved.right, Atom | Arithmetic):
            found[moved, formula is comparison] = moved if formula is comparison else Not(moved)
        elif (key := (moved.operator, moved.left)) not in bounds or (moved.right > bounds[key]) == (">" in key[0]):
            found[key], bounds[key] = moved, moved.right
    return list(found.values())


def _tidied(comparison: Comparison) -> Comparison:
    """`fuel - 8 >= 4` as `fuel >= 12`."""
    operator, left, right = comparison.operator, comparison.left, comparison.right
    if isinstance(left, Arithmetic) and left.operator in "+-" and not isinstance(right, Atom | Arithmetic):
        first, *rest = left.operands
        if len(rest) == 1 and not isinstance(rest[0], Atom | Arithmetic):
            return Comparison(operator, first, exact(right - rest[0] if left.operator == "+" else right + rest[0]))
    return comparison
