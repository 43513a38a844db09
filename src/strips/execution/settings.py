"""The options of `execute` and `execute_async`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, cast

from strips.errors import InputError
from strips.execution.events import Event
from strips.limits import Cancel
from strips.planner.options import Options, check
from strips.syntax.python.checking import Steps


class Policy(Options, total=False):
    plan: Steps | None
    on_event: Callable[[Event], object] | None
    avoid_after: int
    max_attempts: int
    max_replans: int
    planning_time: float | None
    wait: float
    look_every: float
    as_written: bool
    on_failure: Literal["finish", "cancel"]


class Settings(NamedTuple):
    solving: dict[str, Any]
    plan: Steps | None = None
    on_event: Callable[[Event], object] | None = None
    avoid_after: int = 3
    max_attempts: int = 10
    max_replans: int = 50
    planning_time: float | None = None
    wait: float = 0
    look_every: float = 0.5
    as_written: bool = False
    on_failure: str = "finish"
    time_limit: float | None = None
    cancel: Cancel | None = None


def read_settings(policy: Policy) -> Settings:
    """A slip shows before the robot moves, not at the first new plan."""
    for name in sorted(policy.keys() - Policy.__optional_keys__):
        raise TypeError(f"unknown option '{name}'; the options are {', '.join(Policy.__annotations__)}")
    check(cast(Options, {name: value for name, value in policy.items() if name in Options.__optional_keys__}))
    own: dict[str, Any] = {name: value for name, value in policy.items() if name in Settings._fields}
    settings = Settings({name: value for name, value in policy.items() if name not in own}, **own)
    if min(settings.avoid_after, settings.max_attempts) < 1 or settings.max_replans < 0:
        raise InputError("avoid_after and max_attempts must be 1 or more, and max_replans 0 or more")
    if not (settings.wait >= 0 and (settings.planning_time or 0) >= 0 and settings.look_every > 0):
        raise InputError("wait and planning_time must be zero or more seconds, and look_every more than zero")
    if settings.on_failure not in ("finish", "cancel"):
        raise InputError(f"on_failure is 'finish' or 'cancel', not {settings.on_failure!r}")
    if settings.on_event is not None and not callable(settings.on_event):
        raise TypeError("on_event must be a function")
    return settings
