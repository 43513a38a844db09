"""Best-first width search (Lipovetzky and Geffner, 2017).

States are partitioned by a quick count, such as that of the landmarks ahead, and by how many subgoals of the last
relaxed plan their path has reached. A relaxed plan is made only when the count falls, and a successor is judged
from the operator's effects alone, so a state costs very little. Successors that are not novel wait
behind one entry for their parent, which keeps the search complete.
"""

from __future__ import annotations

from strips.ground.task import CONDITIONAL_EFFECTS, DERIVED_FACTS, NUMBERS
from strips.limits.budget import Budget
from strips.search.algorithms.engine import Engine
from strips.search.algorithms.subgoal_counter import SubgoalCounter
from strips.search.heuristics.base import DEAD_END, Heuristic
from strips.search.queues import MOST_COUNTED, NODE_MASK, NOT_NOVEL
from strips.search.queues.novelty import Novelty
from strips.search.space.changes import Changes
from strips.search.space.layout import Layout
from strips.search.space.registry import Space
from strips.tables.heap import Heap
from strips.tables.vectors import Ints

THE_REST = -1


class WidthSearch(Engine):
    """The first heuristic gives the relaxed plans, and the last the count.

    Novel states go by novelty and then by the count. If `greedy`, by the count, novelty and subgoals.
    """

    complete_for = CONDITIONAL_EFFECTS | DERIVED_FACTS | NUMBERS

    def __init__(
        self, layout: Layout, heuristics: list[Heuristic], budget: Budget, seed: int = 0, greedy: bool = False
    ) -> None:
        Engine.__init__(self, budget)
        self.declare(layout.task, heuristics)
        self.greedy = greedy
        self.salt = seed * 0x9E3779B1 & NODE_MASK  # reorders siblings, which leave the heap by value
        self.space = Space(layout, budget)
        self.guide, self.count = heuristics[0], heuristics[len(heuristics) - 1]
        self.subgoals = SubgoalCounter(layout.task.fact_count, budget)
        self.novelty = Novelty(layout.task.fact_count, budget)
        self.changes = Changes(budget)
        self.open = Heap(budget)
        self.ahead = Ints(budget)  # the count of each node

    def step(self) -> int:
        if not self.ahead.size:
            return self.visit(0)
        if not self.open.size:
            return self.exhausted()
        parent = self.open.top_key() & NODE_MASK
        operator = self.open.pop() ^ self.salt
        self.budget.work += 100
        self.space.go_to(parent)
        if operator == THE_REST:
            return self.queue_the_rest()
        self.changes.find(operator, self.space.state)
        self.generated += 1
        return self.visit(parent) if self.space.enter(operator) else 0

    def visit(self, parent: int) -> int:
        node = self.space.current
        if self.space.state.is_goal():
            self.space.path_to(node, self.plan)
            return self.found()
        if self.pruner is not None and self.pruner.drops(self.space.state, self.space.states, node, 0):
            self.ahead.push(0)
            return self.subgoals.extend(parent, self.changes.added)
        self.count.arrive(node, parent, self.space.state)
        self.guide.arrive(node, parent, self.space.state)
        estimate = self.count.evaluate(self.space.state)
        self.ahead.push(min(estimate, MOST_COUNTED))
        self.note(self.ahead.items[node])
        if node and self.ahead.items[node] >= self.ahead.items[parent]:
            self.subgoals.extend(parent, self.changes.added)
        else:
            self.evaluated += 1
            estimate = max(estimate, self.guide.evaluate(self.space.state))
            self.subgoals.start(self.guide.subgoals)
        return 0 if estimate == DEAD_END else self.expand(node)

    def expand(self, node: int) -> int:
        self.expanded += 1
        self.subgoals.look_at(node)
        self.novelty.look_at(self.space.state.true)
        self.space.successors.find(self.space.state)
        for i in range(self.space.successors.applicable.size):
            self.judge(node, self.space.successors.applicable.items[i])
        return self.push(NOT_NOVEL, self.ahead.items[node], 0, THE_REST)

    def judge(self, node: int, operator: int) -> int:
        self.changes.find(operator, self.space.state)
        ahead = min(self.count.after(self.ahead.items[node], self.changes), MOST_COUNTED)
        reached = self.subgoals.reached
        for i in range(self.changes.added.size):
            reached += self.subgoals.is_wanted[self.changes.added.items[i]]
        reached = 0 if ahead < self.ahead.items[node] else min(reached, MOST_COUNTED)
        novelty = self.novelty.judge(ahead << 14 | reached, self.changes.added, self.changes.deleted)
        return 0 if novelty == NOT_NOVEL else self.push(novelty, ahead, reached, operator)

    def queue_the_rest(self) -> int:
        self.space.successors.find(self.space.state)
        for i in range(self.space.successors.applicable.size):
            self.push(NOT_NOVEL, self.ahead.items[self.space.current], 0, self.space.successors.applicable.items[i])
        return 0

    def push(self, novelty: int, ahead: int, reached: int, operator: int) -> int:
        self.budget.work += 30
        if self.greedy and novelty != NOT_NOVEL:
            priority = (ahead << 2 | novelty) << 14 | (MOST_COUNTED - reached)
        else:
            priority = (novelty + self.greedy) << 28 | ahead << 14
        return self.open.push(priority << 31 | self.space.current, operator ^ self.salt)
