"""The meaning of trees within one action, axiom or goal: which names are variables, and which atoms may stand where."""

import re
from collections.abc import Iterator

from strips.model.connectives import conjoin
from strips.model.expressions import TOTAL_TIME, Expression
from strips.model.formulas import EQUALS, OBJECT, Atom, Comparison, Exists, Forall, Formula, Not, Or, Parameter
from strips.model.problem import Assignment
from strips.syntax.notation.layout import Section
from strips.syntax.notation.lexicon import Lexicon
from strips.syntax.notation.misreadings import check_loose_variable
from strips.syntax.notation.nodes import CHANGES_OF_VALUE, COMPARISONS, Node
from strips.syntax.notation.tokens import argument_span
from strips.syntax.notation.typed_names import groups
from strips.syntax.numbers import arithmetic, read_number
from strips.syntax.source import MOST_VARIABLES, TOO_MANY_VARIABLES

ANY = "$"
_QUANTIFIER = r"(?i:(?P<exists>exists|∃)|forall|∀)"
_CONSTRUCTS = {"disjunction": "'or'", "implication": "'->'", "quantified": "a quantifier", "ATOM": "a comparison"}


class Meaning:
    def __init__(self, words: Lexicon, is_metric: bool = False) -> None:
        self.is_metric = is_metric
        self.words = words
        self.page = words.page
        self.bound: dict[str, str] = {}  # the variables in reach, as typed
        self.variables: dict[str, str] = {}  # every variable so far: from lower case to as typed
        self.constants: dict[str, Node] = {}  # every constant so far, as typed, and its first atom

    def bind(self, start: int, end: int) -> tuple[Parameter, ...]:
        """Bring the variables listed in a stretch of text into reach."""
        parameters: dict[str, Parameter] = {}
        for names, kind in groups(self.page, start, end):
            types = (self.words.type(kind["type"], kind.start("type")) if kind else OBJECT,)
            for typed in names:
                name = self.words.variable(typed[0])
                if name in parameters:
                    message = f"'{typed[0]}' is listed twice; letter case does not tell names apart"
                    self.page.error(message, *typed.span())
                elif (outer := self.variables.get(typed[0].lower())) in self.bound and outer != typed[0]:
                    self._report_case(typed[0], typed.start())
                parameters[name] = Parameter(name, types)
                self.bound[typed[0]] = name
                if len(self.bound) > MOST_VARIABLES:
                    self.page.stop(TOO_MANY_VARIABLES, typed.start())
                self.variables.setdefault(typed[0].lower(), typed[0])
        return tuple(parameters.values())

    def bind_quantifier(self, token: Node) -> tuple[type[Exists | Forall], tuple[Parameter, ...]]:
        word = re.compile(_QUANTIFIER).match(self.page.text, token.start)
        assert word
        parameters = self.bind(word.end(), token.end - 1)
        if not parameters:
            self.page.error("a quantifier needs a variable, as in 'exists x: P(x)'", token.start, token.end)
        return Exists if word["exists"] else Forall, parameters

    def condition(self, node: Node, positive: bool = True) -> Formula:
        match node.kind, node.parts:
            case "ATOM", _ if node.is_relation:
                relation = self._relation(node)
                return Not(relation) if node.name == "!=" else relation
            case "ATOM", _:
                atom = self.atom(node)
                self.words.needed.append((atom, node, positive))
                return atom
            case "negation", (_, part):
                return Not(self.condition(part, not positive))
            case "implication", (premise, conclusion):
                return Or((Not(self.condition(premise, not positive)), self.condition(conclusion, positive)))
            case "disjunction", parts:
                return Or(tuple([self.condition(part, positive) for part in parts]))
            case "quantified", (token, body):
                outer = dict(self.bound)
                quantifier, parameters = self.bind_quantifier(token)
                formula = quantifier(parameters, self.condition(body, positive))
                self.bound = outer
                return formula
            case _:
                return conjoin([self.condition(part, positive) for part in members(node)])

    def _relation(self, node: Node) -> Formula:
        if node.args and not self._is_numeric(node):
            self.words.equated.update([typed.lower() for typed in node.args if typed not in self.bound])
            return Atom(EQUALS, tuple([self._term(typed, node) for typed in node.args]))
        if node.name not in COMPARISONS:
            self.page.error(f"'{node.name}' changes a value, so it belongs among the effects", node.start, node.end)
        return Comparison(node.name.removeprefix("!"), *map(self.expression, sides(node)))

    def _is_numeric(self, node: Node) -> bool:
        """`x = 1` is about objects if x is a variable, and `Count = 1` about numbers."""
        if any(typed in self.bound or (typed[0] == "?" and self.words.has_object(typed)) for typed in node.args):
            return False
        numerals = sum([read_number(typed) is not None for typed in node.args])
        return any(map(self.words.is_function, node.args)) or (numerals == 1 and self.words.is_open)

    def expression(self, node: Node) -> Expression:
        if node.kind == "operation":
            return arithmetic(node.name, [self.expression(part) for part in node.parts])
        number = read_number(node.name) if node.kind == "NUMBER" else None
        if number is not None:
            return number
        if node.name[0].isdigit():
            self.page.error(f"'{node.name}' is no number; a product is written with '*'", node.start, node.end)
        elif node.name in self.bound and not node.args:
            self.page.error(f"'{node.name}' stands for an object, not for a number", node.start, node.end)
        elif node.name.lower() == TOTAL_TIME.predicate and not node.args and not self.is_metric and self.words.is_open:
            self.page.error("only 'Minimize' and 'Maximize' can read 'total-time'", node.start, node.end)
        else:
            return Atom(self.words.function(node), tuple([self._term(typed, node) for typed in node.args]))
        return 1

    def amount(self, section: Section) -> Expression:
        """The one expression under a heading."""
        from strips.syntax.notation.arithmetic import read_sum

        tree = read_sum(self.page, section.start, section.end)
        rest = self.page.first_line(tree.end if tree else section.start, section.end)
        if tree and (not rest or self.page.text[rest[0] : section.end].strip() == "."):
            return self.expression(tree)
        message = "expected one number, with no thousands separator, or one expression: 2.5 or 2 * Distance(x, y)"
        self.page.error(message, *self.page.first_line(section.start, section.end) or (section.at, section.start))
        return 1

    def change(self, node: Node) -> Assignment | None:
        """For a relation among effects or facts."""
        target, value = sides(node)
        if target.kind != "TERM":
            self.page.error(f"expected a function before '{node.name}', such as Fuel(r)", target.start, target.end)
            return None
        term, amount = self.expression(target), self.expression(value)
        return Assignment(CHANGES_OF_VALUE[node.name], term, amount) if isinstance(term, Atom) else None

    def literals(self, node: Node, where: str, positive: bool = True) -> Iterator[tuple[Node, bool]]:
        """The atoms of a plain list, each with whether it is free of 'not'."""
        if node.kind == "ATOM" and (not node.is_relation or (positive and self._is_change(node))):
            yield node, positive
        elif node.kind == "negation":
            yield from self.literals(node.parts[1], where, not positive)
        elif node.kind in ("conjunction", "group") and (positive or len(members(node)) == 1):
            for part in members(node):
                yield from self.literals(part, where, positive)
        else:
            construct = _CONSTRUCTS.get(node.kind, "'not' before several atoms")
            self.page.error(f"{construct} cannot stand in {where}, which is a list of atoms", node.start, node.end)

    def _is_change(self, node: Node) -> bool:
        return node.name in CHANGES_OF_VALUE and (not node.args or self._is_numeric(node))

    def atom(self, node: Node, wild: bool = False) -> Atom:
        if not node.args and node.name in self.bound:
            check_loose_variable(self.page, node)
        terms = [ANY if wild and typed == ANY else self._term(typed, node) for typed in node.args]
        return Atom(self.words.predicate(node), tuple(terms))

    def _term(self, typed: str, atom: Node) -> str:
        if variable := self.bound.get(typed):
            return variable
        if typed == ANY:
            self.page.error("'$' can only stand in a deleted atom", *argument_span(self.page, atom, typed))
        elif typed[0] == "?" and not self.words.has_object(typed):
            message = f"unknown variable '{typed}'{self.page.hint(typed, self.bound)}"
            self.page.error(message, *argument_span(self.page, atom, typed))
        else:
            self.constants.setdefault(typed, atom)
            return self.words.object(typed, atom)
        return typed

    def close(self) -> None:
        """Report the constants that were probably meant as variables."""
        for typed, atom in self.constants.items() if self.variables else ():
            variable = self.variables.get(typed.lower())
            at = argument_span(self.page, atom, typed)[0] if variable else 0
            if variable == typed:
                reach = "its quantifier reaches only to the next comma, space or line break; join with 'and'"
                self.page.warn(f"'{typed}' is a constant here: {reach}", at, at + len(typed))
            elif variable:
                self._report_case(typed, at)

    def _report_case(self, typed: str, at: int) -> None:
        variable = self.variables.get(typed.lower(), typed)
        message = f"'{typed}' differs from the variable '{variable}' only by letter case"
        self.page.error(f"{message}; write '{variable}', or use another name", at, at + len(typed))


def sides(relation: Node) -> tuple[Node, ...]:
    """Those of `a = b` too, which the tokenizer may have taken to be about objects."""
    first, *_, last = relation.args or ("", "")
    return relation.parts or (
        Node("TERM", relation.start, relation.start + len(first), first),
        Node("TERM", relation.end - len(last), relation.end, last),
    )


def members(node: Node) -> tuple[Node, ...]:
    """The parts of a conjunction, or what is between a group's parentheses."""
    return node.parts[1:-1] if node.kind == "group" else node.parts
