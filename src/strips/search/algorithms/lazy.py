"""Lazy greedy best-first search, with preferred operators and queues that take turns (Helmert, 2006).

A state is evaluated only when it is taken from a queue, and its edges inherit its estimates. With the FF heuristic
and the landmark count it is LAMA's first search (Richter and Westphal, 2010).
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from strips.ground.task import CONDITIONAL_EFFECTS, DERIVED_FACTS, NUMBERS
from strips.limits.budget import Budget
from strips.search.algorithms.engine import Engine
from strips.search.heuristics.base import DEAD_END, Heuristic, saturated_sum
from strips.search.queues.alternation import Edges, Queue
from strips.search.space.layout import Layout
from strips.search.space.registry import Space
from strips.search.space.state import State
from strips.tables.vectors import Ints

NONE = -1


class Evaluators:
    """Heuristics in a chain, since code without the GIL cannot read a list."""

    def __init__(self, heuristics: Sequence[Heuristic]) -> None:
        self.heuristic = heuristics[0]
        self.lowest = DEAD_END
        self.rest = Evaluators(heuristics[1:]) if len(heuristics) > 1 else None

    def arrive(self, node: int, parent: int, state: State) -> int:
        self.heuristic.arrive(node, parent, state)
        return 0 if self.rest is None else self.rest.arrive(node, parent, state)

    def total_lowest(self) -> int:
        return (
            self.lowest
            if self.rest is None
            else saturated_sum(min(self.lowest, DEAD_END - 1), self.rest.total_lowest())
        )

    def evaluate(self, state: State, preferred: Ints, queues: Queue) -> bool:
        """False at a dead end. Each estimate that is the lowest so far boosts the preferred queues."""
        self.heuristic.estimate = self.heuristic.evaluate(state)
        if self.heuristic.estimate == DEAD_END:
            return False
        for i in range(self.heuristic.plan.size):
            if state.satisfies(state.task.precondition, self.heuristic.plan.items[i]):
                preferred.push(self.heuristic.plan.items[i])
        if self.heuristic.estimate < self.lowest:
            self.lowest = self.heuristic.estimate
            queues.boost()
        return self.rest is None or self.rest.evaluate(state, preferred, queues)


class LazySearch(Engine):
    """By default each heuristic has a queue of all edges and one of the preferred ones."""

    complete_for = CONDITIONAL_EFFECTS | DERIVED_FACTS | NUMBERS

    def __init__(
        self, layout: Layout, heuristics: list[Heuristic], budget: Budget, seed: int = 0, queues: Sequence[Queue] = ()
    ) -> None:
        Engine.__init__(self, budget)
        self.declare(layout.task, heuristics)
        self.space = Space(layout, budget)
        self.edges = Edges(self.space, budget, seed)
        self.evaluators = Evaluators(heuristics)
        queues = queues or [Queue(layout.task, budget, by, None, only) for by in heuristics for only in (False, True)]
        for queue, rest in pairwise(queues):
            queue.rest = rest
        self.queues = queues[0]
        self.is_complete &= not all(queue.preferred for queue in queues)
        self.forced = NONE
        self.preferred = Ints(budget)

    def step(self) -> int:
        if not self.evaluated:
            return self.visit()
        if self.forced != NONE:
            operator, self.forced = self.forced, NONE
            return self.follow(operator)
        return self.follow(self.edges.operator) if self.queues.pop(self.edges) else self.exhausted()

    def follow(self, operator: int) -> int:
        self.queues.leave(self.space.state, operator)
        self.generated += 1
        return self.visit() if self.space.enter(operator) else 0

    def visit(self) -> int:
        """Judge the state that the space has just entered."""
        node = self.space.current
        if self.space.state.is_goal():
            self.space.path_to(node, self.plan)
            return self.found()
        if self.pruner is not None and self.pruner.drops(self.space.state, self.space.states, node, 0):
            return 0
        self.evaluators.arrive(node, max(self.space.parent.items[node], 0), self.space.state)
        if self.evaluated and self.is_corridor():
            return 0
        self.evaluated += 1
        self.preferred.size = 0
        if not self.evaluators.evaluate(self.space.state, self.preferred, self.queues):
            return 0
        self.note(self.evaluators.total_lowest())
        self.expanded += 1
        return self.open_node()

    def is_corridor(self) -> bool:
        """Whether there is no choice to make here, so that an evaluation would be wasted."""
        self.space.successors.find_some(self.space.state, 2)
        if self.space.successors.applicable.size == 1:
            self.forced = self.space.successors.applicable.items[0]
        return self.space.successors.applicable.size < 2

    def open_node(self) -> int:
        return self.queues.push(self.space.state, self.space.current, self.edges.write_run(self.preferred))
