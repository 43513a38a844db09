"""Formulas and effects put together from parts. `all_of`, `any_of` and `negated` leave out what is plainly so."""

from collections.abc import Iterable
from typing import TypeVar

from strips.model.formulas import FALSE, TRUE, And, Formula, Not, Or
from strips.model.problem import Effect
from strips.model.walking import conjuncts

E = TypeVar("E", bound=Effect)


def conjoin(formulas: Iterable[Formula]) -> Formula:
    """Their flat conjunction, or the only one."""
    parts = [part for formula in formulas for part in conjuncts(formula)]
    return parts[0] if len(parts) == 1 else And(tuple(parts))


def all_of(parts: Iterable[Formula]) -> Formula:
    kept = tuple(dict.fromkeys([each for part in parts for each in conjuncts(part)]))
    return FALSE if FALSE in kept else kept[0] if len(kept) == 1 else And(kept)


def any_of(parts: Iterable[Formula]) -> Formula:
    kept = tuple(dict.fromkeys([part for part in parts if part != FALSE]))
    return TRUE if TRUE in kept else kept[0] if len(kept) == 1 else Or(kept)


def negated(formula: Formula) -> Formula:
    return FALSE if formula == TRUE else TRUE if formula == FALSE else Not(formula)


def merged(effects: Iterable[E]) -> tuple[E, ...]:
    """One effect in place of those that differ only in what they change, and none for those that change nothing."""
    found: dict[E, E] = {}
    for each in effects:
        if each.add or each.delete or each.assignments:
            frame = each.replace(add=(), delete=(), assignments=())
            own = found.get(frame, frame)
            found[frame] = each.replace(
                add=own.add + each.add, delete=own.delete + each.delete, assignments=own.assignments + each.assignments
            )
    return tuple(found.values())
