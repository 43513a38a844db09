"""Lists of names with optional types: an action's parameters, a quantifier's variables, and the objects."""

import re
from collections.abc import Iterator

from strips.model.formulas import OBJECT
from strips.syntax.notation.layout import Section
from strips.syntax.notation.lexicon import Lexicon
from strips.syntax.notation.nodes import NAME, WORK_PER_TOKEN
from strips.syntax.notation.page import Page

_ITEM = re.compile(rf"(?P<name>{NAME})|[-–—:∈]\s*+(?P<type>{NAME})|[^\s,]")
_TYPE_FIRST = rf"\s*+(?P<type>{NAME})\s*+:(?P<names>[^:]*+)"
_HOW_TO_DECLARE = "; list its objects as in 'Objects: a, b - type'"
_LINE = r"\S.*+"

TypedNames = tuple[list[re.Match[str]], re.Match[str] | None]


def groups(page: Page, start: int, end: int) -> Iterator[TypedNames]:
    """`a, b - T` or `a b: T`. As in PDDL, a type is that of all the names since the type before it."""
    names: list[re.Match[str]] = []
    for item in _ITEM.finditer(page.text, start, end):
        page.budget.spend(WORK_PER_TOKEN)
        page.budget.limits.keep()
        if item["name"]:
            names.append(item)
        elif item["type"] and names:
            yield names, item
            names = []
        else:
            page.error(f"expected a name, not {item[0][0]!r}; a list looks like 'a, b - type'", item.start())
            break
    if names:
        yield names, None


def read_objects(words: Lexicon, sections: list[Section]) -> tuple[dict[str, tuple[str, ...]], list[str]]:
    """The types of each object, declared or only used, and all the types. Call it after all else is read."""
    objects: dict[str, tuple[str, ...]] = {}
    types = {OBJECT: None}
    for section in sections:
        for names, named_type in _declarations(words, section):
            kind = words.name(named_type["type"]) if named_type else OBJECT
            types[kind] = None
            for typed in names:
                if typed[0][0] == "?":
                    words.page.error("only a variable's name can start with '?'", *typed.span())
                name = words.objects[typed[0]]
                objects[name] = tuple(dict.fromkeys((*objects.get(name, ()), kind)))
    for name, at in words.types.items():
        if name not in types:
            wanted = words.others[name, ""]
            hint = words.page.hint(wanted, [words.others.get((known, ""), known) for known in types])
            words.page.error(f"unknown type '{wanted}'{hint or _HOW_TO_DECLARE}", at, at + len(wanted))
    untyped = (OBJECT,)
    return objects | {name: untyped for name in words.objects.values() if name not in objects}, list(types)


def _declarations(words: Lexicon, section: Section) -> Iterator[TypedNames]:
    """A line is a list of typed names, or `T: a, b`. Either may go on over several lines."""
    page, start = words.page, section.start
    leading_type, goes_on = None, False
    for line in re.compile(_LINE).finditer(page.text, section.start, section.end):
        first = re.compile(_TYPE_FIRST).fullmatch(page.text, *line.span())
        first = first if first and _starts_with_type(words, first) else None
        if first or not goes_on:
            yield from ((names, kind or leading_type) for names, kind in groups(page, start, line.start()))
            start = first.start("names") if first else line.start()
            leading_type = first or leading_type
            if first:
                yield [], first  # a type may have no objects
        goes_on = line[0].rstrip().endswith(",")
    yield from ((names, kind or leading_type) for names, kind in groups(page, start, section.end))


def _starts_with_type(words: Lexicon, line: re.Match[str]) -> bool:
    """`a: b` could be read both ways, so the types that parameters have decide."""
    after = line["names"].lower().replace(",", " ").split()
    return len(after) != 1 or (line["type"].lower() in words.types and after[0] not in words.types)
