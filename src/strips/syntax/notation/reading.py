"""A problem, or one formula, from text."""

from itertools import chain
from operator import itemgetter

from strips.limits.budget import Budget
from strips.model.formulas import OBJECT, Atom, Formula
from strips.model.problem import Action, Axiom, Domain, Problem
from strips.syntax.notation.actions import read_action, read_axiom
from strips.syntax.notation.aima import unwrap
from strips.syntax.notation.facts import read_facts
from strips.syntax.notation.grammar import section_trees, trees
from strips.syntax.notation.headers import Headers
from strips.syntax.notation.headings import WITHIN_ACTION, Heading
from strips.syntax.notation.layout import Section, sections
from strips.syntax.notation.misreadings import check_words
from strips.syntax.notation.page import Page
from strips.syntax.notation.scope import Scope, conjoin
from strips.syntax.notation.tokens import Node
from strips.syntax.notation.typed_names import read_objects
from strips.syntax.notation.typos import warn_of_headers, warn_of_typos
from strips.syntax.notation.vocabulary import ClosedVocabulary, Vocabulary, signature

NAME = "textbook"  # the notation has no place for one, and the file's would make two problems of the same text


def read_notation(text: str, file: str, budget: Budget) -> Problem:
    return _Reader(Page(text, file, budget)).read()


def read_formula(text: str, problem: Problem) -> Formula:
    """A condition over the names of a problem, which may have been written in PDDL."""
    page = Page(text, "<formula>", Budget())
    if not page.text.strip():
        page.error("expected a formula, such as 'At(A), not Level(high)'", 0)
    scope = Scope(ClosedVocabulary(page, problem))
    formula = conjoin([scope.condition(tree) for tree in trees(page, 0, len(page.text))])
    scope.close()
    page.complaints.settle()
    return formula


class _Reader:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.words = Vocabulary(page)
        self.sections: dict[Heading, list[Section]] = {heading: [] for heading in Heading}
        self.init: dict[Atom, None] = {}
        self.goal: list[Formula] = []
        self.wanted: dict[str, Node] = {}  # the constants of the goal
        self.actions: list[Action] = []
        self.scopes: list[tuple[Action, Scope]] = []
        self.axioms: dict[int, Axiom] = {}  # by offset
        self.constants: dict[str, Node] = {}  # as typed in actions and axioms

    def read(self) -> Problem:
        from_aima = unwrap(self.page)
        limits = self.page.budget.limits
        limits.check()
        for section, body in self._outline():
            scope = Scope(self.words)
            if section.heading is Heading.INIT:
                self.init = dict.fromkeys(limits.watch(read_facts(scope, section)))
            elif section.heading is Heading.GOAL:
                self.goal += [scope.condition(tree) for tree in section_trees(self.page, section)]
                self.wanted |= scope.constants
                scope.close()
            elif section.heading is Heading.AXIOMS:
                self._read_axioms(section)
            elif section.heading is Heading.ACTIONS and (action := read_action(scope, section, body, from_aima)):
                self.actions.append(action)
                self.scopes.append((action, scope))
                self.constants |= scope.constants
        check_words(self.page, self.words.wordlike)
        self._check_sections()
        self._check_stratification()
        return self._problem()

    def _outline(self) -> list[tuple[Section, list[Section]]]:
        """The outer sections, each action with the sections of its body."""
        outline: list[tuple[Section, list[Section]]] = []
        for section in Headers(self.page, sections(self.page)).split():
            self.sections[section.heading].append(section)
            if section.heading not in WITHIN_ACTION:
                outline.append((section, []))
                continue
            if not outline or outline[-1][0].heading is not Heading.ACTIONS:
                outline.append((Section(Heading.ACTIONS, section.at, section.at, section.at), []))
            outline[-1][1].append(section)
        return outline

    def _read_axioms(self, section: Section) -> None:
        for tree in section_trees(self.page, section):
            scope = Scope(self.words)
            if axiom := read_axiom(scope, tree):
                self.axioms[tree.start] = axiom
                self.constants |= scope.constants

    def _check_sections(self) -> None:
        for heading in (Heading.INIT, Heading.GOAL):
            if not self.sections[heading]:
                self.page.error(f"the heading '{heading.value}:' is missing", 0)
            for section in self.sections[heading][1:]:
                self.page.error(f"there is one {heading.value.lower()} already", section.at, section.start)
        if self.sections[Heading.GOAL] and not self.goal and not self.page.complaints.errors:
            section = self.sections[Heading.GOAL][0]
            self.page.warn("the goal is empty, so it holds from the start", section.at, section.start)
        seen = set()
        for action in self.actions:
            if (action.name, len(action.parameters)) in seen and action.origin:
                self.page.complaints.warn(action.origin._replace(message="an earlier action has this name too"))
            seen.add((action.name, len(action.parameters)))

    def _check_stratification(self) -> None:
        if self.axioms:
            from strips.syntax.stratification import negation_cycle

            if cycle := negation_cycle(list(self.axioms.values()), self.page.budget):
                self.page.error(cycle[1], list(self.axioms)[cycle[0]])

    def _problem(self) -> Problem:
        objects, types = read_objects(self.words, self.sections[Heading.OBJECTS])
        limits = self.page.budget.limits
        limits.check()
        spelling = self.words.spelling()
        if not self.page.complaints.errors:  # or else the atom that makes another true may be among those dropped
            added = [atom for action in self.actions for effect in action.effects for atom in effect.add]
            warn_of_typos(self.words, [*self.init, *added, *[axiom.head for axiom in self.axioms.values()]], spelling)
            stated = {*map(str.lower, self.wanted), *chain.from_iterable(map(itemgetter(1), limits.watch(self.init)))}
            stated.update(name for name, kinds in objects.items() if kinds != (OBJECT,))
            warn_of_headers(self.words, self.scopes, stated)
        warnings = tuple(sorted(self.page.complaints.settle(), key=lambda warning: (warning.line, warning.column)))
        metric = any(action.cost for action in self.actions)
        domain = Domain(
            name=NAME,
            types={name: () if name == OBJECT else (OBJECT,) for name in types},
            constants={name: objects[name] for name in map(str.lower, self.constants)},
            predicates={name: signature(len(first.args)) for name, first in self.words.predicates.items()},
            functions={},
            actions=tuple(
                [action.replace(cost=(1,)) if metric and not action.cost else action for action in self.actions]
            ),
            axioms=tuple(self.axioms.values()),
        )
        init = self.sections[Heading.INIT][0]
        origin = self.page.place(init.at, init.start)
        return Problem(
            domain.name, domain, objects, tuple(self.init), conjoin(self.goal), {}, metric, spelling, warnings, origin
        )
