"""`strips run`: plan, act and replan in a simulated world, with a log of what happens."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace

from strips.cli import common
from strips.cli.output import print_json, print_output
from strips.execution.events import Discrepancy, Ending, Event, Finished, Outcome, Performed, Skipped
from strips.execution.executor import execute, execute_async
from strips.execution.script import Disturbance, read_script
from strips.execution.settings import Settings
from strips.execution.simulator import Simulator
from strips.limits import LimitReached, Status
from strips.model.features import is_durative
from strips.model.plan import Plan, Step
from strips.model.problem import Problem
from strips.syntax.source import Source, read_source

DEFAULTS = Settings({})
STATUSES = {Ending.REACHED: Status.SOLVED, Ending.GAVE_UP: Status.NOT_FOUND}


def configure(parser: ArgumentParser) -> None:
    common.add_files(parser)
    add = parser.add_argument
    add("--failure-rate", type=_probability, default=0.0, metavar="P", help="each action fails with probability P")
    add("--silent-failures", action="store_true", help="a failed action claims success, so that only looking tells")
    add("--seed", type=int, default=0, metavar="N", help="of the failures (default: 0)")
    add("--script", metavar="F", help="a file of disturbances, one to a line")
    forms = "'after N: ATOMS' (each with or without not), 'after N jam: STEP' or 'after N goal: FORMULA'"
    add("--disturb", action="append", default=[], metavar="LINE", help=f"one disturbance: {forms}")
    add("--plan", metavar="F", help="start with the plan in this file")
    add("--optimal", action="store_true", help="make each plan a cheapest one")
    add("--planning-time", type=common.amount, metavar="S", help="spend S seconds on making each plan better")
    add("--wait", type=common.amount, default=0, metavar="S", help="with no plan, look again for S simulated seconds")
    parallel = "run independent steps side by side (default: if actions have durations)"
    add("--parallel", action=BooleanOptionalAction, help=parallel)
    others = "what the running steps do when one fails (default: finish)"
    add("--on-failure", choices=("finish", "cancel"), default=DEFAULTS.on_failure, help=others)
    for option, kind, default, purpose in (
        ("--avoid-after", common.count, DEFAULTS.avoid_after, "plan around a step that fails N times in a row"),
        ("--max-attempts", common.count, DEFAULTS.max_attempts, "give a step up after N failures in a row"),
        ("--max-replans", _whole, DEFAULTS.max_replans, "give up after N new plans"),
    ):
        add(option, type=kind, default=default, metavar="N", help=f"{purpose} (default: {default})")
    common.add_limits(parser)
    common.add_threads(parser)
    add("--json", action="store_true", help="print one JSON object for each event")


def _probability(text: str) -> float:
    if common.amount(text) > 1:
        raise ArgumentTypeError(f"expected a probability from 0 to 1, not {text!r}")
    return float(text)


def _whole(text: str) -> int:
    return 0 if text == "0" else common.count(text)


def run(arguments: Namespace) -> int:
    with common.Job(arguments) as job:
        problem = job.load()
        plan = job.load_plan(arguments.plan) if arguments.plan else None
        script = read_script(problem, read_source(arguments.script, job.budget)) if arguments.script else []
        script += read_script(problem, Source("\n".join(arguments.disturb), "--disturb"))
        job.display.close()
        return _execute(job, problem, plan, script)


def _execute(job: common.Job, problem: Problem, plan: tuple[Step, ...] | None, script: list[Disturbance]) -> int:
    arguments = job.arguments
    chance = {"failure_rate": arguments.failure_rate, "seed": arguments.seed, "silent": arguments.silent_failures}
    robot = job.watched(lambda: Simulator(problem, script, **chance))
    log = Log(robot, is_durative(problem) if arguments.parallel is None else arguments.parallel)
    names = ("avoid_after", "max_attempts", "max_replans", "planning_time", "wait", "on_failure", "optimal", "threads")
    options = {name: getattr(arguments, name) for name in names} | job.limits.remaining()

    def report(event: Event) -> None:
        if arguments.json:
            print_json(log.record(event))
        else:
            print_output(log.line(event))

    def report_unless_last(event: Event) -> None:
        if not isinstance(event, Finished):
            report(event)

    def mission() -> Outcome:
        if not log.timed:
            return execute(problem, robot, plan=plan, on_event=report_unless_last, **options)
        import asyncio

        return asyncio.run(execute_async(problem, robot, plan=plan, on_event=report_unless_last, **options))

    try:  # the simulator takes no limits itself
        outcome = job.watched(mission)
        end = Finished(outcome.status, outcome.reason)
    except LimitReached as limit:
        end = Finished(Ending(limit.status.value), str(limit))
    report(end)
    return common.EXIT_CODES[STATUSES.get(end.status) or Status(end.status.value)]


class Log:
    """Steps are numbered as a script counts them: only those that work. Side by side, each line has its time."""

    def __init__(self, robot: Simulator, timed: bool) -> None:
        self.robot, self.timed = robot, timed
        self.numbered = 0

    def line(self, event: Event) -> str:
        if self.timed:
            return f"{self.robot.time:8.3f}  {'ended ' * (isinstance(event, Performed) and event.succeeded)}{event}"
        if isinstance(event, Performed) and self.robot.steps_taken > self.numbered:
            self.numbered = self.robot.steps_taken
            return f"{self.numbered:4}. {event}"
        return f"      {event}" if isinstance(event, Performed | Discrepancy | Skipped) else str(event)

    def record(self, event: Event) -> dict[str, object]:
        record: dict[str, object] = {"event": type(event).__name__.lower()}
        for name in [name for name in event._fields if name != "spelling"]:
            value = getattr(event, name)
            if isinstance(value, Step | Ending):
                value = str(value) if isinstance(value, Step) else value.value
            elif name == "values":
                value = {str(term): number for term, number in value}
            elif isinstance(value, Plan | tuple):
                record |= {"cost": value.cost} if isinstance(value, Plan) else {}
                value = [str(each) for each in value]
            record[name] = value
        return record | {"time": self.robot.time} if self.timed else record
