"""`and`, `or` and `not` that leave out what is plainly true or false."""

from collections.abc import Iterable

from strips.model.formulas import FALSE, TRUE, And, Formula, Not, Or
from strips.model.walking import conjuncts


def all_of(parts: Iterable[Formula]) -> Formula:
    kept = tuple(dict.fromkeys([each for part in parts for each in conjuncts(part)]))
    return FALSE if FALSE in kept else kept[0] if len(kept) == 1 else And(kept)


def any_of(parts: Iterable[Formula]) -> Formula:
    kept = tuple(dict.fromkeys([part for part in parts if part != FALSE]))
    return TRUE if TRUE in kept else kept[0] if len(kept) == 1 else Or(kept)


def negated(formula: Formula) -> Formula:
    return FALSE if formula == TRUE else TRUE if formula == FALSE else Not(formula)
