"""What a robot has to offer, and what it can say about the world."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Protocol

from strips.model.plan import Step
from strips.model.value import Value
from strips.syntax.python.checking import Atoms, Condition

Objects = Mapping[str, str | Iterable[str]] | Iterable[str] | str


class Observation(Value):
    """Part of the world. The rest is taken to be as predicted, but for atoms that one seen true excludes."""

    true: Atoms = ()
    false: Atoms = ()  # `$` stands for any object
    objects: Objects = ()  # newly seen, with their types
    goal: Condition | None = None  # from now on
    values: Mapping[Any, Any] = {}


class Snapshot(Value):
    """The whole world. Every atom that is not listed is false; a value that is not given is as predicted."""

    atoms: Atoms
    objects: Objects = ()
    goal: Condition | None = None
    values: Mapping[Any, Any] = {}


class Robot(Protocol):
    def perform(self, step: Step, /) -> bool | None:
        """Try the step. To report a failure, return False or raise."""

    def observe(self) -> Observation | Snapshot | Atoms:
        """A plain collection of atoms counts as a `Snapshot`."""


class AsyncRobot(Protocol):
    async def perform(self, step: Step, /) -> bool | None:
        """As a robot's, but several may run at once, and one may be cancelled."""

    async def observe(self) -> Observation | Snapshot | Atoms: ...
