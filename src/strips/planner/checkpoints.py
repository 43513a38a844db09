"""Validates many plans of one problem. They mostly pass the same states, so each stretch of steps is replayed once."""

from __future__ import annotations

from functools import cache

from strips.ground.ground_task import GroundTask
from strips.model.expressions import Number
from strips.model.features import changing_predicates
from strips.model.problem import Problem
from strips.model.replay import finish
from strips.model.world import World

STRIDE = 4  # steps between checkpoints,
FACTS_PER_STEP = 200  # and one more for so many facts, since a checkpoint takes time for each
MOST_ATOMS = 100_000  # in all checkpoints, which are then forgotten


class Checkpoint:
    def __init__(self, world: World) -> None:
        self.world = world
        self.cost: Number | None = None  # of a valid plan that ends here, once there has been one


class Checkpoints:
    """Only the validator's own worlds decide what is the same state, so the check owes nothing to the search."""

    def __init__(self, problem: Problem, ground: GroundTask) -> None:
        self.problem, self.changing = problem, changing_predicates(problem.domain)
        self.step, self.action = cache(ground.step), cache(ground.action)
        self.stride = STRIDE + ground.task.stored_count // FACTS_PER_STEP
        self.first, self.atoms = Checkpoint(World(problem)), 0
        self.known: dict[object, Checkpoint] = {}
        self.after: dict[tuple[Checkpoint, tuple[int, ...]], Checkpoint] = {}

    def cost(self, operators: tuple[int, ...]) -> Number | None:
        """None unless the plan is valid."""
        point = self.first
        for start in range(0, len(operators), self.stride):
            stretch = point, operators[start : start + self.stride]
            reached = self.after.get(stretch) or self.replay(*stretch)
            if reached is None:
                return None
            point = reached
        if point.cost is None:
            point.cost = finish(point.world, self.problem.goal).cost
        return point.cost

    def replay(self, start: Checkpoint, operators: tuple[int, ...]) -> Checkpoint | None:
        world, actions = start.world.fork(), list(map(self.action, operators))
        if world.follow(tuple(map(self.step, operators)), 0, actions)[0] < len(operators):
            return None
        if self.atoms > MOST_ATOMS:
            self.known, self.after, self.atoms = {}, {}, 0
        state = world.atoms()
        rows = {name: frozenset(each.rows) for name, each in state.relations.items() if name in self.changing}
        key = frozenset(rows.items()), frozenset(state.values.items()), world.spent, world.elapsed
        self.atoms += 10 + len(state.values) + sum(map(len, rows.values()))
        reached = self.after[start, operators] = self.known.setdefault(key, Checkpoint(world))
        return reached
