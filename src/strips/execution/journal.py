"""The record of a mission."""

from __future__ import annotations

from collections.abc import Callable

from strips.execution.belief import Belief
from strips.execution.events import Ending, Event, Outcome


class Journal:
    def __init__(self, belief: Belief, on_event: Callable[[Event], object] | None) -> None:
        self.belief, self.on_event = belief, on_event
        self.events: list[Event] = []
        self.error: BaseException | None = None  # the last

    def emit(self, event: Event) -> None:
        if self.belief.problem.spelling and "spelling" in event._fields:
            event = event.replace(spelling=self.belief.problem.spelling)
        self.events.append(event)
        if self.on_event is not None:
            self.on_event(event)

    def outcome(self, status: Ending, reason: str) -> Outcome:
        return Outcome(status, reason, tuple(self.events), self.belief.state(), self.belief.problem, self.error)
