"""Why a timed plan fails: which step, at what time, and against which other."""

from __future__ import annotations

from collections.abc import Sequence

from strips.model.durative import END, Obstacle
from strips.model.expressions import format_number
from strips.model.interference import Key, atom_of
from strips.model.plan import TIME_PLACES, Step
from strips.model.validation import Show, Why


class Trouble(Exception):
    """What stops the step at `position`: an obstacle, or a clash with the step at `other` over a key, or both."""

    def __init__(
        self,
        steps: Sequence[Step],
        position: int,
        phase: str,
        cause: Obstacle | Key | str,
        other: tuple[int, str] | None,
    ) -> None:
        self.steps, self.position, self.phase, self.cause, self.other = steps, position, phase, cause, other

    def why(self, show: Show) -> Why:
        if isinstance(self.cause, str):
            return (), f", {self.cause}"
        when, other = self._time(self.position, self.phase), ""
        if self.other is not None:
            position, phase = self.other
            when, other = self._time(position, phase), f"step {position + 1}, {show(self.steps[position])}, {phase}s"
        if isinstance(self.cause, Obstacle):
            unmet, reason = self.cause.why(show)
            return unmet, f", cannot {self.phase} at {when}{other and f', when {other}'}: {reason}"
        clash = f"one changes {show(atom_of(self.cause))} while the other uses it, so they need different times"
        return (), f", cannot {self.phase} at {when}, just as {other}: {clash}"

    def _time(self, position: int, phase: str) -> str:
        step = self.steps[position]
        return format_number((step.start or 0) + ((step.duration or 0) if phase == END else 0), TIME_PLACES)
