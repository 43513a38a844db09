"""`strips explain`: why there is no plan, or why each step of a plan is there."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from functools import partial

from strips.analysis.explanation import Explanation
from strips.api.explaining import explain_within, plan_alone
from strips.cli import common
from strips.cli.output import json_text, print_output, write_file
from strips.limits import LimitReached, Status


def configure(parser: ArgumentParser) -> None:
    common.add_files(parser)
    parser.add_argument("--plan", metavar="F", help="explain the plan in this file instead of finding one")
    parser.add_argument("--html", metavar="F", help="also write a page with pictures, which needs no network")
    parser.add_argument("--dot", metavar="F", help="also write the partial order, or the reasons, for Graphviz")
    common.add_limits(parser)
    common.add_json(parser)


def run(arguments: Namespace) -> int:
    for output in arguments.html, arguments.dot:
        common.protect_inputs(arguments, output, arguments.plan)
    common.protect_outputs(arguments, "--html and --dot", arguments.html, arguments.dot)
    with common.Job(arguments) as job:
        problem = job.load()
        steps = None if arguments.plan is None else job.load_plan(arguments.plan)
        job.limits.stage = "explaining"
        if steps is None:
            arguments.signals.send_interrupts_to(job.guard)
        explain = partial(explain_within, problem, steps, job.budget)
        explanation = explain() if steps is None else job.watched(explain)
        write = partial(_texts, arguments, explanation)
        try:  # only the analysis of a plan can be long
            text, files = job.watched(write) if explanation.links else write()
        except LimitReached as limit:
            if steps is not None or explanation.plan is None:
                raise
            explanation = plan_alone(problem, explanation.plan, limit.status)
            text, files = _texts(arguments, explanation)
    print_output(text)
    for path, content in files.items():
        write_file(path, content)
    if job.guard.cancelled:
        return common.EXIT_CODES[Status.CANCELLED]
    return common.INVALID_PLAN if explanation.status is None else common.EXIT_CODES[explanation.status]


def _texts(arguments: Namespace, explanation: Explanation) -> tuple[str, dict[str, str]]:
    """What to print, and what to write to each file."""
    files = {}
    if arguments.html is not None:
        from strips.report.page import to_html

        files[arguments.html] = to_html(explanation)
    if arguments.dot is not None:
        from strips.report.dot import to_dot

        files[arguments.dot] = to_dot(explanation)
    if not arguments.json:
        return str(explanation), files
    # One member at a time, because nothing interrupts the encoder.
    members = [json_text({name: value})[1:-1] for name, value in explanation.as_json().items()]
    return f"{{{', '.join(members)}}}", files
