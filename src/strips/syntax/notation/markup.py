"""Markdown tables and LaTeX as plain notation. Each rewrite keeps the length, so offsets stay those of the source."""

import re

SYMBOLS = {
    "neg lnot sim": "¬",
    "land wedge": "∧",
    "lor vee": "∨",
    "to rightarrow Rightarrow implies": "→",
    "gets leftarrow": "←",
    "ne neq": "≠",
    "le leq leqslant": "≤",
    "ge geq geqslant": "≥",
    "forall": "∀",
    "exists": "∃",
    "in": "∈",
    "times cdot": "*",
    "emptyset varnothing": "∅",
    "quad qquad left right displaystyle textstyle": "",
}
COMMANDS = {name: symbol for names, symbol in SYMBOLS.items() for name in names.split()}
_WRAPPER = r"\\(?:text(?:it|bf|sc|tt|rm|sf)?|math(?:it|bf|rm|tt|sf)|operatorname|emph|mbox)\s*+\{(?P<inner>[^{}]*+)\}"
_STYLED = r"(?P<shown>[¬∧∨→≠≤≥]\s*+)?\{\\(?:display|text)style(?P<inner>(?:[^{}]|\{[^{}]*+\})*+)\}"
_SUBSCRIPTED = r"(?<!\w)(?=\w*+(?:\\_|(?<=_)\{))(?:\w|\\_|(?<=_)\{\w++\})++"
_DOLLARS = r"(?<=\w)\([\w\s,$?'-]*+\)|\$"
_RULE = r"[ \t|:+=-]*+"
_BARRED_LINES = r"(?m)(?:^[^|\n]*+\|.*+\n?)++"


def without_markup(text: str) -> str:
    text = _without_bars(text) if "|" in text else text
    return _without_latex(text) if "\\" in text or re.search(r"\$\w|\)\$", text) else text


def _without_latex(text: str) -> str:
    text = re.sub(_SUBSCRIPTED, lambda name: re.sub(r"[\\{}]", "", name[0]).rjust(len(name[0])), text)
    for _ in range(2):  # one wrapper may hold another; a name moves right, to touch its `(`
        text = re.sub(_WRAPPER, lambda wrapper: wrapper["inner"].rjust(len(wrapper[0])), text)
    text = re.sub(_STYLED, _unstyled, text)
    text = re.sub(r"\\(?:([A-Za-z]++)|[ ,;:!()\[\]\\]|(?=[{}&]))", _symbol, text)
    return re.sub(_DOLLARS, lambda piece: re.sub(r"^\$|(?<=\w)\$|\$(?=\w)", " ", piece[0]), text)


def _unstyled(formula: re.Match[str]) -> str:
    """Wikipedia gives a symbol twice when it is copied: as it looks, and then as its source."""
    shown, inner = formula["shown"] or "", formula["inner"]
    if shown and COMMANDS.get(inner.strip()[1:]) == shown[0]:
        inner = ""
    return shown + inner.rjust(len(formula[0]) - len(shown))


def _symbol(command: re.Match[str]) -> str:
    return (COMMANDS.get(command[1], command[0]) if command[1] else "").ljust(len(command[0]))


def _without_bars(text: str) -> str:
    """A Markdown table with tabs between its cells. Elsewhere a bar means "or"."""
    return re.sub(_BARRED_LINES, _tabbed, text)


def _tabbed(block: re.Match[str]) -> str:
    lines = block[0].split("\n")
    rules = [bool("-" in line and re.fullmatch(_RULE, line)) for line in lines]
    return "\n".join(
        [
            " " * len(line) if rule else _row(line) if any(rules) or re.fullmatch(r"\s*+\|.*\|\s*+", line) else line
            for line, rule in zip(lines, rules, strict=True)
        ]
    )


def _row(line: str) -> str:
    line = re.sub(r"(?i)\t|`|<br\s*+/?>|^\s*+\||(?<!\\)\|\s*+$", lambda mark: " " * len(mark[0]), line)
    return re.sub(r"\\?\|", lambda bar: "\t" if bar[0] == "|" else " |", line)
