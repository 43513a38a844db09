"""Telling a step that cannot work from one that was unlucky."""

from collections import Counter

from strips.model.plan import Step
from strips.model.problem import Problem
from strips.syntax.spelling import show


class Failures:
    """How often each step has failed since it last worked, and what follows from that."""

    def __init__(self, avoid_after: int, max_attempts: int) -> None:
        self.avoid_after = min(avoid_after, max_attempts)
        self.max_attempts = max_attempts
        self.counts: Counter[Step] = Counter()

    def note(self, step: Step, worked: bool) -> bool:
        """Says whether it is time to look for a way round the step."""
        if worked:
            del self.counts[step]
            return False
        count = self.counts[step] = self.counts[step] + 1
        return count % self.avoid_after == 0 or count >= self.max_attempts

    def to_avoid(self) -> list[tuple[Step, ...]]:
        """Sets of steps to plan without, in turn. Those that have failed least are forgiven first."""
        levels = {count for count in self.counts.values() if self.avoid_after <= count < self.max_attempts}
        return [
            tuple([step for step, count in self.counts.items() if count >= level])
            for level in [*sorted(levels), self.max_attempts]
        ]

    def record(self, problem: Problem, step: Step) -> str:
        count = self.counts[step]
        return f"{show(problem, step)} failed {'once' if count == 1 else f'{count} times in a row'}"
