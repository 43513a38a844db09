"""The #r counter of best-first width search: how many subgoals of its last relaxed plan a node's path has reached.

A node has a linked list of those subgoals that ends in `~row`, the relaxed plan's row of `subgoals`.
It shares its parent's list, so most nodes cost one integer.
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.tables.arrays import flags
from strips.tables.rows import Rows
from strips.tables.vectors import Ints


class SubgoalCounter:
    """Nodes must be added in order. `look_at` sets `is_wanted` for the subgoals still ahead, and `reached`."""

    def __init__(self, fact_count: int, budget: Budget) -> None:
        self.budget = budget
        self.subgoals = Rows(budget)
        self.head = Ints(budget)
        self.links = Ints(budget)  # pairs: a fact, and the rest of the list
        self.is_wanted = flags(budget, fact_count)
        self.row = 0
        self.reached = 0

    def start(self, subgoals: Ints) -> int:
        """Add a node with a relaxed plan of its own."""
        self.head.push(~self.subgoals.count)
        self.subgoals.extend(subgoals, 0, subgoals.size)
        return self.subgoals.end_row()

    def extend(self, parent: int, added: Ints) -> int:
        """Add a node that carries on with its parent's."""
        self.look_at(parent)
        head = self.head.items[parent]
        for i in range(added.size):
            if self.is_wanted[added.items[i]]:
                self.links.push(added.items[i])
                self.links.push(head)
                head = self.links.size - 2
        return self.head.push(head)

    def look_at(self, node: int) -> None:
        link = self.head.items[node]
        while link >= 0:
            link = self.links.items[link + 1]
        if self.row != ~link:
            self.mark_row(False)
            self.row = ~link
        self.mark_row(True)
        self.reached = 0
        link = self.head.items[node]
        while link >= 0:
            self.is_wanted[self.links.items[link]] = False
            link = self.links.items[link + 1]
            self.reached += 1
        self.budget.work += 20 + 6 * self.reached + self.subgoals.length(self.row)

    def mark_row(self, wanted: bool) -> None:
        for i in range(self.subgoals.starts.items[self.row], self.subgoals.starts.items[self.row + 1]):
            self.is_wanted[self.subgoals.items[i]] = wanted
