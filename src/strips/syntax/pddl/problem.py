"""A problem file, read against its domain."""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.model.formulas import EQUALS, TRUE, And, Atom, Formula
from strips.model.hierarchy import supertypes
from strips.model.problem import Cost, Domain, Problem
from strips.syntax.complaints import Complaints, quoted
from strips.syntax.numbers import read_number
from strips.syntax.pddl.features import UNCERTAIN, UNSUPPORTED
from strips.syntax.pddl.formulas import is_total_cost, read_condition, read_stored_atom
from strips.syntax.pddl.names import Names
from strips.syntax.pddl.outline import read_outline
from strips.syntax.pddl.tree import Tree
from strips.syntax.source import Source
from strips.tables.interner import Interner
from strips.tables.vectors import Ints

SECTIONS = (":domain", ":objects", ":goal", ":metric", ":init")
MANY_FACTS = 10_000


class Vocabulary:
    """What every problem of a domain needs to know of it. Get it through `domain.memo`."""

    def __init__(self, domain: Domain) -> None:
        self.above = domain.memo(supertypes)
        self.predicates = dict(domain.predicates)
        self.functions = dict(domain.functions)
        self.derived = frozenset([axiom.head.predicate for axiom in domain.axioms])
        terms = [term for action in domain.actions for term in action.cost]
        self.cost_functions = frozenset([term.predicate for term in terms if isinstance(term, Atom)])


def read_problem(tree: Tree, domain: Domain | None) -> Problem | None:
    """As much of the problem as makes sense; without a domain, only the outline is checked."""
    outline = read_outline(tree, "problem", SECTIONS)
    if outline is None or domain is None:
        return None
    name, sections = outline
    vocabulary = domain.memo(Vocabulary)
    names = Names(tree, vocabulary.above, dict(domain.constants), vocabulary.predicates, vocabulary.functions)
    names.object_advice = "declare it in :objects"
    for section in sections[":domain"]:
        check_domain_name(names, section, domain.name)
    for section in sections[":objects"]:
        names.declare_objects(section)
    state = InitialState(names, vocabulary)
    for section in sections[":init"]:
        state.read(section)
    state.check_denials()
    origin = tree.place(sections[":init"][0] if sections[":init"] else 2, "")
    if not sections[":init"]:
        tree.warn(2, "the problem has no (:init ...), so nothing is true at the start")
    goal, metric = read_goal(names, sections[":goal"]), read_metric(names, sections[":metric"])
    tree.release()
    init, warnings = state.distinct_atoms(), tuple(tree.complaints.warnings)
    return Problem(name, domain, names.objects, init, goal, state.values, metric, {}, warnings, origin)


def read_lone_condition(source: Source, problem: Problem) -> Formula:
    """A condition over a problem's names. Several in a row stand for their conjunction."""
    tree = Tree(source, Complaints(), Budget())
    vocabulary = problem.domain.memo(Vocabulary)
    objects = problem.objects if isinstance(problem.objects, dict) else dict(problem.objects)
    names = Names(tree, vocabulary.above, objects, vocabulary.predicates, vocabulary.functions)
    nodes = tree.siblings(0, tree.size) if tree.balanced else []
    parts = [read_condition(names, node, 0) for node in nodes]
    tree.complaints.settle()
    return parts[0] if len(parts) == 1 else And(tuple(parts))


def check_domain_name(names: Names, section: int, expected: str) -> None:
    tree = names.tree
    if tree.has_arguments(section, 1, "(:domain NAME)") and names.is_name(section + 2, "the domain's name"):
        name = tree.word(section + 2)
        if name != expected:
            tree.warn(section + 2, f"the problem is for domain {quoted(name)}, but the domain is {quoted(expected)}")


def is_single(tree: Tree, sections: list[int]) -> bool:
    if len(sections) > 1:
        tree.error(sections[1], f"the problem has a second {tree.head(sections[1])}")
    return len(sections) == 1


def read_goal(names: Names, sections: list[int]) -> Formula:
    tree = names.tree
    if not sections:
        tree.error(2, "the problem has no (:goal ...)")
    elif is_single(tree, sections):
        if tree.has_arguments(sections[0], 1, "(:goal CONDITION); join several with (and ...)"):
            return read_condition(names, sections[0] + 2, 0)
    return TRUE


