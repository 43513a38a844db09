"""The states and steps that one lifted search has met, and the relations of the state that it is looking at.

Atoms are numbered as they turn up. A state is the rising list of the atoms in which it differs from the
initial one, so its size follows the path to it and not the size of the world. A node is a step from a
known state; the state that it leads to is only worked out when the search enters it.
"""

from __future__ import annotations

from strips.ground.conditions import Literal, Query
from strips.ground.graph import sort, sort_distinct
from strips.ground.joins import Join, windows_on
from strips.ground.markers import EQUALITY, FLUENT
from strips.ground.relations import Relation
from strips.ground.scope import JoinScope
from strips.lifted.task import LiftedTask
from strips.limits.budget import Budget
from strips.model.formulas import Atom
from strips.model.plan import Step
from strips.tables.interner import Interner
from strips.tables.rows import Rows
from strips.tables.vectors import Ints

# Bits of an atom's status.
HOLDS = 1
WANTED = 2
UNWANTED = 4

NO_NODE = -1


class Space:
    """It starts in the initial state, which is state 0."""

    def __init__(self, task: LiftedTask, budget: Budget) -> None:
        self.task = task
        self.budget = budget
        self.schemas = task.program.actions
        self.scope = JoinScope(task.database, task.program.terms, budget)
        self.key = Ints(budget)
        self.atoms = Interner(budget)  # a relation and its objects
        self.status = Ints(budget)
        self.first_stated = Ints(budget)  # for each relation; the initial atoms have the first numbers
        self.stale: set[int] = set()  # relations that do not show the current state
        self.number_initial_atoms()
        self.unmet = 0  # goal literals, in the current state
        for atom, truth in task.goal:
            self.add_goal(atom, truth)
        self.known_count = self.atoms.count  # of the atoms that the problem names

        self.current = Ints(budget)
        self.flips = Ints(budget)  # the atoms that the last step would change
        self.states = Interner(budget)
        self.state = self.shown = self.states.intern(self.current)
        self.origins = Ints(budget, (NO_NODE,))  # the node that led to each state
        self.nodes = Rows(budget)  # a state, an action and its objects

    def number_initial_atoms(self) -> None:
        for number in range(len(self.scope.relations)):
            self.first_stated.push(self.atoms.count)
            relation = self.scope.relations[number]
            if self.task.program.vocabulary.layers[number] == FLUENT:
                self.scope.relations[number] = Relation(self.budget, relation.arity, False)
                self.stale.add(number)
                for row in range(relation.count):
                    self.scope.key.size = relation.arity
                    for column in range(relation.arity):
                        self.scope.key.items[column] = relation.item(row, column)
                    atom = self.number(number)
                    self.status.items[atom] = HOLDS
        self.first_stated.push(self.atoms.count)

    def add_goal(self, atom: Atom, truth: bool) -> None:
        vocabulary = self.scope.database.vocabulary
        relation = self.scope.database.encode(vocabulary.read, atom, self.scope.key)
        number = vocabulary.read[atom.predicate]
        if relation.static:
            holds = atom.args[0] == atom.args[1] if number == EQUALITY else relation.find(self.scope.key) >= 0
            self.unmet += holds != truth
        else:
            goal, bit = self.number(number), WANTED if truth else UNWANTED
            if not self.status.items[goal] & bit:
                self.status.items[goal] |= bit
                self.unmet += self.holds(goal) != truth

    def number(self, relation: int) -> int:
        """Of the relation's atom that has the objects in the scope's key."""
        self.budget.spend(40)
        self.key.size = 0
        self.key.push(relation)
        self.key.extend(self.scope.key, 0, self.scope.key.size)
        atom = self.atoms.intern(self.key)
        if atom == self.status.size:
            self.status.push(0)
        return atom

    def relation_of(self, atom: int) -> int:
        return self.atoms.items[self.atoms.start(atom)]

    def holds(self, atom: int) -> bool:
        return self.status.items[atom] & HOLDS != 0

    def differs(self, atom: int) -> bool:
        """Whether the current state and the initial one disagree on it."""
        return self.holds(atom) != (atom < self.first_stated.items[self.first_stated.size - 1])

    def loss(self, atom: int) -> int:
        """How many more goal literals are unmet once the atom is flipped."""
        status = self.status.items[atom]
        preference = (status & WANTED != 0) - (status & UNWANTED != 0)
        return preference if status & HOLDS else -preference

    def flip(self, atom: int) -> int:
        self.unmet += self.loss(atom)
        self.status.items[atom] ^= HOLDS
        return 0

    def visit(self, state: int) -> int:
        """Make it the current state, as far as `holds` and `unmet` go."""
        for i in range(self.current.size):
            self.flip(self.current.items[i])
        self.current.size = 0
        self.current.extend(self.states, self.states.start(state), self.states.start(state + 1))
        for i in range(self.current.size):
            self.flip(self.current.items[i])
        self.state = state
        return self.budget.spend(20 + 10 * self.current.size)

    def enter(self, node: int) -> bool:
        """Go to the state that a node leads to, and say whether it is new. Only then are the relations to be used."""
        start = self.nodes.starts.items[node]
        self.visit(self.nodes.items[start])
        schema = self.schemas[self.nodes.items[start + 1]]
        for i in range(len(schema.instance.slots)):
            self.scope.binding[schema.instance.slots[i]] = self.nodes.items[start + 2 + i]
        self.find_flips(schema.changes)
        self.key.size = 0
        self.key.extend(self.flips, 0, self.flips.size)
        self.key.extend(self.current, 0, self.current.size)
        drop_pairs(self.key)
        if self.states.intern(self.key) < self.origins.size:
            return False
        self.origins.push(node)
        self.visit(self.origins.size - 1)
        return True

    def show_state(self) -> int:
        """Bring the relations in line with the current state."""
        self.key.size = 0
        self.key.extend(self.states, self.states.start(self.shown), self.states.start(self.shown + 1))
        self.key.extend(self.current, 0, self.current.size)
        drop_pairs(self.key)
        for i in range(self.key.size):
            self.stale.add(self.relation_of(self.key.items[i]))
        for number in self.stale:
            self.refill(number)
        self.stale.clear()
        self.shown = self.state
        return 0

    def refill(self, number: int) -> int:
        relation = self.scope.relations[number]
        relation.clear()
        for atom in range(self.first_stated.items[number], self.first_stated.items[number + 1]):
            self.insert_if_true(atom, relation)
        for i in range(self.current.size):
            if self.relation_of(self.current.items[i]) == number:
                self.insert_if_true(self.current.items[i], relation)
        return 0

    def insert_if_true(self, atom: int, relation: Relation) -> int:
        if self.holds(atom):
            self.key.size = 0
            self.key.extend(self.atoms, self.atoms.start(atom) + 1, self.atoms.start(atom + 1))
            relation.add(self.key)
        return self.budget.spend(20)

    def join(self, query: Query) -> Join:
        return Join(self.scope, query, windows_on(self.scope, query))

    def find_flips(self, changes: list[Literal]) -> int:
        """List the atoms that the changes flip under the scope's binding. Returns the unmet goals after them."""
        self.flips.size = 0
        for change in changes:
            self.scope.load(change.slots)
            self.flips.push(2 * self.number(change.relation) + change.negated)
        sort_distinct(self.flips, 0)
        count, previous, unmet = 0, -1, self.unmet
        for i in range(self.flips.size):
            atom, deleted = self.flips.items[i] >> 1, self.flips.items[i] & 1
            if atom != previous and self.holds(atom) == deleted:  # an add comes first, and wins
                unmet += self.loss(atom)
                self.flips.items[count] = atom
                count += 1
            previous = atom
        self.flips.size = count
        return unmet

    def add_node(self, action: int) -> int:
        """For the action under the scope's binding, from the current state."""
        schema = self.schemas[action]
        self.scope.load(schema.instance.slots)
        self.nodes.push(self.state)
        self.nodes.push(action)
        self.nodes.extend(self.scope.key, 0, self.scope.key.size)
        self.nodes.end_row()
        return self.nodes.count - 1

    def step(self, node: int) -> Step:
        _, action, *objects = self.nodes.row(node)
        return Step(
            self.task.problem.domain.actions[action].name, tuple([self.scope.database.objects[i] for i in objects])
        )

    def steps_to(self, node: int) -> list[Step]:
        steps = []
        while node != NO_NODE:
            steps.append(self.step(node))
            node = self.origins.items[self.nodes.items[self.nodes.starts.items[node]]]
        return steps[::-1]


def drop_pairs(atoms: Ints) -> int:
    """Sort the atoms and drop those that are there twice."""
    sort(atoms, 0)
    end = 0
    for i in range(atoms.size):
        if end and atoms.items[end - 1] == atoms.items[i]:
            end -= 1
        else:
            atoms.items[end] = atoms.items[i]
            end += 1
    atoms.size = end
    return 0
