"""The open lists of a lazy search, which take turns (Röger and Helmert, 2010).

An entry stands for all the untried edges of one node, so a node costs the same however many
successors it has. Its edges are listed only when it first comes up, and the queues share them.
"""

from __future__ import annotations

from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.search.heuristics.base import Heuristic
from strips.search.queues import MOST_COUNTED, NODE_MASK
from strips.search.randomness import RandomGenerator
from strips.search.space.registry import Space
from strips.search.space.state import State
from strips.tables.heap import Heap
from strips.tables.vectors import Ints

BOOST = 1000
EMPTY = 1 << 62  # the turns of a queue that has no node
UNLISTED = -1  # stands for all of a node's edges, until they are listed
END = -1
TRIED = -2


class Edges:
    """The operators that are still to be tried at each node."""

    def __init__(self, space: Space, budget: Budget, seed: int) -> None:
        self.space = space
        self.budget = budget
        self.random = RandomGenerator(seed)
        self.runs = Ints(budget)  # of operators, each closed by END
        self.full_run = Ints(budget)  # of each node
        self.operator = END

    def write_run(self, operators: Ints) -> int:
        """Store the edges, shuffled unless the seed is 0, and return where they start."""
        start = self.runs.size
        self.runs.extend(operators, 0, operators.size)
        if self.random.last:
            for i in range(start + 1, self.runs.size):
                j = start + self.random.below(i - start + 1)
                self.runs.items[i], self.runs.items[j] = self.runs.items[j], self.runs.items[i]
        self.runs.push(END)
        return start

    def take(self, heap: Heap) -> bool:
        """Go to the node of the heap's first untried edge, and set `operator`. False if it has none."""
        while heap.size:
            node = heap.top_key() & NODE_MASK
            edge = self.all_of(node) if heap.top_value() == UNLISTED else heap.top_value()
            while self.runs.items[edge] == TRIED:
                edge += 1
            self.budget.spend(60)
            if self.runs.items[edge] != END:
                self.operator = self.runs.items[edge]
                self.runs.items[edge] = TRIED
                heap.values.items[0] = edge + 1
                self.space.go_to(node)
                return True
            heap.pop()
        return False

    def all_of(self, node: int) -> int:
        if node >= self.full_run.size:
            self.full_run.resize(node + 1, UNLISTED)
        if self.full_run.items[node] == UNLISTED:
            self.space.go_to(node)
            self.space.successors.find(self.space.state)
            start = self.write_run(self.space.successors.applicable)
            self.full_run.items[node] = start
        return self.full_run.items[node]


class Queue:
    """Nodes by one heuristic, then by another if given, then the oldest. A subclass may write its own `priority`.

    Queues are chained by `rest`, since code without the GIL cannot read a list. The other methods act on the chain.
    """

    def __init__(
        self, task: Task, budget: Budget, by: Heuristic, ties: Heuristic | None = None, preferred: bool = False
    ) -> None:
        self.budget = budget
        self.by, self.ties = by, ties
        self.preferred = preferred  # it holds only the edges that a heuristic prefers
        self.heap = Heap(budget)
        self.turns = 0
        self.rest: Queue | None = None

    def priority(self, state: State) -> int:
        """Of the state just evaluated, from 0 up. The lowest comes first."""
        return self.by.estimate if self.ties is None else self.counts()

    def counts(self) -> int:
        """Both estimates, in 28 bits."""
        tie = 0 if self.ties is None else min(self.ties.estimate, MOST_COUNTED)
        return min(self.by.estimate, MOST_COUNTED) << 14 | tie

    def leave(self, state: State, operator: int) -> int:
        """The search is about to take this edge."""
        return 0 if self.rest is None else self.rest.leave(state, operator)

    def push(self, state: State, node: int, preferred_run: int) -> int:
        self.budget.work += 30
        key = min(self.priority(state), NODE_MASK) << 31 | node
        self.heap.push(key, preferred_run if self.preferred else UNLISTED)
        return 0 if self.rest is None else self.rest.push(state, node, preferred_run)

    def boost(self) -> None:
        if self.preferred:
            self.turns -= BOOST
        if self.rest is not None:
            self.rest.boost()

    def pop(self, edges: Edges) -> bool:
        """Take an edge from the queue that has had the fewest turns. False if none is left."""
        turns = self.fewest_turns()
        while turns != EMPTY and not self.take_turn(turns, edges):
            turns = self.fewest_turns()
        return turns != EMPTY

    def fewest_turns(self) -> int:
        others = EMPTY if self.rest is None else self.rest.fewest_turns()
        return min(self.turns, others) if self.heap.size else others

    def take_turn(self, turns: int, edges: Edges) -> bool:
        if self.rest is not None and (self.turns != turns or not self.heap.size):
            return self.rest.take_turn(turns, edges)
        taken = edges.take(self.heap)
        self.turns += taken
        return taken
