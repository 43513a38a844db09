"""Choosing subsets. The extreme ones are found by halving (Junker, "QuickXplain", 2004)."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


def largest(items: Sequence[T], allowed: Callable[[list[T]], bool]) -> list[T]:
    """An allowed subset to which no item could be added when its turn came. Earlier items go first, in bulk."""
    kept: list[T] = []
    chunks = [items] if items else []
    while chunks:
        chunk = chunks.pop()
        if allowed([*kept, *chunk]):
            kept += chunk
        elif len(chunk) > 1:
            chunks += [chunk[len(chunk) // 2 :], chunk[: len(chunk) // 2]]
    return kept


def smallest(items: Sequence[T], enough: Callable[[list[T]], bool]) -> list[T]:
    """Of items that are enough together, a subset that still is. Later items are the first to go."""

    def without(gone: list[T]) -> list[T]:
        absent = set(gone)
        return [item for item in items if item not in absent]

    return without(largest(items[::-1], lambda gone: enough(without(gone))))


def first_of_each(items: Iterable[T], kind: Callable[[T], object]) -> list[T]:
    first: dict[object, T] = {}
    for item in items:
        first.setdefault(kind(item), item)
    return list(first.values())
