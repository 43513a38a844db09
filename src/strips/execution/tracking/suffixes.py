"""The shortest suffix of a plan that works, after PLANEX (Fikes, Hart and Nilsson, 1972).

The goal is regressed through the plan. Kernel k has literals that must hold for the steps from k on to work. For a
STRIPS plan these are the kernels of its triangle table, and they are enough. Otherwise a suffix whose kernel holds is
tried out. What a step could do is narrowed by the static atoms, so the kernels are made anew when one of those changes.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import chain
from math import prod
from typing import NamedTuple

from strips.analysis.footprints import Entry, StripsSteps, binding_of
from strips.analysis.literals import Binding, Literal, as_formula, bind, conjuncts, extensions, literal_of
from strips.analysis.plan.support import Support
from strips.execution.scene import Delta, Scene
from strips.execution.tracking.kernels import Kernels
from strips.model.formulas import EQUALS, And, Forall, Formula, Parameter
from strips.model.hierarchy import objects_of
from strips.model.plan import Step

MOST_INSTANCES = 100_000  # of one quantifier; past that it is taken to need nothing, or to give anything
MOST_IN_VAIN = 300  # steps tried out in search of a short cut, while all goes as planned
LITERAL_WORK = 500


class _Regression(NamedTuple):
    """What must hold before a step."""

    needs: Sequence[Literal]
    before: dict[Literal, Sequence[Literal] | None]  # for a literal to hold after it; None if it cannot
    vague: Collection[tuple[str, bool]]  # it may give any literal of these predicates


class Suffixes:
    def __init__(self, scene: Scene, steps: Sequence[Step], goal: Formula) -> None:
        self.scene, self.steps, self.goal, self.budget = scene, steps, goal, scene.budget
        self.support, self.strips = Support(scene.world), StripsSteps(scene.world)
        needs = self._needs(goal, {})
        self.exact = set(map(as_formula, needs)) == set(conjuncts(goal))
        self.first = 0  # a longer suffix destroys one of its own conditions
        self.entries = self._entries(needs)
        self.kernels = Kernels(self.entries, self.first, len(steps), scene, self.budget)
        self.drift = Delta()  # since the suffix from `working` was found to work
        self.working: int | None = None
        self.outcomes: list[Delta] = []  # of its first step

    def notice(self, change: Delta) -> bool:
        """False if the kernels have to be made anew."""
        self.kernels.notice(change.atoms)
        if not self.exact:
            self.drift.add(change)
        return self.exact or all(atom.predicate in self.support.varying for atom in change.atoms)

    def shortest(self) -> int | None:
        """The position of its first step."""
        if self.exact:
            return self.kernels.highest(len(self.steps))
        self.working = start = self._tried_out()
        edits = [] if start is None or start == len(self.steps) else self.scene.effects(self.steps[start])
        self.drift, self.outcomes = Delta(), [self.scene.change_by(edit) for edit in edits]
        return start

    def missing(self, start: int) -> tuple[Formula, ...]:
        """Of a kernel that is enough."""
        kernel = [(atom, truth) for row, column, atom, truth in reversed(self.entries) if column <= start <= row]
        return tuple([as_formula((atom, truth)) for atom, truth in kernel if (atom in self.scene) != truth])

    def _tried_out(self) -> int | None:
        expected, sure = self._expected()
        in_vain = 0
        for start in self.kernels.holding():
            if expected is not None and (start == expected or in_vain > MOST_IN_VAIN):
                if sure or self._works(expected):
                    return expected
                expected = None
            if self._works(start):
                return start
            in_vain += len(self.steps) - start
        return None

    def _expected(self) -> tuple[int | None, bool]:
        """Where the atoms say that the plan has come to, and whether the values leave no doubt."""
        if self.working is not None and self.drift and len(self.outcomes) == 1:
            if self.drift.atoms == self.outcomes[0].atoms:
                return self.working + 1, self.drift.shifts == self.outcomes[0].shifts
        return None if self.drift.atoms else self.working, not self.drift

    def _works(self, start: int) -> bool:
        return self.scene.works(self.steps[start:], self.goal)

    def _entries(self, goal: list[Literal]) -> list[Entry]:
        known = {step: self._regression(step) for step in self.budget.limits.watch(dict.fromkeys(self.steps))}
        entries: list[Entry] = []
        rows = dict.fromkeys(goal, len(self.steps))  # the kernel, each literal with the highest one that it lies in
        for row in reversed(range(len(self.steps))):
            needs, before, vague = known[self.steps[row]]
            fewer, more = (before, rows) if len(before) < len(rows) else (rows, before)
            given = [*filter(more.__contains__, fewer)]
            earlier = [*map(before.__getitem__, given)]
            if None in earlier:
                self.first = row + 1
                break
            needs = [*needs, *chain.from_iterable(filter(None, earlier))]
            given += [each for each in rows if (each[0][0], each[1]) in vague and each not in before] if vague else []
            self.budget.spend(LITERAL_WORK * (1 + len(needs) + len(given)))
            entries += [(rows.pop(literal), row + 1, *literal) for literal in given]
            for literal in needs:
                rows.setdefault(literal, row)
        return entries + [(row, self.first, *literal) for literal, row in reversed(rows.items())]

    def _regression(self, step: Step) -> _Regression:
        if plain := self.strips.footprint(step):
            given: dict[Literal, Sequence[Literal] | None] = dict.fromkeys(plain.gives.items(), ())
            for atom, truth in plain.gives.items():
                given[atom, not truth] = None
            return _Regression(plain.needs, given, ())
        self.exact = False
        actions = self.scene.world.actions(step)
        ways: dict[Literal, list[list[Literal]]] = {}
        lost, vague = set[Literal](), set[tuple[str, bool]]()  # lost: whatever is so before the step is undone by it
        for action, effect in [(each, effect) for each in actions for effect in each.effects]:
            binding = binding_of(action, step)
            literals = [(atom, True) for atom in effect.add] + [(atom, False) for atom in effect.delete]
            if not self._are_few(effect.parameters):
                vague.update([(atom.predicate, truth) for atom, truth in literals])
                continue
            parts = len(conjuncts(effect.condition))
            for case in self.support.instances(effect.parameters, effect.condition, binding, True, True, effect):
                condition = self._needs(effect.condition, case, False)
                for atom, truth in [(bind(atom, case), truth) for atom, truth in literals]:
                    ways.setdefault((atom, truth), []).append(condition)
                    if len(actions) == 1 and (not parts or (parts == 1 and condition == [(atom, not truth)])):
                        lost.add((atom, not truth))
        before: dict[Literal, Sequence[Literal] | None] = {}
        for literal, conditions in ways.items():
            conditions = conditions if literal in lost else [[literal], *conditions]
            common = [need for need in conditions[0] if all(need in other for other in conditions)]
            before[literal] = () if (literal[0].predicate, literal[1]) in vague else common
        needs = self._needs(actions[0].precondition, binding_of(actions[0], step)) if len(actions) == 1 else []
        return _Regression(needs, before, vague)

    def _needs(self, condition: Formula, binding: Binding, quantified: bool = True) -> list[Literal]:
        needs, derived = [], self.support.derived
        for part in conjuncts(condition):
            self.budget.spend(LITERAL_WORK)
            literal = literal_of(part)
            if literal and literal[0].predicate != EQUALS and literal[0].predicate not in derived:
                needs.append((bind(literal[0], binding), literal[1]))
            elif quantified and isinstance(part, Forall) and self._are_few(part.parameters):
                body = And(tuple(filter(literal_of, conjuncts(part.body))))
                for inner in extensions(self.scene.problem, part.parameters, binding) if body.parts else ():
                    needs += self._needs(body, inner)
        return needs

    def _are_few(self, parameters: tuple[Parameter, ...]) -> bool:
        return prod([len(objects_of(self.scene.problem, each.types)) for each in parameters]) <= MOST_INSTANCES
