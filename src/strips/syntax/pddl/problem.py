"""A problem file, read against its domain."""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.model.expressions import TOTAL_COST, TOTAL_TIME, Arithmetic, Number
from strips.model.features import derived_predicates
from strips.model.formulas import EQUALS, TRUE, Atom, Formula
from strips.model.hierarchy import supertypes
from strips.model.problem import Domain, Objective, Problem
from strips.syntax.complaints import nearest, quoted
from strips.syntax.numbers import OPERATORS, metric_fields, read_number, value_fault
from strips.syntax.pddl.expressions import OWN_TIME, read_expression, read_function_term
from strips.syntax.pddl.features import UNCERTAIN
from strips.syntax.pddl.formulas import read_condition, read_stored_atom
from strips.syntax.pddl.names import Names
from strips.syntax.pddl.outline import read_outline
from strips.syntax.pddl.tree import Tree
from strips.tables.interner import Interner
from strips.tables.vectors import Ints

SECTIONS = (":domain", ":objects", ":goal", ":metric", ":init")
MANY_FACTS = 10_000


class Declarations:
    """What every problem of a domain needs to know of it. Get it through `domain.memo`."""

    def __init__(self, domain: Domain) -> None:
        self.above = domain.memo(supertypes)
        self.predicates = dict(domain.predicates)
        self.functions = {**domain.functions, TOTAL_COST.predicate: ()}
        self.derived = derived_predicates(domain)
        self.priced = any(action.cost for action in domain.actions)

    def names(self, tree: Tree, objects: dict[str, tuple[str, ...]]) -> Names:
        return Names(tree, self.above, objects, self.predicates, self.functions)


def read_problem(tree: Tree, domain: Domain | None) -> Problem | None:
    """As much of the problem as makes sense; without a domain, only the outline is checked."""
    outline = read_outline(tree, "problem", SECTIONS)
    if outline is None or domain is None:
        return None
    name, sections = outline
    declarations = domain.memo(Declarations)
    names = declarations.names(tree, dict(domain.constants))
    names.capitals = dict(domain.capitals)
    for section in sections[":domain"]:
        check_domain_name(names, section, domain.name)
    for section in sections[":objects"]:
        names.declare_objects(section)
    state = InitialState(names, domain, declarations.derived)
    for section in sections[":init"]:
        state.read(section)
    state.check_denials()
    origin = tree.origin(sections[":init"][0] if sections[":init"] else 2)
    if not sections[":init"]:
        tree.warn(2, "the problem has no (:init ...), so nothing is true at the start")
    goal, objective = read_goal(names, sections[":goal"]), read_metric(names, sections[":metric"])
    if type(domain) is not Domain:
        domain = domain.completed(names, {term.predicate for term in state.values})  # type: ignore[attr-defined]
    tree.release()
    init, warnings = state.distinct_atoms(), tuple(tree.complaints.warnings)
    metric, other = metric_fields(objective)
    problem = Problem(
        name, domain, names.objects, init, goal, state.values, metric, {}, warnings, origin, other, names.capitals
    )
    if tree.complaints.errors or not (domain.functions or (objective is None and declarations.priced)):
        return problem
    from strips.syntax.lint import ignored_costs, missing_values

    more = missing_values(problem, tree.budget.limits) + ([] if objective else ignored_costs(problem))
    return problem.replace(warnings=warnings + tuple(more), origin=origin) if more else problem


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


def read_metric(names: Names, sections: list[int]) -> Objective | None:
    tree = names.tree
    if not is_single(tree, sections) or not tree.has_arguments(sections[0], 2, "(:metric minimize EXPRESSION)"):
        return None
    direction = sections[0] + 2
    if tree.word(direction) not in ("minimize", "maximize"):
        tree.expected(direction, "'minimize' or 'maximize'")
    names.functions = {TOTAL_TIME.predicate: (), **names.functions}
    return Objective(read_expression(names, tree.end(direction), 0), tree.word(direction) == "maximize")


class InitialState:
    def __init__(self, names: Names, domain: Domain, derived: frozenset[str]) -> None:
        self.names = names
        self.tree = names.tree
        self.domain = domain
        self.derived = derived
        self.facts: list[Atom] = []
        self.denied: dict[Atom, int] = {}  # with the node that denies each
        self.amounts: dict[str, Number] = {}  # by how they are written, since a table repeats them
        self.unused: set[str] = set()
        self.values: dict[Atom, Number] = {}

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
                atom = read_stored_atom(self.names, node + 2, self.derived)
                if atom is not None:
                    self.denied[atom] = node + 2
        elif head == EQUALS:
            if tree.has_arguments(node, 2, "(= (FUNCTION ...) NUMBER)"):
                self.read_value(node + 2, tree.end(node + 2))
        elif head == "or":
            tree.refuse(node, UNCERTAIN)
        else:
            atom = read_stored_atom(self.names, node, self.derived)
            if atom is not None:
                self.facts.append(atom)

    def read_value(self, node: int, number: int) -> None:
        tree, names = self.tree, self.names
        value = self.read_amount(number)
        if value is None:
            return
        signature = names.functions.get(tree.head(node))
        if signature is None and self.is_unused(node):
            return
        term = read_function_term(names, node) if signature is None else names.applied(node, signature)
        if term is None or (not value and term == TOTAL_COST):
            return
        if value.numerator < 0 and (fault := value_fault(self.domain, term, value)):
            tree.error(number, fault)
        elif self.values.setdefault(term, value) is not value and self.values[term] != value:
            tree.error(node, f"{term} already has another value")

    def read_amount(self, node: int) -> Number | None:
        tree = self.tree
        known = self.amounts.get(tree.word(node))
        if known is not None:
            return known
        value = read_expression(self.names, node, 0) if tree.head(node) in OPERATORS else read_number(tree.word(node))
        if value is None or isinstance(value, (Atom, Arithmetic)):
            tree.expected(node, "a number")
            return None
        if not tree.is_list(node):
            self.amounts[tree.word(node)] = value
        return value

    def is_unused(self, node: int) -> bool:
        """Whether a term is of a function that the domain knows nothing of, and that is no slip for one it knows."""
        names, name = self.names, self.tree.head(node)
        if name == TOTAL_TIME.predicate:  # which many problems set to 0
            return OWN_TIME not in names.functions and self.tree.word(self.tree.end(node)) in ("0", "0.0")
        if name not in self.unused:
            if not name[:1].isalpha() or name in names.predicates or nearest(name, names.functions):
                return False
            self.unused.add(name)
            self.tree.warn(node, f"the domain has no function {quoted(name)}, so its values are of no use")
        return True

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
