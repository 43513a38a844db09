"""What the commands share: options, exit codes, and reading a problem within the limits of the whole run."""

from __future__ import annotations

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import Any, Self, TypeVar

from strips.api.reading import read_sources
from strips.cli.output import print_error
from strips.cli.progress import Display, on_terminal
from strips.errors import Diagnostic
from strips.limits import Limits, Status
from strips.limits.budget import Budget
from strips.limits.process import Guard
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.syntax.source import Source, read_source

T = TypeVar("T")

SUCCESS, INVALID_PLAN, USAGE, BAD_INPUT, INTERNAL_ERROR, UNSUPPORTED = 0, 1, 2, 31, 32, 34
TIGHT_MEGABYTES = 1000  # under a larger limit, the holes in the heap hardly matter
EXIT_CODES = {
    Status.SOLVED: SUCCESS,
    Status.UNSOLVABLE: 11,
    Status.NOT_FOUND: 12,
    Status.OUT_OF_MEMORY: 22,
    Status.OUT_OF_TIME: 23,
    Status.CANCELLED: 130,
}


def add_files(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a PDDL domain and problem, or one .strips file")


def add_limits(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--time-limit", type=seconds, metavar="S", help="give up after S seconds, reading included; also 30m or 2h"
    )
    parser.add_argument(
        "--memory-limit",
        type=megabytes,
        metavar="MB",
        help="give up at MB megabytes; also 2G (default: most that is free)",
    )


def add_threads(parser: ArgumentParser) -> None:
    parser.add_argument("--threads", type=count, metavar="N", help="search on at most N threads; the plan is the same")


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")


def amount(text: str, units: dict[str, float] | None = None, example: str = "") -> float:
    number = re.sub(r"(?<=[\d. ])[A-Za-z]+$", "", text)
    try:
        value = float(number) * {"": 1, **(units or {})}[text[len(number) :].lower()]
        if value >= 0:
            return value
    except (ValueError, KeyError):
        pass
    raise ArgumentTypeError(f"expected a number, zero or more{example}, not {text!r}")


def seconds(text: str) -> float:
    return amount(text, {"ms": 0.001, "s": 1, "m": 60, "min": 60, "h": 3600}, ", such as 90, 90s, 30m or 2h")


def megabytes(text: str) -> float:
    units = {prefix + end: 1024.0 ** (i - 1) for i, prefix in enumerate("kmgt") for end in ("", "b", "ib")}
    return amount(text, units, ", such as 500, 500M or 2G")


def count(text: str) -> int:
    if text.isdecimal() and int(text) > 0:
        return int(text)
    raise ArgumentTypeError(f"expected a whole number, one or more, not {text!r}")


def protect_inputs(arguments: Namespace, output: str | None, *more_inputs: str | None) -> None:
    """Refuse to write over a file that the command reads."""
    if output and os.path.isfile(output):
        from strips.syntax.pddl.finding import domain_beside, lacks_domain

        inputs: list[Any] = [*arguments.files, *more_inputs]
        if len(arguments.files) == 1 and os.path.isfile(inputs[0]):  # and so no pipe, which can be read only once
            if lacks_domain(source := read_source(inputs[0], Budget())):
                inputs.append(domain_beside(source, Budget()).file)
        for path in inputs:
            if path and os.path.isfile(path) and os.path.samefile(path, output):
                arguments.parser.error(f"{output} is one of the input files, and would be overwritten")


def protect_outputs(arguments: Namespace, what: str, first: str | None, second: str | None) -> None:
    """Refuse to write one result over another."""
    if first and second and os.path.realpath(first) == os.path.realpath(second):
        arguments.parser.error(f"{what} need a file each")


def printed(warnings: tuple[Diagnostic, ...]) -> tuple[Diagnostic, ...]:
    for warning in warnings:
        print_error(warning)
    return warnings


def diagnostic_as_json(diagnostic: Diagnostic) -> dict[str, object]:
    return {name: getattr(diagnostic, name) for name in ("severity", "message", "file", "line", "column")}


class Job:
    """One run's limits and live progress. Print the result after the `with` block, when the progress is gone."""

    def __init__(self, arguments: Namespace, progress: bool = True) -> None:
        self.arguments = arguments
        self.display = Display()
        time_limit, memory_limit = getattr(arguments, "time_limit", None), getattr(arguments, "memory_limit", None)
        if memory_limit is not None and memory_limit < TIGHT_MEGABYTES:
            from strips.limits.allocator import avoid_holes

            avoid_holes()
        self.guard = Guard(memory_limit)
        on_progress = self.display.show if progress and on_terminal() else None
        self.limits = Limits(time_limit, memory_limit, self.guard, on_progress)
        self.budget = Budget(self.limits)
        self.limited = time_limit is not None or memory_limit is not None or arguments.signals.cpu_time_is_limited
        arguments.signals.send_time_limit_to(self.guard)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.display.close()

    def watched(self, work: Callable[[], T]) -> T:
        """The result of work that the limits, if there are any, may end at any point."""
        if not self.limited:
            return work()
        from strips.cli.watchdog import watched

        return watched(self.limits, work)

    def search_options(self) -> dict[str, Any]:
        """The keyword arguments of `solve`. From now on Ctrl-C cancels the search, which hands over what it has."""
        self.arguments.signals.send_interrupts_to(self.guard)
        given = {name: getattr(self.arguments, name) for name in ("threads", "seed", "work_limit")}
        return {**given, **self.limits.remaining(), "on_progress": self.limits.on_progress}

    def load(self, first: Source | None = None) -> Problem:
        """Read `arguments.files`, of which the first may have been read already, and print the warnings."""
        files = self.arguments.files
        if len(files) > 2:
            self.arguments.parser.error(f"expected a domain and a problem, or one .strips file, not {len(files)} files")
        if len(files) == 2 and files[0].endswith(".strips"):
            self.arguments.parser.error(f"a .strips file holds a whole problem, so {files[1]} is one too many")
        first = first or read_source(files[0], self.budget)
        self.problem = read_sources(self.budget, first, read_source(files[1], self.budget) if files[1:] else None)
        printed(self.problem.warnings)
        return self.problem

    def load_plan(self, path: str) -> tuple[Step, ...]:
        from strips.syntax.plans import read_plan

        return read_plan(read_source(path, self.budget), self.budget, self.problem)
