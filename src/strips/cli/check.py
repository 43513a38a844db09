"""`strips check`: every error and warning about a problem, or about a PDDL domain alone."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from strips.analysis.lint import lint_domain
from strips.api.explaining import lint_warnings
from strips.api.reading import holds_problem, read_lone_domain
from strips.cli import common
from strips.cli.output import print_json, print_output
from strips.errors import Diagnostic
from strips.model.problem import Domain, Problem
from strips.report.warnings import as_warnings
from strips.syntax.source import read_source


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a PDDL domain, with or without a problem, or one .strips file"
    )
    common.add_limits(parser)
    common.add_json(parser)


def run(arguments: Namespace) -> int:
    with common.Job(arguments) as job:
        checked, warnings = job.watched(lambda: _check(job))
    counts = _counts(checked)
    if arguments.json:
        print_json({"status": "ok", "diagnostics": [common.diagnostic_as_json(each) for each in warnings], **counts})
    else:
        counts |= {"warnings": len(warnings)} if warnings else {}
        print_output(f"ok: {', '.join(f'{n:,} {name[:-1] if n == 1 else name}' for name, n in counts.items())}")
    return common.SUCCESS


def _check(job: common.Job) -> tuple[Problem | Domain, tuple[Diagnostic, ...]]:
    files = job.arguments.files
    source = read_source(files[0], job.budget) if len(files) == 1 else None  # only once, since it may be a pipe
    if source is not None and not holds_problem(source):
        domain, warnings = read_lone_domain(job.budget, source)
        return domain, common.printed((*warnings, *as_warnings(lint_domain(domain), {}, None)))
    problem = job.load(source)
    job.limits.stage = "checking"
    return problem, problem.warnings + common.printed(lint_warnings(problem, job.budget))


def _counts(checked: Problem | Domain) -> dict[str, int]:
    if isinstance(checked, Domain):
        return {"predicates": len(checked.predicates), "actions": len(checked.actions)}
    return _counts(checked.domain) | {"objects": len(checked.objects), "facts": len(checked.init)}
