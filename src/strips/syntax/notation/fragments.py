"""A condition, an expression or effects in a string of their own, over the names of a problem of either syntax."""

from collections.abc import Callable
from typing import TypeVar

from strips.limits.budget import Budget
from strips.model.expressions import Expression
from strips.model.formulas import Formula
from strips.model.problem import Effect, Problem
from strips.syntax.connectives import conjoin
from strips.syntax.notation.changes import Changes
from strips.syntax.notation.grammar import trees
from strips.syntax.notation.headings import Heading
from strips.syntax.notation.layout import Section
from strips.syntax.notation.lexicon import ClosedLexicon
from strips.syntax.notation.meaning import Meaning
from strips.syntax.notation.page import Page

T = TypeVar("T")


def read_formula(text: str, problem: Problem) -> Formula:
    def read(meaning: Meaning, section: Section) -> Formula:
        return conjoin([meaning.condition(tree) for tree in trees(meaning.page, section.start, section.end)])

    return _read(text, problem, "a formula, such as 'At(A), not Level(high)'", read)


def read_amount(text: str, problem: Problem) -> Expression:
    return _read(text, problem, "an expression, such as '2 * Fuel(Van)'", Meaning.amount)


def read_effects(text: str, problem: Problem) -> list[Effect]:
    def read(meaning: Meaning, section: Section) -> list[Effect]:
        changes = Changes(meaning)
        changes.read(section)
        return list(changes.effects())

    return _read(text, problem, "an effect, such as 'Fuel(Van) -= 4'", read)


def _read(text: str, problem: Problem, what: str, read: Callable[[Meaning, Section], T]) -> T:
    page = Page(text, "<formula>", Budget())
    if not page.text.strip():
        page.stop(f"expected {what}", 0)
    meaning = Meaning(ClosedLexicon(page, problem))
    found = read(meaning, Section(Heading.EFFECTS, 0, 0, len(page.text)))
    meaning.close()
    page.complaints.settle()
    return found
