"""The `strips` command. Each subcommand is a module with `configure(parser)` and `run(arguments) -> int`.

Start-up time is part of the product, so only the chosen command is imported, and only its parser is built.
"""

from __future__ import annotations

import argparse
import gc
import os
import sys
from collections.abc import Sequence

from strips import __version__
from strips.cli import common
from strips.cli.output import OutputError, print_error, print_json
from strips.cli.parser import Parser
from strips.cli.signals import Signals
from strips.errors import InputError, UnsupportedError
from strips.limits import LimitReached, Status
from strips.limits.process import RARE_COLLECTIONS

COMMANDS = {
    "solve": "find a plan",
    "validate": "check a plan against a problem",
    "check": "look for errors and likely slips in a problem, without solving it",
    "explain": "say why there is no plan, or why each step of a plan is there",
    "convert": "write a problem as PDDL or in textbook notation",
    "run": "carry out a plan in a simulated world, and replan when it misbehaves",
    "batch": "solve or validate many tasks, on all cores or on a cluster",
}
EXIT_CODES = """exit codes:
   0 success             12 no plan found       31 bad input, or output not written
   1 invalid plan        22 out of memory       32 internal error
   2 wrong usage         23 out of time         34 unsupported feature
  11 proved unsolvable  130 interrupted"""


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit code. Without `argv` the process is ours, and is tuned for one short job."""
    if argv is not None:
        return _run(list(argv))
    gc.set_threshold(*RARE_COLLECTIONS)
    for stream, errors in ((sys.stdout, "replace"), (sys.stderr, "backslashreplace")):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors=errors)
    code = _run(sys.argv[1:])
    if "concurrent.futures" in sys.modules:  # a pool of workers has to be wound up
        return code
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except (OSError, AttributeError):  # already reported, or closed from the start
            continue
    os._exit(code)  # taking the interpreter apart would be a tenth of a small run


def _run(argv: list[str]) -> int:
    arguments = argparse.Namespace()
    try:
        if not argv or argv[0] not in COMMANDS:
            _show_overview(argv)
        command = __import__(f"strips.cli.{argv[0]}", fromlist=["run"])
        parser = Parser(f"strips {argv[0]}", f"{COMMANDS[argv[0]].capitalize().replace('pddl', 'PDDL')}.", EXIT_CODES)
        command.configure(parser)
        arguments = parser.read(argv[1:])
        with Signals() as arguments.signals:
            code: int = command.run(arguments)
        return code
    except SystemExit as stop:  # how argparse ends, after help or a usage message
        return int(stop.code or 0)
    except (Exception, KeyboardInterrupt) as error:
        return _fail(error, getattr(arguments, "json", False))


def _show_overview(argv: list[str]) -> None:
    listing = "\n".join(f"  {name:10}{summary}" for name, summary in COMMANDS.items())
    description = f"A fast STRIPS and PDDL planner.\n\ncommands:\n{listing}"
    example = "For example: strips solve domain.pddl problem.pddl\nMore on a command: strips solve --help"
    parser = Parser("strips", description, f"{example}\n\n{EXIT_CODES}")
    parser.usage = "strips COMMAND ..."
    parser.add_argument("--version", action="version", version=f"strips {__version__}")
    if not argv:
        parser.exit(common.USAGE, parser.format_help())
    parser.parse_known_args(["--help"] if argv[0] == "help" else argv[:1])
    from strips.syntax.complaints import unknown

    parser.error(unknown("command", argv[0], COMMANDS, f"choose from {', '.join(COMMANDS)}"))


def _fail(error: BaseException, as_json: bool) -> int:
    """Tell what ended a command, and return the exit code for it."""
    details: dict[str, object] = {}
    if isinstance(error, MemoryError):
        error = LimitReached(Status.OUT_OF_MEMORY)
    elif isinstance(error, KeyboardInterrupt):
        error = LimitReached(Status.CANCELLED)
    if isinstance(error, InputError):
        unsupported = isinstance(error, UnsupportedError)
        status, code = ("unsupported", common.UNSUPPORTED) if unsupported else ("bad_input", common.BAD_INPUT)
        details["diagnostics"] = [common.diagnostic_as_json(diagnostic) for diagnostic in error.diagnostics]
        print_error(error)
    elif isinstance(error, LimitReached):
        status, code = error.status.value, common.EXIT_CODES[error.status]
        print_error(f"strips: {error}")
    elif isinstance(error, OutputError | BrokenPipeError):
        print_error(f"strips: error: {error}")
        return common.BAD_INPUT
    else:
        from traceback import format_exception

        status, code = "internal_error", common.INTERNAL_ERROR
        print_error(f"{''.join(format_exception(error))}strips: internal error; please report it, with the input")
    if as_json:
        try:
            print_json({"status": status, **details})
        except OutputError as second:
            print_error(f"strips: error: {second}")
    return code
