"""The engines that unified-planning calls: `strips`, which also validates and improves plans, and `strips-opt`."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from time import monotonic
from typing import IO, Any

from unified_planning import engines
from unified_planning import model as up
from unified_planning.engines import LogLevel, LogMessage, PlanGenerationResult, ValidationResult, mixins
from unified_planning.engines import PlanGenerationResultStatus as Verdict
from unified_planning.model.problem_kind_versioning import LATEST_PROBLEM_KIND_VERSION
from unified_planning.plans import Plan, PlanKind

from strips.errors import InputError, InternalError
from strips.integrations.up.conversion import Conversion
from strips.integrations.up.features import SOLVED, SOLVED_OPTIMALLY
from strips.integrations.up.validation import judge
from strips.limits import FailedAllocationAsLimit, LimitReached, Limits, Status
from strips.limits.budget import Budget
from strips.model.plan import Result
from strips.planner import improve, solve
from strips.temporal.schedule import schedule

VERDICTS = {
    Status.SOLVED: Verdict.SOLVED_SATISFICING,
    Status.UNSOLVABLE: Verdict.UNSOLVABLE_PROVEN,
    Status.NOT_FOUND: Verdict.UNSOLVABLE_INCOMPLETELY,
    Status.CANCELLED: Verdict.UNSOLVABLE_INCOMPLETELY,
    Status.OUT_OF_TIME: Verdict.TIMEOUT,
    Status.OUT_OF_MEMORY: Verdict.MEMOUT,
}


class Oneshot(engines.Engine, mixins.OneshotPlannerMixin):
    """The `params` of an engine are the options of `strips.solve`."""

    name: str
    features: frozenset[str]
    proves_optima: bool

    def __init__(self, optimal: bool = False, time_limit: float | None = None, **options: Any) -> None:
        engines.Engine.__init__(self)
        mixins.OneshotPlannerMixin.__init__(self)
        self.optimal = optimal
        self.time_limit = time_limit
        self.options = options

    @classmethod
    def supported_kind(cls) -> up.ProblemKind:
        return up.ProblemKind(cls.features, version=LATEST_PROBLEM_KIND_VERSION)

    @classmethod
    def supports(cls, problem_kind: up.ProblemKind) -> bool:
        return bool(problem_kind <= cls.supported_kind())

    @classmethod
    def satisfies(cls, optimality_guarantee: engines.OptimalityGuarantee) -> bool:
        return cls.proves_optima or optimality_guarantee == engines.OptimalityGuarantee.SATISFICING

    def _solve(
        self, problem: up.Problem, heuristic: Any = None, timeout: float | None = None, output_stream: Any = None
    ) -> PlanGenerationResult:
        return self._solve_with_params(problem, heuristic, timeout, output_stream)

    def _solve_with_params(
        self,
        problem: up.Problem,
        heuristic: Any = None,
        timeout: float | None = None,
        output_stream: IO[str] | None = None,
        **others: Any,
    ) -> PlanGenerationResult:
        _warn_of_ignored(heuristic=heuristic, **others)
        optimal = self.optimal or self.proves_optima

        def search(conversion: Conversion, options: dict[str, Any]) -> Iterator[PlanGenerationResult]:
            yield self._report(solve(conversion.problem, optimal=optimal, **options), conversion)

        (result,) = self._run(search, problem, timeout, output_stream)
        return result

    def _run(
        self,
        search: Callable[[Conversion, dict[str, Any]], Iterable[PlanGenerationResult]],
        problem: up.Problem,
        timeout: float | None,
        stream: IO[str] | None,
    ) -> Iterator[PlanGenerationResult]:
        """Convert and search under one time limit, and turn every failure into a status."""
        seconds = min((limit for limit in (timeout, self.time_limit) if limit is not None), default=None)
        limits = Limits(seconds, self.options.get("memory_limit"), self.options.get("cancel"))

        def results() -> Iterator[PlanGenerationResult]:
            try:
                with FailedAllocationAsLimit():
                    conversion = Conversion(problem, Budget(limits))
                yield from search(conversion, self.options | limits.remaining())
            except LimitReached as limit:
                yield PlanGenerationResult(VERDICTS[limit.status], None, self.name)
            except (InputError, InternalError) as error:
                verdict = Verdict.INTERNAL_ERROR if isinstance(error, InternalError) else Verdict.UNSUPPORTED_PROBLEM
                yield PlanGenerationResult(verdict, None, self.name, None, [LogMessage(LogLevel.ERROR, str(error))])

        for result in results():
            result.metrics = {**(result.metrics or {}), "engine_internal_time": str(monotonic() - limits.started)}
            if stream is not None:
                print(result, *(result.log_messages or ()), sep="\n", file=stream)
            yield result

    def _report(self, result: Result, conversion: Conversion) -> PlanGenerationResult:
        verdict, logs = VERDICTS[result.status], [LogMessage(LogLevel.INFO, result.reason)] if result.reason else []
        if doubt := conversion.expressions.doubt:
            logs.append(LogMessage(LogLevel.WARNING, doubt))
            verdict = Verdict.UNSOLVABLE_INCOMPLETELY if result.status is Status.UNSOLVABLE else verdict
        elif result.optimal and (conversion.source.quality_metrics or self.optimal):
            verdict = Verdict.SOLVED_OPTIMALLY  # to the library, no plan is better than another without a metric
        metrics = {name: str(value) for name, value in result.stats.items()}
        if result.plan is None:
            return PlanGenerationResult(verdict, None, self.name, metrics, logs)
        plan = result.plan
        if plan.makespan is not None:  # the library takes no 3.333 for 10/3
            plan = schedule(conversion.problem, plan.steps, exact=True)
        metrics["cost"] = str(plan.cost)
        return PlanGenerationResult(verdict, conversion.to_plan(plan), self.name, metrics, logs)


class StripsOptimalEngine(Oneshot):
    name, features, proves_optima = "strips-opt", SOLVED_OPTIMALLY, True


class StripsEngine(Oneshot, mixins.AnytimePlannerMixin, mixins.PlanValidatorMixin):
    name, features, proves_optima = "strips", SOLVED, False

    @staticmethod
    def supports_plan(plan_kind: PlanKind) -> bool:
        return bool(plan_kind == PlanKind.SEQUENTIAL_PLAN)

    @staticmethod
    def ensures(anytime_guarantee: engines.AnytimeGuarantee) -> bool:
        return bool(anytime_guarantee == engines.AnytimeGuarantee.INCREASING_QUALITY)

    def _get_solutions(
        self, problem: up.Problem, timeout: float | None = None, output_stream: IO[str] | None = None
    ) -> Iterator[PlanGenerationResult]:
        return self._get_solutions_with_params(problem, timeout, output_stream)

    def _get_solutions_with_params(
        self, problem: up.Problem, timeout: float | None = None, output_stream: IO[str] | None = None, **others: Any
    ) -> Iterator[PlanGenerationResult]:
        _warn_of_ignored(**others)

        def search(conversion: Conversion, options: dict[str, Any]) -> Iterator[PlanGenerationResult]:
            latest = None
            for result in improve(conversion.problem, **options):
                report = self._report(result, conversion)
                if report.status is Verdict.SOLVED_SATISFICING and result.plan != latest:
                    latest = result.plan
                    yield PlanGenerationResult(Verdict.INTERMEDIATE, report.plan, self.name, report.metrics)
            yield report

        return self._run(search, problem, timeout, output_stream)

    def _validate(self, problem: up.Problem, plan: Plan) -> ValidationResult:
        return judge(problem, plan, self.name)


def _warn_of_ignored(**arguments: Any) -> None:
    for name, value in arguments.items():
        if value is not None:
            warnings.warn(f"strips ignores the argument '{name}'", stacklevel=4)
