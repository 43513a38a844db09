"""The names of a problem. The notation declares none, so each is learnt where it is first used."""

from collections.abc import Mapping

from strips.model.expressions import TOTAL_COST, TOTAL_TIME
from strips.model.formulas import OBJECT, Atom, Parameter
from strips.model.problem import Problem
from strips.syntax.complaints import wrong_arity
from strips.syntax.notation.misreadings import WORDS
from strips.syntax.notation.nodes import Node
from strips.syntax.notation.page import Page
from strips.syntax.notation.tokens import argument_span
from strips.syntax.spelling import AS_PREDICATE, spell

BUILT_IN = (TOTAL_COST.predicate, TOTAL_TIME.predicate)


class _Objects(dict[str, str]):
    """From each way that an object was typed, to its name."""

    def __missing__(self, typed: str) -> str:
        name = self[typed] = typed.lower()
        return name


class Lexicon:
    is_open = True  # to names that it has not met

    def __init__(self, page: Page, numeric: frozenset[str] = frozenset()) -> None:
        self.page = page
        self.numeric = numeric  # names that an earlier reading found to be functions
        self.functions: dict[str, Node] = {}
        self.equated: set[str] = set()  # the names that were taken for objects beside `=`
        self.objects = _Objects()
        self.predicates: dict[str, Node] = {}  # the first use of each
        self.types: dict[str, int] = {}  # those that parameters have, and where first
        self.others: dict[tuple[str, str], str] = {}  # the spelling of each other name, by name and role
        self.needed: list[tuple[Atom, Node, bool]] = []  # the atoms of conditions, and whether they must be true
        self.wordlike: dict[str, list[Node]] = {}  # the atoms that may be meant as words of a sentence

    def has_object(self, typed: str) -> bool:
        return typed in self.objects

    def object(self, typed: str, atom: Node) -> str:
        return self.objects[typed]

    def is_function(self, typed: str) -> bool:
        return typed.lower() in self.numeric or typed.lower() in self.functions

    def predicate(self, atom: Node) -> str:
        if not atom.args and atom.name.lower() in WORDS:
            self.wordlike.setdefault(atom.name.lower(), []).append(atom)
        return self._symbol(atom, self.predicates, self.functions, "a function")

    def function(self, term: Node) -> str:
        if term.name.lower() in BUILT_IN and not term.args:
            return term.name.lower()
        return self._symbol(term, self.functions, self.predicates, "true or false")

    def _symbol(self, atom: Node, own: dict[str, Node], others: dict[str, Node], other_kind: str) -> str:
        name = atom.name.lower()
        first, message = own.setdefault(name, atom), ""
        if name[0] == "?":
            self.page.error("only a variable's name can start with '?'", atom.start, atom.start + len(atom.name))
        elif name in others and first is atom:
            first, message = others[name], f"'{atom.name}' is {other_kind}"
        elif len(first.args) != len(atom.args):
            message = wrong_arity(atom.name, len(first.args), len(atom.args))
        if message:
            message += f", going by its use on line {self.page.place(first.start).line}"
            self.page.error(message, atom.start, atom.start + len(atom.name))
        return name

    def type(self, typed: str, at: int) -> str:
        self.types.setdefault(typed.lower(), at)
        return self.name(typed)

    def name(self, typed: str, role: str = "") -> str:
        self.others.setdefault((typed.lower(), role), typed)
        return typed.lower()

    def variable(self, typed: str) -> str:
        name = "?" + typed.lower().removeprefix("?")
        self.others.setdefault((name, ""), typed)
        return name

    def spelling(self) -> dict[str, str]:
        spelling = {OBJECT: OBJECT} | {name: typed for typed, name in reversed(self.objects.items())}
        predicates = {(name, AS_PREDICATE): atom.name for name, atom in (self.predicates | self.functions).items()}
        for (name, role), typed in (predicates | self.others).items():
            if spelling.setdefault(name, typed) != typed and role:
                spelling[name + role] = typed
        return spelling


class ClosedLexicon(Lexicon):
    """The names of a problem that exists already. Any other is an error."""

    is_open = False

    def __init__(self, page: Page, problem: Problem) -> None:
        super().__init__(page)
        self.problem = problem

    def has_object(self, typed: str) -> bool:
        return typed.lower() in self.problem.objects

    def object(self, typed: str, atom: Node) -> str:
        if not self.has_object(typed):
            self._unknown("object", typed, list(self.problem.objects), argument_span(self.page, atom, typed)[0])
        return typed.lower()

    def is_function(self, typed: str) -> bool:
        return typed.lower() in self.problem.domain.functions and not self.has_object(typed)

    def predicate(self, atom: Node) -> str:
        return self._declared(atom, self.problem.domain.predicates, "predicate")

    def function(self, term: Node) -> str:
        return self._declared(term, {**self.problem.domain.functions, TOTAL_COST.predicate: ()}, "function")

    def _declared(self, atom: Node, declared: Mapping[str, tuple[Parameter, ...]], kind: str) -> str:
        name = atom.name.lower()
        if name not in declared:
            self._unknown(kind, atom.name, list(declared), atom.start, AS_PREDICATE)
        elif len(declared[name]) != len(atom.args):
            message = wrong_arity(atom.name, len(declared[name]), len(atom.args))
            self.page.error(message, atom.start, atom.start + len(atom.name))
        return name

    def type(self, typed: str, at: int) -> str:
        if typed.lower() not in self.problem.domain.types:
            self._unknown("type", typed, list(self.problem.domain.types), at)
        return typed.lower()

    def _unknown(self, kind: str, typed: str, known: list[str], at: int, role: str = "") -> None:
        hint = self.page.hint(typed, [spell(self.problem.spelling, name, role) for name in known])
        self.page.error(f"unknown {kind} '{typed}'{hint}", at, at + len(typed))
