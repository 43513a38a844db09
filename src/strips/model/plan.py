"""Steps, plans, and what a search ends with."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, overload

from strips.limits import Status
from strips.model.containers import CallTuple
from strips.model.expressions import Number, format_number
from strips.model.problem import Cost
from strips.model.value import Value

TIME_PLACES = 3  # at least


class Step(NamedTuple):
    """An action with its arguments. Times, if it has any, are no part of how it unpacks, compares or prints."""

    action: str
    args: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"({' '.join((self.action, *self.args))})"

    @property
    def start(self) -> "Number | None":
        return None

    @property
    def duration(self) -> "Number | None":
        """None too for a step that takes no time because its action is not durative."""
        return None

    def at(self, start: Number, duration: "Number | None" = None) -> "Step":
        """The same step with these times."""
        step = tuple.__new__(TimedStep, self)
        step.__dict__["times"] = start, duration
        return step

    def line(self) -> str:
        """The step as a plan file has it."""
        start, duration = self.start, self.duration
        before = "" if start is None else f"{format_number(start, TIME_PLACES)}: "
        return f"{before}{self}" + ("" if duration is None else f" [{format_number(duration, TIME_PLACES)}]")


class TimedStep(Step):
    times: "tuple[Number | None, Number | None]" = None, None

    @property
    def start(self) -> "Number | None":
        return self.times[0]

    @property
    def duration(self) -> "Number | None":
        return self.times[1]

    def __repr__(self) -> str:
        return f"{Step(*self)!r}.at({self.start!r}, {self.duration!r})"

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("Step is immutable; use at()")


class Plan(Value, Sequence[Step]):
    """A sequence of steps. `str` gives the text of a plan file."""

    steps: tuple[Step, ...]
    cost: Cost
    unit_cost: bool = True
    makespan: "Number | None" = None  # with durative actions; the steps then have times, and are in order of start

    def _key(self) -> tuple[Any, ...]:
        return *super()._key(), *[(step.start, step.duration) for step in self.steps if self.makespan is not None]

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Step, ...]: ...
    def __getitem__(self, index: int | slice) -> Step | tuple[Step, ...]:
        return self.steps[index]

    def __init__(self, steps: Iterable[Step], *values: Any, **named: Any) -> None:
        super().__init__(CallTuple(steps), *values, **named)

    def __contains__(self, step: object) -> bool:
        return step in self.steps

    def index(self, step: Any, start: int = 0, stop: int | None = None) -> int:
        return self.steps.index(step, start, len(self.steps) if stop is None else stop)

    def count(self, step: Any) -> int:
        return self.steps.count(step)

    def __len__(self) -> int:
        return len(self.steps)

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    def __str__(self) -> str:
        if self.makespan is not None:
            totals = f"; cost = {format_number(self.cost)}", f"; makespan = {format_number(self.makespan, TIME_PLACES)}"
            return "\n".join([*[step.line() for step in self.steps], *totals])
        total = f"; cost = {format_number(self.cost)} ({'unit' if self.unit_cost else 'general'} cost)"
        return "\n".join([*map(str, self.steps), total])

    def _repr_html_(self) -> str:
        from strips.report.notebook import plan_html

        return plan_html(self)


class Result(Value):
    """True in an `if` when it has a plan, even an empty one."""

    status: Status
    plan: Plan | None = None
    optimal: bool = False  # True only when proved
    stats: Mapping[str, int | float | str] = {}
    lower_bound: "Cost | None" = None  # no plan costs less
    reason: str | None = None  # why there is no plan, when that came free

    def __bool__(self) -> bool:
        return self.plan is not None
