"""What an A* search that goes on past its goals has learnt: the moves that plans up to some cost can make."""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.algorithms.eager import EagerSearch
from strips.search.heuristics.base import DEAD_END

# The cost and the steps from here to a goal by this move; its own cost, operator and node; and the symmetries that
# turn the state that it leads to into that node's.
Move = tuple[int, int, int, int, int, tuple[int, ...]]


class PlanGraph:
    """Valid until the search goes on. It holds every plan that costs less than `bound`, and some that cost as much."""

    def __init__(self, search: EagerSearch, bound: int, budget: Budget) -> None:
        assert search.edges is not None
        self.search, self.edges, self.bound = search, search.edges, bound
        self.edges.measure(budget, self.search.marked_cost, bound)
        self.goals = set(self.edges.goals.to_list())
        self.known: dict[int, list[Move]] = {}

    def start(self) -> Move | None:
        distance, applied = self.edges.distance.items[0], tuple(self.search.first_generators)
        return None if distance > self.bound else (distance, self.edges.steps.items[0], 0, -1, 0, applied)

    def moves(self, node: int) -> list[Move]:
        """The best first."""
        moves = self.known.get(node)
        if moves is None:
            moves = self.known[node] = self.find_moves(node)
        return moves

    def find_moves(self, node: int) -> list[Move]:
        search, moves = self.search, []
        search.go_to(node)
        search.successors.find(search.state)
        for operator in search.successors.applicable.to_list():
            target = search.states.find(search.state.next) if search.generate(operator) else -1
            if target >= 0 and self.edges.distance.items[target] != DEAD_END:
                cost, steps = search.state.step_cost(operator), self.edges.steps.items[target] + 1
                applied = () if search.orbits is None else tuple(search.orbits.applied.to_list())
                moves.append((cost + self.edges.distance.items[target], steps, cost, operator, target, applied))
        moves.sort()
        return moves
