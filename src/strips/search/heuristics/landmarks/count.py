"""The landmark-count heuristic: how many landmarks lie ahead on the path that a node came by.

One lies ahead if the path has not met it, if it is false and is a goal or is needed by one not yet met,
or if it is a goal that one not yet met will spoil.
"""

from __future__ import annotations

from strips.limits.budget import Budget
from strips.search.heuristics.landmarks.graph import Landmarks
from strips.search.space.state import State
from strips.tables.arrays import flags
from strips.tables.vectors import Ints


class LandmarkCount:
    def __init__(self, landmarks: Landmarks, budget: Budget) -> None:
        self.landmarks = landmarks
        self.facts = landmarks.facts
        self.budget = budget
        self.count = self.facts.count
        self.width = self.count // 31 + 1
        self.met = Ints(budget)  # for each node, a bit for each landmark, 31 to a word
        self.holds = flags(budget, self.count)
        self.ahead = flags(budget, self.count)
        self.gain = flags(budget, self.landmarks.task.fact_count)
        self.loss = flags(budget, self.landmarks.task.fact_count)

    def record(self, node: int, parent: int, state: State) -> int:
        """Note what the path to a node has met. The root's parent is the root."""
        if self.met.size <= node * self.width:
            self.met.resize((node + 1) * self.width, 0)
        for word in range(self.width):
            self.met.items[node * self.width + word] = self.met.items[parent * self.width + word]
        for landmark in range(self.count):
            holds = 0
            for i in range(self.facts.starts.items[landmark], self.facts.starts.items[landmark + 1]):
                holds |= state.holds[self.facts.items[i]]
            self.holds[landmark] = holds
            self.met.items[node * self.width + landmark // 31] |= holds << (landmark % 31)
        self.budget.work += 20 + 2 * self.count
        return 0

    def evaluate(self, node: int) -> int:
        """For the node just recorded."""
        for landmark in range(self.count):
            self.ahead[landmark] = 0
        for landmark in range(self.landmarks.task.goal.size):
            self.ahead[landmark] = not self.holds[landmark]
        for landmark in range(self.count):
            if not self.met.items[node * self.width + landmark // 31] >> (landmark % 31) & 1:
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
        """After `evaluate`: guess whether adding each fact would lower the count, and deleting it raise it."""
        for landmark in range(self.count):
            gain = self.ahead[landmark] and not self.holds[landmark]
            loss = landmark < self.landmarks.task.goal.size and not self.ahead[landmark]
            for i in range(self.facts.starts.items[landmark], self.facts.starts.items[landmark + 1]):
                self.gain[self.facts.items[i]] = gain
                self.loss[self.facts.items[i]] = loss
        self.budget.work += 3 * self.count
        return 0

    def after(self, ahead: int, added: Ints, deleted: Ints) -> int:
        """By those stakes, what becomes of the count `ahead` when these facts change."""
        for i in range(added.size):
            ahead -= self.gain[added.items[i]]
        for i in range(deleted.size):
            ahead += self.loss[deleted.items[i]]
        return max(ahead, 0)
