"""Finds the tables for a query's goal, searches, and checks the plan."""

from __future__ import annotations

from time import perf_counter
from typing import Any, TypeVar

from strips.errors import InternalError
from strips.ground.grounding import Grounding
from strips.limits import LimitReached, Status
from strips.limits.budget import Budget
from strips.model.expressions import exact
from strips.model.formulas import And, Atom, Not
from strips.model.plan import Plan, Result
from strips.model.problem import Problem
from strips.model.relation import relations_of
from strips.model.state import State
from strips.model.world import World
from strips.planner.tiny.planner import MOST_WORK, SCALE, UPHEAVAL
from strips.planner.tiny.reading import Reader
from strips.planner.tiny.tables import Tables
from strips.syntax.python.formulas import to_number
from strips.syntax.python.values import to_formula
from strips.syntax.spelling import show

T = TypeVar("T")

FOUND, PROVED = 1, 2
OPTIMAL_WORK, OTHER_WORK = 150_000, 80_000  # less than the usual way spends before it searches
MOST_GOALS = 256
SOLVED, UNSOLVABLE = Status.SOLVED, Status.UNSOLVABLE
ENGINE = "astar-lmcut"


class TinyQueries:
    """For one thread at a time. It says None of what it leaves to the usual way."""

    def __init__(self, problem: Problem, atoms: list[Atom], grounding: Grounding) -> None:
        self.problem, self.atoms, self.grounding, self.budget = problem, atoms, grounding, Budget()
        self.reader = Reader(problem, atoms, self.budget)
        self.goals: dict[Any, Tables | None] = {}
        self.unit_cost = not problem.metric

    def solve(self, state: Any, goal: Any, values: Any, optimal: bool) -> Result | None:
        started = perf_counter()
        if type(state) is State and state.values:
            values = {**state.values, **values} if values else dict(state.values)
        tables = self.tables_for(goal)
        costs = self.reader.read_costs(values)
        if tables is None or costs is None or not self.reader.read_state(self.problem.init if state is None else state):
            return None
        if costs or not tables.has_own_costs:
            tables.set_costs(self.reader.own_costs, costs)
        work = self.budget.work
        outcome = tables.run(self.reader.true, OPTIMAL_WORK if optimal else OTHER_WORK)
        stats = {
            "ground_seconds": 0.0,
            "search_seconds": perf_counter() - started,
            "validate_seconds": 0.0,
            "facts": tables.task.fact_count,
            "operators": tables.task.operator_count,
            "engine": ENGINE,
            "expanded": tables.search.expanded,
            "evaluated": tables.search.evaluated,
            "work": self.budget.work - work,
            "peak_megabytes": 0.0,
        }
        if outcome == PROVED:
            return self.refutation(tables, stats)
        return self.solution(tables, values, stats) if outcome == FOUND else None

    def solution(self, tables: Tables, values: Any, stats: dict[str, Any]) -> Result:
        started, found = perf_counter(), tables.search.plan
        steps = tuple([tables.steps[found.items[i]] for i in range(found.size)])
        relations = relations_of([self.atoms[self.reader.true.items[i]] for i in range(self.reader.true.size)])
        world = World(self.problem, State(relations, self.problem), self.budget)
        if values:
            used, terms = set(), self.reader.terms
            for i in range(found.size):
                used.update(tables.terms[found.items[i]])
            world.set_values({terms[key]: to_number(value) for key, value in values.items() if terms[key] in used})
        reached, cost = world.follow(steps, 0, [tables.actions[found.items[i]] for i in range(found.size)])
        if reached < len(steps) or not world.holds(tables.goal):
            raise InternalError(f"the engine '{ENGINE}' found an invalid plan")
        cost = cost if type(cost) is int else exact(cost)
        is_exact = self.reader.is_exact and tables.exact
        bound = cost if is_exact else min(cost, exact(tables.search.lower_bound * tables.unit, SCALE))
        stats["validate_seconds"] = perf_counter() - started
        plan = made(Plan, {"steps": steps, "cost": cost, "unit_cost": self.unit_cost})
        fields = {"status": SOLVED, "plan": plan, "optimal": bound == cost, "stats": stats, "lower_bound": bound}
        return made(Result, fields)

    def refutation(self, tables: Tables, stats: dict[str, Any]) -> Result | None:
        fact, reason = tables.search.unreachable_goal(), None
        if fact >= 0:
            if (literal := tables.literal(fact)) is None:
                return None
            reason = f"nothing can make {show(self.problem, literal)} true"
        return made(Result, {"status": UNSOLVABLE, "stats": stats, "reason": reason})

    def tables_for(self, goal: Any) -> Tables | None:
        kind = type(goal)
        key = (kind, tuple(goal.items())) if kind is dict else (kind, tuple(goal)) if kind in (list, set) else goal
        if kind not in (dict, list, set, tuple, frozenset, str, Atom) and not (goal is None or hasattr(goal, "memo")):
            return None
        try:
            return self.goals[key]
        except (TypeError, RecursionError):  # the usual way says what is wrong with such a goal
            return None
        except KeyError:
            pass
        if len(self.goals) >= MOST_GOALS:
            del self.goals[next(iter(self.goals))]
        tables = self.goals[key] = self.new_tables(goal)
        return tables

    def new_tables(self, goal: Any) -> Tables | None:
        formula = self.problem.goal if goal is None else to_formula(self.problem, goal)
        try:
            ground = self.grounding.query(Budget(None, MOST_WORK), None, And((formula, Not(Atom(UPHEAVAL)))))
        except LimitReached:
            return None
        if ground is None or ground.unreachable_goal is not None:
            return None
        return Tables(self.grounding.problem, formula, ground, self.atoms, self.budget)


def made(kind: type[T], fields: dict[str, Any]) -> T:
    """A value, without the checks of its constructor, which would take a quarter of the time."""
    value = object.__new__(kind)
    value.__dict__.update(fields)
    return value
