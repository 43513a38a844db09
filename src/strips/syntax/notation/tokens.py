"""The words and signs of a formula. A whole atom, a comparison and a quantifier's head are one token each."""

import re
from collections.abc import Iterator

from strips.syntax.notation.nodes import AND, NAME, TERM, WORD_END, WORK_PER_TOKEN, Node
from strips.syntax.notation.page import Page
from strips.syntax.source import unexpected

_TOKEN = re.compile(
    rf"""\s*+(?:
      (?P<_COMMA>,(?:\s*+(?i:and){WORD_END})?|\.(?=[^\S\n]*+(?:\n|\Z)))
    | (?P<NOT>(?i:not){WORD_END}|[~¬]|!(?!=))
    | (?P<_AND>{AND})
    | (?P<_OR>(?i:or){WORD_END}|\|\|?|∨)
    | (?P<QUANTIFIER>(?:(?i:exists|forall){WORD_END}(?!\()|[∃∀])[^:()\n]*+:?)
    | (?P<ATOM>(?P<name>{NAME})(?:
        \(\s*+(?P<args>(?:{TERM}(?:(?:\s*+,|\s)\s*+{TERM})*+)?)\s*+\)
        | \s*+(?P<sign>=(?!>)=?|!=|≠)\s*+(?P<other>{TERM})
        | (?P<broken>\((?:[^()\n]|\([^()\n]*+\))*+\)?)
        | (?P<apart>[^\S\n]++\(\s*+(?!(?i:not)\s){TERM}(?:\s*+,\s*+{TERM})*+\s*+\))
      )?)
    | (?P<_IMPLIES>->|=>|[→⇒]) | (?P<OPEN>[(\[{{]) | (?P<CLOSE>[)\]}}]) | (?P<stray>.)
    )""",
    re.VERBOSE,
)
_SIGN_AHEAD = r"\(|[^\S\n]*+(?![-=]>)(?:[-+*/=<>≤⩽≥⩾≠←×·÷−–]|[:!]=)"
_HINTS = {
    "-": "; write 'not' for a negation, and no bullets",
    ";": "; a comma means 'and', and '#' starts a comment",
    ":": "; a heading starts its own line",
    "<": "; 'different' is '!=', and there is no '<->'",
    "\\": "; of LaTeX, only the signs of logic and their wrappers are read",
    **dict.fromkeys("+*/", "; arithmetic stands in a comparison or a change, such as 'Fuel(r) -= 2 * Load(r)'"),
    "$": "; it stands for any object in a deleted atom",
}


def tokens(page: Page, start: int, end: int, quietly: bool = False) -> Iterator[Node]:
    """The tokens of a stretch of text. What is no token has the kind BROKEN, and is reported unless `quietly`."""
    sign_ahead = re.compile(_SIGN_AHEAD) if page.has_relations else None  # a file without numbers does not pay for them
    while found := _TOKEN.match(page.text, start, end):
        page.budget.spend(WORK_PER_TOKEN)
        kind = found.lastgroup or ""
        first, start = found.span(kind)
        if sign_ahead and _may_be_numeric(found, sign_ahead) and (relation := _relation(page, first, end)):
            start = relation.end
            yield relation
        elif (args := found["args"]) is not None:
            yield Node(kind, first, start, found["name"], tuple(args.replace(",", " ").split()))
        elif sign := found["sign"]:
            yield Node(kind, first, start, "=" if sign[0] == "=" else "!=", (found["name"], found["other"]))
        elif complaint := _complaint(found):
            if not quietly:
                page.error(complaint, first, start)
            yield Node("BROKEN", first, start)
        else:
            yield Node(kind, first, start, found["name"] or "")


def _may_be_numeric(found: re.Match[str], sign_ahead: re.Pattern[str]) -> bool:
    if found.lastgroup != "ATOM":
        return found.lastgroup in ("OPEN", "stray")
    if found["sign"] and (found["name"][0].isdigit() or found["other"][0].isdigit()):
        return True
    return sign_ahead.match(found.string, found.end()) is not None


def _relation(page: Page, start: int, end: int) -> Node | None:
    from strips.syntax.notation.arithmetic import read_relation

    return read_relation(page, start, end)


def argument_span(page: Page, atom: Node, typed: str) -> tuple[int, int]:
    """Where an argument stands in its atom."""
    start = atom.start if atom.is_relation else atom.start + len(atom.name)
    return next(term.span() for term in re.compile(TERM).finditer(page.text, start, atom.end) if term[0] == typed)


def _complaint(found: re.Match[str]) -> str | None:
    name = found["name"]
    if stray := found["stray"]:
        return unexpected(stray) + _HINTS.get(stray, "")
    if found["QUANTIFIER"] and not found["QUANTIFIER"].endswith(":"):
        return "a quantifier's variables end in a colon, as in 'exists x y: P(x, y)'"
    if broken := found["broken"]:
        if broken.count("(") > broken.count(")"):
            return f"the '(' after '{name}' is not closed; its arguments are names with commas between them"
        return f"the arguments of '{name}' must be names with commas between them"
    if found["apart"]:
        return f"an atom's '(' touches its name; remove the space after '{name}'"
    return None
