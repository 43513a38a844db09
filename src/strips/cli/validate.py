"""`strips validate`: whether a plan reaches the goal, and if not, where it fails."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from functools import partial
from typing import Any

from strips.cli import common
from strips.cli.output import print_json, print_output
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.validation import Validation, validate
from strips.report.fields import cost_fields
from strips.syntax.source import read_source
from strips.syntax.spelling import show

MOST_SKIPPED = 20  # that are shown as text

Outcome = tuple[Sequence[Step], Validation, dict[str, Any]]  # and what only an answer has


def configure(parser: ArgumentParser) -> None:
    common.add_files(parser)
    parser.add_argument("plan", metavar="PLAN", help="a file with steps such as (move a b) or Move(A, B)")
    parser.add_argument("--answer", action="store_true", help="find the plan in any text, such as a language model's")
    parser.add_argument("--lenient", action="store_true", help="take a step that does not apply as doing nothing")
    common.add_limits(parser)
    common.add_json(parser)


def run(arguments: Namespace) -> int:
    if len(arguments.files) == 1 and arguments.plan.lower().endswith(".pddl"):
        arguments.parser.error("give the plan file after the domain and the problem")
    with common.Job(arguments) as job:
        problem = job.load()
        job.limits.stage = "validating"
        steps, validation, credit = job.watched(partial(_grade if arguments.answer else _validate, job, problem))
    if arguments.json:
        print_json(_as_json(validation) | credit)
    else:
        print_output(_as_text(problem, steps, validation, credit))
    return common.SUCCESS if validation.valid else common.INVALID_PLAN


def _validate(job: common.Job, problem: Problem) -> Outcome:
    steps = job.load_plan(job.arguments.plan)
    return steps, validate(problem, steps, job.budget, not job.arguments.lenient, show=partial(show, problem)), {}


def _grade(job: common.Job, problem: Problem) -> Outcome:
    from strips.grading.grades import grade_within

    grade = grade_within(
        job.budget, problem, read_source(job.arguments.plan, job.budget).text, not job.arguments.lenient
    )
    credit = {"fault": grade.fault, "goals_met": grade.goals_met, "steps": list(map(str, grade.steps))}
    return grade.steps, grade.validation, credit


def _as_text(problem: Problem, steps: Sequence[Step], validation: Validation, credit: dict[str, Any]) -> str:
    count, skipped = f"{len(steps)} step{'s' * (len(steps) != 1)}", validation.skipped
    lines = [str(validation).replace("valid,", f"valid: {count},", 1) if validation.valid else str(validation)]
    if credit and not validation.valid:
        lines.append(f"{credit['fault']}: {count} read, {credit['goals_met']:.0%} of the goals met")
    lines += [f"skipped step {at + 1}, {show(problem, steps[at])}" for at in skipped[:MOST_SKIPPED]]
    if len(skipped) > MOST_SKIPPED:
        lines.append(f"and {len(skipped) - MOST_SKIPPED} more; --json lists them all")
    return "\n".join(lines)


def _as_json(validation: Validation) -> dict[str, Any]:
    return {
        "status": "valid" if validation.valid else "invalid",
        "valid": validation.valid,
        **cost_fields(validation.cost),
        "makespan": validation.makespan,
        "index": validation.index,
        "step": validation.step and str(validation.step),
        "unmet": [str(condition) for condition in validation.unmet],
        "reason": validation.reason or None,
        "skipped": validation.skipped,
    }
