"""The start times and durations in the plan of a problem with durative actions: `0.5: (move a b) [5]`."""

from __future__ import annotations

import re

from strips.model.plan import Step
from strips.model.problem import Domain
from strips.syntax.complaints import Complaints
from strips.syntax.numbers import read_number
from strips.syntax.source import Source

Piece = re.Match[str]


class Stamps:
    """Notes the pieces of a plan as they are read. Either every step has a start, or none has a time of any kind."""

    def __init__(self, source: Source, complaints: Complaints) -> None:
        self.source = source
        self.complaints = complaints
        self.start: Piece | None = None  # of the next step
        self.pieces: list[tuple[Piece | None, Piece]] = []  # for each step: its start, and itself
        self.durations: dict[int, Piece] = {}

    def note(self, piece: Piece) -> None:
        if piece.lastgroup == "time":
            if self.start is not None:
                self._error("this time has no step after it", self.start)
            self.start = None if piece[0][0] in "sS" else piece  # "Step 2:" only counts
        elif piece.lastgroup in ("call", "words"):
            self.pieces.append((self.start, piece))
            self.start = None
        elif piece.lastgroup == "duration":
            if not self.pieces or len(self.pieces) - 1 in self.durations:
                self._error("this duration has no step before it", piece)
            else:
                self.durations[len(self.pieces) - 1] = piece

    def timed(self, steps: list[Step], domain: Domain) -> list[Step]:
        if not self.durations and not any(start for start, _ in self.pieces):
            return steps
        return [self._timed(step, *self.pieces[i], self.durations.get(i), domain) for i, step in enumerate(steps)]

    def _timed(self, step: Step, start: Piece | None, own: Piece, duration: Piece | None, domain: Domain) -> Step:
        kinds = domain.memo(durative_names).get(step.action, {False})
        begins = None if start is None else read_number(start["time"])
        lasts = None if duration is None else read_number(duration["duration"])
        if begins is None:
            self._error("this step needs a start time, as in 0.000: (move a b) [5.000]", start or own)
        elif duration is None and False not in kinds:
            self._error("this step needs its duration after it, as in [5.000]; to give no times, drop them all", own)
        elif duration is not None and (lasts is None or lasts < 0):
            self._error("a duration must be a number, zero or more", duration)
        else:
            return step.at(begins, lasts if True in kinds else None)  # planners write [0.001] after a plain step
        return step

    def _error(self, message: str, piece: Piece) -> None:
        self.complaints.error(self.source.diagnostic(message, piece.start(), len(piece[0])))


def durative_names(domain: Domain) -> dict[str, set[bool]]:
    """For each name, whether its actions are durative. Call it through `domain.memo`."""
    kinds: dict[str, set[bool]] = {}
    for action in domain.actions:
        kinds.setdefault(action.name, set()).add(action.timing is not None)
    return kinds
