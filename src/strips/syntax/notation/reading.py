"""A problem from text."""

from itertools import chain
from operator import itemgetter

from strips.errors import Diagnostic
from strips.limits.budget import Budget
from strips.model.connectives import conjoin
from strips.model.expressions import TOTAL_COST, Number
from strips.model.formulas import OBJECT, Atom, Formula
from strips.model.problem import Action, Axiom, Domain, Objective, Problem, signature
from strips.model.walking import assignments_of, terms_of
from strips.syntax.notation.actions import read_action, read_axiom
from strips.syntax.notation.aima import check_free_variables, unwrap
from strips.syntax.notation.facts import read_facts
from strips.syntax.notation.grammar import section_trees
from strips.syntax.notation.headers import Headers
from strips.syntax.notation.headings import WITHIN_ACTION, Heading
from strips.syntax.notation.layout import Section, sections
from strips.syntax.notation.lexicon import Lexicon
from strips.syntax.notation.meaning import Meaning
from strips.syntax.notation.misreadings import check_functions, check_words
from strips.syntax.notation.nodes import Node
from strips.syntax.notation.page import Page
from strips.syntax.notation.typed_names import read_objects
from strips.syntax.notation.typos import warn_of_headers, warn_of_typos
from strips.syntax.numbers import metric_fields, value_fault

NAME = "textbook"  # the notation has no place for one, and the file's would make two problems of the same text


def read_notation(text: str, file: str, budget: Budget) -> Problem:
    reader = _NotationReader(Lexicon(Page(text, file, budget)))
    reader.read()
    if not reader.words.equated.isdisjoint(reader.words.functions):  # `a = b` came before what showed it numeric
        reader = _NotationReader(Lexicon(Page(text, file, budget), frozenset(reader.words.functions)))
        reader.read()
    return reader.problem()


class _NotationReader:
    def __init__(self, words: Lexicon) -> None:
        self.page = words.page
        self.words = words
        self.from_aima = unwrap(self.page)
        self.values: dict[Atom, Number] = {}
        self.objective: Objective | None = None
        self.sections: dict[Heading, list[Section]] = {heading: [] for heading in Heading}
        self.init: dict[Atom, None] = {}
        self.goal: list[Formula] = []
        self.wanted: dict[str, Node] = {}  # the constants of the goal
        self.actions: list[Action] = []
        self.meanings: list[tuple[Action, Meaning]] = []
        self.axioms: dict[int, Axiom] = {}  # by offset
        self.constants: dict[str, Node] = {}  # as typed in actions and axioms

    def read(self) -> None:
        limits = self.page.budget.limits
        limits.check()
        for section, body in self._outline():
            meaning = Meaning(self.words)
            if section.heading is Heading.INIT:
                self.init = dict.fromkeys(limits.watch(read_facts(meaning, section, self.values)))
            elif section.heading is Heading.GOAL:
                self.goal += [meaning.condition(tree) for tree in section_trees(self.page, section)]
                self.wanted |= meaning.constants
                meaning.close()
            elif section.heading is Heading.AXIOMS:
                self._read_axioms(section)
            elif section.heading in (Heading.MINIMIZE, Heading.MAXIMIZE):
                self._read_objective(section)
            elif section.heading is Heading.ACTIONS and (action := read_action(meaning, section, body, self.from_aima)):
                self.actions.append(action)
                self.meanings.append((action, meaning))
                self.constants |= meaning.constants
        check_words(self.page, self.words.wordlike)
        if self.words.functions:
            changed = [change.target for action in self.actions for change in assignments_of(action)]
            given = {term.predicate for term in (*self.values, *changed)}
            check_functions(self.page, self.words.functions, given)
        self._check_sections()
        self._check_stratification()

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
            meaning = Meaning(self.words)
            if axiom := read_axiom(meaning, tree):
                self.axioms[tree.start] = axiom
                self.constants |= meaning.constants

    def _read_objective(self, section: Section) -> None:
        if self.objective:
            self.page.error("there is one thing to minimize or maximize already", section.at, section.start)
        self.objective = Objective(Meaning(self.words, True).amount(section), section.heading is Heading.MAXIMIZE)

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

    def problem(self) -> Problem:
        objects, types = read_objects(self.words, self.sections[Heading.OBJECTS])
        limits = self.page.budget.limits
        limits.check()
        spelling = self.words.spelling()
        rows = map(itemgetter(1), limits.watch(chain(self.init, self.values)))
        stated = {*map(str.lower, self.wanted), *chain.from_iterable(rows)}
        stated.update(name for name, kinds in objects.items() if kinds != (OBJECT,))
        if self.from_aima and not self.page.complaints.errors:
            check_free_variables(self.meanings, stated)
        if not self.page.complaints.errors:  # or else the atom that makes another true may be among those dropped
            added = [atom for action in self.actions for effect in action.effects for atom in effect.add]
            warn_of_typos(self.words, [*self.init, *added, *[axiom.head for axiom in self.axioms.values()]], spelling)
            warn_of_headers(self.words, self.meanings, stated)
        priced = any(action.cost for action in self.actions)
        reads_cost = TOTAL_COST in terms_of(self.objective.expression) if self.objective else priced
        domain = Domain(
            name=NAME,
            types={name: () if name == OBJECT else (OBJECT,) for name in types},
            constants={name: objects[name] for name in map(str.lower, self.constants)},
            predicates={name: signature(len(first.args)) for name, first in self.words.predicates.items()},
            functions={name: signature(len(first.args)) for name, first in self.words.functions.items()},
            actions=tuple([each.replace(cost=(1,)) if reads_cost and not each.cost else each for each in self.actions]),
            axioms=tuple(self.axioms.values()),
        )
        self.page.complaints.settle()
        section = self.sections[Heading.INIT][0]
        origin = self.page.source.origin(self.page.place(section.at, section.start))
        metric, objective = metric_fields(self.objective or (Objective(TOTAL_COST) if priced else None))
        values = {term: value for term, value in self.values.items() if value or term != TOTAL_COST}
        init, goal = tuple(self.init), conjoin(self.goal)
        problem = Problem(NAME, domain, objects, init, goal, values, metric, spelling, (), origin, objective, {})
        if priced and not reads_cost:
            _, at, start, *_ = (self.sections[Heading.MINIMIZE] + self.sections[Heading.MAXIMIZE])[0]
            self.page.warn("the actions' costs do not count, since this has no 'total-cost' in it", at, start)
        warnings = self._warnings(problem)
        return problem.replace(warnings=warnings, origin=origin) if warnings else problem

    def _warnings(self, problem: Problem) -> tuple[Diagnostic, ...]:
        if problem.domain.functions:
            from strips.syntax.lint import missing_values

            for term, value in problem.values.items():
                if value < 0 and (fault := value_fault(problem.domain, term, value)):
                    self.page.error(fault, self.words.functions[term.predicate].start)
            for warning in missing_values(problem, self.page.budget.limits):
                self.page.complaints.warn(warning)
        return tuple(sorted(self.page.complaints.settle(), key=lambda warning: (warning.line, warning.column)))
