"""Each durative action as one plain step: its start, then at once its end (as in MIPS; Edelkamp, 2003).

The plain step applies exactly where the durative one can run with nothing else going on, and does the same.
A duration that may vary is tried at its bounds, with one plain action of the same name for each.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from math import prod
from typing import NamedTuple

from strips.limits import NO_LIMITS, Limits
from strips.model.connectives import all_of
from strips.model.expressions import TOTAL_COST, TOTAL_TIME, Arithmetic, Expression, Number
from strips.model.features import changing_functions, counts_cost, objective_of, only_derived
from strips.model.formulas import TRUE, And, Atom, Comparison, Formula, Parameter
from strips.model.problem import Action, Assignment, Axiom, Domain, Effect, Objective, Problem, signature
from strips.model.tabulation import table, variables_of
from strips.model.walking import conjuncts, map_terms, terms_of
from strips.temporal.compression import compressed
from strips.temporal.durations import durations, fixed_duration, lasting, lasting_effect
from strips.temporal.regression import StartRegression

MOST_COMBINED = 50_000  # values. The grounder works a larger table out only where a step needs it
BUSY_TIME = Atom("busy time")  # the sum of all durations, which stands in for the makespan in a metric


class Setting(NamedTuple):
    """All that the plain domain depends on, so that most problems of a domain share one."""

    clock: Atom | None  # what a step adds its duration to
    tabulated: frozenset[Expression]
    several: tuple[tuple[str, ...], ...]  # the types of objects that are declared with more than one
    only_derived: frozenset[str]


class Translation:
    """`sources` has for each plain action the number of the given one, and its duration."""

    def __init__(self, given: Problem, limits: Limits, tabulate: bool = True) -> None:
        objective, changing = objective_of(given), changing_functions(given.domain)
        clock = BUSY_TIME if TOTAL_TIME in terms_of(objective.expression) else None
        if objective == Objective(TOTAL_TIME) and not counts_cost(given) and TOTAL_COST.predicate not in changing:
            clock = TOTAL_COST
        sizes = Counter([term[0] for term in given.values])
        tabulated = [each for each in given.domain.memo(_constant_durations) if tabulate and _is_small(each, sizes)]
        several = tuple(dict.fromkeys([own for own in given.objects.values() if len(own) > 1]))
        self.setting = Setting(clock, frozenset(tabulated), several, only_derived(given))
        known = given.domain.memo(_no_domains)
        if self.setting not in known:
            known[self.setting] = PlainDomain(given.domain, self.setting)
        self.plain = known[self.setting]
        self.sources = self.plain.sources
        metric: dict[str, object] = {"metric": True, "objective": None} if clock == TOTAL_COST else {}
        if clock == BUSY_TIME:
            expression = map_terms(objective.expression, lambda term: BUSY_TIME if term == TOTAL_TIME else term)
            metric = {"objective": objective.replace(expression=expression)}
        self.problem = given.replace(
            domain=self.plain.domain, values=self.values(given.values, limits), origin=given.origin, **metric
        )

    def values(self, given: Mapping[Atom, Number], limits: Limits) -> dict[Atom, Number]:
        """The plain problem's, for all of these."""
        values = dict(given)
        for duration, term in self.plain.tables.items():
            values |= table(term.predicate, duration, given, limits)
        if self.setting.clock == TOTAL_COST:
            values.pop(TOTAL_COST, None)
        return values | {BUSY_TIME: 0} if self.setting.clock == BUSY_TIME else values


def whole_steps(problem: Problem) -> Problem:
    """A problem without durations that has the same sequences of steps. A step costs its duration."""
    return problem.memo(_whole_steps)


def _whole_steps(problem: Problem) -> Problem:
    return Translation(problem, NO_LIMITS, False).problem


def _no_domains(domain: Domain) -> dict[Setting, PlainDomain]:
    return {}


def _constant_durations(domain: Domain) -> list[Expression]:
    fixed = [fixed_duration(domain, action.timing) for action in domain.actions if action.timing]
    return [each for each in fixed if isinstance(each, Atom | Arithmetic)]


def _is_small(expression: Expression, sizes: Counter[str]) -> bool:
    """`sizes` counts the values of each function."""
    counts = [sizes[term.predicate] for term in set(terms_of(expression))]
    return prod(counts) <= max(MOST_COMBINED, *counts, 0)


class PlainDomain:
    def __init__(self, given: Domain, setting: Setting) -> None:
        self.setting, self.changing = setting, changing_functions(given)
        self.typed = given.replace(types={**given.types, **{" and ".join(own): own for own in setting.several}})
        self.axioms: list[Axiom] = []
        self.tables: dict[Expression, Atom] = {}
        self.sources: list[tuple[int, Expression]] = []
        actions = []
        for number, action in enumerate(given.actions):
            action = action.replace(cost=()) if setting.clock == TOTAL_COST else action
            for duration, allowed in [(0, TRUE)] if action.timing is None else durations(action, action.timing):
                actions.append(self._plain(action, duration, allowed))
                self.sources.append((number, duration))
        functions = [*self.tables.values(), *[BUSY_TIME] * (setting.clock == BUSY_TIME)]
        self.domain = given.replace(
            actions=tuple(actions),
            axioms=(*given.axioms, *self.axioms),
            predicates={**given.predicates, **_declared([axiom.head for axiom in self.axioms])},
            functions={**given.functions, **_declared(functions)},
        )

    def _plain(self, action: Action, duration: Expression, allowed: Formula) -> Action:
        if action.timing is None:
            return action
        clock, regression = (
            self.setting.clock,
            StartRegression(self.typed, action, f"{action.name} {len(self.sources)}"),
        )
        plain = compressed(regression, action.timing)
        if stated := regression.copies.keys() - self.setting.only_derived:
            raise regression.refusal(f"changes '{min(stated)}', which is both stated and derived, and reads it later")
        if duration in self.setting.tabulated and clock is not None:  # the clock needs an entry, and none is negative
            allowed = all_of([each for each in conjuncts(allowed) if each != Comparison(">=", duration, 0)])
            duration = self.tables.setdefault(duration, Atom(f"duration {len(self.tables)}", variables_of(duration)))
        self.axioms += [each.replace(body=lasting(each.body, duration)) for each in regression.axioms]
        precondition = And(tuple(conjuncts(all_of([lasting(plain.precondition, duration), allowed]))))
        effects = [lasting_effect(effect, duration) for effect in plain.effects]
        is_constant = not any(term.predicate in self.changing for term in terms_of(duration))
        if clock == TOTAL_COST and is_constant and not isinstance(duration, Arithmetic):
            plain = plain.replace(cost=(duration,))
        elif clock is not None:
            effects.append(Effect(assignments=(Assignment("increase", clock, duration),)))
        return plain.replace(precondition=precondition, effects=tuple(effects))


def _declared(atoms: list[Atom]) -> dict[str, tuple[Parameter, ...]]:
    return {name: signature(len(args)) for name, args in atoms}
