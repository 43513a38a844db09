"""The text being read, and the complaints about it."""

import re
from collections.abc import Iterable
from typing import NoReturn

from strips.errors import Diagnostic
from strips.limits.budget import Budget
from strips.syntax.complaints import Complaints, nearest
from strips.syntax.source import TOO_DEEP, UNDECODABLE, Source, unexpected

WORK_PER_HINT = 2_000_000
# What web pages, PDFs and word processors put in for plain characters, or between them.
PASTED = {
    "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad": "",
    "\u00a0\u2007\u202f•◦▪": " ",
    "\u0085\u2028\u2029\v": "\n",
    "\u2010\u2011": "-",
    "’′": "'",
}
_COMMENT = r"(?:#|//|```).*|\*\*"  # and Markdown's code fences and marks for bold
_LINE = re.compile(r"\S.*")


class Page:
    """`text` has spaces for comments, so that its offsets are those of the source."""

    def __init__(self, text: str, file: str, budget: Budget) -> None:
        self.source = Source(text if text.isascii() else _plain(text), file)
        budget.limits.charge(len(text))
        self.text = self.source.text
        if self._has_any("#/*`"):  # a hundred times faster than the expression
            self.text = re.sub(_COMMENT, lambda comment: " " * len(comment[0]), self.text)
        if self._has_any("|\\$"):
            from strips.syntax.notation.markup import without_markup

            self.text = without_markup(self.text)
        self.has_relations = self._has_any("=<≤⩽≥⩾≠←") or (">" in self.text and ">" in self.text.replace("->", ""))
        budget.limits.check()
        self.budget = budget
        self.complaints = Complaints()
        if UNDECODABLE in self.text:
            self.stop(unexpected(UNDECODABLE), self.text.index(UNDECODABLE))

    def _has_any(self, characters: str) -> bool:
        return any(character in self.text for character in characters)

    def place(self, start: int, end: int = 0, message: str = "") -> Diagnostic:
        place = self.source.diagnostic(message, start, max(1, end - start))
        room = len(place.source) - place.column + 1
        return place if place.length <= room else place._replace(length=max(1, room))

    def error(self, message: str, start: int, end: int = 0) -> None:
        self.complaints.error(self.place(start, end, message))

    def warn(self, message: str, start: int, end: int = 0) -> None:
        self.complaints.warn(self.place(start, end, message))

    def stop(self, message: str, start: int) -> NoReturn:
        """Report an error after which there is no reading on."""
        self.error(message, start)
        self.complaints.settle()
        raise AssertionError("settle raises when there is an error")

    def refuse_nesting(self, start: int) -> NoReturn:
        self.stop(f"this formula is {TOO_DEEP}", start)

    def hint(self, typed: str, known: Iterable[str]) -> str:
        """The end of a message that suggests the nearest name, or nothing if none is near."""
        guess = self.nearest(typed, known)
        return f"; did you mean '{guess}'?" if guess else ""

    def nearest(self, typed: str, known: Iterable[str]) -> str:
        self.budget.spend(WORK_PER_HINT)
        spellings = {name.lower(): name for name in known}
        return spellings.get(nearest(typed.lower(), spellings) or "", "")

    def first_line(self, start: int, end: int) -> tuple[int, int] | None:
        """The span of the first line in a stretch that is not blank."""
        line = _LINE.search(self.text, start, end)
        return (line.start(), line.start() + len(line[0].rstrip())) if line else None

    def indent(self, offset: int) -> int:
        return len(self.text[self.text.rfind("\n", 0, offset) + 1 : offset].expandtabs())


def _plain(text: str) -> str:
    from unicodedata import normalize

    for characters, plain in PASTED.items():
        for character in characters:
            text = text.replace(character, plain)
    return normalize("NFC", text)
