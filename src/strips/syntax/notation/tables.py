"""Tables of actions: a row of headings, then a row for each action.

Cells end at tabs. In a table that was pasted flat, a list ends where a comma is missing, and a description at its
first atom. That reading is checked, since one empty cell would shift all the others.
"""

import re

from strips.syntax.notation.grammar import ENDS, NOTHING_WORDS, STARTS
from strips.syntax.notation.headings import WITHIN_ACTION, Heading, heading_of, nearest_wording, short_heading
from strips.syntax.notation.layout import FIRST_COLUMN, WORK_PER_HEADING, Section, outer_headings, report_heading
from strips.syntax.notation.nodes import NAME
from strips.syntax.notation.page import Page
from strips.syntax.notation.tokens import tokens

# Elsewhere these words may be atoms.
MORE_COLUMNS = dict.fromkeys(("agregar", "positive effects", "efectos positivos"), Heading.ADD)
MORE_COLUMNS |= dict.fromkeys(("remove", "eliminar", "quitar", "negative effects", "efectos negativos"), Heading.DELETE)
_WORDS = r"[^\W\d]++(?:&[^\W\d]++)?(?![\w(:])"
_COLUMN = re.compile(rf"\s*+(?P<both>(?P<first>{_WORDS})(?:[ -](?:de )?{_WORDS})?)")
_NAMED = re.compile(rf"\s*+(?:\d++[.)] ++)?{NAME}(?:\([^()\n]*+\))?:?")
_EMPTY = re.compile(rf"\s*+(?:{NOTHING_WORDS})(?!\S)")
_NOT = r"(?:(?i:not)\s++)?"
_FORMULA = re.compile(
    rf"(?<![\w'-])(?:{_NOT}{NAME}\s*+[,&∧^]\s*+){{0,20}}?(?:[¬~∃∀]|{_NOT}{NAME}(?:\(|\s*+[-+!]?[=≠<>≤≥]))"
)
_NO_PREDICATES = rf"(?<=\w)\([^()]*+\)|(?<![\w'-]){NAME}\s*+(?:!?=|≠)\s*+{NAME}"  # arguments, and x != y
ADVICE = "put tabs or bars between the cells, or '-' in an empty one"


def read_table(page: Page, start: int) -> list[Section]:
    """The sections of the table whose row of headings starts here, or none. The last is the text after the table."""
    cells = _cells(page, start)
    names = [page.text[first:last].strip().removesuffix(":") for first, last in cells]
    if len(names) > 1 and _is_first(names[0]) and _is_first(names[1]):  # the table stands in a cell of a larger one
        cells, names = cells[1:], names[1:]
    columns = [_column(name) for name in names[1:] if name]
    if _is_first(names[0]) and _is_header_row(columns):
        for name, (first, last) in zip(names[1:], cells[1:], strict=True):
            if name and not _column(name):
                span = page.first_line(first, last) or (first, last)
                report_heading(page, name, nearest_wording(name, strictly=False), *span)
        indent = page.text.count("\t", page.text.rfind("\n", 0, start) + 1, cells[0][0])
        headings = [Heading.ACTIONS, *[column or Heading.UNKNOWN for column in columns]]
        return _tabbed_rows(page, headings, cells[-1][1], indent, "" in names[: len(headings)])
    headings, at = _flat_headings(page, start)
    return _flat_rows(page, headings, at, _table_end(page, at)) if headings else []


def _table_end(page: Page, at: int) -> int:
    return next((start for _, start in outer_headings(page, at)), len(page.text))


def _is_first(name: str) -> bool:
    return heading_of(name) is Heading.ACTIONS or name.lower() in FIRST_COLUMN


def _column(name: str) -> Heading | None:
    heading = heading_of(name) or short_heading(name) or MORE_COLUMNS.get(name.lower())
    return heading if heading in WITHIN_ACTION else None


def _is_header_row(columns: list[Heading | None]) -> bool:
    """`Action`, a tab and `Add` alone start an action of that name."""
    return Heading.EFFECTS in columns or (len(columns) > 1 and any(columns))


def _line_end(page: Page, at: int) -> int:
    end = page.text.find("\n", at)
    return end if end >= 0 else len(page.text)


def _cells(page: Page, start: int) -> list[tuple[int, int]]:
    cells = []
    for text in page.text[start : _line_end(page, start)].split("\t"):
        cells.append((start, start + len(text)))
        start += len(text) + 1
    return cells


