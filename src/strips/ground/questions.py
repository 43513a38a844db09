"""A state and a goal in the terms of a graph. Only the graph that is handed in for a goal's rules is written to."""

from __future__ import annotations

from collections.abc import Iterable

from strips.ground.expansion import Expansion
from strips.ground.graph import Graph
from strips.ground.markers import EQUALITY, NEVER
from strips.ground.relations import Database
from strips.ground.scope import JoinScope
from strips.ground.vocabulary import Terms
from strips.limits.budget import Budget
from strips.model.formulas import Atom, Formula, Not
from strips.model.walking import conjuncts
from strips.tables.vectors import Ints


def facts_of(database: Database, graph: Graph, state: Iterable[Atom], budget: Budget) -> Ints | None:
    """None unless the state has just the static atoms that were grounded, and only fluent ones that were reached."""
    facts, key = Ints(budget), Ints(budget)
    present = Ints(budget)
    present.resize(graph.static_count, False)
    missing = graph.static_count
    for atom in state:
        budget.spend(150)
        relation = database.encode(database.vocabulary.stored, atom, key)
        row = relation.find(key)
        if row < 0:
            return None
        if not relation.static:
            facts.push(relation.offset + row)
        elif not present.items[relation.offset + row]:
            present.items[relation.offset + row] = True
            missing -= 1
    return None if missing else facts


def initial_facts(database: Database, counts: list[int], budget: Budget) -> Ints:
    """The first `counts` rows of the relations, which are those that the problem stated."""
    facts = Ints(budget)
    for number in range(len(counts)):
        relation = database.relations[number]
        for row in range(0 if relation.static else counts[number]):
            facts.push(relation.offset + row)
    return facts


class GroundGoal:
    """A goal's `literals`, each with the conjunct that it came from. Any but plain conjuncts wait for `expand`."""

    def __init__(self, database: Database, formula: Formula, budget: Budget) -> None:
        self.database = database
        self.formula = formula
        self.literals = Ints(budget)
        self.sources: list[Formula] = []
        self.compound: list[Formula] = []
        self.key = Ints(budget)
        self.add(formula)

    def add(self, formula: Formula) -> None:
        for part in conjuncts(formula):
            self.key.budget.spend(200)
            atom = part.part if isinstance(part, Not) else part
            if isinstance(atom, Atom):
                self.add_atom(atom, atom is not part, part)
            else:
                self.compound.append(part)

    def add_atom(self, atom: Atom, negated: bool, source: Formula) -> None:
        relation = self.database.encode(self.database.vocabulary.read, atom, self.key)
        row = relation.find(self.key)
        if relation is self.database.relations[EQUALITY]:
            self.compound.append(source)
        elif row >= 0 and not relation.static:
            self.require(2 * (relation.offset + row) + negated, source)
        elif (row >= 0) == negated:
            self.require(NEVER, source)

    def require(self, literal: int, source: Formula) -> None:
        self.literals.push(literal)
        self.sources.append(source)

    def expand(self, graph: Graph, budget: Budget) -> None:
        terms = Terms(self.database.vocabulary)
        conditions = [terms.condition(formula, False, {}) for formula in self.compound]
        expansion = Expansion(JoinScope(self.database, terms, budget), graph)
        for formula, condition in zip(self.compound, conditions, strict=True):
            expansion.stack.size = 0
            if expansion.conjoin(condition):
                for i in range(expansion.stack.size):
                    self.require(expansion.stack.items[i], formula)
            else:
                self.require(NEVER, formula)
        expansion.define_auxiliaries()
