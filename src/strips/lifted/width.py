"""Best-first width search on the schemas (Corrêa and Seipp, 2022). Complete: no node is ever dropped.

Novel nodes come first, by the number of unmet goals and then by novelty among the nodes with that number.
A state's features are the atoms in which it differs from the initial state. One step of the engine makes a
few successors at most, so that a state with millions of them does not hold up the other searches.
"""

from __future__ import annotations

from strips.ground.joins import Join
from strips.lifted.base import LiftedEngine
from strips.lifted.task import LiftedTask, applicable_query
from strips.limits.budget import Budget
from strips.search.queues import NOT_NOVEL
from strips.search.queues.novelty import Novelty
from strips.tables.vectors import Ints

FEATURES = 1023  # more would share the novelty table's bits anyway, and each row would be longer
SUCCESSORS_AT_ONCE = 100
LAST = 1 << 40


class LiftedWidth(LiftedEngine):
    def __init__(self, task: LiftedTask, budget: Budget) -> None:
        LiftedEngine.__init__(self, task, budget)
        self.joins: list[Join] = [self.space.join(applicable_query(task, schema)) for schema in task.program.actions]
        self.novelty = Novelty(FEATURES, budget)
        self.gained = Ints(budget)
        self.lost = Ints(budget)
        self.is_complete = True  # for all that `is_supported` lets through
        self.expand()

    def proceed(self) -> int:
        if self.action < len(self.joins):
            return self.generate(self.joins[self.action])
        if self.open.size == 0:
            return self.exhausted()
        self.generated += 1
        return self.expand() if self.space.enter(self.open.pop()) else 0

    def expand(self) -> int:
        self.expanded += 1
        self.space.show_state()
        self.novelty.look_at(self.space.current)
        return self.turn_to(0)

    def turn_to(self, action: int) -> int:
        self.action = action
        if action < len(self.joins):
            join = self.joins[action]
            join.start_afresh()
        return 0

    def generate(self, join: Join) -> int:
        schema = self.space.schemas[self.action]
        for _ in range(SUCCESSORS_AT_ONCE):
            if not join.advance():
                return self.turn_to(self.action + 1)
            unmet = self.space.find_flips(schema.changes)
            self.offer(self.action, unmet, self.rank(unmet))
            if unmet == 0:
                break
        return 0

    def rank(self, unmet: int) -> int:
        self.evaluated += 1
        self.gained.size = self.lost.size = 0
        for i in range(self.space.flips.size):
            atom = self.space.flips.items[i]
            if self.space.differs(atom):
                self.lost.push(atom)
            else:
                self.gained.push(atom)
        novelty = self.novelty.judge(unmet, self.gained, self.lost)
        key = unmet
        return 4 * key + novelty + (LAST if novelty == NOT_NOVEL else 0)
