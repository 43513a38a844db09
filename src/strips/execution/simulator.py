"""A robot in a simulated world, whose actions fail by chance and whose surroundings follow a script."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random

from strips.errors import InputError
from strips.execution.observations import Snapshot
from strips.execution.script import Disturbance, read_script
from strips.model.formulas import Formula
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.world import World
from strips.syntax.python.checking import checked
from strips.syntax.source import Source


class Simulator:
    """It sees everything. A step that fails changes nothing, and is reported unless failures are `silent`."""

    def __init__(
        self,
        problem: Problem,
        script: str | Iterable[Disturbance] = (),
        *,
        failure_rate: float = 0.0,
        seed: int = 0,
        silent: bool = False,
    ) -> None:
        if not 0 <= failure_rate <= 1:
            raise InputError(f"the failure rate is a probability from 0 to 1, unlike {failure_rate}")
        problem = checked(problem)
        disturbances = read_script(problem, Source(script, "<script>")) if isinstance(script, str) else script
        self.pending = sorted(disturbances, key=lambda each: each.after)[::-1]
        self.failure_rate, self.random, self.silent = failure_rate, Random(seed), silent
        self.world = World(problem)
        self.jammed: set[Step] = set()
        self.goal: Formula | None = None
        self.steps_taken = 0
        self._disturb()

    def perform(self, step: Step) -> bool:
        if self.random.random() < self.failure_rate or step in self.jammed or not self.world.apply(step):
            return self.silent
        self.steps_taken += 1
        self._disturb()
        return True

    def observe(self) -> Snapshot:
        return Snapshot(self.world.atoms(), (), self.goal)

    def _disturb(self) -> None:
        while self.pending and self.pending[-1].after <= self.steps_taken:
            disturbance = self.pending.pop()
            self.world.update(disturbance.add, disturbance.delete)
            if disturbance.jam is not None:
                self.jammed.add(disturbance.jam)
            self.goal = disturbance.goal or self.goal
