"""The names in scope, and the reading of what declares or uses them: typed lists, terms and atoms.

After an error, reading goes on with a stand-in. An empty tuple of types is such a stand-in, and fits anywhere.
"""

from __future__ import annotations

from typing import TypeAlias

from strips.errors import Diagnostic
from strips.model import problem
from strips.model.formulas import OBJECT, Atom, Parameter
from strips.syntax.complaints import nearest, quoted, unknown, wrong_arity, wrong_type
from strips.syntax.pddl.tree import Tree
from strips.syntax.source import MOST_VARIABLES, TOO_MANY_VARIABLES
from strips.tables.atoms import acyclic

Types = tuple[str, ...]
ANY = (OBJECT,)
KEYWORDS = "and not imply exists forall when increase decrease assign".split()  # for a slip's suggestion
# A domain's use of a name that it does not declare: the types that an object must have there, or None for a function.
Mention: TypeAlias = "tuple[str, Types | None, Diagnostic]"

new_tuple = tuple.__new__  # several times faster than a named tuple's own constructor


class Names:
    def __init__(
        self,
        tree: Tree,
        above: dict[str, frozenset[str]],
        objects: dict[str, Types],
        predicates: dict[str, tuple[Parameter, ...]],
        functions: dict[str, tuple[Parameter, ...]],
    ) -> None:
        self.tree = tree
        self.above = above  # each type's supertypes, itself included
        self.objects = objects
        self.declared: list[Types | None] = [None] * len(self.tree.distinct)  # a short cut to those, by word number
        self.predicates = predicates
        self.functions = functions  # with those that need no declaration, where they may be read
        self.variables: dict[str, Parameter] = {}  # by the name in the text, which the parameter may have changed
        self.capitals: dict[str, str] = {}
        self.mentions: list[Mention] | None = None  # None unless a problem may yet declare what is unknown

    def is_name(self, node: int, what: str) -> bool:
        word = self.tree.word(node)
        if word[0].isalnum() or word[0] in "_@":
            return True
        self.tree.expected(node, what)
        return False

    def groups(self, node: int, stop: int, may_be_empty: bool = False) -> list[tuple[list[int], int]]:
        """Splits `a b - t c` into runs of items, each with the node of its type, or -1."""
        tree = self.tree
        found = []
        items: list[int] = []
        while node < stop:
            if tree.word(node) != "-":
                items.append(node)
            elif node + 1 == stop:
                tree.error(node, "expected a type after '-'")
            else:
                if not items and not may_be_empty:
                    tree.error(node, "expected a name before '-'")
                node += 1
                found.append((items, node))
                items = []
            node = tree.end(node)
        if items:
            found.append((items, -1))
        return found

    def type_nodes(self, node: int) -> list[int]:
        """The names in `t` or `(either t u)`."""
        nodes = self.tree.operands(node, self.tree.end(node), "either")
        if not nodes:
            self.tree.error(node, "expected (either TYPE ...)")
        return [part for part in nodes if self.is_name(part, "a type")]

    def types(self, node: int) -> Types:
        if node < 0:
            return ANY
        tree = self.tree
        if tree.word(node) in self.above:
            return (tree.word(node),)
        parts = self.type_nodes(node)
        wrong = [part for part in parts if tree.word(part) not in self.above]
        for part in wrong:
            tree.error(part, unknown("type", tree.word(part), self.above, "declare it in :types"))
        return () if wrong else tuple(dict.fromkeys([tree.word(part) for part in parts]))

    def declare_objects(self, section: int) -> None:
        tree = self.tree
        for items, type_node in self.groups(section + 2, tree.end(section), True):  # as generators write them
            types = self.types(type_node)
            for node in items:
                tree.budget.spend(100)
                if self.is_name(node, "an object's name"):
                    tree.note_capitals(node, self.capitals)
                    earlier = self.objects.setdefault(tree.word(node), types)
                    if earlier is not types and earlier != types:
                        self.redeclare(node, earlier, types)
                    elif self.declared:
                        self.declared[tree.number(node)] = earlier

    def redeclare(self, node: int, earlier: Types, types: Types) -> None:
        name = self.tree.word(node)
        self.declared = []  # the name may be there in other spellings
        self.objects[name] = tuple(dict.fromkeys(earlier + types))
        self.tree.warn(node, f"{quoted(name)} is already declared as {' and '.join(earlier)}; it now has both types")

    def parameters(self, node: int, stop: int, distinct: bool) -> tuple[Parameter, ...]:
        tree = self.tree
        found = []
        seen = set()
        for items, type_node in self.groups(node, stop):
            types = self.types(type_node)
            for item in items:
                tree.budget.spend(200)
                name = tree.word(item)
                if name[0] != "?" or len(name) == 1:
                    tree.expected(item, "a variable such as ?x")
                elif distinct and name in seen:
                    tree.error(item, f"the variable {quoted(name)} is declared twice")
                seen.add(name)
                found.append(new_tuple(Parameter, (name, types)))
        if distinct and len(self.variables) + len(found) > MOST_VARIABLES:
            tree.error(node, TOO_MANY_VARIABLES)
            tree.complaints.settle()
        return tuple(found)

    def parameter_list(self, node: int) -> tuple[Parameter, ...]:
        if self.tree.is_list(node):
            return self.parameters(node + 1, self.tree.end(node), True)
        self.tree.expected(node, "variables in brackets")
        return ()

    def bind(self, parameters: tuple[Parameter, ...]) -> dict[str, Parameter]:
        """Bring variables into scope. Returns the outer scope, for the caller to put back."""
        outer = self.variables
        self.variables = outer.copy()
        for parameter in parameters:
            self.variables[parameter[0]] = parameter
        return outer

    def atom(self, node: int, declared: dict[str, tuple[Parameter, ...]], kind: str) -> Atom | None:
        """A predicate or a function, applied to terms."""
        tree = self.tree
        name = tree.head(node)
        signature = declared.get(name)
        if signature is not None:
            return self.applied(node, signature)
        if not name:
            tree.expected(node, f"({kind.upper()} ...)")
        elif name[0] in "?:":
            tree.expected(node + 1, f"a {kind}")
        else:
            keywords = KEYWORDS if kind == "predicate" else []
            tree.error(node, unknown(kind, name, [*declared, *keywords], f"declare it in :{kind}s"))
        return None

    def undeclared_function(self, node: int) -> Atom | None:
        """A domain's first use of a function stands for its declaration, unless it looks like a slip."""
        name = self.tree.head(node)
        if self.mentions is not None and name[0].isalpha() and not nearest(name, self.functions):
            self.mentions.append((name, None, self.tree.place(node, "")))
            self.functions[name] = problem.signature(len(self.tree.arguments(node)))
        return self.atom(node, self.functions, "function")

    def applied(self, node: int, signature: tuple[Parameter, ...]) -> Atom | None:
        tree = self.tree
        name = tree.head(node)
        tree.budget.spend(300)
        terms: list[str] = []
        sound = tree.end(node) - node - 2 == len(signature)
        argument = node + 2
        while argument < tree.end(node):
            terms.append(self.term(argument, name, len(terms), signature[len(terms)][1] if sound else ANY))
            argument = tree.end(argument)
        if len(terms) != len(signature):
            tree.error(node, wrong_arity(name, len(signature), len(terms)))
            return None
        return acyclic(Atom, name, tuple(terms))  # type: ignore[no-any-return]

    def term(self, node: int, name: str, position: int, wanted: Types) -> str:
        """An object must have a wanted type. For a variable it is enough that some of its values could."""
        term = self.tree.word(node)
        own = (self.declared[self.tree.number(node)] if self.declared else None) or self.objects.get(term)
        if own is not None:
            if not fits(self.above, own, wanted):
                self.tree.error(node, wrong_type(term, own, name, position, wanted))
            return term
        variable = self.variables.get(term)
        if variable is None:
            self.unknown_term(node, wanted)
            return term
        own = variable[1]
        if not self.may_fit(own, wanted):
            self.tree.error(node, wrong_type(term, own, name, position, wanted))
        return variable[0]

    def may_fit(self, own: Types, wanted: Types) -> bool:
        if fits(self.above, own, wanted):
            return True
        self.tree.budget.spend(100 * len(self.above))
        return overlap(self.above, own, wanted)

    def unknown_term(self, node: int, wanted: Types) -> None:
        tree = self.tree
        term = tree.word(node)
        if tree.head(node) in self.functions:
            tree.refuse(node, "functions as arguments (object fluents)")
        elif term[0] == "?":
            tree.error(node, unknown("variable", term, self.variables, "no parameter or quantifier binds it"))
        elif f"?{term}" in self.variables:
            tree.error(node, unknown("object", term, [f"?{term}"], f"did you mean '?{term}'?"))
        elif self.is_name(node, "an object or a variable"):
            if self.mentions is None:
                tree.error(node, unknown("object", term, self.objects, "declare it in :objects"))
            else:
                tree.budget.spend(2000)
                self.mentions.append((term, wanted, tree.place(node, "")))


def fits(above: dict[str, frozenset[str]], own: Types, wanted: Types) -> bool:
    """Whether any of the own types lies under any of the wanted ones."""
    for name in own:
        for other in wanted:
            if name is other or other in above[name]:
                return True
    return not own or not wanted


def overlap(above: dict[str, frozenset[str]], own: Types, wanted: Types) -> bool:
    """Whether some type lies under one of each."""
    for supertypes in above.values():
        if not supertypes.isdisjoint(own) and not supertypes.isdisjoint(wanted):
            return True
    return False
