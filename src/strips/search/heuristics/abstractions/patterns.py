"""All small patterns, in turn."""

from __future__ import annotations

from collections.abc import Iterator

from strips.limits.budget import Budget
from strips.search.heuristics.abstractions.assignments import Assignments

Pattern = tuple[int, ...]


class SmallPatterns:
    """Patterns by rising size, each a smaller one and a variable that can raise its distances.

    That is one that its changers need, or a goal whose changers need one of it. These are nearly all of the
    interesting patterns of Pommerening, Röger and Helmert, "Getting the most out of pattern databases" (2013).
    """

    def __init__(self, variables: Assignments, budget: Budget) -> None:
        self.budget = budget
        self.additions = [variables.causes(variable) for variable in range(variables.count)]
        for goal in variables.goals:
            for cause in variables.causes(goal):
                self.additions[cause].append(goal)
        self.listed: list[Pattern] = [(goal,) for goal in sorted(set(variables.goals))]
        self.known = set(self.listed)
        self.extended = 0

    def __iter__(self) -> Iterator[Pattern]:
        position = 0
        while position < len(self.listed) or self.extend():
            yield self.listed[position]
            position += 1

    def extend(self) -> bool:
        before = len(self.listed)
        while len(self.listed) == before > self.extended:
            pattern = self.listed[self.extended]
            self.extended += 1
            for addition in sorted({other for variable in pattern for other in self.additions[variable]} - {*pattern}):
                self.budget.spend(700)
                larger = tuple(sorted((*pattern, addition)))
                if larger not in self.known:
                    self.known.add(larger)
                    self.listed.append(larger)
        return len(self.listed) > before
