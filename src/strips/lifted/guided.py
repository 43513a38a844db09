"""Greedy search on the schemas that takes only the steps which a relaxed plan suggests. Incomplete.

Each relaxed action that could be taken at once fixes some parameters of a real action, and a join finds a few
ways to fill in the others. So however many successors a state has, only a handful are made. Two open lists take
turns: one goes by the whole relaxed plan, the other by the unmet goals and then the way to the nearest of them.
"""

from __future__ import annotations

from strips.ground.joins import Join
from strips.lifted.base import LiftedEngine
from strips.lifted.guide import Guide
from strips.lifted.relaxation import Relaxed, attempts, ground_within
from strips.lifted.task import LiftedTask, applicable_query
from strips.limits.budget import Budget
from strips.tables.heap import Heap

WAYS = 8  # to complete one hint


class LiftedGuided(LiftedEngine):
    def __init__(self, task: LiftedTask, budget: Budget) -> None:
        LiftedEngine.__init__(self, task, budget)
        self.attempts = attempts(task)
        self.prepared = self.near_turn = False
        self.near_open = Heap(budget)
        self.joins: dict[int, Join] = {}  # by relaxed action

    def proceed(self) -> int:
        if not self.prepared:
            return self.prepare() if self.attempts else self.give_up()
        queue = self.near_open if self.near_turn else self.open
        if queue.size == 0:
            return self.give_up()
        self.generated += 1
        if not self.space.enter(queue.pop()):
            return 0
        self.near_turn = not self.near_turn
        return self.expand()

    def prepare(self) -> int:
        widest, work = self.attempts.pop(0)
        relaxed = Relaxed(self.space.task, widest)
        grounded = ground_within(relaxed, work, self.budget)
        if grounded is None:
            return 0
        grounding, self.ground = grounded
        if self.ground.unreachable_goal is not None:
            return self.proved()
        self.origins = relaxed.origins
        self.guide = Guide(self.space, relaxed, grounding, self.ground)
        self.prepared = True
        return self.expand()

    def expand(self) -> int:
        self.evaluated += 1
        if self.guide.evaluate():
            self.expanded += 1
            self.space.show_state()
            for i in range(self.guide.hints.size):
                if self.take_hint(self.guide.hints.items[i]):
                    break
        return 0

    def take_hint(self, operator: int) -> bool:
        """Open some steps that match a relaxed operator. True if one of them reaches the goal."""
        self.budget.spend(2000)
        hint = self.ground.step(operator)
        number = int(hint.action)
        action, slots = self.origins[number]
        schema = self.space.schemas[action]
        for slot, name in zip(slots, hint.args, strict=True):
            self.space.scope.binding[slot] = self.space.scope.database.number(name)
        if number not in self.joins:
            self.joins[number] = self.space.join(applicable_query(self.space.task, schema, slots))
        join = self.joins[number]
        join.start_afresh()
        for _ in range(WAYS):
            if not join.advance():
                break
            unmet = self.space.find_flips(schema.changes)
            self.offer(action, unmet, self.guide.estimate_after(False))
            if unmet == 0:
                return True
            self.near_open.push(unmet << 31 | self.guide.estimate_after(True), self.last_node)
        return False
