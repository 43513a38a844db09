"""A plan's partial order with its causal links, and the fewest of its steps that are left to do in a given state.

Steps that are left must include all that come after any of them, and the producer of each link into them whose
literal is false. Both are implications, so there is one least such set, and it is found in linear time. If it needs a
link from the state that the order was made for, no part of the order works.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence

from strips.analysis.footprints import Footprint, entries
from strips.analysis.literals import Literal
from strips.analysis.plan.order import partial_order
from strips.analysis.plan.replay import goal_footprint, replay
from strips.analysis.plan.support import Support
from strips.execution.tracking.claims import Claim, locks
from strips.model.features import is_durative
from strips.model.formulas import Atom, Formula
from strips.model.plan import Step
from strips.model.world import World

START, GOAL = -1, -2
LINK_WORK = 100


class Order:
    """Of the steps at some positions of a plan, which work in `world`. `actions` has them as the user stated them."""

    def __init__(self, world: World, plan: Sequence[Step], positions: Sequence[int], goal: Formula, actions: World):
        self.budget = world.budget
        steps, support = [plan[position] for position in positions], Support(world)
        footprints = [*replay(support, steps, len(steps)), goal_footprint(support, goal)]
        nodes = [START, *positions, GOAL]
        self.footprints: dict[int, Footprint] = dict(zip(positions, footprints, strict=False))
        self.links: dict[int, list[tuple[int, Literal]]] = {node: [] for node in nodes}
        for row, column, atom, truth in entries(footprints):
            self.links[nodes[row + 1]].append((nodes[column], (atom, truth)))
        self.atoms = {atom for each in footprints for atom, _ in each.needs}
        self.after: dict[int, list[int]] = {node: [] for node in nodes}
        for before, after in partial_order(footprints, self.budget):
            self.after[nodes[before]].append(nodes[after])
        self.locks = {step: locks(actions, step) for step in dict.fromkeys(steps)}
        self._chain(plan, positions, is_durative(actions.problem))

    def _chain(self, plan: Sequence[Step], positions: Sequence[int], scheduled: bool) -> None:
        """Repeats of a step keep the plan's order. So do the steps that share a lock, if a schedule gave them one."""
        latest: dict[object, int] = {}
        for position in positions:
            step = plan[position]
            for shared in [(step, False), *[(lock, True) for lock in self.locks[step] if scheduled]]:
                if shared in latest:
                    self.after[latest[shared]].append(position)
                latest[shared] = position

    def claim(self, position: int, step: Step) -> Claim:
        footprint = self.footprints[position]
        held = [(lock, truth) for lock in self.locks[step] for truth in (False, True)]
        return Claim(footprint.needs, [*footprint.gives.items(), *held])

    def least_left(self, state: Container[Atom], forced: Iterable[int]) -> set[int] | None:
        left = {GOAL, *forced}
        agenda = list(left)
        while agenda:
            node = agenda.pop()
            self.budget.spend(LINK_WORK * (1 + len(self.links[node])))
            producers = [producer for producer, (atom, truth) in self.links[node] if (atom in state) != truth]
            if START in producers:
                return None
            fresh = {*producers, *self.after[node]} - left
            left |= fresh
            agenda += fresh
        return left - {GOAL}