def read_metric(names: Names, sections: list[int]) -> bool:
    tree = names.tree
    if not is_single(tree, sections) or not tree.has_arguments(sections[0], 2, "(:metric minimize (total-cost))"):
        return False
    direction = sections[0] + 2
    measure = tree.end(direction)
    name = tree.head(measure) or tree.word(measure)
    if tree.word(direction) == "maximize":
        tree.refuse(direction, "metrics other than 'minimize (total-cost)'")
    elif tree.word(direction) != "minimize":
        tree.expected(direction, "'minimize'")
    elif is_total_cost(names, measure):
        return True
    elif name in names.functions or name in UNSUPPORTED or name in ("total-time", "+", "-", "*", "/"):
        tree.refuse(measure, "metrics other than 'minimize (total-cost)'")
    else:
        tree.expected(measure, "(total-cost)")
    return False


class InitialState:
    def __init__(self, names: Names, vocabulary: Vocabulary) -> None:
        self.names = names
        self.tree = names.tree
        self.vocabulary = vocabulary
        self.facts: list[Atom] = []
        self.denied: dict[Atom, int] = {}  # with the node that denies each
        self.values: dict[Atom, Cost] = {}

    def read(self, section: int) -> None:
        tree = self.tree
        node, stop = section + 2, tree.end(section)
        while node < stop:
            if tree.head(node) == "and":
                node += 2
            else:
                self.read_item(node)
                node = tree.end(node)

    def read_item(self, node: int) -> None:
        tree = self.tree
        head = tree.head(node)
        if head == "not":
            if tree.has_arguments(node, 1, "(not ATOM)"):
                atom = read_stored_atom(self.names, node + 2, self.vocabulary.derived)
                if atom is not None:
                    self.denied[atom] = node + 2
        elif head == EQUALS:
            if tree.has_arguments(node, 2, "(= (FUNCTION ...) NUMBER)"):
                self.read_value(node + 2, tree.end(node + 2))
        elif head == "or":
            tree.refuse(node, UNCERTAIN)
        else:
            atom = read_stored_atom(self.names, node, self.vocabulary.derived)
            if atom is not None:
                self.facts.append(atom)

    def read_value(self, node: int, number: int) -> None:
        tree, names = self.tree, self.names
        value = read_number(tree.word(number))
        if value is None:
            tree.expected(number, "a number")
        if is_total_cost(names, node):
            if value:
                tree.refuse(number, "initial values of total-cost other than 0")
            return
        bare = names.functions.get(tree.word(node)) == ()
        term = Atom(tree.word(node)) if bare else names.atom(node, names.functions, "function")
        if term is None or value is None:
            return
        if value.numerator < 0:
            if term.predicate in self.vocabulary.cost_functions:
                tree.error(number, f"a cost cannot be negative, but {term} is {tree.word(number)}")
        elif self.values.setdefault(term, value) is not value and self.values[term] != value:
            tree.error(node, f"{term} already has another value")

    def check_denials(self) -> None:
        for atom in self.facts if self.denied else ():
            self.tree.budget.spend(100)
            if atom in self.denied:
                self.tree.error(self.denied.pop(atom), f"{atom} is stated to be both true and false")

    def distinct_atoms(self) -> tuple[Atom, ...]:
        if len(self.facts) > MANY_FACTS and hashes_differ(self.facts, self.tree.budget):
            return tuple(self.facts)
        distinct: dict[Atom, None] = {}
        for atom in self.facts:
            self.tree.budget.spend(200)
            distinct[atom] = None
        return tuple(distinct)


def hashes_differ(atoms: list[Atom], budget: Budget) -> bool:
    """That shows the atoms to be distinct, in a third of the memory that a dictionary of them takes."""
    seen, halves = Interner(budget, 2), Ints(budget, (0, 0))
    for position, atom in enumerate(atoms):
        budget.spend(200)
        code = hash(atom)
        halves.items[0], halves.items[1] = code >> 32, code & 0x7FFFFFFF
        if seen.intern(halves) < position:
            return False
    return True
