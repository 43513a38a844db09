"""Python's cycle collector walks every named tuple, again and again. With a million atoms that doubles the reading."""

from __future__ import annotations

from typing import Any

import cython

if not cython.compiled:

    def PyObject_GC_UnTrack(value: object) -> None:
        """Only compiled code can call it."""


new_tuple: Any = tuple.__new__  # several times faster than a named tuple's own constructor


def acyclic(kind: Any, name: str, names: tuple[str, ...]) -> Any:
    """A named tuple of strings, which the collector never looks at, as it soon stops looking at a plain one."""
    value = new_tuple(kind, (name, names))
    PyObject_GC_UnTrack(value)
    return value
