"""Everything that was reached, ground, before any state or goal has been used to prune it.

Facts are numbered: one that never holds, the stored atoms, the derived atoms, the auxiliary facts. Literal
`2 * fact` says that a fact is true and `2 * fact + 1` that it is false. A unit makes its `change` literals
true when its `condition` literals are. It is an operator, which owns itself; a conditional effect, which
follows its owner; or a rule. Rows rise, and name no fact twice.

Nothing here depends on a value. A comparison is an auxiliary fact of layer 0 that has no rules. Units that have the
same costs, changes of values and comparisons share a profile, so that arithmetic is done once for all of them.
"""

from __future__ import annotations

from strips.ground.conditions import Quantity
from strips.ground.markers import FLUENT, STATIC
from strips.ground.relations import Database
from strips.limits import LimitReached, Status
from strips.limits.budget import Budget
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

MOST_ATOMS = 100_000_000  # with their negations, and several table entries for each, they are still counted in C ints
MOST_ROWS = 2_000_000_000  # of all relations, the instances of actions included

GroundQuantity = tuple[Quantity, tuple[str, ...]]  # with the objects that its names stand for
# An action or CONDITIONAL; positions in `updates`; and the facts of the comparisons that hold when it fires.
Profile = tuple[int, list[int], list[int]]


class Graph:
    readers: Rows  # for each literal, the units that need it
    makers: Rows  # and those that make it true

    def __init__(self, budget: Budget) -> None:
        self.stored_count = self.atom_count = 1
        self.static_count = self.operator_count = 0
        self.layer = Ints(budget, (0,))  # for each fact
        self.condition = Rows(budget)
        self.change = Rows(budget)
        self.owner = Ints(budget)
        self.instance = Ints(budget)  # of an operator: its row, counted through the instances of all actions
        self.profile = Ints(budget)  # of each unit
        self.profiles: list[Profile] = []
        self.updates: list[GroundQuantity] = []
        self.tests: dict[int, GroundQuantity] = {}  # by fact

    def number_facts(self, database: Database) -> None:
        """Set the offsets of the relations. Static atoms are no facts, and are counted apart."""
        atoms = rows = 0
        for relation, layer in zip(database.relations, database.vocabulary.layers, strict=True):
            rows += relation.count
            atoms += relation.count if layer >= FLUENT else 0
        if atoms > MOST_ATOMS or rows > MOST_ROWS:
            raise LimitReached(Status.OUT_OF_MEMORY)
        for relation, layer in zip(database.relations, database.vocabulary.layers, strict=True):
            if layer == STATIC:
                relation.offset = self.static_count
                self.static_count += relation.count
            elif layer >= FLUENT:
                relation.offset = self.layer.size
                self.layer.resize(self.layer.size + relation.count, layer)
                if layer == FLUENT:
                    self.stored_count = self.layer.size
        self.atom_count = self.layer.size

    def end_unit(self, owner: int, instance: int, profile: int) -> int:
        self.condition.end_row()
        self.change.end_row()
        self.operator_count += owner == self.owner.size
        self.owner.push(owner)
        self.instance.push(instance)
        return self.profile.push(profile)

    def finish(self, budget: Budget) -> None:
        self.readers = self.condition.inverted(2 * self.layer.size, budget)
        self.makers = self.change.inverted(2 * self.layer.size, budget)

    def copy(self, budget: Budget) -> Graph:
        """An unfinished graph that can take further rules."""
        graph = Graph(budget)
        graph.stored_count, graph.atom_count, graph.static_count = self.stored_count, self.atom_count, self.static_count
        graph.profiles, graph.updates, graph.tests = self.profiles, self.updates, self.tests.copy()
        graph.layer.extend(self.layer, 1, self.layer.size)
        for unit in range(self.owner.size):
            budget.spend(30)
            self.condition.append_row_to(unit, graph.condition)
            self.change.append_row_to(unit, graph.change)
            graph.end_unit(self.owner.items[unit], self.instance.items[unit], self.profile.items[unit])
        return graph


def sort(values: Ints, start: int) -> int:
    """Sort the values from `start` on. Shell's sort, which is insertion sort on a short row."""
    gap = 1
    while gap < (values.size - start) // 9:
        gap = 3 * gap + 1
    while gap:
        for i in range(start + gap, values.size):
            value = values.items[i]
            hole = i
            while hole >= start + gap and values.items[hole - gap] > value:
                values.items[hole] = values.items[hole - gap]
                hole -= gap
            values.items[hole] = value
        gap //= 3
    return 0


def sort_distinct(values: Ints, start: int) -> int:
    """Sort the values from `start` on, and drop repeats."""
    sort(values, start)
    end = start
    for i in range(start, values.size):
        if end == start or values.items[end - 1] != values.items[i]:
            values.items[end] = values.items[i]
            end += 1
    values.size = end
    return 0


def is_consistent(literals: Ints, start: int) -> bool:
    """Sort the literals from `start` on, and say whether they can hold together."""
    sort_distinct(literals, start)
    for i in range(start + 1, literals.size):
        if literals.items[i - 1] == literals.items[i] ^ 1:
            return False
    return True
