"""The world as the executor believes it to be: each prediction, corrected by what is seen.

A step's effects are believed when it ends. Until then, whatever is seen of the atoms and values that it writes is
passed over, since they may be anywhere between before and after.
"""

from __future__ import annotations

from collections import Counter

from strips.errors import InputError
from strips.execution.events import Discrepancy
from strips.execution.exclusion import Exclusion
from strips.execution.observations import Sighting
from strips.execution.scene import Delta, Patch, Scene
from strips.execution.tracking.claims import stated_claim
from strips.execution.tracking.tracker import without_durations
from strips.limits.budget import Budget
from strips.model.containers import Values
from strips.model.expressions import Number
from strips.model.features import derived_predicates, only_derived
from strips.model.formulas import Atom
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.state import State, initial_state
from strips.model.world import World


class Attempt:
    """A step that has started, with what it would do by each reading."""

    def __init__(self, step: Step, scene: Scene, actions: World) -> None:
        self.step = step
        self.readings = scene.effects(step)
        if len(self.readings) > 1 and step.duration is not None:  # which says what reading is meant
            self.readings = Scene(actions.problem, scene.state(), scene.budget).effects(step) or self.readings
        self.changes = [scene.change_by(edit) for edit in self.readings]
        self.atoms = {atom for edit in self.readings for atom in edit.truths}
        self.terms = {term for edit in self.readings for term in edit.values}
        self.before = Patch()  # what it writes, as that is when it ends
        self.claimed = False  # to have worked


