"""Plans from one point of an old plan to a later one.

Grounding takes most of the time, so it first tries without the *bystanders*: the objects that the goal names, that few
steps touch and that no static relation joins to others. They are the other parcels, not the robots or the rooms.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import chain

from strips.model.features import changing_predicates
from strips.model.formulas import And, Atom, Formula
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.state import State
from strips.model.walking import leaves, terms_read

Solver = Callable[[Problem, Sequence[Step]], Sequence[Step] | None]  # for a problem and the steps to avoid

FEW_STEPS, SMALL_SHARE = 4, 0.1


class Bridges:
    def __init__(self, problem: Problem, state: State, steps: Sequence[Step], avoid: Sequence[Step], solve: Solver):
        self.problem, self.avoid, self.solve = problem, avoid, solve
        self.changing = changing_predicates(problem.domain)
        static = [each.rows for name, each in state.relations.items() if name not in self.changing]
        joined = set(chain.from_iterable(chain(*[rows for rows in static if len(next(iter(rows), ())) > 1])))
        uses = Counter(chain.from_iterable([step.args for step in steps]))
        seldom = {name for name in objects_in([problem.goal]) if uses[name] <= max(FEW_STEPS, SMALL_SHARE * len(steps))}
        self.bystanders = seldom - joined - problem.domain.constants.keys() if problem.objective is None else set()

    def between(self, state: State, wanted: list[Formula], kept: list[Formula]) -> Sequence[Step] | None:
        """Steps that bring about what is wanted, and after which all that is to be kept holds again."""
        gone = self.bystanders - objects_in(wanted)
        found = self._without(gone, state, wanted + [part for part in kept if gone.isdisjoint(objects_in([part]))])
        return self._without(set(), state, wanted + kept) if found is None and gone else found

    def _without(self, gone: set[str], state: State, goal: list[Formula]) -> Sequence[Step] | None:
        problem = self.problem
        smaller = problem.replace(
            objects={name: types for name, types in problem.objects.items() if name not in gone},
            init=tuple([atom for atom in state if gone.isdisjoint(atom[1])]),
            values={
                term: value for term, value in {**problem.values, **state.values}.items() if gone.isdisjoint(term[1])
            },
            goal=And(tuple(goal)),
            origin=problem.origin,
        )
        return self.solve(smaller, [step for step in self.avoid if gone.isdisjoint(step.args)])


def objects_in(formulas: Collection[Formula]) -> set[str]:
    found = [leaf for formula in formulas for leaf, _ in leaves(formula) if isinstance(leaf, Atom)]
    return {name for atom in [*found, *[term for each in formulas for term in terms_read(each)]] for name in atom.args}
