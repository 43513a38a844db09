"""Where in a plan the world is now, after PLANEX (Fikes, Hart and Nilsson, 1972).

The answer is the shortest suffix of the plan that is valid from the state and reaches the goal. For
a STRIPS plan that is the highest kernel of its triangle table that holds. Any other plan has no such
kernels, so those of its suffixes that could work are tried out, shortest first.
"""

from __future__ import annotations

from strips.analysis.triangle import strips_table
from strips.execution.suffixes import Suffixes
from strips.limits.budget import Budget
from strips.model.formulas import Formula
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.state import State
from strips.model.validation import require_instance, validate
from strips.model.value import Value
from strips.model.world import World
from strips.syntax.python.checking import Atoms, Steps, checked, checked_state
from strips.syntax.python.values import to_steps


class Advice(Value):
    """Exactly one of `step`, `done` and `needs_replan` is set."""

    index: int  # of the step to take, or of the one that was expected; the plan's length stands for the goal
    step: Step | None = None
    done: bool = False
    needs_replan: bool = False
    missing: tuple[Formula, ...] = ()  # what keeps the plan from going on as expected


class Monitor:
    """`expected` is the position after that of the step last advised. It decides nothing but what is `missing`."""

    def __init__(self, problem: Problem, plan: Steps, budget: Budget | None = None) -> None:
        self.problem = checked(problem)
        self.steps = to_steps(plan, budget, self.problem)
        self.expected = 0
        self._budget = budget or Budget()
        world = World(self.problem, (), budget)
        for step in world.budget.limits.watch(dict.fromkeys(self.steps)):
            require_instance(world, step)
        self._table = strips_table(self.problem, self.steps, budget)
        self._suffixes: Suffixes | None = None
        self._working: dict[int, State] = {}  # for a start or two, a state from which that suffix is known to work

    def next(self, state: Atoms) -> Advice:
        now = checked_state(self.problem, state)
        index = self._table.highest_kernel(now) if self._table else self._shortest_suffix(now)
        if index is None:
            return Advice(self.expected, None, False, True, self._missing(now))
        done = index == len(self.steps)
        self.expected = index + (not done)
        return Advice(index, None if done else self.steps[index], done, False, ())

    def _shortest_suffix(self, state: State) -> int | None:
        if self._suffixes is None or not self._suffixes.serves(state):
            self._suffixes = Suffixes(self.problem, self.steps, state, self._budget)
        for start in self._suffixes.kernels.holding(state):
            if self._working.get(start) == state or self._works(start, state):
                world = World(self.problem, state, self._budget)
                taken, _ = world.follow(self.steps[start : start + 1], 0)
                self._working = {start: state, start + taken: world.atoms()}
                return start
        return None

    def _works(self, start: int, state: State) -> bool:
        world, steps = World(self.problem, state, self._budget), self.steps
        reached, _ = world.follow(steps, start)
        if reached == len(steps):
            return world.holds(self.problem.goal)
        return bool(world.readings(steps[reached]) and validate(self.problem, steps[start:], self._budget, state=state))

    def _missing(self, state: State) -> tuple[Formula, ...]:
        if self._table and self.expected >= self._table.first_kernel:
            return self._table.missing(self.expected, state)
        return validate(self.problem, self.steps[self.expected :], self._budget, state=state).unmet