class Belief:
    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.budget = budget
        self.atoms_in_flux: Counter[Atom] = Counter()
        self.terms_in_flux: Counter[Atom] = Counter()
        self._adopt(problem, initial_state(problem, budget.limits))

    def _adopt(self, problem: Problem, state: State) -> None:
        self.problem, self.actions = problem, World(problem, (), self.budget)
        self.scene = Scene(without_durations(problem), state, self.budget)
        self.exclusion: Exclusion | None = None

    def state(self) -> State:
        state = self.scene.state()
        return State(state.relations, self.problem, state.values)

    def begin(self, step: Step, beside_others: bool) -> Attempt:
        attempt = Attempt(step, self.scene, self.actions)
        if beside_others:
            attempt.atoms.update([atom for atom, _ in stated_claim(self.actions, step).writes])
            self.atoms_in_flux.update(attempt.atoms)
            self.terms_in_flux.update(attempt.terms)
        return attempt

    def end(self, attempt: Attempt, claimed: bool) -> None:
        """Believe the robot, until something else is seen."""
        for in_flux, written in ((self.atoms_in_flux, attempt.atoms), (self.terms_in_flux, attempt.terms)):
            for each in written if in_flux else ():
                if others := in_flux.pop(each) - 1:
                    in_flux[each] = others
        attempt.claimed, attempt.before = claimed, self.scene.present(attempt.atoms, attempt.terms)
        for index, (edit, change) in enumerate(zip(attempt.readings, attempt.changes, strict=True)):
            # Steps that ran beside it may have added to the same values.
            values = {term: attempt.before.values.get(term, 0) + change.shifts.get(term, 0) for term in edit.values}
            attempt.readings[index] = Patch(
                {**attempt.before.truths, **edit.truths}, {**attempt.before.values, **values}
            )
        if claimed and attempt.readings:
            self.scene.edit(attempt.readings[0])

    def worked(self, attempt: Attempt) -> bool:
        """By whether the state shows the step's changes, or failing that by the robot's word."""
        verdicts: list[bool] = []
        for edit, change in zip(attempt.readings, attempt.changes, strict=True):
            if atoms := change.atoms.intersection(edit.truths):
                verdicts.append(all((atom in self.scene) == edit.truths[atom] for atom in atoms))
            else:
                now = self.scene.world.value
                moved = any(now(term) != attempt.before.values.get(term) for term in change.shifts)
                verdicts.append(attempt.claimed and (moved or not change.shifts))
        return any(verdicts)

    def revise(self, seen: Sighting, ended: list[Attempt]) -> Discrepancy | None:
        if seen.problem is not self.problem:
            self._adopt(seen.problem, self.scene.state())
        surprise = Delta()
        for attempt in ended:
            surprise.add(self._reconsider(attempt, seen))
        values = {term: value for term, value in seen.values.items() if term not in self.terms_in_flux}
        if seen.whole is None:
            self._merge(seen, values, surprise)
        elif isinstance(seen.whole, Scene):
            surprise.add(self.scene.edit(self._news(seen.whole, ended)))
        else:
            in_flux = self.scene.present(self.atoms_in_flux, ())
            surprise.add(self.scene.become(State(seen.whole.relations, None, Values(self.scene.values))))
            surprise.add(self.scene.edit(Patch(in_flux.truths, values)))
        return self._discrepancy(surprise) if surprise else None

    def _news(self, world: Scene, ended: list[Attempt]) -> Patch:
        """The belief agreed with the world at the last look, so it can differ only in what either has changed since."""
        change = world.news()
        atoms = change.atoms.union(*[attempt.atoms for attempt in ended])
        terms = change.atoms.union(change.shifts, *[attempt.terms for attempt in ended])
        values = {term: world.values[term] for term in terms if term in world.values and term not in self.terms_in_flux}
        return Patch({atom: atom in world for atom in atoms if atom not in self.atoms_in_flux}, values)

    def _reconsider(self, attempt: Attempt, seen: Sighting) -> Delta:
        """Believe another reading, or the opposite of what the robot said, if what is seen agrees with that."""
        options = [*attempt.readings, attempt.before] if attempt.claimed else [attempt.before, *attempt.readings]
        if wrong := self._contradicted(attempt, seen):
            for option in options[1:]:
                change = self.scene.edit(option)
                still = self._contradicted(attempt, seen)
                if still < wrong and still.isdisjoint(attempt.atoms):
                    return Delta() if attempt.claimed and option is not attempt.before else change
            self.scene.edit(options[0])
        return Delta()

    def _contradicted(self, attempt: Attempt, seen: Sighting) -> set[Atom]:
        scene = self.scene
        if seen.whole is not None:
            return {atom for atom in attempt.atoms if (atom in seen.whole) != (atom in scene)}
        return {
            *[atom for atom in seen.true if not scene.world.holds(atom)],
            *filter(scene.world.holds, self._false(seen)),
        }

    def _false(self, seen: Sighting) -> list[Atom]:
        matching = [atom for pattern in seen.absent for atom in self.scene.matching(pattern)]
        return [*seen.false, *(set(matching).difference(seen.true) if matching else ())]

    def _merge(self, seen: Sighting, values: dict[Atom, Number], surprise: Delta) -> None:
        scene, in_flux, reported = self.scene, self.atoms_in_flux, set(seen.true)
        derived = self.problem.domain.memo(derived_predicates)
        false = [atom for atom in self._false(seen) if atom not in in_flux]
        truths = dict.fromkeys(false, False)
        for atom in seen.true:
            if atom.predicate not in derived and atom not in scene and atom not in in_flux:
                rivals = [rival for rival in self._rivals(atom) if rival not in reported]
                if in_flux.keys().isdisjoint(rivals):  # or else it is seen on its way
                    truths |= dict.fromkeys(rivals, False) | {atom: True}
        surprise.add(scene.edit(Patch(truths, values)))
        # A derived atom that was stored without need would outlive what it follows from.
        underived = [atom for atom in seen.true if atom.predicate in derived and not scene.world.holds(atom)]
        storable = [atom for atom in underived if atom.predicate not in only_derived(self.problem)]
        surprise.add(scene.edit(Patch(dict.fromkeys(storable, True))))
        hint = "report the atoms that it follows from"
        for atom in () if in_flux else filter(scene.world.holds, false):
            raise InputError(f"{atom} is seen false, but the axioms derive it; {hint}")
        for atom in () if in_flux else [atom for atom in underived if not scene.world.holds(atom)]:
            raise InputError(f"{atom} is seen true, but the axioms do not derive it; {hint}")

    def _rivals(self, atom: Atom) -> list[Atom]:
        """The true atoms that cannot hold beside it."""
        self.exclusion = self.exclusion or Exclusion(self.scene.problem, self.budget)
        rivals = []
        for patterns in self.exclusion.patterns(atom):
            true = [each for pattern in patterns for each in self.scene.matching(pattern)]
            rivals += true if len(true) == 1 else []
        return rivals

    def _discrepancy(self, surprise: Delta) -> Discrepancy:
        values = {
            term: self.scene.values[term] for term in {*surprise.shifts, *surprise.atoms} if term in self.scene.values
        }
        atoms = sorted(surprise.atoms - values.keys())
        gone, come = [atom for atom in atoms if atom not in self.scene], [atom for atom in atoms if atom in self.scene]
        return Discrepancy(tuple(gone), tuple(come), tuple(sorted(values.items())))
