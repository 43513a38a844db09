"""Warns of atoms that nothing can make true. Nothing is declared, so this is how a mistyped name shows."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice

from strips.model.formulas import Atom
from strips.model.problem import Action
from strips.syntax.notation.lexicon import Lexicon
from strips.syntax.notation.meaning import Meaning
from strips.syntax.notation.nodes import WORD_END, WORK_PER_TOKEN, Node
from strips.syntax.notation.page import Page
from strips.syntax.notation.tokens import argument_span
from strips.syntax.spelling import AS_PREDICATE, spell

MOST_SUSPECTS = 20  # each costs a search for the nearest name
LETTERS = frozenset("xyzXYZ")  # variables by custom


def warn_of_typos(words: Lexicon, made: list[Atom], spelling: Mapping[str, str]) -> None:
    """`made` has the initial atoms, the added ones and the axioms' heads."""
    supply = _Supply(words.page.budget.limits.watch(made))
    suspects = 0
    for atom, node, positive in sorted(words.needed, key=lambda needed: not needed[2]):
        words.page.budget.spend(WORK_PER_TOKEN)
        if atom.predicate not in supply.atoms:
            typed, at, known = node.name, node.start, [spell(spelling, name, AS_PREDICATE) for name in supply.atoms]
        elif (place := supply.missing_place(atom)) is not None and (positive or supply.lacks(atom.args[place])):
            typed, at = node.args[place], argument_span(words.page, node, node.args[place])[0]
            known = [spell(spelling, name) for name in supply.at(atom.predicate, place) or ()]
        else:
            continue
        # An atom that is only denied or deleted does no harm, unless another was meant.
        if (guess := words.page.nearest(typed, known)) or positive:
            _warn(words.page, f"nothing can make '{_text(node)}' true", typed, at, guess)
        suspects += 1
        if suspects == MOST_SUSPECTS:
            return


def _warn(page: Page, message: str, typed: str, at: int, guess: str) -> None:
    """Of two spellings, one that stands only once is the slip."""
    uses = [
        list(islice(re.finditer(rf"(?i)(?<![\w-]){re.escape(name)}{WORD_END}", page.text), 2))
        for name in (typed, guess)
        if guess
    ]
    if uses and len(uses[0]) > len(uses[1]) == 1:
        message = f"'{guess}' stands only here, and {message}; did you mean '{typed}'?"
        if all(warning[2:4] != page.place(uses[1][0].start())[2:4] for warning in page.complaints.warnings):
            page.warn(message, *uses[1][0].span())
    else:
        page.warn(message + (f"; did you mean '{guess}'?" if guess else ""), at, at + len(typed))


def warn_of_headers(words: Lexicon, actions: list[tuple[Action, Meaning]], stated: set[str]) -> None:
    """Of a header that seems to lack a variable, or to list an object. `stated` has the objects of the task."""
    variables = {typed for _, meaning in actions for typed in meaning.bound}
    for action, meaning in actions:
        for typed, atom in meaning.constants.items():
            seems_variable = typed in variables or typed in LETTERS
            if seems_variable and typed.lower() not in stated and typed.lower() not in meaning.variables:
                message = f"'{typed}' is a constant that no fact names; if it is a variable, list it in the header"
                words.page.warn(message, *argument_span(words.page, atom, typed))
        for typed in meaning.bound:
            is_word = len(typed) > 1 and typed.isalpha()  # `x` and `l1` name variables as often as objects
            if is_word and typed in words.objects and typed.lower() in stated and action.origin:
                message = f"'{typed}' is a variable in this action, and takes any object; for the object '{typed}'"
                words.page.complaints.warn(action.origin._replace(message=f"{message} alone, drop it from the header"))


def _text(atom: Node) -> str:
    return f"{atom.name}({', '.join(atom.args)})" if atom.args else atom.name


class _Supply:
    """The objects that can come to stand at each place of each predicate."""

    def __init__(self, made: Iterable[Atom]) -> None:
        self.atoms: dict[str, list[tuple[str, ...]]] = {}
        for predicate, args in made:
            self.atoms.setdefault(predicate, []).append(args)
        self.places: dict[tuple[str, int], dict[str, None] | None] = {}
        self.terms: set[str] = set()

    def at(self, predicate: str, place: int) -> dict[str, None] | None:
        """None if a variable stands there, and so any object can."""
        if (predicate, place) not in self.places:
            terms = dict.fromkeys([term for args in self.atoms[predicate] for term in args[place : place + 1]])
            self.places[predicate, place] = None if any(term[0] == "?" for term in terms) else terms
        return self.places[predicate, place]

    def missing_place(self, atom: Atom) -> int | None:
        for place, term in enumerate(atom.args):
            if term[0] not in "?$" and (terms := self.at(atom.predicate, place)) and term not in terms:
                return place
        return None

    def lacks(self, term: str) -> bool:
        self.terms = self.terms or {term for rows in self.atoms.values() for args in rows for term in args}
        return term not in self.terms
