"""Decides which queries are tried the quick way, on one grounding that covers every state of a tiny problem."""

from __future__ import annotations

from itertools import product
from math import prod
from typing import TYPE_CHECKING, Any

from strips.ground.grounding import Grounding
from strips.limits import LimitReached
from strips.limits.budget import Budget
from strips.model.expressions import TOTAL_COST
from strips.model.features import features, only_derived
from strips.model.formulas import Atom
from strips.model.hierarchy import objects_of
from strips.model.plan import Result
from strips.model.problem import Action, Effect, Problem
from strips.planner.options import check

if TYPE_CHECKING:
    from strips.planner.tiny.queries import TinyQueries

MOST_ATOMS, MOST_WORK = 200, 300_000
SCALE, COST_LIMIT = 1_000_000_000, 1_000_000  # costs are searched in those parts of their unit, rounded down
SHORTEST_LIMIT = 0.001  # seconds; the quick search does not look at the clock
UPHEAVAL = "any change"  # no user's name has a space


class TinyPlanner:
    """Threads may share it: each takes tables of its own from the pool."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.atoms = problem, stored_atoms(problem)
        self.grounding: Grounding | None = None
        self.pool: list[TinyQueries] = []

    def solve(self, state: Any, goal: Any, values: Any, options: Any) -> Result | None:
        """None if the query has to go the usual way."""
        if self.atoms is None or (len(options) > ("optimal" in options) and not are_harmless(options)):
            return None
        try:
            queries = self.take_queries(self.atoms)
            if queries is None:
                self.atoms = None
                return None
            result = queries.solve(state, goal, values, bool(options.get("optimal")))
        except MemoryError:  # the usual way has a status for it
            return None
        self.pool.append(queries)  # not after an exception, which may have left them half made
        return result

    def take_queries(self, atoms: list[Atom]) -> TinyQueries | None:
        try:
            return self.pool.pop()
        except IndexError:
            from strips.planner.tiny.queries import TinyQueries

            self.grounding = self.grounding or ground_for_any_state(self.problem, atoms)
            return None if self.grounding is None else TinyQueries(self.problem, atoms, self.grounding)


def are_harmless(options: Any) -> bool:
    check(options)
    limit, cancel = options.get("time_limit"), options.get("cancel")
    others = [value for name, value in options.items() if name not in ("optimal", "threads", "time_limit", "cancel")]
    in_time = (limit is None or limit >= SHORTEST_LIMIT) and (cancel is None or not cancel.is_set())
    return in_time and all(value is None for value in others)


def stored_atoms(problem: Problem) -> list[Atom] | None:
    """All that a state can have. None unless the problem is tiny and classical."""
    predicates = problem.domain.predicates
    if len(predicates) > MOST_ATOMS or len(problem.init) > MOST_ATOMS or features(problem):
        return None
    costs = [part for action in problem.domain.actions for part in action.cost if not isinstance(part, Atom)]
    if problem.values.get(TOTAL_COST) or not all(0 <= cost < COST_LIMIT for cost in [*costs, *problem.values.values()]):
        return None
    ranges = {
        name: [objects_of(problem, parameter.types) for parameter in parameters]
        for name, parameters in predicates.items()
        if name not in only_derived(problem)
    }
    if sum([prod(map(len, objects)) for objects in ranges.values()]) > MOST_ATOMS:
        return None
    return [Atom(name, args) for name, objects in ranges.items() for args in product(*objects)]


def ground_for_any_state(problem: Problem, atoms: list[Atom]) -> Grounding | None:
    """All atoms start true, and one more action deletes them all, so none is taken to be constant. That action needs
    an atom that no real state has. Each goal asks for that atom to be false, or the action would be pruned."""
    everything = (*atoms, Atom(UPHEAVAL))
    upheaval = Action(UPHEAVAL, (), Atom(UPHEAVAL), (Effect((), everything),))
    domain = problem.domain.replace(
        constants=problem.objects,
        predicates={**problem.domain.predicates, UPHEAVAL: ()},
        actions=(*problem.domain.actions, upheaval),
    )
    try:
        grounding = Grounding(problem.replace(domain=domain, init=everything), Budget(None, MOST_WORK))
    except LimitReached:
        return None
    prices = grounding.costs.own
    return None if prices.exact and SCALE % prices.scale else grounding  # a proof would be lost