def _tabbed_rows(page: Page, headings: list[Heading], at: int, indent: int, aligned: bool) -> list[Section]:
    """With `aligned`, the headings have several tabs between them, so a tab no longer tells of an empty cell."""
    sections, end = [], _table_end(page, at)
    while (line := page.first_line(at, end)) and "\t" in page.text[line[0] : _line_end(page, line[0])]:
        page.budget.spend(WORK_PER_HEADING)
        cells = _cells(page, line[0])
        at = cells[-1][1]
        filled = [cell for cell in cells if page.first_line(*cell)]
        if len(filled) == len(headings):
            cells = filled
        elif page.text.count("\t", page.text.rfind("\n", 0, line[0]) + 1, line[0]) > indent:
            page.error("this row has no action in its first cell", *line)
            continue
        elif aligned or cells.index(filled[-1]) >= len(headings):
            counts = f"{len(filled)} cells, under {len(headings)} headings"
            page.error(f"this row has {counts}; write '-' in an empty one", *line)
            continue
        cells += [(at, at)] * (len(headings) - len(cells))
        sections += [Section(heading, cell[0], *cell, True) for heading, cell in zip(headings, cells, strict=False)]
    return [*sections, Section(Heading.ACTIONS, at, at)]


def _flat_headings(page: Page, at: int) -> tuple[list[Heading], int]:
    headings: list[Heading] = []
    while words := _COLUMN.match(page.text, at):
        group = "both" if _column(words["both"]) or _is_first(words["both"]) else "first"
        if _is_first(words[group]) and (not headings or (len(headings) == 1 and "\n" not in words[0])):
            headings = [Heading.ACTIONS]
        elif headings and (column := _column(words[group])) and column not in headings:
            headings.append(column)
        else:
            break
        at = words.end(group)
    return (headings, at) if len(headings) > 2 and _is_header_row([*headings[1:]]) else ([], at)


def _flat_rows(page: Page, headings: list[Heading], at: int, end: int) -> list[Section]:
    sections: list[Section] = []
    while line := page.first_line(at, end):
        page.budget.spend(WORK_PER_HEADING)
        heading, start = headings[len(sections) % len(headings)], line[0]
        at = _cell_end(page, heading, start, end)
        if at == start and heading is not Heading.DESCRIPTION:
            page.stop(f"expected the cell under '{heading.value}' here; {ADVICE}", start)
        sections.append(Section(heading, start, start, at, True))
    _check_cells(page, sections)
    if missing := len(sections) % len(headings):
        page.stop(f"this last row has {missing} cells, under {len(headings)} headings; {ADVICE}", sections[-missing].at)
    return [*sections, Section(Heading.ACTIONS, at, at)]


def _cell_end(page: Page, heading: Heading, start: int, end: int) -> int:
    if heading is Heading.DESCRIPTION:
        formula = _FORMULA.search(page.text, start, end)
        stop = formula.start() if formula else end
        dash = re.compile(r"(?<=\s)[-–—∅]\s*+$").search(page.text, start, stop)  # the next cell, which is empty
        return dash.start() if dash else stop
    if whole := (_NAMED if heading is Heading.ACTIONS else _EMPTY).match(page.text, start, end):
        return whole.end()
    at, depth, previous = start, 0, ""
    for token in tokens(page, start, end, quietly=True):
        if depth <= 0 and token.kind in STARTS and previous in ENDS:
            break
        at, previous = token.end, token.kind
        depth += (previous == "OPEN") - (previous == "CLOSE")
    return at


def _check_cells(page: Page, sections: list[Section]) -> None:
    """An action that is named like a predicate, or a description that ends in one, shows that cells have shifted."""
    formulas = list(page.text)
    for section in sections:
        if section.heading in (Heading.ACTIONS, Heading.DESCRIPTION):
            formulas[section.start : section.end] = " " * (section.end - section.start)
    predicates = set(re.findall(NAME, re.sub(_NO_PREDICATES, " ", "".join(formulas))))
    for section in sections:
        names = re.findall(NAME, page.text[section.start : section.end])
        if section.heading is Heading.ACTIONS and names and names[0] in predicates:
            page.stop(f"'{names[0]}' could be an action or an atom of the row before; {ADVICE}", section.start)
        if section.heading is Heading.DESCRIPTION and names and names[-1] in predicates:
            at = page.text.rfind(names[-1], section.start, section.end)
            page.stop(f"'{names[-1]}' could end the description or be an atom; {ADVICE}", at)
