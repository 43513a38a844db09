"""The triangle table of a plan (Fikes, Hart and Nilsson, "Learning and executing generalized robot plans", 1972).

Row r is the step after the first r, or the goal; column c is the c-th step, or the initial state for 0.
A cell holds what its column supplies to its row. Kernel k is the rectangle of columns up to k and rows
from k: what must hold for the plan without its first k steps to reach the goal. Only the filled cells
are kept, each as the interval of kernels that it lies in, so time and space are linear in the plan.
"""

from collections.abc import Container, Sequence, Set

from strips.analysis.footprints import Footprint, entries, strips_footprints
from strips.analysis.kernels import Kernels
from strips.analysis.literals import as_formula
from strips.limits.budget import Budget
from strips.model.formulas import Atom, Formula
from strips.model.plan import Step
from strips.model.problem import Problem


class TriangleTable:
    def __init__(self, footprints: Sequence[Footprint], budget: Budget | None = None) -> None:
        """From the footprints of the steps and the goal. The plan need not be valid."""
        self.length = len(footprints) - 1
        budget = budget or Budget()
        watch = budget.limits.watch
        filled = entries(watch(footprints))
        wrong = [column for _, column, atom, truth in filled if column and footprints[column - 1].gives[atom] != truth]
        self.first_kernel = max(wrong, default=0)  # a longer suffix destroys one of its own conditions
        # Of the entries for one literal in one column, the lowest lies in every kernel that the others do.
        widest = {(column, atom, truth): row for row, column, atom, truth in watch(filled)}
        self._scan = sorted(((row, *key) for key, row in watch(widest.items())), key=lambda entry: -entry[0])
        self._kernels = Kernels(self._scan, self.first_kernel, self.length, budget)

    def highest_kernel(self, state: Set[Atom]) -> int | None:
        """The most steps that can be skipped so that the rest reach the goal from the state, or None."""
        return next(self._kernels.holding(state), None)

    def kernel(self, skipped: int) -> tuple[Formula, ...]:
        """What must hold for the plan to work without its first `skipped` steps."""
        return tuple(map(as_formula, self._literals(skipped)))

    def missing(self, skipped: int, state: Container[Atom]) -> tuple[Formula, ...]:
        """The part of that kernel which does not hold in the state."""
        return tuple([as_formula((atom, truth)) for atom, truth in self._literals(skipped) if (atom in state) != truth])

    def _literals(self, kernel: int) -> list[tuple[Atom, bool]]:
        return [(atom, truth) for row, column, atom, truth in reversed(self._scan) if column <= kernel <= row]


def strips_table(problem: Problem, steps: Sequence[Step], budget: Budget | None = None) -> TriangleTable | None:
    """The table whose kernels decide exactly which suffixes work, or None if the plan is not plain STRIPS."""
    footprints = strips_footprints(problem, steps, budget)
    return None if footprints is None else TriangleTable(footprints, budget)
