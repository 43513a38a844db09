"""Judges a timed plan by the rules of PDDL 2.1 (Fox and Long, 2003, sections 7 and 8).

Starts and ends happen in order of time. Those at one time must not interfere, so they can be taken one by one.
What a step needs over all must hold after each time from its start up to, but not including, its end. It is
tested again only when something that it mentions is written. A step of no length has it tested between its ends.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import lcm

from strips.model.durative import DURING, END, START, Activity, Obstacle
from strips.model.expressions import Number, exact
from strips.model.formulas import Formula
from strips.model.interference import READ, SET, Access, Key, Mentions, reads, writes
from strips.model.plan import Step
from strips.model.program import Transition
from strips.model.replay import Replay, best, failure, finish
from strips.model.trouble import Trouble
from strips.model.world import World

HAPPENING_WORK = 10_000
ENDS, STARTS, ENDS_AT_ONCE = range(3)  # their order at one time


class Timeline:
    """One pass through the plan. `choices` says, for each step that several actions allow, which of them to take."""

    def __init__(
        self, world: World, steps: Sequence[Step], strict: bool, actions: Sequence[int] | None, choices: list[int]
    ) -> None:
        self.world, self.steps, self.strict, self.actions = world, steps, strict, actions
        self.choices, self.options = choices, list[int]()
        self.mentions = world.problem.domain.memo(Mentions)
        self.skipped: set[int] = set()
        self.running: dict[int, tuple[Activity, list[Key]]] = {}
        self.watchers: dict[Key, dict[int, None]] = {}  # the running steps that need it over all
        self.now: dict[Key, dict[int, list[tuple[int, str]]]] = {}  # the happenings that accessed it, by mode
        self.doubtful: dict[int, tuple[int, str] | None] = {}  # running steps to test again, and because of whom
        self.log: list[tuple[int, str, list[Access], list[Key]]] | None = None  # happenings, and what is held

    def run(self) -> None:
        steps = self.steps
        unit = lcm(*{time.denominator for step in steps for time in (step.start or 0, step.duration or 0)})
        events = []
        for position, step in enumerate(steps):
            start = _ticks(step.start or 0, unit)
            events.append((start, STARTS, position))
            if step.duration is not None:
                length = _ticks(step.duration, unit)
                events.append((start + max(length, 0), ENDS if length > 0 else ENDS_AT_ONCE, position))
        events.sort()
        now = last = 0
        for time, kind, position in events:
            self.world.budget.spend(HAPPENING_WORK)
            if time != now:
                self.test_doubtful()
                now, self.now = time, {}
            if position in self.skipped:
                continue
            if kind == STARTS:
                self.start(position)
            elif position in self.running:
                if kind == ENDS_AT_ONCE:
                    self.go_on(position)
                self.end(position)
            else:
                continue
            last = last if position in self.skipped else time
        self.world.elapsed = exact(last, unit)

    def start(self, position: int) -> None:
        step, found, troubles = self.steps[position], [], []
        for schema, frame in self.world.instances(step):
            if self.actions is None or schema.action is self.world.problem.domain.actions[self.actions[position]]:
                activity = Activity(self.world, schema, frame)
                try:
                    found.append((activity, *self.prepare(activity, position, START)))
                except Trouble as trouble:
                    troubles.append(trouble)
        if not found:
            if self.strict or not troubles:
                raise troubles[0] if troubles else Trouble(self.steps, position, START, "", None)
            self.skipped.add(position)
            return
        choice = 0
        if len(found) > 1:
            choice = self.choices[len(self.options)] if len(self.options) < len(self.choices) else 0
            self.options.append(len(found))
        activity, transition, accesses = found[choice]
        keys = reads(self.mentions.phases[id(activity.schema.action)][1], step.args)
        self.happen(transition, accesses, position, START, keys)
        if activity.phases is not None:
            self.running[position] = activity, keys
            self.doubtful[position] = None
            for key in keys:
                self.watchers.setdefault(key, {})[position] = None

    def end(self, position: int) -> None:
        activity, keys = self.running.pop(position)
        self.doubtful.pop(position, None)
        for key in keys:
            self.watchers[key].pop(position, None)
        self.happen(*self.prepare(activity, position, END), position, END, keys)

    def prepare(self, activity: Activity, position: int, phase: str) -> tuple[Transition, list[Access]]:
        step = self.steps[position]
        if phase == START and (fault := _bad_times(step, activity.phases is not None)):
            raise Trouble(self.steps, position, phase, fault, None)
        templates = self.mentions.phases[id(activity.schema.action)][0 if phase == START else 2]
        accesses = [(key, READ) for key in reads(templates, step.args)]
        self.forbid_clash(accesses, position, phase)
        try:
            transition = activity.start(step.duration or 0) if phase == START else activity.end()
        except Obstacle as obstacle:
            raise Trouble(self.steps, position, phase, obstacle, None) from None
        written = writes(self.world, self.mentions, transition)
        self.forbid_clash(written, position, phase)
        return transition, accesses + written

    def forbid_clash(self, accesses: list[Access], position: int, phase: str) -> None:
        for key, mode in accesses if self.now else ():
            for earlier, others in self.now.get(key, {}).items():
                for other in others if earlier != mode or mode == SET else ():
                    if other[0] != position:
                        raise Trouble(self.steps, position, phase, key, other)

    def happen(
        self, transition: Transition, accesses: list[Access], position: int, phase: str, held: list[Key]
    ) -> None:
        self.world.commit(transition)
        if self.log is not None:
            self.log.append((position, phase, accesses, held))
        happening = position, phase
        for key, mode in accesses:
            self.now.setdefault(key, {}).setdefault(mode, []).append(happening)
            if mode != READ:
                for watcher in self.watchers.get(key, ()):
                    self.doubtful[watcher] = happening

    def test_doubtful(self) -> None:
        for position in list(self.doubtful):
            self.go_on(position)

    def go_on(self, position: int) -> None:
        culprit = self.doubtful.pop(position, None)
        try:
            self.running[position][0].go_on()
        except Obstacle as obstacle:
            raise Trouble(self.steps, position, DURING, obstacle, culprit) from None


def _ticks(time: Number, unit: int) -> int:
    return time.numerator * (unit // time.denominator)


def _bad_times(step: Step, durative: bool) -> str:
    if step.start is None:
        return "has no start time, unlike other steps"
    if step.start.numerator < 0:
        return "starts before time 0"
    if step.duration is None:
        return "has no duration, which is written like [2.5] after the step" if durative else ""
    return "has a negative duration" if step.duration.numerator < 0 else ""


def replay_timed(
    world: World, steps: Sequence[Step], strict: bool, goal: Formula, actions: Sequence[int] | None
) -> Replay:
    """The best outcome over all choices between namesakes, which are counted through like an odometer."""
    choices: list[int] = []
    found: list[Replay] = []
    while True:
        skipped: set[int] = set()
        while True:
            timeline = Timeline(world.fork(), steps, strict, actions, choices)
            timeline.skipped |= skipped
            ended = _outcome(timeline, goal)
            if strict or ended.fault != "precondition" or ended.position is None:
                break
            skipped.add(ended.position)  # it had begun, so all that followed must be judged without it
        found = [best([*found, ended])]
        choices = (choices + [0] * len(timeline.options))[: len(timeline.options)]
        while choices and choices[-1] + 1 >= timeline.options[len(choices) - 1]:
            choices.pop()
        if not choices:
            return found[0]
        choices[-1] += 1


def _outcome(timeline: Timeline, goal: Formula) -> Replay:
    try:
        timeline.run()
    except Trouble as trouble:
        position = trouble.position
        ended = failure(timeline.world, timeline.steps[position], position, tuple(sorted(timeline.skipped)))
        ended.trouble = trouble if trouble.cause else None
        return ended
    return finish(timeline.world, goal, tuple(sorted(timeline.skipped)))
