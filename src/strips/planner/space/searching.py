"""A search of a whole space by a heuristic of the user's choice. It is an ordinary run with a recipe of its own."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from copy import copy
from typing import Any

from strips.errors import InputError
from strips.ground.grounding import GroundTask
from strips.limits import Status
from strips.limits.budget import Budget
from strips.model.expressions import Number, format_number
from strips.model.plan import Result
from strips.model.problem import Problem
from strips.planner.bounds import most_within
from strips.planner.options import Options
from strips.planner.query import Query
from strips.planner.run import Run
from strips.search.heuristics.base import DEAD_END, Heuristic
from strips.search.heuristics.function import Function, Raised
from strips.search.heuristics.goal_count import GoalCount
from strips.search.heuristics.priced import PricedPlan, PricedSum
from strips.search.recipes import BREADTH_FIRST, HEURISTICS, Recipe, alone
from strips.search.session import Search
from strips.search.space.cursor import Cursor
from strips.search.space.packing import Packing
from strips.search.toolkit import Toolkit, seeks_optimum

GREEDY = float("inf")
WEIGHTS = {"greedy": GREEDY, "weighted": 2.0, "astar": 1.0, BREADTH_FIRST.name: GREEDY}
COUNTS = ("landmarks", "goals")  # the heuristics whose values are no costs

Guide = str | Callable[[Toolkit, Budget], Heuristic]


def built_in(name: str, toolkit: Toolkit) -> Guide:
    """As a recipe takes it, with estimates in the task's own costs."""
    if name not in HEURISTICS:
        raise InputError(f"unknown heuristic {name!r}; the built-in ones are {', '.join(HEURISTICS)}")
    if toolkit.task.numbers is not None and name == "goals":  # the searches' own is a sum of gaps
        return lambda toolkit, budget: GoalCount(toolkit.task, budget)
    if toolkit.task.numbers is None and name == "add":
        return lambda toolkit, budget: PricedSum(toolkit.relaxation, budget)
    if toolkit.task.numbers is None and name == "ff" and set(toolkit.task.cost.to_list()) != {1}:
        return lambda toolkit, budget: PricedPlan(toolkit.relaxation, budget, toolkit.weights)
    return name


def adapted(function: Callable[[Any], Any], packing: Packing, batched: bool, admissible: bool, scale: float) -> Guide:
    def make(toolkit: Toolkit, budget: Budget) -> Heuristic:
        heuristic = Function(function, Cursor(packing, budget), budget, batched, scale)
        if admissible:
            heuristic.safe_for = toolkit.task.features()
            if scale:
                heuristic.admissible_for = heuristic.safe_for
        return heuristic

    return make


def weight_of(engine: str, weight: float | None) -> float:
    if engine not in WEIGHTS:
        raise InputError(f"unknown engine {engine!r}; a space has {', '.join(WEIGHTS)}")
    if weight is not None and (WEIGHTS[engine] == GREEDY or not 0 <= weight < GREEDY):
        raise InputError("a weight is a number from 0 up, for the engines 'weighted' and 'astar'")
    return WEIGHTS[engine] if weight is None else weight


class GuidedRun(Run):
    def __init__(self, recipe: Recipe, admissible: bool, toolkit: Toolkit, options: Options) -> None:
        if options.get("optimal") or options.get("on_trace"):
            raise InputError("for an optimum, use the engine 'astar' with an admissible heuristic")
        super().__init__(options)
        self.recipe, self.toolkit = recipe, copy(toolkit)
        self.toolkit.budget = self.budget
        self.wants_optimum = seeks_optimum(recipe) or (admissible and recipe.options["weight"] == 1)
        self.bound = DEAD_END

    def verdict(self, problem: Problem, ground: GroundTask, max_cost: Number | None) -> Result:
        self.bound = most_within(ground, max_cost) + 1
        try:
            result = self.last_result(problem, ground)
        except Raised as carrier:
            error = carrier.args[0]
        else:
            if max_cost is None or ground.unreachable_goal is not None:
                return result
            if result.plan is not None and result.plan.cost > max_cost:  # by what was rounded away
                return result.replace(status=Status.NOT_FOUND, plan=None, optimal=False)
            if result.status is Status.UNSOLVABLE:
                reason = f"no plan costs {format_number(max_cost)} or less"
                return result.replace(status=Status.NOT_FOUND, lower_bound=ground.cost(self.bound), reason=reason)
            return result
        raise error

    def last_result(self, problem: Problem, ground: GroundTask) -> Result:
        try:
            *_, result = self.results(Query(problem), lambda *_: ground)
            return result
        finally:
            if ground.task.numbers is not None:  # that concerns this search alone, and the space lives on
                ground.task.numbers.overflowed = False

    def plans_of(self, search: Search) -> Iterator[list[int]]:
        search.toolkit, search.cost = self.toolkit, self.bound
        return search.alone(alone(self.recipe.but(options={**self.recipe.options, "bound": self.bound})))
