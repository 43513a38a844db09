"""Lazy search that also follows each relaxed plan as far as it really goes (YAHSP: Vidal, 2004).

One evaluation can then move the search by dozens of steps. The states passed on the way are never
expanded, so running out of states proves nothing.
"""

from __future__ import annotations

from collections.abc import Sequence

from strips.limits.budget import Budget
from strips.search.algorithms.lazy import LazySearch
from strips.search.heuristics.base import NEVER, Heuristic
from strips.search.queues.alternation import Queue
from strips.search.space.layout import Layout
from strips.tables.arrays import flags, ints
from strips.tables.vectors import Ints

NONE = -1
MOST_REPEATS = 100_000


class LookaheadSearch(LazySearch):
    """It follows the first heuristic's relaxed plans. If `careful`, it never undoes a goal on the way."""

    complete_for = NEVER

    def __init__(
        self,
        layout: Layout,
        heuristics: list[Heuristic],
        budget: Budget,
        seed: int = 0,
        queues: Sequence[Queue] = (),
        careful: bool = False,
    ) -> None:
        LazySearch.__init__(self, layout, heuristics, budget, seed, queues)
        self.guide = heuristics[0]
        self.task = layout.task
        self.remaining = Ints(budget)  # positions in the relaxed plan's subgoals
        self.wanted_at = ints(budget, self.task.fact_count, NONE)
        self.is_protected = flags(budget, self.task.fact_count)
        for fact in self.task.goal.to_list():
            self.is_protected[fact] = careful
        self.can_look = False

    def step(self) -> int:
        if not self.can_look:
            return LazySearch.step(self)
        self.can_look = False
        known = self.space.parent.size
        self.look_ahead()
        return self.visit() if self.space.current >= known else 0

    def open_node(self) -> int:
        self.can_look = True
        return LazySearch.open_node(self)

    def look_ahead(self) -> int:
        self.remaining.size = 0
        for position in range(self.guide.subgoals.size):
            self.remaining.push(position)
        # A conditional effect can undo what a substitute adds, so one that shortens nothing is the last.
        while self.remaining.size and (self.apply_planned() or (self.apply_substitute() and self.apply_planned())):
            pass
        return 0

    def apply_planned(self) -> bool:
        """One pass over what is left of the relaxed plan. Whether it got shorter."""
        kept = 0
        for i in range(self.remaining.size):
            position = self.remaining.items[i]
            operator = self.guide.achievers.items[position]
            if self.space.state.holds[self.guide.subgoals.items[position]]:
                continue
            if self.space.state.satisfies(self.task.precondition, operator) and self.harmless(operator):
                self.take(operator, self.guide.subgoals.items[position])
            else:
                self.remaining.items[kept] = position
                kept += 1
        self.budget.spend(8 * self.remaining.size)
        shorter = kept < self.remaining.size
        self.remaining.size = kept
        return shorter

    def take(self, operator: int, subgoal: int) -> int:
        """For a comparison, again and again while that brings it nearer."""
        if self.task.numbers is None or self.task.numbers.test_of.items[subgoal] < 0:
            self.generated += 1
            return self.space.go_to(self.space.reach(operator))
        gauge = self.task.numbers.gauge_of.items[self.task.numbers.test_of.items[subgoal]]
        for _ in range(MOST_REPEATS):
            level = self.space.state.values.level[gauge]
            self.generated += 1
            self.space.go_to(self.space.reach(operator))
            if self.space.state.holds[subgoal] or not self.space.state.values.level[gauge] > level:
                break
            if not self.space.state.satisfies(self.task.precondition, operator):
                break
            self.budget.spend(10)
        return 0

    def harmless(self, operator: int) -> bool:
        for i in range(self.task.delete.starts.items[operator], self.task.delete.starts.items[operator + 1]):
            if self.is_protected[self.task.delete.items[i]] and self.space.state.holds[self.task.delete.items[i]]:
                return False
        return True

    def apply_substitute(self) -> bool:
        """Reach the earliest subgoal that some other applicable operator can. Whether there was one."""
        for i in range(self.remaining.size):
            self.wanted_at[self.guide.subgoals.items[self.remaining.items[i]]] = i
        self.space.successors.find(self.space.state)
        best, earliest = NONE, self.remaining.size
        for i in range(self.space.successors.applicable.size):
            operator = self.space.successors.applicable.items[i]
            position = self.earliest_subgoal(operator)
            if position < earliest and self.harmless(operator):
                best, earliest = operator, position
        for i in range(self.remaining.size):
            self.wanted_at[self.guide.subgoals.items[self.remaining.items[i]]] = NONE
        self.budget.work += 6 * self.space.successors.applicable.size
        if best != NONE:
            self.generated += 1
            self.space.go_to(self.space.reach(best))
        return best != NONE

    def earliest_subgoal(self, operator: int) -> int:
        earliest = self.remaining.size
        for i in range(self.task.add.starts.items[operator], self.task.add.starts.items[operator + 1]):
            if self.wanted_at[self.task.add.items[i]] != NONE:
                earliest = min(earliest, self.wanted_at[self.task.add.items[i]])
        return earliest
