"""From a command line to a subcommand, and from whatever ends that to a message and an exit code."""

from __future__ import annotations

from argparse import Action, ArgumentParser, HelpFormatter, Namespace, RawDescriptionHelpFormatter
from typing import Any

from strips import __version__
from strips.cli import common
from strips.cli.output import OutputError, print_error, print_json
from strips.cli.signals import Signals
from strips.errors import InputError, UnsupportedError
from strips.limits import LimitReached, Status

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
HELP_WIDTH = 100


def run_command(argv: list[str]) -> int:
    arguments = Namespace()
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


class Parser(ArgumentParser):
    """argparse, without the imports that it makes for help that nobody asked for."""

    def __init__(self, name: str, description: str, epilog: str) -> None:
        self.width = HELP_WIDTH
        super().__init__(name, None, description, epilog, formatter_class=self._formatter, add_help=False)
        self.positionals, self.options = map(self.add_argument_group, ("positional arguments", "options"))
        self.add_argument("-h", "--help", action="help", help="show this help message and exit")

    def add_argument(self, *names: str, **settings: Any) -> Action:
        """Through a group, since a parser would make a formatter, for which Python 3.14 imports its colours."""
        return (self.options if names[0].startswith("-") else self.positionals).add_argument(*names, **settings)

    def add_mutually_exclusive_group(self, **settings: Any) -> Any:
        return self.options.add_mutually_exclusive_group(**settings)

    def _formatter(self, prog: str) -> HelpFormatter:
        """Given no width, it would import shutil and three compressors."""
        return RawDescriptionHelpFormatter(prog, max_help_position=24, width=self.width)

    def format_help(self) -> str:
        from shutil import get_terminal_size

        self.width = min(HELP_WIDTH, get_terminal_size().columns - 2)
        return super().format_help()

    def read(self, argv: list[str]) -> Namespace:
        """Options may stand between the files. `arguments.parser.error(...)` reports wrong usage later on."""
        self.set_defaults(parser=self)
        arguments, rest = self.parse_known_args(argv)
        return self.parse_intermixed_args(argv) if rest else arguments
