"""The landmark-count heuristic: how many landmarks lie ahead on the path that a node came by.

One lies ahead if the path has not met it, if it is false and is a goal or is needed by one not yet met,
or if it is a goal that one not yet met will spoil.
"""

from __future__ import annotations

from strips.ground.task import CONDITIONAL_EFFECTS, DERIVED_FACTS
from strips.limits.budget import Budget
from strips.search.heuristics.base import Heuristic
from strips.search.heuristics.landmarks.graph import Landmarks
from strips.search.space.changes import Changes
from strips.search.space.state import State
from strips.tables.arrays import flags
from strips.tables.vectors import Ints


class LandmarkCount(Heuristic):
    safe_for = CONDITIONAL_EFFECTS | DERIVED_FACTS

    def __init__(self, landmarks: Landmarks, budget: Budget) -> None:
        Heuristic.__init__(self, budget)
        self.landmarks = landmarks
        self.facts = landmarks.facts
        self.count = self.facts.count
        self.width = self.count // 31 + 1
        self.met = Ints(budget)  # for each node, a bit for each landmark, 31 to a word
        self.node = 0  # that was arrived at last
        self.has_stakes = False
        self.holds = flags(budget, self.count)
        self.ahead = flags(budget, self.count)
        self.gain = flags(budget, self.landmarks.task.fact_count)
        self.loss = flags(budget, self.landmarks.task.fact_count)

    def arrive(self, node: int, parent: int, state: State) -> int:
        """Note what the path to a node has met."""
        self.node = node
        if self.met.size <= node * self.width:
            self.met.resize((node + 1) * self.width, 0)
        for word in range(self.width):
            self.met.items[node * self.width + word] = self.met.items[parent * self.width + word] if node else 0
        for landmark in range(self.count):
            holds = 0
            for i in range(self.facts.starts.items[landmark], self.facts.starts.items[landmark + 1]):
                holds |= state.holds[self.facts.items[i]]
            self.holds[landmark] = holds
            self.met.items[node * self.width + landmark // 31] |= holds << (landmark % 31)
        self.budget.work += 20 + 2 * self.count
        return 0

    def evaluate(self, state: State) -> int:
        self.has_stakes = False
        for landmark in range(self.count):
            self.ahead[landmark] = 0
        for landmark in range(self.landmarks.task.goal.size):
            self.ahead[landmark] = not self.holds[landmark]
        for landmark in range(self.count):
            if not self.met.items[self.node * self.width + landmark // 31] >> (landmark % 31) & 1:
                self.put_ahead(landmark)
        total = 0
        for landmark in range(self.count):
            total += self.ahead[landmark]
        self.budget.work += self.count + 4 * total
        return total

    def put_ahead(self, landmark: int) -> None:
        self.ahead[landmark] = True
        for i in range(self.landmarks.needs.starts.items[landmark], self.landmarks.needs.starts.items[landmark + 1]):
            self.ahead[self.landmarks.needs.items[i]] |= not self.holds[self.landmarks.needs.items[i]]
        for i in range(self.landmarks.spoils.starts.items[landmark], self.landmarks.spoils.starts.items[landmark + 1]):
            self.ahead[self.landmarks.spoils.items[i]] = True

    def mark_stakes(self) -> int:
        """Guess whether adding each fact would lower the count, and deleting it raise it."""
        self.has_stakes = True
        for landmark in range(self.count):
            gain = self.ahead[landmark] and not self.holds[landmark]
            loss = landmark < self.landmarks.task.goal.size and not self.ahead[landmark]
            for i in range(self.facts.starts.items[landmark], self.facts.starts.items[landmark + 1]):
                self.gain[self.facts.items[i]] = gain
                self.loss[self.facts.items[i]] = loss
        self.budget.work += 3 * self.count
        return 0

    def after(self, estimate: int, changes: Changes) -> int:
        if not self.has_stakes:
            self.mark_stakes()
        for i in range(changes.added.size):
            estimate -= self.gain[changes.added.items[i]]
        for i in range(changes.deleted.size):
            estimate += self.loss[changes.deleted.items[i]]
        return max(estimate, 0)
