"""One plan as a mission works through it, and the reasons to leave it though it may still work."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

from strips.execution.belief import Belief
from strips.execution.replanning import MUCH, is_worse
from strips.execution.tracking.tracker import Tracker
from strips.model.containers import Values
from strips.model.expressions import TOTAL_COST
from strips.model.features import changing_functions
from strips.model.formulas import Atom
from strips.model.plan import Step
from strips.model.replay import replay
from strips.model.state import State
from strips.syntax.spelling import show


class Course(Tracker):
    def __init__(self, belief: Belief, steps: tuple[Step, ...], parallel: bool, max_attempts: int) -> None:
        super().__init__(belief.scene, steps, belief.problem.goal, belief.problem)
        self.located(()) if parallel else self.shortest_suffix()  # here, since the first answer can take long
        self.parallel, self.max_attempts = parallel, max_attempts
        self.planned_with = dict(self.scene.values)
        self.tries: Counter[int] = Counter()  # of each position
        self.settled: set[int] = set()  # performed, or reported as skipped
        self.repriced = False  # since the steps were last costed
        self.objection = ""

    def choose(self, running: Collection[int]) -> list[int] | None:
        """The positions of the steps to start, or None if another plan is needed."""
        if self.objection:
            return None
        ready = self.ready(running) if self.parallel else None if (first := self.next()) is None else [first]
        for position in ready or ():
            if self.tries[position] >= self.max_attempts:
                self.objection = f"{show(self.actions.problem, self.steps[position])} keeps being undone"
                return None
        return ready

    def note(self, position: int, worked: bool, stopped: bool) -> None:
        self.took(position, worked)
        self.tries[position] += worked or not stopped
        (self.settled.add if worked else self.settled.discard)(position)

    def skipped(self, at_the_goal: bool = False) -> tuple[Step, ...]:
        """The steps that have proved needless since the last call."""
        passed, self.passed = self.left() if at_the_goal else self.passed, []
        if not passed:
            return ()
        fresh = sorted(set(passed) - self.settled)
        self.settled.update(fresh)
        return tuple([self.steps[position] for position in fresh])

    def is_price(self, term: Atom) -> bool:
        """Whether no action changes the value."""
        return term != TOTAL_COST and term.predicate not in changing_functions(self.actions.problem.domain)

    def has_become_dear(self, by_any_change: bool) -> bool:
        """Whether the steps that are left cost much more than at the prices that they were planned with."""
        problem, now = self.actions.problem, self.scene.state()
        values = {term: value for term, value in now.values.items() if not self.is_price(term)}
        then = State(now.relations, None, Values(self.planned_with | values))
        steps = tuple([Step(*step) for step in self.steps_left()])
        new, old = [replay(problem, steps, self.scene.budget, state=state).cost for state in (now, then)]
        return new is not None and old is not None and (by_any_change or is_worse(problem, new, old, MUCH))
