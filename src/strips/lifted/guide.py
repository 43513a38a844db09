"""FF on the ground relaxation, for the state that a space is looking at.

Besides the whole relaxed plan it gives the part for the nearest unmet goal. Where the relaxed plans for several
goals share facts that no real state could have together, only that part tells better states from worse.
"""

from __future__ import annotations

from strips.ground.grounding import Grounding, GroundTask
from strips.lifted.relaxation import Relaxed, column
from strips.lifted.space import Space, drop_pairs
from strips.search.heuristics.base import DEAD_END
from strips.search.heuristics.ff import FF
from strips.search.heuristics.relaxation import Relaxation
from strips.search.space.layout import Layout
from strips.search.space.state import State
from strips.tables.arrays import ints
from strips.tables.interner import Interner
from strips.tables.vectors import Ints


class Guide:
    """After `evaluate`, `hints` has the relaxed plan's operators that apply at once."""

    def __init__(self, space: Space, relaxed: Relaxed, grounding: Grounding, ground: GroundTask) -> None:
        self.space = space
        budget = self.space.budget
        self.state = State(Layout(ground.task, budget), budget)
        self.ff = FF(Relaxation(ground.task, budget), budget)
        self.key = Ints(budget)
        self.images = Ints(budget)
        self.hints = Ints(budget)
        self.followed = Ints(budget)  # the differences from the initial state that `state` shows
        self.length = self.near_length = 0  # of the relaxed plan and of its part

        stored, own = grounding.database.vocabulary.stored, relaxed.task.program.vocabulary
        self.whole = [stored.get(name, -1) for name in own.names]  # the relaxation's relation for each of the task's
        self.columns = [
            [stored[column(name, i)] for i in range(arity)] if name in relaxed.split and name in stored else []
            for name, arity in zip(own.names, own.arities, strict=True)
        ]
        self.facts = Interner(budget)
        self.support = ints(budget, ground.task.stored_count + 1)  # how many true atoms stand behind each fact
        # For each fact, the last state in which the relaxed plan achieved it, and in which its part did.
        self.in_plan = ints(budget, ground.task.stored_count + 1, -1)
        self.in_near_plan = ints(budget, ground.task.stored_count + 1, -1)
        for fact in range(self.state.task.stored_count):
            self.space.budget.spend(40)
            self.key.size = 0
            self.state.task.atoms.append_row_to(fact, self.key)
            if self.key.size == 0:
                self.key.push(-1 - fact)  # a negation only has to take up its number
            self.facts.intern(self.key)
            self.support[fact] = self.state.holds[fact]

    def evaluate(self) -> bool:
        """False in a dead end."""
        self.follow_space()
        if self.ff.evaluate(self.state) == DEAD_END:
            return False
        self.length = self.ff.plan.size
        self.hints.size = 0
        for i in range(self.ff.plan.size):
            if self.state.satisfies(self.state.task.precondition, self.ff.plan.items[i]):
                self.hints.push(self.ff.plan.items[i])
        for i in range(self.ff.subgoals.size):
            self.in_plan[self.ff.subgoals.items[i]] = self.space.state
        self.ff.forget()
        if self.length:
            self.ff.support(self.nearest_goal(), self.state)
        self.near_length = self.ff.plan.size
        for i in range(self.ff.subgoals.size):
            self.in_near_plan[self.ff.subgoals.items[i]] = self.space.state
        return True

    def nearest_goal(self) -> int:
        nearest = -1
        for i in range(self.ff.goal.size):
            goal = self.ff.goal.items[i]
            if not self.state.holds[goal] and (
                nearest < 0 or self.ff.additive.cost[goal] < self.ff.additive.cost[nearest]
            ):
                nearest = goal
        return nearest

    def estimate_after(self, near: bool) -> int:
        """The length of the plan or its part, less what the space's last step would achieve of it."""
        estimate = self.near_length if near else self.length
        for i in range(self.space.flips.size):
            atom = self.space.flips.items[i]
            estimate += self.space.loss(atom) > 0
            self.find_images(atom)
            for j in range(self.images.size):
                fact = self.images.items[j]
                if self.space.holds(atom):
                    fact = self.state.task.negation.items[fact]
                if fact >= 0:
                    estimate -= (self.in_near_plan[fact] if near else self.in_plan[fact]) == self.space.state
        return max(estimate, 0)

    def find_images(self, atom: int) -> int:
        """List the relaxation's facts for an atom."""
        atoms, relation = self.space.atoms, self.space.relation_of(atom)
        self.images.size = 0
        columns = self.columns[relation]
        if atom < self.space.known_count or not columns:
            self.add_image(self.whole[relation], atoms.start(atom) + 1, atoms.start(atom + 1))
        else:
            for i in range(len(columns)):
                self.add_image(columns[i], atoms.start(atom) + 1 + i, atoms.start(atom) + 2 + i)
        return 0

    def add_image(self, relation: int, start: int, stop: int) -> int:
        self.space.budget.spend(30)
        self.key.size = 0
        self.key.push(relation)
        self.key.extend(self.space.atoms, start, stop)
        fact = self.facts.find(self.key)
        return self.images.push(fact) if fact >= 0 else 0

    def follow_space(self) -> int:
        self.followed.extend(self.space.current, 0, self.space.current.size)
        drop_pairs(self.followed)
        for i in range(self.followed.size):
            self.find_images(self.followed.items[i])
            for j in range(self.images.size):
                fact = self.images.items[j]
                self.support[fact] += 1 if self.space.holds(self.followed.items[i]) else -1
                if self.support[fact] and not self.state.holds[fact]:
                    self.state.make_true(fact)
                elif self.state.holds[fact] and not self.support[fact]:
                    self.state.make_false(fact)
        self.state.derive()
        self.followed.size = 0
        return self.followed.extend(self.space.current, 0, self.space.current.size)
