"""The suffixes that are worth trying, of a plan that is not plain STRIPS.

If a step or the goal has a literal among its conjuncts, and no step of the suffix before it could bring that about,
then it has to hold at the start. Those literals make kernels that are necessary, though not enough. What a step
could bring about is narrowed by the static atoms, so the kernels are made anew when one of those changes.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from strips.analysis.footprints import Entry, binding_of
from strips.analysis.kernels import Kernels
from strips.analysis.literals import Binding, Literal, bind, conjuncts, extensions, literal_of
from strips.analysis.plan.support import Support
from strips.limits.budget import Budget
from strips.model.formulas import EQUALS, And, Atom, Forall, Formula, Parameter
from strips.model.hierarchy import objects_of
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.state import State
from strips.model.world import World

MOST_INSTANCES = 100_000  # of one quantifier; past that it is taken to need nothing, or to give anything
LITERAL_WORK = 500

Gift = tuple[Atom | str, bool]  # a literal, or all those of a predicate


class Suffixes:
    def __init__(self, problem: Problem, steps: Sequence[Step], state: State, budget: Budget) -> None:
        self.problem = problem
        self.budget = budget
        self.support = Support(World(problem, state, budget))
        self.static = self._static(state)
        self.kernels = Kernels(self._entries(steps), 0, len(steps), budget)

    def serves(self, state: State) -> bool:
        return self._static(state) == self.static

    def _static(self, state: State) -> State:
        return State({name: relation for name, relation in state.relations.items() if name not in self.support.varying})

    def _entries(self, steps: Sequence[Step]) -> list[Entry]:
        known = {step: self._needs_and_gifts(step) for step in dict.fromkeys(steps)}
        givers: dict[Gift, int] = {}
        rows: dict[tuple[int, Atom, bool], int] = {}
        for row, (needs, gifts) in enumerate(
            [*map(known.__getitem__, steps), (self._needs(self.problem.goal, {}), [])]
        ):
            self.budget.spend(LITERAL_WORK * (len(needs) + len(gifts)))
            for atom, truth in needs:
                rows[max(givers.get((atom, truth), 0), givers.get((atom.predicate, truth), 0)), atom, truth] = row
            givers.update(dict.fromkeys(gifts, row + 1))
        return [(row, *key) for key, row in rows.items()]

    def _needs_and_gifts(self, step: Step) -> tuple[list[Literal], list[Gift]]:
        actions = self.support.world.actions(step)
        gifts: list[Gift] = []
        for action in actions:
            binding = binding_of(action, step)
            for effect in action.effects:
                literals = [(atom, True) for atom in effect.add] + [(atom, False) for atom in effect.delete]
                if self._are_few(effect.parameters):
                    cases = self.support.instances(effect.parameters, effect.condition, binding, True, True, effect)
                    gifts += [(bind(atom, case), truth) for case in cases for atom, truth in literals]
                else:
                    gifts += [(atom.predicate, truth) for atom, truth in literals]
        self.budget.spend(LITERAL_WORK * (1 + len(gifts)))
        return self._needs(actions[0].precondition, binding) if len(actions) == 1 else [], gifts

    def _needs(self, condition: Formula, binding: Binding) -> list[Literal]:
        needs, derived = [], self.support.derived
        for part in conjuncts(condition):
            self.budget.spend(LITERAL_WORK)
            literal = literal_of(part)
            if literal and literal[0].predicate != EQUALS and literal[0].predicate not in derived:
                needs.append((bind(literal[0], binding), literal[1]))
            elif isinstance(part, Forall) and self._are_few(part.parameters):
                body = And(tuple(filter(literal_of, conjuncts(part.body))))
                for inner in extensions(self.problem, part.parameters, binding) if body.parts else ():
                    needs += self._needs(body, inner)
        return needs

    def _are_few(self, parameters: tuple[Parameter, ...]) -> bool:
        return prod([len(objects_of(self.problem, parameter.types)) for parameter in parameters]) <= MOST_INSTANCES
