"""What a robot has to offer, and what it can say about the world."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Protocol

from strips.model.plan import Step
from strips.model.value import Value
from strips.syntax.python.checking import Atoms, Condition

Objects = Mapping[str, str | Iterable[str]] | Iterable[str] | str


class Observation(Value):
    """Part of the world. An atom in neither collection is taken to be as predicted."""

    true: Atoms = ()
    false: Atoms = ()
    objects: Objects = ()  # newly seen, with their types
    goal: Condition | None = None  # from now on


class Snapshot(Value):
    """The whole world. Every atom that is not listed is false."""

    atoms: Atoms
    objects: Objects = ()
    goal: Condition | None = None


class Robot(Protocol):
    def perform(self, step: Step, /) -> bool | None:
        """Try the step. To report a failure, return False or raise."""

    def observe(self) -> Observation | Snapshot | Atoms:
        """A plain collection of atoms counts as a `Snapshot`."""
