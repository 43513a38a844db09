"""Infix arithmetic, and the comparisons and changes of values that are written with it.

A `(` may open an expression as well as a formula, and only a sign after its `)` tells which. So the tokenizer first
tries to read a whole relation here, by recursive descent, and takes it as one token.
"""

import re

from strips.syntax.notation.nodes import NAME, TERM, WORK_PER_TOKEN, Node
from strips.syntax.notation.page import Page
from strips.syntax.source import MOST_DEPTH

RELATIONS = {"≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">=", "==": "=", "≠": "!=", "←": ":="}
OPERATORS = {"×": "*", "·": "*", "÷": "/", "−": "-", "–": "-"}
_SIGN = re.compile(r"[^\S\n]*+([-+*/:<>!]=|==|=(?!>)|<(?!->|>)|[>≤⩽≥⩾≠←])")
_LEVELS = re.compile(r"[^\S\n]*+([-+−–])(?![=>])"), re.compile(r"[^\S\n]*+([*/×·÷])(?!=)")
_OPERAND = re.compile(
    rf"""\s*+(?: (?P<NUMBER>(?:[0-9]++(?:\.[0-9]++)?|\.[0-9]++)(?:[eE][-+]?[0-9]++)?)(?![\w'(])
    | (?P<TERM>(?P<name>{NAME})(?:\(\s*+(?P<args>(?:{TERM}(?:(?:\s*+,|\s)\s*+{TERM})*+)?)\s*+\)|(?!\()))
    | (?P<minus>[-−–]) | (?P<open>\() )""",
    re.VERBOSE,
)
_CLOSE = re.compile(r"\s*+\)")
# What would otherwise pass for an atom after the relation, as in `2,5` and `x ^ 2`, or be a stray sign.
_LOOSE = re.compile(
    rf"(?:(?P<glued>,(?=\d))|[^\S\n]*+[,^]?[^\S\n]*+)(?!{NAME}\()(?P<number>\d++)(?!\w)|[^\S\n]*+(?P<sign>[<>≤≥])"
)
_FLOORED = re.compile(r"(?m) *+(//) *+\d++ *+(?:,|$)")
LOOSE_NUMBER = "expected + - * or / before this number; decimals take a point, and thousands no separator"
CHAINED = "a comparison has two sides; write '0 <= Fuel, Fuel <= 9'"


def read_relation(page: Page, start: int, end: int) -> Node | None:
    """The comparison or change that starts here, if one does. Its parts are its sides."""
    left = read_sum(page, start, end)
    sign = left and _SIGN.match(page.text, left.end, end)
    if not left or not sign:
        return None
    name, right = RELATIONS.get(sign[1], sign[1]), read_sum(page, sign.end(), end)
    if not right:
        page.error(f"expected a number or a function after '{sign[1]}'", *sign.span(1))
        return Node("BROKEN", left.start, sign.end())
    if loose := _LOOSE.match(page.text, right.end, end):
        following = None if loose["sign"] or loose["glued"] else read_sum(page, loose.start("number"), end)
        if not following or not _SIGN.match(page.text, following.end, end):
            start = loose.end() - len(loose[0].lstrip())
            page.error(CHAINED if loose["sign"] else LOOSE_NUMBER, start, loose.end())
            return Node("BROKEN", left.start, loose.end())
    if halved := _FLOORED.match(page.source.text, right.end):
        page.error("'//' starts a comment; a quotient is written with '/', and is exact", *halved.span(1))
    names = tuple([page.text[side.start : side.end] for side in (left, right)])
    may_be_objects = name in ("=", "!=") and all(re.fullmatch(NAME, each) for each in names)
    return Node("ATOM", left.start, right.end, name, names if may_be_objects else (), (left, right))


def read_sum(page: Page, start: int, end: int, depth: int = 0, level: int = 0) -> Node | None:
    """The longest expression that starts here. A run of one operator is one node."""
    if level == len(_LEVELS):
        return _read_operand(page, start, end, depth)
    first = read_sum(page, start, end, depth, level + 1)
    if not first:
        return None
    operator, operands = "", [first]
    while (sign := _LEVELS[level].match(page.text, operands[-1].end, end)) and (
        operand := read_sum(page, sign.end(), end, depth, level + 1)
    ):
        if operator not in ("", OPERATORS.get(sign[1], sign[1])):
            operands, depth = [_operation(operator, operands)], depth + 1
        operator = OPERATORS.get(sign[1], sign[1])
        operands.append(operand)
    if depth > MOST_DEPTH:
        page.refuse_nesting(first.start)
    return _operation(operator, operands) if operator else first


def _operation(operator: str, operands: list[Node]) -> Node:
    return Node("operation", operands[0].start, operands[-1].end, operator, parts=tuple(operands))


def _read_operand(page: Page, start: int, end: int, depth: int) -> Node | None:
    page.budget.spend(WORK_PER_TOKEN)
    found = _OPERAND.match(page.text, start, end)
    if not found or depth > MOST_DEPTH:
        return None
    kind = found.lastgroup or ""
    start = found.start(kind)
    if kind == "minus":
        inner = _read_operand(page, found.end(), end, depth + 1)
        return inner and Node("operation", start, inner.end, "-", parts=(inner,))
    if kind == "open":
        inner = read_sum(page, found.end(), end, depth + 1)
        closing = inner and _CLOSE.match(page.text, inner.end, end)
        return Node("operation", start, closing.end(), "+", parts=(inner,)) if inner and closing else None
    args = tuple((found["args"] or "").replace(",", " ").split())
    return Node(kind, start, found.end(), found["name"] or found[kind], args)
