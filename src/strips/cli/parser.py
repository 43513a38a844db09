"""argparse, without the imports that it makes for help that nobody asked for."""

from __future__ import annotations

from argparse import Action, ArgumentParser, HelpFormatter, Namespace, RawDescriptionHelpFormatter
from typing import Any

HELP_WIDTH = 100


class Parser(ArgumentParser):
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
