"""Where a set of terms meets a database: the object in each slot, the members of each type, the indexes.

Everything that a join writes to lives here, so scopes on several threads can share one database.
"""

from __future__ import annotations

from strips.ground.conditions import Literal
from strips.ground.markers import EQUALITY
from strips.ground.relations import Database, Index, Relation
from strips.ground.vocabulary import Terms
from strips.limits.budget import Budget
from strips.model.hierarchy import supertypes
from strips.tables.arrays import flags, ints
from strips.tables.vectors import Ints


class JoinScope:
    def __init__(self, database: Database, terms: Terms, budget: Budget) -> None:
        self.database = database
        self.budget = budget
        self.relations = database.relations.copy()
        self.object_count = len(database.objects)
        self.key = Ints(budget)
        self.key.reserve(max(database.vocabulary.arities))
        self.indexes: dict[tuple[Relation, tuple[int, ...]], Index] = {}
        self.slot_types = Ints(budget, terms.slot_types)
        self.binding = ints(budget, len(terms.slot_types) + 1)
        self.spreads = ints(budget, len(terms.slot_types) + 1, 1)  # for ordering joins
        self.marks = flags(budget, self.object_count + 1)
        for name, slot in terms.constants.items():
            self.binding[slot] = self.database.number(name)
        self.type_sizes = ints(budget, len(terms.types) + 1)
        self.membership = flags(budget, len(terms.types) * self.object_count + 1)
        self.classify(terms)
        self.type_relations: dict[int, Relation] = {}
        self.relations[EQUALITY] = Relation(budget, 2)
        self.unit = Relation(budget, 0)
        self.unit.add(self.key)

    def classify(self, terms: Terms) -> None:
        above = self.database.problem.domain.memo(supertypes)
        fitting: dict[tuple[str, ...], list[int]] = {}
        for number, declared in enumerate(self.database.problem.objects.values()):
            self.budget.spend(50)
            if declared not in fitting:
                self.budget.spend(30 * len(terms.types))
                names = {name for own in declared for name in above.get(own, ())}
                fitting[declared] = [kind for types, kind in terms.types.items() if not names.isdisjoint(types)]
            for kind in fitting[declared]:
                self.membership[kind * self.object_count + number] = True
                self.type_sizes[kind] += 1

    def fits(self, slot: int, value: int) -> bool:
        return self.membership[self.slot_types.items[slot] * self.object_count + value] != 0

    def type_relation(self, slot: int) -> Relation:
        """The objects that a variable ranges over."""
        kind = self.slot_types.items[slot]
        if kind not in self.type_relations:
            relation = self.type_relations[kind] = Relation(self.budget, 1)
            self.key.size = 1
            for value in range(self.object_count):
                self.key.items[0] = value
                if self.fits(slot, value):
                    relation.add(self.key)
            self.budget.spend(2 * self.object_count + 20 * relation.count)
        return self.type_relations[kind]

    def fill_equality(self) -> None:
        """List the pairs of equal objects, so that an equation can bind a variable as any other literal does."""
        relation = self.relations[EQUALITY]
        self.key.size = 2
        for value in range(relation.count, self.object_count):
            self.key.items[0] = self.key.items[1] = value
            relation.add(self.key)

    def index(self, relation: Relation, columns: tuple[int, ...]) -> Index:
        if (relation, columns) not in self.indexes:
            self.indexes[relation, columns] = Index(self.budget, relation, columns, self.object_count)
        return self.indexes[relation, columns]

    def measure(self, relation: Relation) -> None:
        """Count the distinct objects in each column, if the relation has doubled since that was last done."""
        if relation.count <= 2 * relation.measured:
            return
        self.budget.spend(3 * relation.count * relation.arity)
        for column in range(relation.arity):
            distinct = 0
            for row in range(relation.count):
                distinct += not self.marks[relation.item(row, column)]
                self.marks[relation.item(row, column)] = True
            for row in range(relation.count):
                self.marks[relation.item(row, column)] = False
            relation.spreads[column] = distinct
        relation.measured = relation.count

    def load(self, slots: tuple[int, ...]) -> None:
        """Put the slots' objects in `key`."""
        self.key.size = len(slots)
        for i in range(len(slots)):
            slot = slots[i]
            self.key.items[i] = self.binding[slot]

    def bind(self, slots: tuple[int, ...], relation: Relation, row: int) -> None:
        for column in range(len(slots)):
            slot = slots[column]
            self.binding[slot] = relation.item(row, column)

    def names(self, slots: tuple[int, ...]) -> tuple[str, ...]:
        return tuple([self.database.objects[self.binding[slot]] for slot in slots])

    def find(self, literal: Literal) -> int:
        """The row of the literal's atom under the binding, or -1."""
        self.load(literal.slots)
        if literal.relation == EQUALITY:
            return self.key.items[0] if self.key.items[0] == self.key.items[1] else -1
        relation = self.relations[literal.relation]
        return relation.find(self.key)

    def add(self, literal: Literal) -> bool:
        self.load(literal.slots)
        relation = self.relations[literal.relation]
        return relation.add(self.key)
