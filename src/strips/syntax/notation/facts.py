"""The initial state, which is nearly all of a large file."""

import re

from strips.model.expressions import Arithmetic, Number
from strips.model.formulas import Atom
from strips.syntax.notation.grammar import section_trees, trees
from strips.syntax.notation.layout import Section
from strips.syntax.notation.meaning import Meaning
from strips.syntax.notation.misreadings import WORDS
from strips.syntax.notation.nodes import AND, WORD_END, Node

LONG = 2000  # characters; below this, compiling the expression costs more than it saves
BATCH = 1000
WORK_PER_FACT = 1500
_NAME = r"\w++(?:-\w++)*+"
_PLAIN_FACT = (
    rf"\s*+(?:,|{AND})?\s*+(?!(?i:not|and|or|exists|forall|{'|'.join(WORDS)}){WORD_END})"
    rf"({_NAME})(?:\(((?:{_NAME}(?:,\ ?{_NAME})*+)?)\)|(?=[\s,]))"
)


def read_facts(meaning: Meaning, section: Section, values: dict[Atom, Number]) -> list[Atom]:
    """The true atoms. The numbers go to `values`."""
    page = meaning.page
    facts: list[Atom] = []
    denied: dict[Atom, Node] = {}
    start = _read_plain(meaning, section, facts) if section.end - section.start > LONG else section.start
    for tree in trees(page, start, section.end) if facts else section_trees(page, section):
        for node, positive in meaning.literals(tree, "the initial state"):
            if node.is_relation:
                _read_value(meaning, node, values)
            elif positive:
                facts.append(meaning.atom(node))
            else:
                denied[meaning.atom(node)] = node
    for node in [denied[atom] for atom in facts if atom in denied] if denied else ():
        page.error("the initial state says both that this is true and that it is not", node.start, node.end)
    return facts


def _read_value(meaning: Meaning, node: Node, values: dict[Atom, Number]) -> None:
    given = meaning.change(node)
    if given is None:
        return
    if given.operator != "assign" or isinstance(given.value, Atom | Arithmetic):
        meaning.page.error("the initial state gives a function a number, as in 'Fuel(Van) = 10'", node.start, node.end)
    elif values.setdefault(given.target, given.value) != given.value:
        meaning.page.error("the initial state gives this another value already", node.start, node.end)


def _read_plain(meaning: Meaning, section: Section, facts: list[Atom]) -> int:
    """Read the plainly written atoms that the section starts with, and return where the grammar takes over.

    The last of them is left to it too, since what follows may be part of the same formula.
    """
    words, budget, text = meaning.words, meaning.page.budget, meaning.page.text
    match, objects = re.compile(_PLAIN_FACT).match, words.objects
    names: dict[tuple[str, int], str] = {}
    new_tuple, name_of, end = tuple.__new__, objects.__getitem__, section.end
    fact = match(text, section.start, section.end)
    while fact and (following := match(text, fact.end(), end)):
        typed, listed = fact.groups()
        args = listed.replace(" ", "").split(",") if listed else []
        name = names.get((typed, len(args)))
        if name is None:
            node = Node("ATOM", fact.start(1), fact.end(), typed, tuple(args))
            name = names[typed, len(args)] = words.predicate(node)
        if len(facts) % BATCH == 0:
            budget.spend(BATCH * WORK_PER_FACT)
            budget.limits.keep(BATCH)
        facts.append(new_tuple(Atom, (name, tuple(map(name_of, args)))))
        fact = following
    return fact.start(1) if fact else section.start
