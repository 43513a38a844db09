"""Cuts a file into sections at its headings. A heading that is mistyped is reported, and still cuts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from strips.syntax.notation.headings import OPENINGS, WITHIN_ACTION, Heading, heading_of, nearest_wording, short_heading
from strips.syntax.notation.page import Page

WORK_PER_HEADING = 5000
_WORD = r"[^\W\d]++(?![\w(])"
_LINE_START = re.compile(
    rf"^[^\S\n]*+(?P<words>(?!(?i:exists|forall)\b)(?P<first>{_WORD})(?:(?: *+& *+| ++(?:de ++)?|-){_WORD})?)"
    r"(?:(?P<colon>[^\S\n]*+:(?!=))|(?P<tab> *+\t)|(?=[^\S\n]*+(?:$|[\w=!~¬(])))",
    re.MULTILINE,
)
_WORD_AHEAD = rf"\s*+(?P<word>{_WORD})"
# Slides put an action's headings after one another in a line, or each after a dash.
_SLIDE_MARKS = re.compile(
    r"(?P<atom>\)):? ++(?=(?:P&D|[PADE]|(?i:pre|eff|efe|pos|add|del)\w*+):(?!=))"
    r"|[-–] (?<!\S. )(?<!\S . )(?=[\w&]++(?:\([^()\n]*+\))?:\s)"
)
FIRST_COLUMN = ("name", "action name", "nombre")  # of a table, besides the words for actions


class Section(NamedTuple):
    """A heading and the text under it. An action's header is the text under `Heading.ACTIONS`."""

    heading: Heading
    at: int  # where the heading starts
    start: int
    end: int = 0
    is_cell: bool = False  # of a table


def sections(page: Page) -> list[Section]:
    page.text = _SLIDE_MARKS.sub(lambda mark: mark[0][:-1] + "\n" if mark["atom"] else " " * len(mark[0]), page.text)
    found = list(_headings(page))
    if before := page.first_line(0, found[0].at if found else len(page.text)):
        found.insert(0, Section(Heading.ACTIONS, before[0], before[0]))  # only a header may stand there
    ends = [section.at for section in found[1:]] + [len(page.text)]
    return [each if each.is_cell else Section(*each[:3], end) for each, end in zip(found, ends, strict=False)]


def outer_headings(page: Page, start: int) -> Iterator[tuple[Heading, int]]:
    """Those that stand outside actions, each with where its line starts."""
    for line in _LINE_START.finditer(page.text, start):
        heading = heading_of(line["words"]) if line["colon"] or line["tab"] else None
        if heading and heading not in WITHIN_ACTION:
            yield heading, line.start()


def _headings(page: Page) -> Iterator[Section]:
    current = Section(Heading.ACTIONS, 0, 0)
    for line in _LINE_START.finditer(page.text):
        page.budget.spend(WORK_PER_HEADING)
        if line.start("words") < current.start:  # within a table
            continue
        if table := _table(page, line):
            yield Section(Heading.ACTIONS, line.start(), table[0].at)  # which ends the section before it
            yield from table
            current = table[-1]
            continue
        if heading := _heading(page, line, current):
            yield (current := Section(heading, line.start("words"), line.end()))
        elif section := _misspelt(page, line, current) or _unpunctuated(page, line, current):
            yield (current := section)


def _heading(page: Page, line: re.Match[str], current: Section) -> Heading | None:
    if short := line["colon"] and short_heading(line["words"]):
        return None if current.heading is Heading.OBJECTS or _heads_action(page, line.end(), False) else short
    return heading_of(line["words"]) if line["colon"] or line["tab"] else None


def _table(page: Page, line: re.Match[str]) -> list[Section]:
    """The sections of a table whose row of headings starts on this line, maybe after `Actions:`."""
    if heading_of(line["first"]) is not Heading.ACTIONS and line["first"].lower() not in FIRST_COLUMN:
        return []
    after = re.compile(_WORD_AHEAD).match(page.text, line.end() if line["colon"] else line.end("first"))
    if not after or (line["colon"] and "\n" in after[0]):
        return []
    from strips.syntax.notation.tables import read_table

    return read_table(page, after.start("word") if line["colon"] else line.start("words"))


def _misspelt(page: Page, line: re.Match[str], current: Section) -> Section | None:
    """Other words may end in a colon too (`Wait:`, or `A: Block` among objects), and atoms in a tab."""
    if current.heading is Heading.OBJECTS or not (line["colon"] or (line["tab"] and current.heading in WITHIN_ACTION)):
        return None
    innocent = line["tab"] or _heads_action(page, line.end())
    meant = nearest_wording(line["words"], strictly=bool(innocent))
    if innocent and not meant:
        return None
    report_heading(page, line["words"], meant, *line.span("words"))
    return Section(heading_of(meant or "") or Heading.UNKNOWN, line.start("words"), line.end())


def report_heading(page: Page, words: str, meant: str | None, start: int, end: int) -> None:
    page.error(f"unknown heading '{words}'" + (f"; did you mean '{meant}'?" if meant else ""), start, end)


def _unpunctuated(page: Page, line: re.Match[str], current: Section) -> Section | None:
    """A heading without its colon, which would otherwise pass for an atom."""
    group = "words" if heading_of(line["words"]) else "first"
    words, (at, end) = line[group], line.span(group)
    heading = heading_of(words)
    if not heading or page.text.startswith("-", end) or _heads_action(page, end):
        return None
    if current.heading is Heading.OBJECTS and heading in WITHIN_ACTION:
        return None
    if current.heading is Heading.DESCRIPTION and page.indent(at) > page.indent(current.at):
        if "(" not in page.text[at : page.text.find("\n", at)]:
            return None
    as_atom = "" if " " in words else f", or '{words}()' for an atom"
    page.error(f"a heading ends in a colon or a tab; write '{words}:'{as_atom}", at, end)
    return Section(heading, at, end)


def _heads_action(page: Page, offset: int, short: bool = True) -> bool:
    """Whether the line ends at `offset`, and the next one opens the body of an action."""
    following = page.first_line(offset, len(page.text))
    start = page.text.rfind("\n", offset, following[0]) + 1 if following else 0
    line = _LINE_START.match(page.text, start) if start else None
    if line and short and line["colon"] and short_heading(line["words"]):
        return True
    return bool(line and heading_of(line["words"]) in OPENINGS)
