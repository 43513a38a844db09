"""A condition, an expression or effects in a string of their own, over the names of a problem of either syntax."""

from typing import Any

from strips.limits.budget import Budget
from strips.model.connectives import conjoin
from strips.model.problem import Problem
from strips.syntax.notation.changes import ActionChanges
from strips.syntax.notation.grammar import trees
from strips.syntax.notation.headings import Heading
from strips.syntax.notation.layout import Section
from strips.syntax.notation.lexicon import ClosedLexicon
from strips.syntax.notation.meaning import Meaning
from strips.syntax.notation.page import Page

EXPECTED = {
    "formula": "a formula, such as 'At(A), not Level(high)'",
    "expression": "an expression, such as '2 * Fuel(Van)'",
    "effect": "an effect, such as 'Fuel(Van) -= 4'",
}


def read_in_notation(text: str, problem: Problem, kind: str) -> list[Any]:
    page = Page(text, "<formula>", Budget())
    if not page.text.strip():
        page.stop(f"expected {EXPECTED[kind]}", 0)
    meaning, section = Meaning(ClosedLexicon(page, problem)), Section(Heading.EFFECTS, 0, 0, len(page.text))
    if kind == "formula":
        found: list[Any] = [conjoin([meaning.condition(tree) for tree in trees(page, 0, len(page.text))])]
    elif kind == "expression":
        found = [meaning.amount(section)]
    else:
        changes = ActionChanges(meaning)
        changes.read(section)
        found = list(changes.effects())
    meaning.close()
    page.complaints.settle()
    return found
