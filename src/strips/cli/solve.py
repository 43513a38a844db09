"""`strips solve`: the plan on standard output, everything else on standard error."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from time import monotonic
from typing import Any

from strips.cli import common
from strips.cli.output import OutputError, print_error, print_json, print_output, write_file
from strips.limits import LimitReached, Status
from strips.model.expressions import format_number
from strips.model.plan import Plan, Result
from strips.model.problem import Problem
from strips.planner import ENGINES, improve, solve
from strips.planner.options import ENGINE_NAMES, KINDS, MORE_ENGINES

ENDINGS = {
    Status.NOT_FOUND: "the search gave up",
    Status.OUT_OF_TIME: "out of time",
    Status.OUT_OF_MEMORY: "out of memory",
    Status.CANCELLED: "interrupted",
}


def configure(parser: ArgumentParser) -> None:
    common.add_files(parser)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--optimal", action="store_true", help="find a cheapest plan, and prove it so")
    mode.add_argument(
        "--anytime", action="store_true", help="find ever cheaper plans, until one is proved best, a limit or Ctrl-C"
    )
    mode.add_argument("--engine", choices=ENGINE_NAMES, metavar="NAME", help="use one of the engines below")
    mode.add_argument("--top", type=common.count, metavar="K", help="find the K cheapest plans, or K that differ")
    parser.add_argument("--kind", choices=KINDS, help="which plans count for --top (default: loopless)")
    parser.add_argument("--max-cost", type=common.amount, metavar="C", help="with --top, no plan that costs more")
    parser.add_argument("--trace", action="store_true", help="solve by means-ends analysis, and show its reasoning")
    common.add_limits(parser)
    parser.add_argument(
        "--work-limit", type=common.amount, metavar="N", help="give up after N units of work, the same on any machine"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="vary the search's random choices")
    common.add_threads(parser)
    parser.add_argument("--plan-file", metavar="F", help="also write the plan to F; with --anytime, each better one")
    common.add_json(parser)
    width = max(map(len, ENGINES))
    engines = "\n".join(f"  {name:{width}}  {summary}" for name, summary in ENGINES.items())
    parser.epilog = f"engines:\n{engines}\n\nThere are also {MORE_ENGINES}.\n\n{parser.epilog}"


def run(arguments: Namespace) -> int:
    if arguments.trace and (arguments.optimal or arguments.anytime or arguments.engine not in (None, "means-ends")):
        arguments.parser.error("--trace works only with --engine means-ends")
    if arguments.top and not arguments.trace:
        from strips.cli import top

        return top.run(arguments)
    if arguments.top or arguments.kind or arguments.max_cost is not None:
        arguments.parser.error("--kind and --max-cost work only with --top, and --trace only without it")
    common.protect_inputs(arguments, arguments.plan_file)
    solving = Solving(arguments)
    result = solving.run()
    if result.plan is not None:
        solving.save(result.plan)
    try:
        _print_result(arguments, result, solving.improvements)
    except OutputError as error:
        if result.plan is None or solving.saved is result.plan:
            raise
        raise OutputError(f"{error}; here is the plan:\n{result.plan}") from None
    if arguments.plan_file and solving.saved is not result.plan:
        return common.BAD_INPUT
    return common.EXIT_CODES[Status.CANCELLED if solving.job.guard.cancelled else result.status]


class Solving:
    def __init__(self, arguments: Namespace) -> None:
        self.arguments = arguments
        self.job = common.Job(arguments, progress=not arguments.trace)
        self.best: Result | None = None
        self.improvements: list[dict[str, object]] = []
        self.saved: Plan | None = None  # what the plan file holds
        self.complaint = ""  # the latest about the plan file, so that it is not repeated

    def run(self) -> Result:
        read_seconds = None
        with self.job as job:
            try:
                problem = job.load()
                read_seconds = monotonic() - job.limits.started
                result = self.search(problem)
            except LimitReached as limit:
                result = self.best or Result(limit.status)
            except KeyboardInterrupt:
                job.guard.cancelled = True
                result = self.best or Result(Status.CANCELLED)
        return result.replace(stats={"read_seconds": read_seconds or monotonic() - job.limits.started, **result.stats})

    def search(self, problem: Problem) -> Result:
        arguments, options = self.arguments, self.job.search_options()
        if arguments.trace:
            return solve(problem, engine="means-ends", on_trace=_tracer(problem), **options)
        if not arguments.anytime:
            return solve(problem, optimal=arguments.optimal, engine=arguments.engine, **options)
        return self.improve(problem, options)

    def improve(self, problem: Problem, options: dict[str, Any]) -> Result:
        for result in improve(problem, **options):
            if result.plan is not None:
                if self.best is None or result.plan is not self.best.plan:
                    self.improvements.append(
                        {"seconds": monotonic() - self.job.limits.started, "cost": result.plan.cost}
                    )
                self.best = result
                self.job.display.note = f"best cost {format_number(result.plan.cost)}  "
                self.save(result.plan)
        return result if result.plan is not None else self.best or result

    def save(self, plan: Plan) -> None:
        """A failure is told at once, but stops nothing: the plan still reaches standard output."""
        try:
            if self.arguments.plan_file and plan != self.saved:
                write_file(self.arguments.plan_file, f"{plan}\n")
            self.saved = plan if self.arguments.plan_file else None
        except OutputError as error:
            if str(error) != self.complaint:
                print_error(f"strips: error: {error}")
            self.complaint = str(error)


def _tracer(problem: Problem) -> Callable[[Any], None]:
    from strips.report.trace import format_event
    from strips.syntax.spelling import show

    return lambda event: print_error(format_event(event, lambda thing: show(problem, thing)))


def _print_result(arguments: Namespace, result: Result, improvements: list[dict[str, object]]) -> None:
    if result.status is not Status.SOLVED:
        print_error(_verdict(arguments, result))
    if arguments.json:
        print_json(as_json(result) | ({"improvements": improvements} if arguments.anytime else {}))
    elif result.plan is not None:
        print_output(result.plan)


def _verdict(arguments: Namespace, result: Result) -> str:
    if result.status is Status.UNSOLVABLE:
        from shlex import join

        reason = f": {result.reason}" if result.reason else ""
        return f"strips: unsolvable{reason}\nTo see why, run: {join(['strips', 'explain', *arguments.files])}"
    outcome = "no plan found, though there may be one" if result.plan is None else "this plan is not proved optimal"
    bound = f" (no plan costs less than {format_number(result.lower_bound)})" if result.lower_bound else ""
    return f"strips: {result.reason or ENDINGS[result.status]}: {outcome}{bound}"


def as_json(result: Result) -> dict[str, object]:
    from strips.report.fields import plan_fields

    return {
        "status": result.status.value,
        **plan_fields(result.plan),
        "optimal": result.optimal,
        "lower_bound": result.lower_bound,
        "reason": result.reason,
        "stats": dict(result.stats),
    }
