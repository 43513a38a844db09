"""What a durative step does at its start, while it runs and at its end (Fox and Long, 2003, section 8).

Only a domain that has durative actions loads this module.
"""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from strips.model.compiler import Compiler, Scope
from strips.model.expressions import TOTAL_COST, Number, exact, format_number
from strips.model.formulas import TRUE, Formula
from strips.model.numeric import Undefined, evaluator
from strips.model.problem import Action, Timing
from strips.model.program import CompiledAction, CompiledEffect, CompiledQuery, Transition
from strips.model.schemas import compile_change
from strips.model.validation import Show, Why, explained
from strips.model.world import World

EPSILON = Fraction(1, 1000)  # between dependent steps, and how far a written duration may be off
START, DURING, END = "start", "go on", "end"


class Phases:
    """A durative action beyond its start, compiled for the same frame."""

    def __init__(self, compiler: Compiler, action: Action, timing: Timing, scope: Scope) -> None:
        self.timing = timing
        self.bounds = [(each.operator, evaluator(compiler, each.right, scope)) for each in timing.duration]
        self.over_all = compiler.solving(timing.over_all, scope)
        self.promised: list[
            tuple[CompiledQuery, CompiledQuery, CompiledEffect]
        ] = []  # end effects that ask what held before the end
        changes = []
        for effect in timing.effects:
            if effect.at_start == effect.over_all == TRUE:
                changes.append(compile_change(compiler, effect, scope))
            else:
                own = compiler.declare(effect.parameters)
                inner = {**scope, **own}
                change = compile_change(compiler, effect.replace(parameters=()), inner)
                at_start = compiler.solving(effect.at_start, inner, tuple(own.values()))
                self.promised.append((at_start, compiler.solving(effect.over_all, inner), change))
        at_end = compiler.solving(timing.at_end, scope)
        self.end = CompiledAction(action.replace(cost=()), at_end, tuple(changes), (), 0, compiler.frame)

    def whole_or_none(
        self, world: World, schema: CompiledAction, frame: list[str], written: Number | None
    ) -> list[Transition]:
        try:
            return [whole(world, schema, frame, written)]
        except Obstacle:
            return []


class Obstacle(Exception):
    """Why a step cannot start, go on or end: a condition that is false in `world`, or else a transition's fault."""

    def __init__(self, activity: Activity, phase: str, cause: Formula | tuple[object, ...]) -> None:
        self.world, self.duration = activity.world, activity.duration
        self.binding: Mapping[str, str] = activity.schema.binding(activity.frame)
        self.phase, self.cause = phase, cause

    def why(self, show: Show) -> Why:
        self.world.duration = self.duration
        return explained(self.world, self.cause, self.binding, show)


