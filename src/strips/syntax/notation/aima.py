"""The form of Russell and Norvig's book: `Init(…)`, `Goal(…)` and `Action(Fly(p, from, to), PRECOND: … EFFECT: …)`.

It is rewritten as headings, character for character, so that every offset stays that of the source.
"""

import re
from collections import Counter

from strips.model.formulas import EQUALS, Atom
from strips.model.problem import Action
from strips.model.walking import leaves, terms_read
from strips.syntax.notation.headings import Heading
from strips.syntax.notation.layout import WORK_PER_HEADING, outer_headings
from strips.syntax.notation.meaning import Meaning
from strips.syntax.notation.nodes import Node
from strips.syntax.notation.page import Page
from strips.syntax.notation.tokens import argument_span

_INIT = re.compile(r"(?im)^[^\S\n]*+init ?\(")
_PIECE = (
    r"(?im)(?P<wrapper>^[^\S\n]*+(?:init|goal|action) ?\()|[()]|(?:,|(?<![\s,])(?=\s))\s*+(?=(?:precond|effect)s? ?:)"
)


def unwrap(page: Page) -> bool:
    """Rewrite the page if it is in this form, and say whether it was."""
    if not _INIT.search(page.text) or Heading.INIT in dict(outer_headings(page, 0)):
        return False
    opened: list[re.Match[str]] = []

    def rewritten(piece: re.Match[str]) -> str:
        page.budget.spend(WORK_PER_HEADING)
        if piece[0].endswith("("):
            opened.append(piece)
            return piece[0][:-1] + ":" if piece["wrapper"] and len(opened) == 1 else piece[0]
        if piece[0] == ")":
            return " " if opened and opened.pop()["wrapper"] and not opened else ")"
        return "\n".ljust(len(piece[0]))

    page.text = re.sub(_PIECE, rewritten, page.text)
    if opened:
        page.stop("this '(' is never closed", opened[0].end() - 1)
    return True


def pinned(meaning: Meaning, header: Node) -> list[Atom]:
    """In the book a capital letter marks a constant, also in a header: `PutOn(t, Axle)`. Unbinds those names."""
    constants = [typed for typed in meaning.bound if typed[0].isupper()]
    for typed in constants:
        meaning.variables.pop(typed.lower(), None)
        meaning.constants[typed] = header
    return [Atom(EQUALS, (meaning.bound.pop(typed), meaning.words.object(typed, header))) for typed in constants]


def check_free_variables(actions: list[tuple[Action, Meaning]], stated: set[str]) -> None:
    """Some editions leave variables out of a header. Read as constants, those would leave the task without a plan."""
    users = Counter([typed.lower() for _, meaning in actions for typed in meaning.constants])
    for action, meaning in actions:
        atoms = [leaf for leaf, _ in leaves(action.precondition) if isinstance(leaf, Atom)]
        needed = {term for atom in (*atoms, *terms_read(action.precondition)) for term in atom.args} - stated
        for typed, atom in meaning.constants.items():
            if typed[0].islower() and typed.lower() in needed:
                alone = users[typed.lower()] == 1
                where = "outside this action" if alone else "in the initial state or the goal"
                message = f"'{typed}' stands nowhere {where}; if it is a variable, list it in the action's header"
                (meaning.page.error if alone else meaning.page.warn)(message, *argument_span(meaning.page, atom, typed))
