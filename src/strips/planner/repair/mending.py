"""Takes the old steps in turn. One that fails gives way to a bridge, which supplies the later steps with what it would
have given them and leaves them all else that they need. A last bridge leads to the goals that are still unmet."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from strips.limits.budget import Budget
from strips.model.formulas import Atom, Formula, Not
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.state import State
from strips.model.walking import conjuncts
from strips.model.world import World
from strips.planner.repair.bridges import Bridges, Solver
from strips.planner.repair.links import Sketch, Sketcher, literals_of, regressed, still_of_use

MOST_BRIDGES = 12  # past that, a fresh plan is quicker
# A longer bridge may also replace the way to and from the failing step, if that loses few steps or saves a great many.
SHORT_BRIDGE, FEW_LOST, DETOUR = 3, 0.1, 0.15  # steps, and two shares of the plan


class Splice(NamedTuple):
    taken: list[Sketch]
    bridge: Sequence[Step]
    rest: list[Sketch]

    def length(self) -> int:
        return len(self.taken) + len(self.bridge) + len(self.rest)


class Mending:
    def __init__(
        self, problem: Problem, state: State, steps: list[Step], avoid: Sequence[Step], solve: Solver, budget: Budget
    ) -> None:
        self.problem, self.state, self.avoid, self.budget = problem, state, set(avoid), budget
        self.goal, self.sketcher = literals_of(problem.goal), Sketcher(problem)
        self.old = self.sketcher.sketches(budget.limits.watch(steps))
        self.bridges = Bridges(problem, state, steps, avoid, solve)

    def steps(self) -> list[Step] | None:
        """They apply one after another, and very likely reach the goal."""
        world = World(self.problem, self.state, self.budget)
        plan = self._of_use(world)
        for _ in range(MOST_BRIDGES):
            world, reached = self._after(plan)
            if reached == len(plan) and world.holds(self.problem.goal):
                return [sketch.step for sketch in plan]
            splice = self._to_the_goal(world, plan) if reached == len(plan) else self._around(plan, reached)
            if splice is None:
                return None
            plan = [*splice.taken, *self.sketcher.sketches(splice.bridge), *splice.rest]
        return None

    def _of_use(self, world: World) -> list[Sketch]:
        if self.problem.domain.axioms or len(self.goal) < len(conjuncts(self.problem.goal)):  # links do not tell
            start = next((index for index, sketch in enumerate(self.old) if world.readings(sketch.step)), 0)
            return self.old[start:]
        return still_of_use(self.old, self.goal, world)

    def _after(self, plan: list[Sketch]) -> tuple[World, int]:
        """Take steps until one fails."""
        world, steps = World(self.problem, self.state, self.budget), tuple([sketch.step for sketch in plan])
        first_avoided = next((i for i, step in enumerate(steps) if step in self.avoid), None) if self.avoid else None
        allowed = steps[:first_avoided]
        reached, _ = world.follow(allowed, 0)
        while reached < len(allowed) and world.apply(allowed[reached]):  # actions of one name
            reached, _ = world.follow(allowed, reached + 1)
        return world, reached

    def _to_the_goal(self, world: World, plan: list[Sketch]) -> Splice | None:
        parts = conjuncts(self.problem.goal)
        unmet = [part for part in parts if not world.holds(part)]
        bridge = self.bridges.between(world.atoms(), unmet, [part for part in parts if world.holds(part)])
        return None if bridge is None else Splice(plan, bridge, [])

    def _around(self, plan: list[Sketch], failing: int) -> Splice | None:
        narrow = self._replacing(plan, failing, {failing})
        errand = self._errand(plan, failing)
        saving = max(SHORT_BRIDGE, 0 if len(errand) <= FEW_LOST * len(plan) else DETOUR * len(plan))
        if narrow is not None and len(narrow.bridge) <= saving:
            return narrow
        wide = self._replacing(plan, failing, errand) if len(errand) > 1 else None
        if narrow is None:
            return wide or Splice(plan[:failing], (), plan[failing + 1 :])
        return wide if wide is not None and wide.length() < narrow.length() - saving else narrow

    def _replacing(self, plan: list[Sketch], failing: int, dropped: set[int]) -> Splice | None:
        taken = [plan[position] for position in range(failing) if position not in dropped]
        rest = [plan[position] for position in range(failing, len(plan)) if position not in dropped]
        world, reached = self._after(taken)
        owed = {literal for position in dropped for literal in plan[position].gives.items()}
        wanted, kept = [], []
        for atom, truth in regressed(rest, self.goal).items():
            if world.holds(atom) == truth:
                kept += [_literal(atom, truth)] if atom.predicate in self.bridges.changing else []
            elif (atom, truth) in owed:
                wanted.append(_literal(atom, truth))
        bridge = self.bridges.between(world.atoms(), wanted, kept) if wanted else ()
        return None if bridge is None or reached < len(taken) else Splice(taken, bridge, rest)

    def _errand(self, plan: list[Sketch], failing: int) -> set[int]:
        """The failing step, and the unbroken chains before and after it of steps that only make way for one another."""
        errand = {failing}
        for positions in (range(failing - 1, -1, -1), range(failing + 1, len(plan))):
            touched = {*plan[failing].needs, *plan[failing].gives}
            for position in positions:
                sketch = plan[position]
                if not touched.isdisjoint(sketch.gives) or not touched.isdisjoint(self._changing(sketch)):
                    if not self.bridges.bystanders.isdisjoint(sketch.step.args):
                        break
                    errand.add(position)
                    touched.update(sketch.gives)
        return errand

    def _changing(self, sketch: Sketch) -> list[Atom]:
        return [atom for atom in sketch.needs if atom.predicate in self.bridges.changing]


def _literal(atom: Atom, truth: bool) -> Formula:
    return atom if truth else Not(atom)
