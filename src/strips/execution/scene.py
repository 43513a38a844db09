"""A state that is edited in place and keeps a record of the edits, so that its readers work only on what changed."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from strips.analysis.literals import Selection
from strips.limits.budget import Budget
from strips.model.expressions import TOTAL_COST, Number
from strips.model.formulas import Atom, Formula, Parameter
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.relation import Relation
from strips.model.replay import replay
from strips.model.state import State
from strips.model.walking import conjuncts
from strips.model.world import World

ANY = "$"
new_tuple: Any = tuple.__new__  # makes a named tuple without a call to Python code


class Patch(NamedTuple):
    """What some atoms and values are to be."""

    truths: Mapping[Atom, bool] = {}
    values: Mapping[Atom, Number] = {}


class Delta:
    """How two states differ. A term that has a value in only one of them is among the atoms as well."""

    def __init__(self, atoms: Iterable[Atom] = ()) -> None:
        self.atoms = set(atoms)
        self.shifts: dict[Atom, Number] = {}

    def __bool__(self) -> bool:
        return bool(self.atoms or self.shifts)

    def add(self, later: Delta) -> None:
        self.atoms ^= later.atoms
        for term, amount in later.shifts.items():
            self.shift(term, amount)

    def shift(self, term: Atom, amount: Number) -> None:
        if total := self.shifts.pop(term, 0) + amount:
            self.shifts[term] = total

    def revalue(self, term: Atom, old: Number | None, new: Number | None) -> None:
        if (old is None) != (new is None):
            self.atoms ^= {term}
        self.shift(term, (new or 0) - (old or 0))


class Scene:
    def __init__(self, problem: Problem, state: State, budget: Budget) -> None:
        self.problem, self.budget = problem, budget
        self.world = World(problem, state, budget)
        self.values = dict(state.values)  # all but some of the problem's constants
        self.unedited: State | None = state  # what it still is
        self.unread = Delta()
        self.selections: dict[tuple[str, tuple[bool, ...]], Selection] = {}

    def __contains__(self, atom: object) -> bool:
        """Whether the atom is stored; axioms play no part."""
        assert isinstance(atom, tuple)
        relation = self.world.stored.get(atom[0])
        return relation is not None and atom[1] in relation.rows

    def state(self) -> State:
        return self.world.atoms()

    def works(self, steps: Iterable[Step], goal: Formula, state: State | None = None) -> bool:
        """From here, or from another state."""
        start = self.state() if state is None else state
        return replay(self.problem, tuple(steps), self.budget, state=start, goal=goal).cost is not None

    def news(self) -> Delta:
        """All that has changed since the last call."""
        change, self.unread = self.unread, Delta()
        return change

    def effects(self, step: Step) -> list[Patch]:
        """What the step would do, for each reading by which it applies."""
        edits = []
        for transition in self.world.transitions(step):
            truths = {new_tuple(Atom, each): False for each in transition.deleted}
            truths |= {new_tuple(Atom, each): True for each in transition.added}
            values = dict(transition.values or {})
            spent = values.pop(TOTAL_COST, self.world.spent) + transition.price
            edits.append(Patch(truths, values | {TOTAL_COST: spent} if TOTAL_COST in self.values else values))
        return edits

    def matching(self, pattern: Atom) -> list[Atom]:
        """The true atoms that fit the pattern, in which `$` stands for any object."""
        name, args = pattern
        shape = name, tuple([arg == ANY for arg in args])
        variables = [f"?{position}" for position in range(len(args))]
        if shape not in self.selections:
            wild = [Parameter(variable) for variable, arg in zip(variables, args, strict=True) if arg == ANY]
            self.selections[shape] = Selection(tuple(wild), Atom(name, tuple(variables)))
        known = {variable: arg for variable, arg in zip(variables, args, strict=True) if arg != ANY}
        rows = map(iter, self.selections[shape].rows(self.world, known))
        return [Atom(name, tuple([next(row) if arg == ANY else arg for arg in args])) for row in rows]

    def present(self, atoms: Iterable[Atom], terms: Iterable[Atom]) -> Patch:
        """The edit that brings those back to what they are now."""
        values = {term: value for term in terms if (value := self.world.value(term)) is not None}
        return Patch({atom: atom in self for atom in atoms}, values)

    def change_by(self, edit: Patch) -> Delta:
        change = Delta([atom for atom, truth in edit.truths.items() if (atom in self) != truth])
        for term, value in edit.values.items():
            change.revalue(term, self.world.value(term), value)
        return change

    def edit(self, edit: Patch) -> Delta:
        change = self.change_by(edit)
        changed = [(atom, truth) for atom, truth in edit.truths.items() if atom in change.atoms]
        true, false = [atom for atom, truth in changed if truth], [atom for atom, truth in changed if not truth]
        self.world.update(true, false, edit.values)
        self.values.update(edit.values)
        self.unedited = None
        self.unread.add(change)
        return change

    def become(self, state: State) -> Delta:
        if state is self.unedited:
            return Delta()
        self.unedited = state
        change = self.change_to(state)
        self.world, self.values = World(self.problem, state, self.budget), dict(state.values)
        self.unread.add(change)
        return change

    def change_to(self, state: State) -> Delta:
        change = Delta(differing(self.world.stored, state.relations))
        own, given = self.values, self.problem.values
        for term, _ in own.items() - state.values.items():
            change.revalue(term, own[term], state.values.get(term, given.get(term)))
        for term in state.values.keys() - own.keys():
            change.revalue(term, given.get(term), state.values[term])
        return change


class GoalWatch:
    """Tests a long goal again and again. It starts with the conjunct that was false last time."""

    def __init__(self, goal: Formula) -> None:
        self.parts = deque(conjuncts(goal))

    def holds(self, world: World) -> bool:
        for _ in range(len(self.parts)):
            if not world.holds(self.parts[0]):
                return False
            self.parts.rotate(-1)
        return True


def differing(old: dict[str, Relation], new: dict[str, Relation]) -> list[Atom]:
    """A state that comes from another shares most relations and rows with it, in the same order. So the two are walked
    side by side, and only what is not the very same object is looked up."""
    atoms = []
    for name in dict.fromkeys(unshared(list(old), list(new), list(old.values()), list(new.values()), old, new)):
        left, right = old[name].rows if name in old else {}, new[name].rows if name in new else {}
        if len(left) != len(right) or left != right:
            lefts, rights = list(left), list(right)
            for row in unshared(lefts, rights, lefts, rights, left, right):
                if (row in left) != (row in right):
                    atoms.append(Atom(name, row))
    return atoms


def unshared(
    keys: list[Any], others: list[Any], marks: list[Any], other_marks: list[Any], left: Any, right: Any
) -> list[Any]:
    """The keys of two dicts, but for those that meet with the same mark."""
    found = []
    i = j = 0
    while i < len(keys) and j < len(others):
        if marks[i] is other_marks[j] and (keys[i] is others[j] or keys[i] == others[j]):
            i, j = i + 1, j + 1
            continue
        gone = keys[i] not in right
        if gone or others[j] in left:
            found.append(keys[i])
            i += 1
        if not gone:
            found.append(others[j])
            j += 1
    return found + keys[i:] + others[j:]
