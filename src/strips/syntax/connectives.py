"""Formulas and effects as every reader and writer puts them together."""

from collections.abc import Iterable
from typing import TypeVar

from strips.model.formulas import And, Formula
from strips.model.problem import Effect
from strips.model.walking import conjuncts

E = TypeVar("E", bound=Effect)


def conjoin(formulas: Iterable[Formula]) -> Formula:
    """Their flat conjunction, or the only one."""
    parts = [part for formula in formulas for part in conjuncts(formula)]
    return parts[0] if len(parts) == 1 else And(tuple(parts))


def merged(effects: Iterable[E]) -> tuple[E, ...]:
    """One effect in place of those that differ only in what they change."""
    alike: dict[E, list[E]] = {}
    for effect in effects:
        alike.setdefault(effect.replace(add=(), delete=(), assignments=()), []).append(effect)
    return tuple(
        frame.replace(
            add=tuple([atom for each in group for atom in each.add]),
            delete=tuple([atom for each in group for atom in each.delete]),
            assignments=tuple([change for each in group for change in each.assignments]),
        )
        for frame, group in alike.items()
    )
