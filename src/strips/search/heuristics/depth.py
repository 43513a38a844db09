"""The number of steps on the first path to a state. It is no estimate, but greedy search by it is breadth-first."""

from strips.ground.task import CONDITIONAL_EFFECTS, DERIVED_FACTS, NUMBERS
from strips.search.heuristics.base import Heuristic
from strips.search.space.state import State
from strips.tables.interner import Interner
from strips.tables.vectors import Longs


class Depth(Heuristic):
    safe_for = CONDITIONAL_EFFECTS | DERIVED_FACTS | NUMBERS

    def evaluate_all(self, state: State, states: Interner, parent: int, estimates: Longs) -> int:
        while estimates.size < states.count:
            estimates.push(estimates.items[parent] + 1 if estimates.size else 0)
        return 0
