"""The states that one search has reached, and how it reached them."""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.space.layout import Layout
from strips.search.space.state import State
from strips.search.space.successors import Successors
from strips.tables.interner import Interner
from strips.tables.vectors import Ints


class Space:
    """Nodes are numbered as they arrive, from 0 for the initial state. `state` is the one being looked at."""

    def __init__(self, layout: Layout, budget: Budget) -> None:
        self.budget = budget
        self.state = State(layout, budget)
        self.successors = Successors(layout.task, budget)
        self.states = Interner(budget, layout.width)
        self.parent = Ints(budget, (-1,))
        self.operator = Ints(budget, (-1,))
        self.states.intern(self.state.packed)
        self.current = 0

    def go_to(self, node: int) -> int:
        if node != self.current:
            self.current = node
            self.state.load(self.states, node * self.states.width)
        return 0

    def reach(self, operator: int) -> int:
        """The node that an operator leads to from the current one. If new, it is the last of `parent`."""
        self.state.successor(operator)
        node = self.states.intern(self.state.next)
        if node == self.parent.size:
            self.parent.push(self.current)
            self.operator.push(operator)
        self.budget.work += 40 + self.states.width
        return node

    def enter(self, operator: int) -> bool:
        """Move on through an operator, unless it leads to a state seen before."""
        fresh = self.parent.size
        if self.reach(operator) != fresh:
            return False
        self.go_to(fresh)
        return True

    def path_to(self, node: int, plan: Ints) -> int:
        """Append to `plan` the operators that lead to the node."""
        length = 0
        ancestor = node
        while ancestor:
            ancestor = self.parent.items[ancestor]
            length += 1
        plan.resize(plan.size + length, 0)
        for back in range(length):
            plan.items[plan.size - 1 - back] = self.operator.items[node]
            node = self.parent.items[node]
        return 0
