"""`solve`, `improve`, and `Planner` for many queries on one grounding."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Unpack

from strips.ground.grounding import Grounding, GroundTask
from strips.limits import NO_LIMITS, LimitReached, Limits
from strips.limits.budget import Budget
from strips.model.formulas import Atom, Formula
from strips.model.plan import Result, Step
from strips.model.problem import Problem
from strips.model.validation import require_instance
from strips.model.world import World
from strips.planner.lifting import LiftedVerdict, ground_or_search
from strips.planner.options import Options
from strips.planner.run import Query, Run
from strips.syntax.python.checking import checked
from strips.syntax.python.values import to_formula, to_state, to_step


def solve(problem: Problem, **options: Unpack[Options]) -> Result:
    """Find a plan, or with `optimal=True` a cheapest one. A limit gives a status, never an exception."""
    *_, verdict = _results(problem, Run(options))
    return verdict


def improve(problem: Problem, **options: Unpack[Options]) -> Iterator[Result]:
    """Yield ever cheaper plans. The last item is the verdict: the best plan, and whether it is optimal."""
    return _results(problem, Run(options, anytime=True))


def _results(problem: Problem, run: Run) -> Iterator[Result]:
    try:
        planner = Planner(checked(problem, run.limits))
    except LimitReached as limit:
        return iter([run.result(limit.status)])
    return run.results(Query(planner.problem), planner._ground)


class Planner:
    """Answers as a fresh `solve` would, but grounds again only when it must. Threads may share one."""

    def __init__(self, problem: Problem) -> None:
        self.problem = checked(problem)
        self._grounding: tuple[Grounding, Query] | None = None  # and the query that it was made for
        self._account: Limits = NO_LIMITS  # of the call that last grounded

    def solve(
        self,
        state: Iterable[Atom | str] | str | None = None,
        goal: Formula | str | Iterable[Formula | str] | None = None,
        avoid: Iterable[Step | str] = (),
        **options: Unpack[Options],
    ) -> Result:
        """Plan from `state` to `goal`, by default the problem's own, with none of the steps in `avoid`."""
        run = Run(options)
        try:
            atoms = None if state is None else to_state(self.problem, state, run.limits)
        except LimitReached as limit:
            return run.result(limit.status)
        formula = None if goal is None else to_formula(self.problem, goal)
        *_, verdict = run.results(Query(self.problem, atoms, formula, self._instances(avoid)), self._ground)
        return verdict

    def __reduce__(self) -> tuple[object, ...]:
        return Planner, (self.problem,)  # a copy grounds again

    def _kept_bytes(self) -> int:
        return self._account.held_bytes if self._grounding else 0

    def _instances(self, steps: Iterable[Step | str]) -> tuple[Step, ...]:
        """A misspelt step would avoid nothing, so it is an error."""
        read = tuple(map(to_step, (steps,) if isinstance(steps, str | Step) else steps))
        if read:
            world = World(self.problem, ())
            for step in read:
                require_instance(world, step)
        return read

    def _ground(self, query: Query, budget: Budget, may_lift: bool) -> GroundTask | LiftedVerdict:
        if self._grounding is not None:
            grounding, own = self._grounding
            state = None if query.state is None and own.state is None else query.state_or_init()
            goal = None if query.goal is None and own.goal is None else query.goal_or_own()
            values = None if query.values is None and own.values is None else query.values_or_own()
            if ground := grounding.query(budget, state, goal, query.avoid, values=values):
                return ground
        self._account = budget.limits
        if may_lift and not query.avoid:
            found = ground_or_search(query.as_problem(), budget)
            if isinstance(found, LiftedVerdict):
                return found
            self._grounding = found.grounding, query
            return found.ground
        grounding = Grounding(query.as_problem(), budget)
        self._grounding = grounding, query
        ground = grounding.query(budget, avoid=query.avoid)
        assert ground is not None  # a grounding serves the problem that it was made for
        return ground
