"""From tokens to trees. A section is a list of formulas, each parsed alone, so that one error hides no other.

Starting lark takes longer than solving a textbook task. A formula that is only literals joined by "and" has no
structure to find, so the parser is built when the first other formula turns up.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from strips.syntax.notation.layout import Section
from strips.syntax.notation.misreadings import check_group
from strips.syntax.notation.nodes import WORK_PER_TOKEN, Node
from strips.syntax.notation.page import Page
from strips.syntax.notation.tokens import tokens
from strips.syntax.source import MOST_DEPTH

if TYPE_CHECKING:
    from lark import Lark, Token, Tree

ENDS = ("ATOM", "CLOSE", "BROKEN")
STARTS = ("ATOM", "NOT", "QUANTIFIER", "OPEN", "BROKEN")
_LITERALS = re.compile(r"(?:NOT )?ATOM(?: _AND (?:NOT )?ATOM)*+")
NOTHING_WORDS = r"(?i:none|nothing|true|ningun[oa]|nada|[-–—∅]|\{ *+\})"
NOTHING = re.compile(rf"\s*+{NOTHING_WORDS}\.?\s*+")


def section_trees(page: Page, section: Section) -> Iterator[Node]:
    """The formulas under a heading. Tables have a word or a dash where there are none."""
    start, end = section.start, section.end
    for tree in () if NOTHING.fullmatch(page.text, start, end) else trees(page, start, end):
        if tree.kind == "group":
            check_group(page, tree)
        yield tree


def trees(page: Page, start: int, end: int) -> Iterator[Node]:
    """The well-formed formulas of a stretch of text. The others are reported."""
    for run in _runs(page, start, end):
        if len(run) == 1 and run[0].kind == "ATOM":
            yield run[0]
        elif _LITERALS.fullmatch(kinds := " ".join([token.kind for token in run])):
            yield _literals(run)
        elif "BROKEN" not in kinds and (tree := _parse(page, run)):
            yield tree


def _runs(page: Page, start: int, end: int) -> Iterator[list[Node]]:
    """The tokens of each formula: outside parentheses, it ends at a comma or where another one starts."""
    run: list[Node] = []
    depth = 0
    page.budget.limits.keep((end - start) // 8)  # about a value for each atom and each sign
    for token in tokens(page, start, end):
        kind = token.kind
        if depth <= 0 and run and (kind == "_COMMA" or (kind in STARTS and run[-1].kind in ENDS)):
            yield run
            run, depth = [], 0
        if run or kind != "_COMMA":
            run.append(token)
            depth += (kind == "OPEN") - (kind == "CLOSE")
            if depth > MOST_DEPTH:
                page.refuse_nesting(token.start)
    if run:
        yield run


def _literals(run: list[Node]) -> Node:
    parts = [
        Node("negation", before.start, token.end, parts=(before, token)) if before.kind == "NOT" else token
        for before, token in zip([run[-1], *run], run, strict=False)
        if token.kind == "ATOM"
    ]
    return parts[0] if len(parts) == 1 else Node("conjunction", run[0].start, run[-1].end, parts=tuple(parts))


@cache
def _parser() -> Lark:
    from lark import Lark

    return Lark.open("formulas.lark", rel_to=__file__, start="formula", parser="lalr")


def _parse(page: Page, run: list[Node]) -> Node | None:
    from lark import Token, UnexpectedToken

    parser = _parser().parse_interactive("")
    try:
        for index, token in enumerate(run):
            page.budget.spend(WORK_PER_TOKEN)
            parser.feed_token(Token(token.kind, "", start_pos=index))
        return _node(page, run, parser.feed_token(Token("$END", "")), 0)
    except UnexpectedToken as error:
        _report(page, run, None if error.token.type == "$END" else token)
        return None


def _node(page: Page, run: list[Node], tree: Tree[Token] | Token, depth: int) -> Node:
    if isinstance(tree, str):
        return run[tree.start_pos or 0]
    if depth > MOST_DEPTH:
        page.refuse_nesting(run[0].start)
    parts = tuple([_node(page, run, child, depth + (tree.data != "group")) for child in tree.children])
    return Node(str(tree.data), parts[0].start, parts[-1].end, parts=parts)


def _report(page: Page, run: list[Node], token: Node | None) -> None:
    """Say what is wrong with `token`, or with ending where the run does."""
    opened = []
    for earlier in run[: run.index(token) if token else None]:
        if earlier.kind == "OPEN":
            opened.append(earlier)
        elif earlier.kind == "CLOSE":
            opened.pop()
    if token and token.kind == "CLOSE" and not opened:
        page.error(f"this '{page.text[token.start]}' closes nothing", token.start, token.end)
    elif token:
        page.error(f"expected an atom before '{page.text[token.start : token.end]}'", token.start, token.end)
    elif opened:
        page.error(f"this '{page.text[opened[-1].start]}' is never closed", opened[-1].start, opened[-1].end)
    else:
        page.error(f"expected an atom after '{page.text[run[-1].start : run[-1].end]}'", run[-1].start, run[-1].end)
