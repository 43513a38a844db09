"""What one call asks about a problem, and the check of a plan for it."""

from collections.abc import Mapping
from contextlib import suppress

from strips.errors import InternalError
from strips.limits import LimitReached, Limits
from strips.limits.budget import Budget
from strips.model.expressions import Number
from strips.model.features import changing_predicates, has_namesakes
from strips.model.formulas import Atom, Formula
from strips.model.plan import Plan, Step
from strips.model.problem import Cost, Problem
from strips.model.state import State, state_of
from strips.model.validation import Validation, validate
from strips.model.value import Value

READING_WORK = 20_000_000  # the readings of a plan can be exponentially many


class Found(Value):
    steps: list[Step]
    actions: list[int] | None = None  # which of the domain's each step stands for, since two may share a name


class Query(Value):
    problem: Problem
    state: tuple[Atom, ...] | None = None
    goal: Formula | None = None
    avoid: tuple[Step, ...] = ()
    values: Mapping[Atom, Number] | None = None  # all of them, if any differs from the problem's

    def values_or_own(self) -> Mapping[Atom, Number]:
        return self.problem.values if self.values is None else self.values

    def start(self) -> tuple[Atom, ...] | State | None:
        return self.state if self.values is None else state_of(self.problem, self.state, self.values)

    def judge(self, found: Found, limits: Limits | None = None) -> Validation:
        """The limits hold only where the check might take longer than the search did."""
        budget = Budget(limits) if found.actions is None and has_namesakes(self.problem.domain) else None
        return validate(self.problem, found.steps, budget, True, self.start(), self.goal, actions=found.actions)

    def checked(self, found: Found, engine: object, limits: Limits) -> Plan:
        verdict = self.judge(found, limits)
        if verdict.cost is None:
            raise InternalError(f"the engine '{engine}' found an invalid plan: {verdict.reason}")
        cost = verdict.cost if found.actions is None else self.cheapest_reading(found.steps, verdict.cost)
        return Plan(tuple(found.steps), cost, not self.problem.metric and self.problem.objective is None)

    def cheapest_reading(self, steps: list[Step], cost: Cost) -> Cost:
        """What `validate` makes of a plan whose steps may stand for several actions, unless that takes too long."""
        problem = self.problem
        if (problem.metric or problem.objective) and has_namesakes(problem.domain):
            with suppress(LimitReached):
                verdict = validate(problem, steps, Budget(None, READING_WORK), True, self.start(), self.goal)
                return cost if verdict.cost is None else verdict.cost
        return cost

    def state_or_init(self) -> tuple[Atom, ...]:
        return self.problem.init if self.state is None else self.state

    def without_static_atoms(self) -> str | None:
        """A warning if the state has none of them, as when only what changes was listed."""
        if self.state is None:
            return None
        changing = changing_predicates(self.problem.domain)
        static = [atom for atom in self.problem.init if atom.predicate not in changing]
        if static and all(atom.predicate in changing for atom in self.state):
            return f"the state has none of the atoms that never change, such as {static[0]}; list all true atoms"
        return None

    def twins(self, budget: Budget) -> dict[int, int]:
        from strips.ground.twins import twins

        return twins(self.as_problem(), budget)

    def goal_or_own(self) -> Formula:
        return self.problem.goal if self.goal is None else self.goal

    def as_problem(self) -> Problem:
        if self.state is None and self.goal is None and self.values is None:
            return self.problem
        return self.problem.replace(
            init=self.state_or_init(), goal=self.goal_or_own(), values=self.values_or_own(), origin=self.problem.origin
        )
