"""A results file that a killed run can be resumed from.

Rows are only ever appended, so a kill can tear the last line and nothing else. A task is done when the last row
about it has its key and is final: after any run, the last row about a task is true of that run's input.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from sys import intern
from typing import BinaryIO, TypeAlias

from strips.batch.resumable.rows import OPENING, read_row
from strips.errors import Diagnostic, InputError

# From a task's id and occurrence to the key and status of its last row. No key is empty.
Stored: TypeAlias = dict[tuple[str | int, int], tuple[str, str]]


@contextmanager
def open_journal(path: str, warn: Callable[[str], object]) -> Iterator[tuple[BinaryIO, Stored]]:
    """The file itself is locked. The system frees it when its holder dies, so a killed run never blocks the next."""
    from filelock import lock_descriptor  # a quarter of the start-up of a batch that needs it

    if os.path.exists(path) and not os.path.isfile(path):
        raise InputError([Diagnostic("the output must be a plain file; leave out --output to print the rows", path)])
    with open(path, "a+b") as file:
        try:
            if not lock_descriptor(file.fileno(), blocking=False):
                raise InputError([Diagnostic("another batch is writing to this file", path)])
        except OSError as error:  # as on some cluster file systems
            warn(f"cannot lock {path} ({error.strerror}); let no other batch write to it meanwhile")
        yield file, _recover(file, path)


def _recover(file: BinaryIO, name: str) -> Stored:
    """Read the rows and drop a torn one. A file that holds anything else is refused untouched."""
    file.seek(0)
    stored: Stored = {}
    line, opening = b"\n", OPENING.encode()
    for number, line in enumerate(file, 1):
        try:
            if not line.isspace():
                label, status, final = read_row(line)
                stored[label[:2]] = label.key if final else "", intern(status)
        except (ValueError, TypeError) as error:
            if line.endswith(b"\n") or not opening.startswith(line[: len(opening)]):
                raise InputError([Diagnostic(f"{error}; choose another output file", name, number, 1)]) from None
            file.truncate(file.tell() - len(line))
            return stored
    if not line.endswith(b"\n"):
        file.write(b"\n")
    return stored
