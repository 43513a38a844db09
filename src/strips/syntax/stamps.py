"""The start times and durations in the plan of a problem with durative actions: `0.5: (move a b) [5]`."""

from __future__ import annotations

import re
from collections.abc import Callable

from strips.model.features import actions_by_name
from strips.model.plan import Step
from strips.model.problem import Domain
from strips.syntax.numbers import read_number

Piece = re.Match[str]


class Stamps:
    """Notes the pieces of a plan as they are read. Either every step has a start, or none has a time of any kind."""

    def __init__(self, domain: Domain, error: Callable[[str, Piece], None]) -> None:
        self.actions, self.error = domain.memo(actions_by_name), error
        self.start: Piece | None = None  # of the next step
        self.pieces: list[tuple[Piece | None, Piece]] = []  # for each step: its start, and itself
        self.durations: dict[int, Piece] = {}

    def note(self, piece: Piece) -> None:
        if piece.lastgroup == "time":
            if self.start is not None:
                self.error("this time has no step after it", self.start)
            self.start = None if piece[0][0] in "sS" else piece  # "Step 2:" only counts
        elif piece.lastgroup in ("call", "words"):
            self.pieces.append((self.start, piece))
            self.start = None
        elif piece.lastgroup == "duration":
            if not self.pieces or len(self.pieces) - 1 in self.durations:
                self.error("this duration has no step before it", piece)
            else:
                self.durations[len(self.pieces) - 1] = piece

    def timed(self, steps: list[Step]) -> list[Step]:
        if not self.durations and not any(start for start, _ in self.pieces):
            return steps
        return [self._timed(step, *self.pieces[i], self.durations.get(i)) for i, step in enumerate(steps)]

    def _timed(self, step: Step, start: Piece | None, own: Piece, duration: Piece | None) -> Step:
        kinds = {action.timing is not None for action in self.actions.get(step.action, ())} or {False}
        begins = None if start is None else read_number(start["time"])
        lasts = None if duration is None else read_number(duration["duration"])
        if begins is None:
            self.error("this step needs a start time, as in 0.000: (move a b) [5.000]", start or own)
        elif duration is None and False not in kinds:
            self.error("this step needs its duration after it, as in [5.000]; to give no times, drop them all", own)
        elif duration is not None and (lasts is None or lasts < 0):
            self.error("a duration must be a number, zero or more", duration)
        else:
            return step.at(begins, lasts if True in kinds else None)  # planners write [0.001] after a plain step
        return step
