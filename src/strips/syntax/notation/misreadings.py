"""What the rules allow but hardly anybody means.

A space means "and" and any word is an atom, so `no Hambre`, `P v Q`, `(at a)` and `at x` all parse, and would give
a plan for another problem than the one meant. They are errors; a comma says that the atoms are meant as atoms.
"""

import re
from collections.abc import Container, Mapping

from strips.syntax.notation.nodes import NAME, WORD_END, Node
from strips.syntax.notation.page import Page

_ADVICE = {
    "no ni neg non del delete remove borrar eliminar quitar": "write 'not'",
    "false falso": "write 'not' before the atom",
    "add añadir agregar": "drop it",
    "y but pero": "write 'and'",
    "o v xor": "write 'or'",
    "if then when unless si entonces cuando implies iff": "write '->' in a condition (an effect cannot have one)",
    "is are the es son está están": "write 'At(Monkey, A)' in place of a sentence",
}
WORDS = {word: advice for words, advice in _ADVICE.items() for word in words.split()}
_KEYWORD = rf"(?i:and|or){WORD_END}"
# Few files need these, so `re` compiles them on first use.
_OPERAND = rf"[^\S\n]++(?!{_KEYWORD})(?:{NAME}(?P<arguments>\()?|[~¬(]|!(?!=))"
_WORD_BEFORE = r"(?<![\w'-])(?!(?i:and|or|not)\s)\w[\w'-]*+[^\S\n]++\Z"
_LISP = rf"\(\s*+(?!(?i:not)\s){NAME}(?:\s++(?!{_KEYWORD}|(?i:not)\s){NAME})++\s*+\)"
LONGEST_WORD = 60


def check_words(page: Page, uses: Mapping[str, list[Node]]) -> None:
    """`uses` has the atoms that are named like one of `WORDS`. One that also stands alone is really an atom."""
    for word, atoms in uses.items():
        operands = [re.compile(_OPERAND).match(page.text, atom.end) for atom in atoms]
        for atom, operand in zip(atoms, operands, strict=True):
            trails = word in ("false", "falso") and page.text.endswith(") ", 0, atom.start)
            if trails or (operand and (operand["arguments"] or all(operands))):
                message = f"'{atom.name}' would be read as an atom; {WORDS[word]}, or put a comma after it"
                page.error(message, atom.start, atom.end)


def check_group(page: Page, group: Node) -> None:
    """For parentheses around a whole formula, where they serve no purpose."""
    if re.compile(_LISP).fullmatch(page.text, group.start, group.end):
        name, *args = [part.name for part in group.parts[1:-1]]
        message = f"this looks like PDDL; write '{name}({', '.join(args)})', or put commas between separate atoms"
        page.error(message, group.start, group.end)


def check_loose_variable(page: Page, atom: Node) -> None:
    """For an atom without arguments that is named like a variable."""
    if re.compile(_WORD_BEFORE).search(page.text, max(0, atom.start - LONGEST_WORD), atom.start):
        message = f"the variable '{atom.name}' would be read as an atom; arguments go in parentheses"
        page.error(f"{message}, as in 'At({atom.name})'", atom.start, atom.end)


def check_functions(page: Page, functions: Mapping[str, Node], given: Container[str]) -> None:
    """A function that never has a value may be arithmetic that the notation lacks, or a subtraction without spaces."""
    for name, term in functions.items():
        before, _, after = name.rpartition("-")
        if name in given:
            continue
        if name in ("min", "max", "abs", "sqrt") and term.args:
            page.error(f"there is no '{term.name}'; the operators are + - * /", term.start, term.start + len(name))
        elif before in functions and (after in functions or after[:1].isdigit()):
            message = f"'{term.name}' would be read as one name; put spaces around the '-'"
            page.error(message, term.start, term.start + len(name))
