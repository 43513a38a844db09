"""`strips solve --top K`: each plan as soon as it is found."""

from __future__ import annotations

from argparse import Namespace
from functools import cache

from strips.cli import common
from strips.cli.output import print_error, print_json, print_output, write_file
from strips.limits import LimitReached, Status
from strips.model.plan import Plan
from strips.planner.top import top_plans
from strips.report.fields import cost_fields


def run(arguments: Namespace) -> int:
    plans: list[Plan] = []
    ending = None
    with common.Job(arguments, progress=arguments.json) as job:
        try:
            problem = job.load()
            options = job.search_options()
            for plan in top_plans(problem, arguments.top, arguments.max_cost, arguments.kind or "loopless", **options):
                if not arguments.json:
                    print_output(f"\n{plan}" if plans else plan)
                plans.append(plan)
                if arguments.plan_file:
                    common.protect_inputs(arguments, path := f"{arguments.plan_file}.{len(plans)}")
                    write_file(path, f"{plan}\n")
        except LimitReached as limit:
            ending = limit.status
            print_error(f"strips: {limit} after {len(plans):,} plan{'s' * (len(plans) != 1)}")
    if ending is None and not plans:
        ending = Status.UNSOLVABLE if arguments.max_cost is None else Status.NOT_FOUND
        print_error("strips: unsolvable" if arguments.max_cost is None else "strips: no plan costs so little")
    status = ending or Status.SOLVED
    if arguments.json:
        spelt = cache(str)
        listed = [{"plan": list(map(spelt, plan.steps)), **cost_fields(plan.cost)} for plan in plans]
        print_json({"status": status.value, "plans": listed})
    return common.EXIT_CODES[status]
