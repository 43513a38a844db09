"""What A* asks of a heuristic. Left as it is, this one is blind."""

from strips.ground.task import ALL_FEATURES
from strips.search.heuristics.base import DEAD_END, Heuristic
from strips.search.space.state import State

CEILING = DEAD_END - 1


class Admissible(Heuristic):
    safe_for = admissible_for = ALL_FEATURES

    def evaluate(self, state: State) -> int:
        return 0

    def evaluate_successor(self, state: State, operator: int) -> int:
        """An admissible estimate for where the operator leads from `state`, which was evaluated last.

        It may be a weak one: A* evaluates each state in full before it expands it.
        """
        return 0

    def after(self, state: State, operator: int) -> int:
        """`evaluate_successor`, for callers in Python."""
        return self.evaluate_successor(state, operator)


def saturated_sum(first: int, second: int) -> int:
    return min(first + second, CEILING)
