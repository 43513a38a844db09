"""What every heuristic has in common."""

from strips.search.space.state import State

DEAD_END = 1 << 62  # no plan leads on from the state; every finite sum saturates below it
NEVER = -1


class Heuristic:
    """A subclass declares the task features (see `Task.features`) under which its answers are proofs.

    `safe_for`: `DEAD_END` is only said of states with no plan.
    `admissible_for`: the estimate never exceeds the true cost.
    """

    safe_for = NEVER
    admissible_for = NEVER

    def evaluate(self, state: State) -> int:
        raise NotImplementedError

    def __call__(self, state: State) -> int:
        return self.evaluate(state)


def covers(declared: int, features: int) -> bool:
    return declared != NEVER and not features & ~declared
