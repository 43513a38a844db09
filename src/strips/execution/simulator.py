"""A robot in a simulated world, whose actions fail by chance and whose surroundings follow a script."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from strips.errors import InputError
from strips.execution.observations import Snapshot
from strips.execution.scene import Patch, Scene
from strips.execution.script import Disturbance, read_script
from strips.execution.tracking.claims import Claim, Claims, stated_claim
from strips.limits.budget import Budget
from strips.model.expressions import Number
from strips.model.formulas import Atom, Formula
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.model.state import initial_state
from strips.syntax.python.checking import checked
from strips.syntax.python.values import to_step
from strips.syntax.source import Source

NO_CLAIM = Claim((), ())


class _Running(NamedTuple):
    end: float
    step: Step
    doomed: bool
    claim: Claim


class Simulator:
    """It sees everything. A step that fails changes nothing, and is reported unless failures are `silent`.

    `time` is simulated. A step takes its duration, or 1 in a task without durations, and takes effect when it ends.
    One that interferes with a step that is running fails.
    """

    def __init__(
        self,
        problem: Problem,
        script: str | Iterable[Disturbance] = (),
        *,
        failure_rate: float = 0.0,
        seed: int = 0,
        silent: bool = False,
    ) -> None:
        if not 0 <= failure_rate <= 1:
            raise InputError(f"the failure rate is a probability from 0 to 1, unlike {failure_rate}")
        problem = checked(problem)
        disturbances = read_script(problem, Source(script, "<script>")) if isinstance(script, str) else script
        self.pending = sorted(disturbances, key=lambda each: each.after)[::-1]
        self.failure_rate, self.random, self.silent = failure_rate, Random(seed), bool(silent)
        self.scene = Scene(problem, initial_state(problem), Budget())
        self.world = self.scene.world
        self.jammed: dict[Step, float] = {}  # until when
        self.reversals: list[tuple[float, dict[Atom, bool], dict[Atom, Number]]] = []  # until when, and what was before
        self.goal: Formula | None = None
        self.running: dict[Step, _Running] = {}
        self.claims = Claims()
        self.steps_taken = 0
        self.time = 0.0
        self._disturb()

    def perform(self, step: Step) -> bool:
        self.begin(step, alone=True)
        return dict(self.finish())[step]

    def observe(self) -> Snapshot:
        return Snapshot(self.world.atoms(), (), self.goal, {})

    def snapshots(self, problem: Problem) -> Iterator[Snapshot]:
        """For a mission. After the first they have the scene itself, so that a look costs only as much as the news.

        That takes a scene whose atoms need no check, and whose news go to no other mission.
        """
        self.reader = reader = object()
        self.scene.news()
        yield self.observe()
        while self.reader is reader and problem is self.scene.problem:
            yield Snapshot(self.scene, (), self.goal, {})  # type: ignore[arg-type]
        yield from iter(self.observe, None)

    def begin(self, step: Step, alone: bool = False) -> None:
        given, step = step, to_step(step)
        unlucky = self.random.random() < self.failure_rate or self.jammed.get(step, 0) > self.time
        taken = step if self.world.transitions(step) else Step(*step)  # the duration may have to be another by now
        lengths = [transition.length for transition in self.world.transitions(taken)]
        duration = (lengths or [0])[0] if self.world.is_timed else 1
        claim = NO_CLAIM if alone else stated_claim(self.world, step)
        doomed = unlucky or not lengths or not (alone or self.claims.allow(claim))
        self.claims.add(claim)
        self.running[given] = _Running(self.time + float(duration), taken, doomed, claim)

    def finish(self) -> list[tuple[Step, bool]]:
        """Move on to when the next steps end, and give each with its answer."""
        end = min([each.end for each in self.running.values()])
        self.pass_time(end - self.time)
        answers = []
        for step in [step for step, each in self.running.items() if each.end == end]:
            _, taken, doomed, _ = self.running[step]
            self.abort(step)
            patches = [] if doomed else self.scene.effects(taken)
            if patches:
                self.scene.edit(patches[0])
                self.steps_taken += 1
            answers.append((step, bool(patches) or self.silent))
        self._disturb()
        return answers

    def abort(self, step: Step) -> None:
        if step in self.running:
            self.claims.add(self.running.pop(step).claim, -1)

    def pass_time(self, seconds: float) -> None:
        self.time += seconds
        for place in [place for place, each in enumerate(self.reversals) if each[0] <= self.time][::-1]:
            _, truths, values = self.reversals.pop(place)
            for _, later_truths, later_values in self.reversals[place:]:  # what one of those covers goes back after it
                later_truths.update({atom: truths.pop(atom) for atom in later_truths.keys() & truths.keys()})
                later_values.update({term: values.pop(term) for term in later_values.keys() & values.keys()})
            self.scene.edit(Patch(truths, values))

    def _disturb(self) -> None:
        while self.pending and self.pending[-1].after <= self.steps_taken:
            disturbance = self.pending.pop()
            edit, until = disturbance.edit, self.time + disturbance.lasts
            truths, values = self.scene.present(edit.truths, edit.values)
            self.reversals.append((until, dict(truths), dict(values)))
            self.scene.edit(edit)
            if disturbance.jam is not None:
                self.jammed[disturbance.jam] = max(until, self.jammed.get(disturbance.jam, 0))
            self.goal = disturbance.goal or self.goal
