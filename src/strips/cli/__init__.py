"""The `strips` command. Each subcommand is a module with `configure(parser)` and `run(arguments) -> int`.

Start-up time is part of the product, so only the chosen command is imported, and only its parser is built.
"""

import gc
import os
import sys


def main(argv: list[str] | None = None) -> int:
    """Run a command and return its exit code. Without `argv` the process is ours, and is tuned for one short job."""
    if argv is None:
        gc.disable()  # until the imports are done, which leave nothing to collect
    from contextlib import suppress

    from strips.cli.commands import run_command
    from strips.limits.process import collect_rarely

    if argv is not None:
        return run_command(argv)
    collect_rarely()
    for stream, errors in ((sys.stdout, "replace"), (sys.stderr, "backslashreplace")):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors=errors)
    code = run_command(sys.argv[1:])
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, AttributeError):  # already reported, or closed from the start
            stream.flush()
    os._exit(code)  # taking the interpreter apart would be a tenth of a small run
