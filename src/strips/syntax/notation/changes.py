"""The effects and the cost of an action."""

import re

from strips.model.expressions import TOTAL_COST, Number
from strips.model.formulas import TRUE, Atom, Parameter
from strips.model.problem import Assignment, Effect
from strips.syntax.notation.grammar import NOTHING, section_trees
from strips.syntax.notation.headings import Heading
from strips.syntax.notation.layout import Section
from strips.syntax.notation.meaning import ANY, Meaning
from strips.syntax.numbers import cost_fault, cost_terms, read_number

_DECIMAL_COMMA = r",(?!\d{3}$)(?=\d+$)"  # 1,500 could be either


class ActionChanges:
    """What one action adds, deletes, does to values, and costs."""

    def __init__(self, meaning: Meaning) -> None:
        self.meaning, self.page = meaning, meaning.page
        self.add: list[Atom] = []
        self.delete: list[Atom] = []
        self.assignments: list[Assignment] = []
        self.cost: list[Number | Atom] = []

    def read(self, section: Section) -> None:
        for tree in section_trees(self.page, section):
            for node, positive in self.meaning.literals(tree, "an effect"):
                if (node.is_relation or not positive) and section.heading is not Heading.EFFECTS:
                    other = "a change of a value" if node.is_relation else "an atom with 'not'"
                    message = f"'{section.heading.value}' lists plain atoms; {other} goes under 'Effects'"
                    self.page.error(message, node.start, node.end)
                elif node.is_relation:
                    self._change(self.meaning.change(node), node.start, node.end)
                elif positive and section.heading in (Heading.EFFECTS, Heading.ADD):
                    self.add.append(self.meaning.atom(node))
                else:
                    self.delete.append(self.meaning.atom(node, wild=True))
                    self.meaning.words.needed.append((self.delete[-1], node, False))

    def read_cost(self, section: Section) -> None:
        span = self.page.first_line(section.start, section.end) or (section.at, section.start)
        if not (section.is_cell and NOTHING.fullmatch(self.page.text[slice(*span)] or "-")):
            plain = read_number(re.sub(_DECIMAL_COMMA, ".", self.page.text[section.start : section.end].strip()))
            amount = self.meaning.amount(section) if plain is None else plain
            self._change(Assignment("increase", TOTAL_COST, amount), *span)

    def _change(self, change: Assignment | None, start: int, end: int) -> None:
        is_cost = change is not None and change.target == TOTAL_COST and change.operator == "increase"
        if change and is_cost and cost_fault(change.value):
            self.page.error("a cost is a number, zero or more", start, end)
        elif change and is_cost and self.meaning.words.is_open:
            terms = cost_terms(change.value)
            self.cost = [*filter(None, self.cost + (terms or []))] or [0]  # not empty, which would stand for 1
            self.assignments += [] if terms else [change]
        elif change:
            self.assignments.append(change)

    def effects(self) -> tuple[Effect, ...]:
        delete = tuple([atom for atom in self.delete if ANY not in atom.args])
        wild = [_delete_all(self.meaning, atom) for atom in self.delete if ANY in atom.args]
        plain = Effect(tuple(self.add), delete, TRUE, (), tuple(self.assignments))
        return (plain, *wild) if self.add or delete or self.assignments else tuple(wild)


def _delete_all(meaning: Meaning, atom: Atom) -> Effect:
    """Each `$` becomes a parameter of its own, under a name that no user can type."""
    args = tuple([f"?{ANY}{place}" if term == ANY else term for place, term in enumerate(atom.args, 1)])
    names = [new for old, new in zip(atom.args, args, strict=True) if old == ANY]
    meaning.words.others.update({(name, ""): ANY for name in names})
    return Effect(delete=(Atom(atom.predicate, args),), parameters=tuple(map(Parameter, names)))
