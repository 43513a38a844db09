"""One call from a query to its plans, and how each way of ending becomes a verdict."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from strips.errors import InputError, UnsupportedError
from strips.ground.grounding import GroundTask
from strips.ground.task import INEXACT
from strips.limits import LimitReached, Status, is_failed_allocation
from strips.limits.budget import Budget
from strips.model.expressions import TOTAL_COST
from strips.model.features import is_durative, objective_of
from strips.model.formulas import And, Comparison
from strips.model.plan import Result, Step
from strips.model.problem import Cost
from strips.model.validation import prepare
from strips.planner.ledger import Ledger
from strips.planner.lifting import Lift, LiftedVerdict, ground_or_search, search_lifted
from strips.planner.options import LIFTED, MEANS_ENDS, Options, proves_optima
from strips.planner.query import Found, Query
from strips.search.recipes import engine_named
from strips.search.session import Search

if TYPE_CHECKING:
    from strips.planner.durative import Durations

# Grounds for a query. Given a way to, it lets lifted search come to a verdict first.
Ground = Callable[[Query, Budget, Lift | None], GroundTask | LiftedVerdict]


class Run(Ledger):
    query: Query
    ground: Ground
    durations: "Durations | None" = None  # with those, `query` is about whole steps

    def __init__(self, options: Options, anytime: bool = False) -> None:
        super().__init__(options)
        self.anytime = anytime
        self.engine = options.get("engine")
        self.wants_optimum = bool(options.get("optimal")) or proves_optima(self.engine)
        self.rounded = False  # the search for an optimum has ended, but on rounded numbers

    def results(self, query: Query, ground: Ground) -> Iterator[Result]:
        """Each better plan if the run is anytime, and then the verdict."""
        if query.avoid and self.engine in (LIFTED, MEANS_ENDS):
            raise InputError(f"the engine '{self.engine}' cannot avoid steps")
        self.query, self.ground = query, ground
        ending = Status.NOT_FOUND
        try:
            self.budget.check()
            if is_durative(query.problem):
                from strips.planner.durative import Durations

                self.durations = Durations(query, self.wants_optimum, self.limits)
                self.query = self.durations.plain
            elif query.problem.objective is None:
                self.least = query.values_or_own().get(TOTAL_COST, 0) if query.problem.metric else 0
            if self.limits.can_stop():
                prepare(self.query.problem, self.limits)  # no limit may stop the check once there is a plan
            for found in self.by_means_ends() if self.engine == MEANS_ENDS else self.by_search():
                if self.accept(found) and self.anytime:
                    yield self.result(Status.SOLVED)
            if self.durations is not None:  # what is proved about whole steps says nothing about overlapping ones
                exhausted, self.proved = self.proved and self.plan is None, False
                if exhausted:
                    self.proved, self.reason = self.durations.why_none(self.budget, self.options.get("threads"))
        except LimitReached as limit:
            ending = limit.status
        except (MemoryError, ImportError) as error:
            if not is_failed_allocation(error):
                raise
            ending = Status.OUT_OF_MEMORY
        if self.plan is not None and (self.proved or self.rounded or not self.wants_optimum):
            ending = Status.SOLVED
        elif self.proved:
            ending, self.reason = Status.UNSOLVABLE, query.without_static_atoms() or self.reason
        yield self.result(ending)

    def by_means_ends(self) -> Iterator[Found]:
        from strips.classic.solver import means_ends

        self.begin("searching", "search_seconds")
        self.stats["engine"] = MEANS_ENDS
        steps = means_ends(self.query.as_problem(), self.budget, self.options.get("on_trace"))
        if steps is not None:
            yield Found(list(steps))

    def by_search(self) -> Iterator[Found]:
        self.begin("grounding", "ground_seconds")
        if self.engine == LIFTED:
            ground: GroundTask | LiftedVerdict = self.by_lifted_search()
        else:
            lift = partial(ground_or_search, on_plan=self.accept_lifted) if self.wants_optimum else ground_or_search
            ground = self.ground(self.query, self.budget, lift if self.engine is None and not self.durations else None)
        if isinstance(ground, LiftedVerdict):
            self.stats["engine"] = LIFTED
            if ground.steps is not None:
                yield Found(ground.steps)
            self.proved = ground.steps is None or self.wants_optimum
            if self.proved or not self.anytime:
                return
            ground = self.ground(self.query, self.budget, None)
            assert isinstance(ground, GroundTask)
        self.stats.update(facts=ground.task.fact_count, operators=ground.task.operator_count)
        self.begin("searching", "search_seconds")
        if self.durations is not None:
            self.least = 0 if self.durations.is_makespan else None
        else:
            self.least = ground.cost(0) if ground.monotone else None
        if self.wants_optimum and not ground.monotone:
            raise UnsupportedError(
                f"an optimum cannot be proved for the metric '{objective_of(self.query.problem)}': it must be a sum "
                "that is minimized and that no step can lower. An anytime search still looks for better plans"
            )
        if ground.unreachable_goal is None:
            yield from self.search(ground)
            if self.anytime and not ground.monotone:
                yield from self.by_tightening()
        else:
            from strips.syntax.spelling import unreachable

            self.proved = True
            self.reason = unreachable(self.query.problem, ground.unreachable_goal)

    def accept_lifted(self, steps: list[Step]) -> None:
        self.stats["engine"] = LIFTED
        self.accept(Found(steps))
        self.begin("grounding", "ground_seconds")

    def by_tightening(self) -> Iterator[Found]:
        """Where costs do not add up to the metric, ask for a plan that beats the best one as part of the goal."""
        objective, beaten = objective_of(self.query.problem), None
        while self.plan is not None and self.plan is not beaten:
            beaten = self.plan
            better = Comparison(">" if objective.maximize else "<", objective.expression, beaten.cost)
            query = self.query.replace(goal=And((self.query.goal_or_own(), better)))
            ground = self.ground(query, self.budget, None)
            if isinstance(ground, GroundTask) and ground.unreachable_goal is None:
                yield from self.search(ground, True)

    def by_lifted_search(self) -> LiftedVerdict:
        from strips.lifted.task import is_supported

        problem = self.query.as_problem()
        if not is_supported(problem, self.budget):
            raise UnsupportedError(f"the engine '{LIFTED}' handles only conjunctions of literals and plain effects")
        self.begin("searching", "search_seconds")
        if (verdict := search_lifted(problem, self.budget)) is None:
            raise LimitReached(Status.OUT_OF_MEMORY)
        return verdict

    def search(self, ground: GroundTask, must_be_better: bool = False) -> Iterator[Found]:
        search = Search(ground.task, self.budget, self.options.get("threads"), int(self.options.get("seed") or 0))

        def found(operators: list[int]) -> Found:
            return Found(list(map(ground.step, operators)), list(map(ground.action, operators)))

        search.is_valid = lambda plan: self.is_valid(found(plan), must_be_better)
        search.twins = self.query.twins
        plans = self.plans_of(search)
        improves = self.anytime and ground.monotone and not self.wants_optimum
        if self.durations is not None and self.durations.is_about_time:
            plans = self.durations.shortened(search, ground, plans, self.anytime and not must_be_better)
        elif improves:
            plans = chain(plans, search.better())
        try:
            for operators in plans:
                self.stats["engine"] = search.engine
                yield found(operators)
            self.proved = search.proved and (self.plan is None or (ground.exact and ground.monotone))
            if self.wants_optimum and not self.proved and (search.proved or ground.task.features() & INEXACT):
                self.rounded = True
                self.reason = "numbers were rounded for the search, which proves nothing beyond the lower bound"
        finally:
            search.close()
            if search.engine:
                self.stats["engine"] = search.engine
            if ground.monotone and (self.wants_optimum or self.anytime) and self.durations is None:
                self.lower_bound = ground.cost(search.lower_bound)

    def plans_of(self, search: Search) -> Iterator[list[int]]:
        if slot := engine_named(self.engine or ""):
            return search.alone(slot)
        return search.cheapest() if self.wants_optimum else search.first()

    def is_valid(self, found: Found, must_be_better: bool) -> bool:
        cost = self.query.judge(found).cost
        return cost is not None and (self.is_better(cost) or not must_be_better)

    def is_better(self, cost: Cost) -> bool:
        if self.plan is None:
            return True
        return cost > self.plan.cost if objective_of(self.query.problem).maximize else cost < self.plan.cost

    def accept(self, found: Found) -> bool:
        """Check a plan, and keep it if it is the cheapest so far. No limit may lose a plan that was found."""
        self.begin("validating", "validate_seconds")
        if self.durations is None:
            plan = self.query.checked(found, self.stats["engine"], self.limits)
        else:
            plan = self.durations.schedule(found)
        self.begin("searching", "search_seconds")
        if not self.is_better(plan.cost):
            return False
        self.plan = plan
        return True
