"""How new a state is among those of its partition (Lipovetzky and Geffner, 2012 and 2017).

Novelty is 1 if a fact that the step added is new to the partition, 2 if such a fact is new beside some
other true fact, and 3 otherwise. Each (partition, fact) has a bit set of the facts seen beside it, so a
step is judged a word at a time. Facts share bits once there are too many, and the table starts afresh
when it is full: novelty only orders the search, so neither affects a verdict.
"""

from __future__ import annotations

import cython

from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.search.heuristics.base import Heuristic
from strips.search.queues import NOT_NOVEL
from strips.search.queues.alternation import Queue
from strips.search.space.changes import Changes
from strips.search.space.state import State
from strips.tables.arrays import words
from strips.tables.interner import Interner
from strips.tables.vectors import Ints

MOST_WORDS = 64
FIRST_TABLE_WORDS = 1 << 12
LARGEST_TABLE_WORDS = 1 << 22
ONE = 1


class Novelty:
    def __init__(self, fact_count: int, budget: Budget) -> None:
        self.budget = budget
        self.width = min(fact_count // 64 + 1, MOST_WORDS)
        self.parent = words(budget, self.width)
        self.child = words(budget, self.width)
        self.key = Ints(budget, (0, 0))
        self.rows = Interner(budget, 2)
        self.beside = words(budget, FIRST_TABLE_WORDS)

    def look_at(self, facts: Ints) -> None:
        """Take the true facts of the state whose successors are judged next."""
        for word in range(self.width):
            self.parent[word] = 0
        for i in range(facts.size):
            self.parent[self.word_of(facts.items[i])] |= ONE << (facts.items[i] & 63)
        self.budget.work += 2 * facts.size

    def word_of(self, fact: int) -> int:
        return (fact >> 6) & (MOST_WORDS - 1) if self.width == MOST_WORDS else min(fact >> 6, self.width - 1)

    def judge(self, partition: int, added: Ints, deleted: Ints) -> int:
        """The novelty of the successor with those changes, which then counts as seen."""
        for word in range(self.width):
            self.child[word] = self.parent[word]
        for i in range(deleted.size):
            self.child[self.word_of(deleted.items[i])] &= ~(ONE << (deleted.items[i] & 63))
        for i in range(added.size):
            self.child[self.word_of(added.items[i])] |= ONE << (added.items[i] & 63)
        novelty = NOT_NOVEL
        self.key.items[0] = partition
        for i in range(added.size):
            novelty = min(novelty, self.see(added.items[i]))
        self.budget.work += 10 + added.size * (20 + self.width)
        return novelty

    def see(self, fact: int) -> int:
        if (self.rows.count + 1) * self.width > len(self.beside):
            with cython.gil:
                self.make_room()
        self.key.items[1] = fact
        known = self.rows.count
        start = self.rows.intern(self.key) * self.width
        fresh = 0
        for word in range(self.width):
            fresh |= self.child[word] & ~self.beside[start + word]
            self.beside[start + word] |= self.child[word]
        return 1 if self.rows.count > known else 2 if fresh else NOT_NOVEL

    def make_room(self) -> None:
        old = self.beside
        if len(old) < LARGEST_TABLE_WORDS:
            self.beside = words(self.budget, 2 * len(old))
            self.beside[: len(old)] = old
        else:
            self.rows = Interner(self.budget, 2)
            for word in range(len(old)):
                self.beside[word] = 0


class NoveltyQueue(Queue):
    """Novel nodes first, among those with the same estimate (NOLAN: Corrêa and Seipp, 2025)."""

    def __init__(
        self, task: Task, budget: Budget, by: Heuristic, ties: Heuristic | None = None, preferred: bool = False
    ) -> None:
        Queue.__init__(self, task, budget, by, ties, preferred)
        self.novelty = Novelty(task.fact_count, budget)
        self.changes = Changes(budget)

    def leave(self, state: State, operator: int) -> int:
        self.changes.find(operator, state)
        return Queue.leave(self, state, operator)

    def priority(self, state: State) -> int:
        self.novelty.look_at(state.true)
        novelty = self.novelty.judge(self.counts() >> 14, self.changes.added, self.changes.deleted)
        return novelty << 28 | self.counts()
