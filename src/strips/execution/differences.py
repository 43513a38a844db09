"""The atoms in which two states differ.

A state that comes from another shares most relations and rows with it, in the same order. So the two are walked side by
side, and only what is not the very same object is looked up.
"""

from __future__ import annotations

from typing import Any

from strips.model.formulas import Atom
from strips.model.relation import Relation


def differing(old: dict[str, Relation], new: dict[str, Relation]) -> list[Atom]:
    atoms = []
    for name in dict.fromkeys(unshared(list(old), list(new), list(old.values()), list(new.values()), old, new)):
        left, right = old[name].rows if name in old else {}, new[name].rows if name in new else {}
        if len(left) != len(right) or left != right:
            lefts, rights = list(left), list(right)
            for row in unshared(lefts, rights, lefts, rights, left, right):
                if (row in left) != (row in right):
                    atoms.append(Atom(name, row))
    return atoms


def unshared(
    keys: list[Any], others: list[Any], marks: list[Any], other_marks: list[Any], left: Any, right: Any
) -> list[Any]:
    """The keys of two dicts, but for those that meet with the same mark."""
    found = []
    i = j = 0
    while i < len(keys) and j < len(others):
        if marks[i] is other_marks[j] and (keys[i] is others[j] or keys[i] == others[j]):
            i, j = i + 1, j + 1
            continue
        gone = keys[i] not in right
        if gone or others[j] in left:
            found.append(keys[i])
            i += 1
        if not gone:
            found.append(others[j])
            j += 1
    return found + keys[i:] + others[j:]
