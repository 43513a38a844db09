"""Where in a plan the world is now, for a loop of the user's own."""

from __future__ import annotations

from collections.abc import Collection

from strips.execution.scene import GoalWatch, Patch, Scene
from strips.execution.tracking.claims import Claim, stated_claim
from strips.execution.tracking.tracker import Tracker, without_durations
from strips.limits.budget import Budget
from strips.model.formulas import Formula
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.validation import require_instance
from strips.model.value import Value
from strips.syntax.python.checking import Atoms, Condition, Steps, checked, checked_state
from strips.syntax.python.values import to_formula, to_steps


class Advice(Value):
    """Exactly one of `step`, `done` and `needs_replan` is set."""

    index: int  # of the step to take, or of the one that was expected; the plan's length stands for the goal
    step: Step | None = None
    done: bool = False
    needs_replan: bool = False
    missing: tuple[Formula, ...] = ()  # what keeps the plan from going on as expected


class Monitor:
    """Watches one plan for `goal`, by default the problem's own."""

    def __init__(self, problem: Problem, plan: Steps, goal: Condition | None = None, *, budget: Budget | None = None):
        self.problem = checked(problem)
        self.goal = self.problem.goal if goal is None else to_formula(self.problem, goal)
        self._scene = Scene(without_durations(self.problem), checked_state(self.problem, None), budget or Budget())
        self._tracker = Tracker(self._scene, to_steps(plan, budget, self.problem), self.goal, self.problem)
        self.steps = self._tracker.steps
        self._watch = GoalWatch(self.goal)
        self._offered: dict[Step, int] = {}  # the positions of the steps that may be running

    def next(self, state: Atoms) -> Advice:
        """One step: the first of the shortest suffix that works, or else of those left in the partial order."""
        self._scene.become(checked_state(self.problem, state))
        index = self._tracker.next()
        self._tracker.passed.clear()
        if index is None:
            left = self._tracker.left()
            return Advice(left[0] if left else len(self.steps), None, False, True, self._tracker.missing())
        done = index == len(self.steps)
        return Advice(index, None if done else self.steps[index], done, False, ())

    def ready(self, state: Atoms, running: Steps = ()) -> tuple[Step, ...]:
        """The steps that may start now, beside those running and beside one another, in the plan's order.

        The state may show all, some or none of what the running steps do. If none is ready and none runs, the goal
        holds or a new plan is needed, and `next` says which.
        """
        scene, tracker, busy = self._scene, self._tracker, to_steps(running)
        known = {step: self._offered[step] for step in busy if step in self._offered}
        unknown = [self._stated_claim(step) for step in busy if step not in known]
        undone = [*map(self._undoing, unknown), *self._as_before(known)]
        scene.become(checked_state(self.problem, state))
        reached = not busy and self._watch.holds(scene.world)
        for edit in undone:
            scene.edit(edit)
        # Nothing that reads what a step of unknown position writes can be sure of it.
        others = [
            Claim(needs, [(atom, truth) for atom, _ in writes for truth in (False, True)]) for needs, writes in unknown
        ]
        positions = [] if reached else tracker.ready(set(known.values()), others) or []
        tracker.passed.clear()
        ready = {self.steps[position]: position for position in positions}
        self._offered = ready | known
        return tuple([step for step in ready if step not in known and not (unknown and step in busy)])

    def _stated_claim(self, step: Step) -> Claim:
        require_instance(self._tracker.actions, step)
        return stated_claim(self._tracker.actions, step)

    def _as_before(self, running: Collection[Step]) -> list[Patch]:
        """What the steps write, as it was when they were offered. What an ended step writes too has to show."""
        writes = {step: self._scene.effects(step) for step in self._offered} if running else {}
        ended = {atom for step in writes if step not in running for edit in writes[step] for atom in edit.truths}
        edits = []
        for step in running:
            atoms = {atom for atom, _ in self._stated_claim(step).writes}.union(*[edit.truths for edit in writes[step]])
            edits.append(self._scene.present(atoms - ended, [term for edit in writes[step] for term in edit.values]))
        return edits

    def _undoing(self, claim: Claim) -> Patch:
        needs = dict(claim.needs)
        return Patch({atom: needs.get(atom, atom in self._scene) for atom, _ in claim.writes})
