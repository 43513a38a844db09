"""The world as the executor believes it to be: each prediction, corrected by what is seen."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from strips.errors import InputError
from strips.execution.events import Discrepancy
from strips.execution.observations import Objects, Observation, Snapshot
from strips.model.formulas import Atom
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.state import State
from strips.model.world import World
from strips.syntax.pddl.names import fits
from strips.syntax.python.checking import checked, checked_state
from strips.syntax.python.fields import typed_names
from strips.syntax.python.names import Checker
from strips.syntax.python.values import to_formula, to_state


class Belief:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.state = checked_state(problem, None)

    def predictions(self, step: Step) -> list[State]:
        """The state after each reading of the step."""
        found = []
        for reading in range(len(World(self.problem, self.state).readings(step))):
            world = World(self.problem, self.state)
            world.apply(step, reading)
            found.append(world.atoms())
        return found

    def shows(self, step: Step, before: State) -> bool | None:
        """Whether the state shows all that the step was to change. None if it was to change nothing."""
        world, verdicts = World(self.problem, before), []
        for reading in range(len(world.readings(step))):
            add, delete = world.changes(step, reading)
            changed = [atom for atom in add if atom not in before] + [atom for atom in delete if atom in before]
            verdicts.append(all((atom in self.state) != (atom in before) for atom in changed) if changed else None)
        return True if True in verdicts else None if None in verdicts else False

    def revise(self, seen: object, expected: list[State], otherwise: list[State]) -> Discrepancy | None:
        """Take in what was seen. `expected` follows from what the robot said; `otherwise`, if it was mistaken."""
        if not isinstance(seen, Observation | Snapshot | Iterable) or isinstance(seen, Mapping):
            raise InputError(f"observe() returned {seen!r:.80}, not an Observation (maybe empty) or all the true atoms")
        report = seen if isinstance(seen, Observation | Snapshot) else Snapshot(seen)
        self._add_objects(report.objects)
        if report.goal is not None and (goal := to_formula(self.problem, report.goal)) != self.problem.goal:
            self.problem = checked(self.problem.replace(goal=goal, origin=None))
        if isinstance(report, Snapshot):
            self.state = checked_state(self.problem, report.atoms)
        else:
            self.state = self._merged(report, expected + otherwise)
        if self.state in expected:
            return None
        return Discrepancy(tuple(sorted(expected[0] - self.state)), tuple(sorted(self.state - expected[0])))

    def _merged(self, report: Observation, candidates: list[State]) -> State:
        """The first candidate that agrees with all that was seen, or else the first one, corrected."""
        true, false = to_state(self.problem, report.true), to_state(self.problem, report.false)
        for atom in sorted(set(true).intersection(false)):
            raise InputError(f"{atom} is given as both true and false")
        agreeing = (state for state in candidates if self._agrees(state, true, false))
        world = World(self.problem, next(agreeing, candidates[0]))
        world.update((), false)
        derived = {axiom.head.predicate for axiom in self.problem.domain.axioms}
        world.update([atom for atom in true if atom.predicate not in derived])
        # A derived atom that was stored without need would outlive what it follows from.
        world.update([atom for atom in true if not world.holds(atom)])
        for atom in filter(world.holds, false):
            raise InputError(f"{atom} is seen false, but the axioms derive it; report the atoms that it follows from")
        return world.atoms()

    def _agrees(self, state: State, true: tuple[Atom, ...], false: tuple[Atom, ...]) -> bool:
        world = World(self.problem, state)
        return all(map(world.holds, true)) and not any(map(world.holds, false))

    def _add_objects(self, given: Objects) -> None:
        known, above = self.problem.objects, self.problem.memo(Checker).above
        pairs = typed_names(given)
        for name, types in pairs:
            if name in known and not fits(above, known[name], types):
                raise InputError(f"'{name}' is known as a {' and '.join(known[name])}, not a {' or '.join(types)}")
        if fresh := [pair for pair in pairs if pair[0] not in known]:
            self.problem = checked(self.problem.replace(objects=[*known.items(), *fresh], origin=None))
