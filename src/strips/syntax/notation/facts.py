"""The initial state, which is nearly all of a large file."""

import re

from strips.model.formulas import Atom
from strips.syntax.notation.grammar import section_trees, trees
from strips.syntax.notation.layout import Section
from strips.syntax.notation.misreadings import WORDS
from strips.syntax.notation.scope import Scope
from strips.syntax.notation.tokens import AND, WORD_END, Node

LONG = 2000  # characters; below this, compiling the expression costs more than it saves
BATCH = 1000
WORK_PER_FACT = 1500
_NAME = r"\w++(?:-\w++)*+"
_PLAIN_FACT = (
    rf"\s*+(?:,|{AND})?\s*+(?!(?i:not|and|or|exists|forall|{'|'.join(WORDS)}){WORD_END})"
    rf"({_NAME})(?:\(((?:{_NAME}(?:,\ ?{_NAME})*+)?)\)|(?=[\s,]))"
)


def read_facts(scope: Scope, section: Section) -> list[Atom]:
    page = scope.page
    facts: list[Atom] = []
    denied: dict[Atom, Node] = {}
    start = _read_plain(scope, section, facts) if section.end - section.start > LONG else section.start
    for tree in trees(page, start, section.end) if facts else section_trees(page, section):
        for node, positive in scope.literals(tree, "the initial state"):
            if positive:
                facts.append(scope.atom(node))
            else:
                denied[scope.atom(node)] = node
    for node in [denied[atom] for atom in facts if atom in denied] if denied else ():
        page.error("the initial state says both that this is true and that it is not", node.start, node.end)
    return facts


def _read_plain(scope: Scope, section: Section, facts: list[Atom]) -> int:
    """Read the plainly written atoms that the section starts with, and return where the grammar takes over.

    The last of them is left to it too, since what follows may be part of the same formula.
    """
    words, budget, text = scope.words, scope.page.budget, scope.page.text
    match, objects = re.compile(_PLAIN_FACT).match, words.objects
    names: dict[tuple[str, int], str] = {}
    new_tuple, name_of, end = tuple.__new__, objects.__getitem__, section.end
    fact = match(text, section.start, section.end)
    while fact and (following := match(text, fact.end(), end)):
        typed, listed = fact.groups()
        args = listed.replace(" ", "").split(",") if listed else []
        name = names.get((typed, len(args)))
        if name is None:
            name = names[typed, len(args)] = words.predicate(
                Node("ATOM", fact.start(1), fact.end(), typed, tuple(args))
            )
        if len(facts) % BATCH == 0:
            budget.spend(BATCH * WORK_PER_FACT)
            budget.limits.keep(BATCH)
        facts.append(new_tuple(Atom, (name, tuple(map(name_of, args)))))
        fact = following
    return fact.start(1) if fact else section.start
