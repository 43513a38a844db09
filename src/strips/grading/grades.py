"""The verdict on an answer, with partial credit."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping
from functools import cached_property, partial
from itertools import product
from math import prod
from typing import Any, Literal

from strips.errors import InputError
from strips.grading.answers import read_answer
from strips.grading.glossary import Glossary
from strips.limits import Cancel, FailedAllocationAsLimit, Limits
from strips.limits.budget import Budget
from strips.model.expressions import Number
from strips.model.formulas import Forall, Formula
from strips.model.hierarchy import objects_of
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.replay import Replay, replay
from strips.model.state import State
from strips.model.substitution import substitute
from strips.model.validation import Validation, verdict_of
from strips.model.walking import conjuncts
from strips.syntax.python.checking import checked
from strips.syntax.spelling import show

MOST_INSTANCES = 1000  # of a `forall` in the goal; a larger one is one goal
NO_STEPS = "the answer has no steps"

Fault = Literal["no_steps", "unknown_action", "bad_arguments", "precondition", "goal"]


class Grade:
    """True in an `if` when the answer is a valid plan. What takes time is worked out when it is first asked for."""

    def __init__(self, steps: tuple[Step, ...], ended: Replay) -> None:
        self.steps = steps  # all that the answer gives
        self.valid = ended.cost is not None
        self.cost: Number | None = ended.cost
        self.fault: Fault | None = ended.fault if steps or self.valid else "no_steps"
        self.index = ended.position  # where the failing step is, from 0
        self.skipped = ended.skipped
        self._ended = ended

    @cached_property
    def state(self) -> State:
        """Before the failing step, or after the last."""
        return self._ended.world.atoms()

    @cached_property
    def goals_met(self) -> float:
        """The share of the goal's conjuncts that hold in `state`."""
        if self.valid:
            return 1.0
        world = self._ended.world
        goals = world.problem.memo(_goals)
        return sum([world.holds(goal) for goal in goals]) / len(goals) if goals else 1.0

    @cached_property
    def validation(self) -> Validation:
        """What `validate` says of the steps."""
        found = verdict_of(self._ended, self.steps, None, partial(show, self._ended.world.problem))
        return found.replace(reason=NO_STEPS) if self.fault == "no_steps" else found

    @property
    def reason(self) -> str:
        return self.validation.reason

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return str(self.validation)

    def __repr__(self) -> str:
        shown = ("valid", "cost", "fault", "index", "goals_met")
        return f"Grade({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"

    def __getstate__(self) -> dict[str, Any]:
        """A world does not pickle, so all that needs it is worked out first."""
        names = ("steps", "valid", "cost", "fault", "index", "skipped", "state", "goals_met", "validation")
        return {name: getattr(self, name) for name in names}


def grade(
    problem: Problem,
    answer: str,
    *,
    strict: bool = True,
    names: Mapping[str, str] | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    cancel: Cancel | None = None,
) -> Grade:
    """Find the plan in any text, and judge it. `names` maps what the answer calls objects to their own names."""
    if not isinstance(answer, str):
        raise TypeError(f"expected an answer's text, not {type(answer).__name__}")
    budget = Budget(Limits(time_limit, memory_limit, cancel))
    with FailedAllocationAsLimit():
        return grade_within(budget, checked(problem, budget.limits), str(answer), strict, names)


def grade_within(
    budget: Budget, problem: Problem, answer: str, strict: bool = True, names: Mapping[str, str] | None = None
) -> Grade:
    glossary = problem.memo(Glossary)
    if names:
        glossary = glossary.with_aliases(names)
    steps = read_answer(answer, glossary, budget)
    try:
        return Grade(steps, replay(problem, steps, budget, strict))
    except InputError as error:
        return _up_to_error(problem, steps, budget, strict, error)


def _up_to_error(problem: Problem, steps: tuple[Step, ...], budget: Budget, strict: bool, error: InputError) -> Grade:
    """Steps can bring the model to an error, such as a number of too many digits. The one that does so fails."""

    def raises(count: int) -> bool:
        try:
            replay(problem, steps[:count], budget, strict)
        except InputError:
            return True
        return False

    index = max(0, bisect_left(range(len(steps)), True, key=raises) - 1)
    before = replay(problem, steps[:index], budget, strict)  # if this raises too, it is not for the answer's sake
    found = Grade(steps, Replay(before.world, None, "precondition", index, before.skipped))
    reason = f"step {index + 1}, {show(problem, steps[index])}, cannot be taken: {error.diagnostics[0].message}"
    found.validation = Validation(False, None, index, steps[index], (), reason, before.skipped)
    return found


def _goals(problem: Problem) -> list[Formula]:
    goals = []
    for goal in conjuncts(problem.goal):
        columns = [objects_of(problem, types) for _, types in goal.parameters] if isinstance(goal, Forall) else []
        if isinstance(goal, Forall) and prod(map(len, columns)) <= MOST_INSTANCES:
            variables = [name for name, _ in goal.parameters]
            goals += [substitute(goal.body, dict(zip(variables, row, strict=True))) for row in product(*columns)]
        else:
            goals.append(goal)
    return list(dict.fromkeys(goals))
