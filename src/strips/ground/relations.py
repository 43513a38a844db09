"""Sets of tuples of objects, the indexes on them, and a problem's atoms held in that form."""

from __future__ import annotations

from strips.errors import InputError
from strips.ground.markers import STATIC
from strips.ground.vocabulary import RelationVocabulary
from strips.limits.budget import Budget
from strips.model.formulas import Atom
from strips.model.problem import Problem
from strips.tables.arrays import ints
from strips.tables.interner import Interner
from strips.tables.vectors import Ints

PLACES_PER_ROW, MOST_PLACES = 256, 1 << 18


class Relation:
    """Its tuples are rows 0, 1, 2, ... in the order of their arrival.

    They are found by hashing until there are enough of them to pay for a place for every possible tuple. If each
    comes only once and no join reads them, they are merely listed, since hashing would mostly wait for memory.
    """

    table: Interner  # made for the first tuple, since ground domains have relations by the thousand

    def __init__(self, budget: Budget, arity: int, static: bool = True, objects: int = 0) -> None:
        """Only one that is never cleared may be told how many objects there are."""
        self.budget = budget
        self.arity = arity
        self.static = static
        self.objects = objects
        self.count = 0
        self.has_table = self.is_dense = self.is_listed = False
        self.version = 0  # rises whenever it is emptied
        self.offset = 0  # of its rows in a numbering that spans several relations
        self.spreads = [1] * arity  # how many objects each column held when it had `measured` rows
        self.measured = 0

    def find(self, key: Ints) -> int:
        """The row, or -1. It must not be merely listed."""
        if self.is_dense:
            return self.rows[self.place(key, 0)]
        return self.table.find(key) if self.has_table else self.count - 1

    def add(self, key: Ints) -> bool:
        """Whether the tuple is new."""
        if self.arity and not self.has_table:
            self.table, self.has_table = Interner(self.budget, self.arity), True
        if self.is_dense:
            place = self.place(key, 0)
            if self.rows[place] >= 0:
                return False
            self.rows[place] = self.count
        elif not self.is_listed:
            if (self.table.intern(key) if self.arity else 0) < self.count:
                return False
            self.count += 1
            if self.count & (self.count - 1) == 0:  # a power of two
                self.spread_out()
            return True
        self.table.extend(key, 0, self.arity)
        self.count += 1
        return True

    def spread_out(self) -> None:
        places = 1
        for _ in range(self.arity):
            places = min(places * self.objects, MOST_PLACES + 1)
        if 1 < places <= MOST_PLACES and places // PLACES_PER_ROW <= self.count:
            self.rows, self.is_dense = ints(self.budget, places, -1), True
            for row in range(self.count):
                self.rows[self.place(self.table, row * self.arity)] = row

    def place(self, values: Ints, start: int) -> int:
        place = 0
        for i in range(start, start + self.arity):
            place = place * self.objects + values.items[i]
        return place

    def item(self, row: int, column: int) -> int:
        return self.table.items[row * self.arity + column]

    def clear(self) -> None:
        if self.has_table:
            empty(self.table)
        self.count = 0
        self.version += 1


class Index:
    """Chains together the rows that agree on some columns, newest first. It catches up only when asked to."""

    keys: Interner  # a single column needs none: the object is its own number

    def __init__(self, budget: Budget, relation: Relation, columns: tuple[int, ...], object_count: int) -> None:
        self.relation = relation
        self.columns = columns
        self.version = self.relation.version
        self.newest = Ints(budget)
        self.older = Ints(budget)
        self.direct = len(columns) == 1
        if self.direct:
            self.newest.resize(object_count, -1)
        else:
            self.keys = Interner(budget, len(columns))

    def first(self, key: Ints) -> int:
        """The newest row with this key, or -1."""
        chain = key.items[0] if self.direct else self.keys.find(key)
        return self.newest.items[chain] if chain >= 0 else -1

    def catch_up(self, rows: int, key: Ints) -> None:
        if self.version != self.relation.version:
            self.forget()
        key.size = len(self.columns)
        for row in range(self.older.size, rows):
            key.budget.spend(5 if self.direct else 25)
            for i in range(key.size):
                key.items[i] = self.relation.item(row, self.columns[i])
            chain = key.items[0] if self.direct else self.keys.intern(key)
            if chain == self.newest.size:
                self.newest.push(-1)
            self.older.push(self.newest.items[chain])
            self.newest.items[chain] = row

    def forget(self) -> None:
        self.version = self.relation.version
        chains = self.newest.size
        self.newest.size = self.older.size = 0
        if self.direct:
            self.newest.resize(chains, -1)
        else:
            empty(self.keys)


class Database:
    """The numbered objects of a problem, and a relation for each one of its vocabulary."""

    def __init__(self, problem: Problem, vocabulary: RelationVocabulary, budget: Budget) -> None:
        self.problem = problem
        self.vocabulary = vocabulary
        self.objects = list(problem.objects)
        self.numbers = dict(zip(budget.limits.watch(self.objects), range(len(self.objects)), strict=True))
        budget.limits.keep(len(vocabulary.arities))
        self.relations = [
            Relation(budget, arity, layer == STATIC, len(self.objects))
            for arity, layer in zip(budget.limits.watch(vocabulary.arities), vocabulary.layers, strict=True)
        ]
        key = Ints(budget)
        for atom in problem.init:
            budget.spend(150)
            self.encode(vocabulary.stored, atom, key).add(key)

    def add_values(self, budget: Budget) -> None:
        """Enter the constants that have values."""
        key, functions = Ints(budget), self.vocabulary.functions
        for term in self.problem.values:
            budget.spend(150)
            if term[0] in functions:
                self.encode(functions, term, key).add(key)

    def number(self, name: str) -> int:
        number = self.numbers.get(name, -1)
        if number < 0:
            raise InputError(f"unknown object '{name}'")
        return number

    def encode(self, table: dict[str, int], atom: Atom, key: Ints) -> Relation:
        """The atom's relation. Its objects go to `key`."""
        key.size = 0
        for name in atom[1]:
            key.push(self.number(name))
        return self.relations[self.vocabulary.relation(table, atom)]

    def rows_of(self, relation: Relation, tuples: list[tuple[str, ...]], budget: Budget) -> list[int]:
        """The rows that have any of these tuples of objects, in one pass."""
        wanted, key, found = Interner(budget), Ints(budget), []
        for names in tuples:
            wanted.intern(Ints(budget, [self.numbers.get(name, -1) for name in names]))
        for row in range(relation.count):
            budget.spend(10)
            key.size = 0
            for column in range(relation.arity):
                key.push(relation.item(row, column))
            if wanted.find(key) >= 0:
                found.append(row)
        return found

    def names(self, relation: Relation, row: int) -> tuple[str, ...]:
        return tuple([self.objects[relation.item(row, column)] for column in range(relation.arity)])


def empty(table: Interner) -> None:
    """Forget all tuples, in time proportional to their number."""
    if table.mask > 16 * table.count + 255:
        table.slots = ints(table.budget, 64)
        table.mask = 63
    elif table.count:
        for slot in range(table.mask + 1):
            table.slots[slot] = 0
    table.count = table.size = 0
    table.starts.size = 1
