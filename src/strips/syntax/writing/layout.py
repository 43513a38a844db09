"""What both writers need to set out text."""

from collections.abc import Iterable

WIDTH = 100


def filled(opening: str, items: Iterable[str], separator: str = "") -> str:
    """As many items on each line as fit, lined up after the opening. No item is broken."""
    lines: list[list[str]] = []
    room = 0
    for item in items:
        if len(item) > room:
            lines.append([])
            room = WIDTH - len(opening)
        lines[-1].append(item)
        room -= len(item) + len(separator) + 1
    return opening + f"{separator}\n{' ' * len(opening)}".join([f"{separator} ".join(line) for line in lines])
