"""A task's integers in the problem's own terms: steps, atoms, values and costs."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Sequence

from strips.ground.prices import Prices
from strips.ground.program import Program
from strips.ground.relations import Database
from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.model.expressions import Number
from strips.model.formulas import Atom, Formula
from strips.model.plan import Step


class Instances:
    """The reached steps of all actions, numbered one action after another."""

    def __init__(self, program: Program, database: Database) -> None:
        self.database = database
        self.actions = database.problem.domain.actions
        self.relations = [database.relations[schema.instance.relation] for schema in program.actions]
        self.offsets = [relation.offset for relation in self.relations]

    def action(self, instance: int) -> int:
        return bisect_right(self.offsets, instance) - 1

    def step(self, instance: int) -> Step:
        action = self.action(instance)
        objects = self.database.names(self.relations[action], instance - self.offsets[action])
        return tuple.__new__(Step, (self.actions[action].name, objects))

    def numbers(self, steps: Iterable[Step], budget: Budget) -> set[int]:
        wanted: dict[str, list[tuple[str, ...]]] = {}
        for step in steps:
            wanted.setdefault(step.action, []).append(step.args)
        found: set[int] = set()
        for action, relation in zip(self.actions, self.relations, strict=True) if wanted else ():
            if action.name in wanted:
                found.update(
                    [relation.offset + row for row in self.database.rows_of(relation, wanted[action.name], budget)]
                )
        return found


class GroundTask:
    """A task, and what its numbers mean.

    `unreachable_goal` is a conjunct of the goal that not even the delete relaxation achieves. If there is
    one, the task's goal is a fact that never holds.

    `exact` says that no cost was rounded down. `monotone` says that the metric is minimized and that no step lowers
    it; otherwise the task's costs only count steps. `variables` has each value's term and the factor that scales it.
    """

    def __init__(self, task: Task, origins: Sequence[int], instances: Instances, prices: Prices) -> None:
        self.task = task
        self.unreachable_goal: Formula | None = None
        self.exact = prices.exact
        self.monotone = prices.start is not None
        self.variables: list[tuple[Atom, int]] = []
        self._origins = origins
        self._instances = instances
        self._prices = prices

    def step(self, operator: int) -> Step:
        return self._instances.step(self._origins[operator])

    def action(self, operator: int) -> int:
        """Its position among the domain's actions."""
        return self._instances.action(self._origins[operator])

    def atom(self, fact: int) -> Atom | None:
        """None for a negation, a comparison or an auxiliary fact."""
        row, database = self.task.atoms.row(fact), self._instances.database
        return Atom(database.vocabulary.names[row[0]], tuple([database.objects[i] for i in row[1:]])) if row else None

    def cost(self, whole: int) -> Number:
        """The cost of a plan whose operators' costs add up to this. It is a lower bound unless `exact`."""
        return self._prices.in_own_unit(whole)