class Activity:
    """One step from its start to its end. A step of a plain action has only a start."""

    def __init__(self, world: World, schema: CompiledAction, frame: list[str]) -> None:
        self.world, self.schema, self.frame = world, schema, frame
        self.phases: Phases | None = schema.phases
        self.duration: Number = 0  # the value of ?duration
        self.promises: list[tuple[CompiledQuery, CompiledEffect, list[str]]] = []

    def limits(self) -> tuple[Number | None, Number | None]:
        """The least and the greatest duration that the action allows now, where it says."""
        least: Number | None = None
        most: Number | None = None
        try:
            for operator, bound in self.phases.bounds if self.phases else ():
                value = bound(self.world, self.frame)
                if operator != "<=" and (least is None or value > least):
                    least = value
                if operator != ">=" and (most is None or value < most):
                    most = value
        except Undefined as undefined:
            term, fault = undefined.args
            raise Obstacle(self, START, (term, f"its duration is undefined, since {fault}")) from None
        if most is not None and most.numerator < 0:
            raise Obstacle(self, START, (None, f"its duration would be negative, {format_number(most)}"))
        if most is not None and least is not None and least is not most and least > most:
            span = f"at least {format_number(least)} and at most {format_number(most)}"
            raise Obstacle(self, START, (None, f"its duration would have to be {span}"))
        return least, most

    def choices(self) -> list[Number]:
        """The durations to try where none is written, the shorter first."""
        least, most = self.limits()
        if least is None or least <= 0:
            least = EPSILON if most is None else min(EPSILON, most)
        return [exact(least)] if most is None or most is least or most == least else [exact(least), exact(most)]

    def start(self, written: Number) -> Transition:
        world = self.world
        if self.phases is not None:
            try:
                world.duration = self.duration = self._demanded(written)
            except Obstacle:
                world.duration = self.duration = written
                self._require(self.schema.precondition, START, self.schema.action.precondition)  # the likelier cause
                raise
        self._require(self.schema.precondition, START, self.schema.action.precondition)
        for at_start, over_all, change in self.phases.promised if self.phases else ():
            for row in world.answers(at_start, self.frame):
                own = dict(zip(at_start.outputs, row, strict=True))
                self.promises.append((over_all, change, [own.get(*slot) for slot in enumerate(self.frame)]))
        return self._made(world.transition(self.schema, self.frame), START)

    def _demanded(self, written: Number) -> Number:
        least, most = self.limits()
        nearest: Number = written
        if least is not None and (least is most or written < least):
            nearest = least
        elif most is not None and written > most:
            nearest = most
        if nearest is not written and not _are_close(nearest, written):
            bound = "" if least == most else "at least " if nearest > written else "at most "
            fault = f"it takes {bound}{format_number(nearest)}, not {format_number(written)}"
            raise Obstacle(self, START, (None, fault))
        return nearest

    def go_on(self) -> None:
        """Check what must hold over all."""
        assert self.phases is not None
        self.world.duration = self.duration
        self._require(self.phases.over_all, DURING, self.phases.timing.over_all)
        if self.promises:
            self.promises = [each for each in self.promises if self.world.satisfies(each[0], each[2])]

    def end(self) -> Transition:
        assert self.phases is not None
        self.world.duration = self.duration
        self._require(self.phases.end.precondition, END, self.phases.timing.at_end)
        transition = self.world.transition(self.phases.end, self.frame)
        for _, change, frame in self.promises:
            self.world.collect(change, frame, transition)
        return self._made(transition, END)

    def _require(self, query: CompiledQuery, phase: str, condition: Formula) -> None:
        if not self.world.satisfies(query, self.frame):
            raise Obstacle(self, phase, condition)

    def _made(self, transition: Transition, phase: str) -> Transition:
        if transition.fault:
            raise Obstacle(self, phase, transition.fault)
        return transition


def _are_close(one: Number, other: Number) -> bool:
    """Whether they differ by at most `EPSILON`. Subtracting fractions would take as long as the rest of a step."""
    difference = abs(one.numerator * other.denominator - other.numerator * one.denominator)
    return difference * EPSILON.denominator <= one.denominator * other.denominator


def whole(world: World, schema: CompiledAction, frame: list[str], written: Number | None) -> Transition:
    """The step with nothing else between its start and its end, as one transition. It raises `Obstacle`."""
    if written is None:
        activity = Activity(world, schema, frame)
        try:
            *shorter, written = activity.choices()
        except Obstacle:
            activity.start(0)  # which tells of a false condition first
            raise
        for duration in shorter:
            try:
                return whole(world, schema, frame, duration)
            except Obstacle:
                pass
    activity = Activity(world.fork(), schema, frame)
    start = activity.start(written)
    activity.world.commit(start)
    activity.go_on()
    end = activity.end()
    ended = set(end.deleted)
    end.added = [edit for edit in start.added if edit not in ended] + end.added
    end.deleted = start.deleted + end.deleted
    end.schema, end.length = schema, written
    end.overwritten = {*start.overwritten, *end.overwritten}
    if TOTAL_COST not in (end.values or ()):  # or else the start's price is in it
        end.price = start.price
    if start.values:
        end.values = start.values | (end.values or {})
    return end
