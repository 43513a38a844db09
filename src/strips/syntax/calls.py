"""A name with its arguments, as atoms and steps are written: `(at a b)`, `At(A, B)` or `at a b`."""

from __future__ import annotations

from strips.syntax.source import fold

Call = tuple[str, tuple[str, ...]]


def split_call(given: str) -> Call | None:
    """The folded name and arguments, or None if the text is anything more or less than one call."""
    text = given.lower() if given.isascii() else fold(given)  # a plain str, even from a subclass
    words: list[str] = []
    start, opened, closed = -1, False, False
    for at in range(len(text) + 1):
        character = text[at] if at < len(text) else " "
        if "a" <= character <= "z" or not (character in " ()," or character.isspace()):
            if closed or character in ';:"`[]{}' or character < " " or character == "\ufffd":
                return None
            if start < 0:
                start = at
            continue
        if character == "(":
            if opened or words:  # a bracket comes first, or touches the name
                return None
            opened = True
        elif character == ")":
            if closed or not opened:
                return None
            closed = True
        elif character == "," and (closed or not opened):
            return None
        if start >= 0:
            words.append(text[start:at])
            start = -1
    if opened != closed or not words:
        return None
    return words.pop(0), tuple(words)
