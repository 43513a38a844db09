"""A text with its file's name, positions in it, and the limits that every reader keeps to."""

from __future__ import annotations

from os import PathLike, fspath, fstat

from strips.errors import Diagnostic, InputError
from strips.limits import MEGABYTE, LimitReached, Status
from strips.limits.budget import Budget

MOST_MEGABYTES = 256  # of one file
MOST_BRACKETS = 10_000  # open at once
MOST_DEPTH = 100  # of a formula as a value, so that whatever recurses over one stays within Python's limit
MOST_VARIABLES = 500  # in scope at once; joins recurse over them
TOO_MANY_VARIABLES = f"too many variables: the limit is {MOST_VARIABLES} at once"
TOO_DEEP = f"nested too deeply: the limit is {MOST_DEPTH} levels"
TOO_LARGE = f"too large: the limit is {MOST_MEGABYTES} MB"
UNDECODABLE = "\ufffd"

Path = str | PathLike[str]


class Origin(Diagnostic):
    """Where something is defined, with the whole text of its file unless that is large."""

    text = ""
    is_pddl = False

    def next_use(self, word: str) -> Diagnostic:
        """Where a name next stands from this line on, or else this place."""
        import re

        for number, line in enumerate(self.text.split("\n")[self.line - 1 :], self.line):
            code = re.split(r";|#|//", line)[0]
            if use := re.search(rf"(?i)(?<![\w?-]){re.escape(word)}(?![\w-])", code):
                return Diagnostic("", self.file, number, use.start() + 1, len(word), line)
        return self


class Source:
    """`text` has no byte order mark and only "\\n" for line ends. Offsets count its characters."""

    def __init__(self, text: str, file: str = "<input>") -> None:
        if len(text) > MOST_MEGABYTES * MEGABYTE:
            raise InputError([Diagnostic(TOO_LARGE, file)])
        if "\0" in text:
            raise InputError([Diagnostic("not UTF-8 text (UTF-16, or binary data?); save it as UTF-8", file)])
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        self.text = str.__str__(text).removeprefix("\ufeff")  # compiled code takes no subclass of str
        self.file = file
        self.span = (0, len(self.text))  # of what is to be read
        self._latest = (1, 0, "")  # a line's number, offset and text, so that a pass through the file stays linear

    def part(self, start: int, end: int) -> Source:
        part = Source(self.text, self.file)
        part.span = (start, end)
        return part

    def origin(self, place: Diagnostic, is_pddl: bool = False) -> Origin:
        origin = tuple.__new__(Origin, place)
        origin.text = self.text if len(self.text) <= MEGABYTE else ""
        origin.is_pddl = is_pddl
        return origin

    def diagnostic(self, message: str, offset: int, length: int = 1) -> Diagnostic:
        number, start, line = self._latest
        if not start <= offset < start + len(line):
            text = self.text
            number += text.count("\n", start, offset) if start <= offset else -text.count("\n", offset, start)
            start = text.rfind("\n", 0, offset) + 1
            stop = text.find("\n", offset)
            line = text[start:stop] if stop >= 0 else text[start:]
            self._latest = (number, start, line)
        return tuple.__new__(Diagnostic, (message, self.file, number, offset - start + 1, length, line, "error"))


def read_source(path: Path, budget: Budget) -> Source:
    """Bytes that are not UTF-8 become `UNDECODABLE`, which is harmless in a comment and an error elsewhere."""
    file = fspath(path)
    pieces: list[str] = []
    try:
        with open(file, encoding="utf-8", errors="replace") as stream:
            size = fstat(stream.fileno()).st_size  # which is 0 for a pipe, so the pieces are counted too
            while max(size, (len(pieces) - 1) * MEGABYTE) <= MOST_MEGABYTES * MEGABYTE:
                piece = stream.read(MEGABYTE)
                budget.spend(len(piece))
                budget.limits.charge(2 * len(piece))
                pieces.append(piece)
                if len(piece) < MEGABYTE or "\0" in piece:  # binary data is refused without reading on
                    source = Source("".join(pieces), file)
                    budget.limits.refund(len(source.text))
                    return source
    except MemoryError:
        raise LimitReached(Status.OUT_OF_MEMORY) from None
    except OSError as error:
        raise InputError([Diagnostic(f"cannot read this file: {error.strerror}", file)]) from None
    raise InputError([Diagnostic(TOO_LARGE, file)])


def fold(name: str) -> str:
    """The model's form of a name: in lower case, and the same however its accents were encoded."""
    if name.isascii():
        return name.lower()
    from unicodedata import normalize

    return normalize("NFC", name.lower())


def unexpected(character: str) -> str:
    """The message for a character that has no place in the text."""
    if character == UNDECODABLE:
        return "this is not UTF-8 text; save the file as UTF-8"
    return f"unexpected character {repr(character) if character.isprintable() else f'U+{ord(character):04X}'}"
