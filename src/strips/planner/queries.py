"""`solve`, `improve`, and `Planner` for many queries on one grounding."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Unpack

from strips.ground.grounding import Grounding, GroundTask
from strips.limits import NO_LIMITS, LimitReached, Limits
from strips.limits.budget import Budget
from strips.model.plan import Result, Step
from strips.model.problem import Problem
from strips.model.state import initial_values
from strips.model.validation import require_instance
from strips.model.world import World
from strips.planner.lifting import Lift, LiftedVerdict
from strips.planner.options import Options
from strips.planner.query import Query
from strips.planner.run import Run
from strips.syntax.python.checking import Atoms, Condition, Steps, checked, checked_state

if TYPE_CHECKING:
    from strips.planner.tiny.planner import TinyPlanner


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
        state: Atoms | None = None,
        goal: Condition | None = None,
        avoid: Iterable[Step | str] = (),
        *,
        values: Mapping[Any, Any] | None = None,
        **options: Unpack[Options],
    ) -> Result:
        """Plan from `state` to `goal`, by default the problem's own, with none of the steps in `avoid`."""
        if not avoid and (result := self._tiny.solve(state, goal, values, options)) is not None:
            return result
        *_, verdict = self._results(Run(options), state, goal, avoid, values)
        return verdict

    def improve(
        self,
        state: Atoms | None = None,
        goal: Condition | None = None,
        avoid: Iterable[Step | str] = (),
        *,
        values: Mapping[Any, Any] | None = None,
        **options: Unpack[Options],
    ) -> Iterator[Result]:
        """Yield ever cheaper plans for the query. The last item is the verdict."""
        return self._results(Run(options, anytime=True), state, goal, avoid, values)

    def repair(
        self,
        plan: Steps,
        state: Atoms | None = None,
        goal: Condition | None = None,
        values: Mapping[Any, Any] | None = None,
        avoid: Iterable[Step | str] = (),
        **options: Unpack[Options],
    ) -> Result:
        """A plan for the query that is close to `plan`, and has the same steps if they still work."""
        from strips.planner.repair.run import RepairRun
        from strips.syntax.python.values import to_steps

        run = RepairRun(options, self._instances(to_steps(plan, None, self.problem)))
        *_, verdict = self._results(run, state, goal, avoid, values)
        return verdict

    @cached_property
    def _tiny(self) -> TinyPlanner:
        from strips.planner.tiny.planner import TinyPlanner

        return TinyPlanner(self.problem)

    def _results(self, run: Run, state: Any, goal: Any, avoid: Any, values: Any) -> Iterator[Result]:
        from strips.syntax.python.values import to_formula, to_step

        problem = self.problem
        try:
            start = checked_state(problem, state, run.limits, values)
        except LimitReached as limit:
            return iter([run.result(limit.status)])
        atoms = None if state is None else tuple(start)
        formula = None if goal is None else to_formula(problem, goal)
        own = start.values == problem.memo(initial_values)
        avoided = self._instances(map(to_step, (avoid,) if isinstance(avoid, str | Step) else avoid))
        query = Query(problem, atoms, formula, avoided, None if own else {**problem.values, **start.values})
        return run.results(query, self._ground)

    def __reduce__(self) -> tuple[object, ...]:
        return Planner, (self.problem,)  # a copy grounds again

    def _kept_bytes(self) -> int:
        return self._account.held_bytes if self._grounding else 0

    def _instances(self, steps: Iterable[Step]) -> tuple[Step, ...]:
        """A misspelt step would be avoided or dropped for nothing, so it is an error."""
        read = tuple(steps)
        if read:
            world = World(self.problem, ())
            for step in read:
                require_instance(world, step)
        return read

    def _ground(self, query: Query, budget: Budget, lift: Lift | None) -> GroundTask | LiftedVerdict:
        if self._grounding is not None:
            grounding, own = self._grounding
            state = None if query.state is None and own.state is None else query.state_or_init()
            goal = None if query.goal is None and own.goal is None else query.goal_or_own()
            values = None if query.values is None and own.values is None else query.values_or_own()
            if ground := grounding.query(budget, state, goal, query.avoid, values=values):
                return ground
        self._account = budget.limits
        if lift is not None and not query.avoid:
            found = lift(query.as_problem(), budget)
            if isinstance(found, LiftedVerdict):
                return found
            self._grounding = found.grounding, query
            return found.ground
        grounding = Grounding(query.as_problem(), budget)
        self._grounding = grounding, query
        ground = grounding.query(budget, avoid=query.avoid)
        assert ground is not None  # a grounding serves the problem that it was made for
        return ground
