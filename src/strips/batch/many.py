"""Many tasks at once: on all cores, on any `concurrent.futures` executor, or on a Dask cluster."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from os import PathLike
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, cast

from strips.batch.parallel.chunks import Job, spread
from strips.batch.parallel.workers import open_workers
from strips.batch.tasks import Packed, Packer, Runner, read_text
from strips.limits import Cancel, Limits
from strips.model.plan import Plan, Result
from strips.model.problem import Problem
from strips.model.validation import Validation

if TYPE_CHECKING:
    from strips.planner import Options

T = TypeVar("T")


class Answer(NamedTuple, Generic[T]):
    """What became of one task. Exactly one of `result` and `error` is None."""

    index: int  # type: ignore[assignment]  # where the task was in the input, from 0
    task: Any  # the very object that was given
    result: T | None
    error: Exception | None


def solve_many(
    problems: Iterable[Any],
    *,
    workers: int | None = None,
    executor: Any = None,
    ordered: bool = True,
    cancel: Cancel | None = None,
    **options: Any,
) -> Iterator[Answer[Result]]:
    """Solve each `Problem`, (domain, problem) pair of texts or paths, or text or path in textbook notation.

    The input is read as the output is. `options` are those of `solve`, and hold for each task by itself.
    """
    _check(problems, workers)
    from strips.planner.options import check

    check(cast("Options", options))
    Limits(options.get("time_limit"), options.get("memory_limit"))  # a bad option is one error, not one a task
    if options.get("on_progress") or options.get("on_trace"):
        raise TypeError("a worker cannot call back; count the answers instead")
    job = partial(_solver, options | {"own_process": executor is None})
    return _answers(job, problems, Packer().pack, workers, executor, ordered, cancel)


def validate_many(
    pairs: Iterable[Any],
    *,
    workers: int | None = None,
    executor: Any = None,
    ordered: bool = True,
    cancel: Cancel | None = None,
    strict: bool = True,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Iterator[Answer[Validation]]:
    """Validate each (problem, plan) or (domain, problem, plan). Problems are given as to `solve_many`."""
    _check(pairs, workers)
    Limits(time_limit, memory_limit)
    options = {"strict": strict, "time_limit": time_limit, "memory_limit": memory_limit}
    job = partial(_validator, options | {"own_process": executor is None})
    return _answers(job, pairs, partial(_pack_with_plan, Packer()), workers, executor, ordered, cancel)


def _check(tasks: object, workers: int | None) -> None:
    if isinstance(tasks, str | Problem):
        raise TypeError("expected an iterable of tasks, not one task")
    if workers is not None and workers < 1:
        raise ValueError(f"workers must be one or more, not {workers}")


def _solver(options: dict[str, Any]) -> Callable[[Packed], Result]:
    return Runner(options).solve


def _validator(options: dict[str, Any]) -> Callable[[tuple[Packed, Any]], Validation]:
    runner = Runner(options)
    return lambda pair: runner.validate(*pair)


def _pack_with_plan(packer: Packer, item: Any) -> tuple[Packed, Any]:
    if not isinstance(item, tuple | list) or len(item) not in (2, 3):
        raise TypeError("expected (problem, plan) or (domain, problem, plan)")
    *task, plan = item
    if isinstance(plan, PathLike):
        plan = read_text(plan).text
    return packer.pack(task if len(task) == 2 else task[0]), plan if isinstance(plan, str | Plan) else tuple(plan)


def _answers(
    job: Job,
    tasks: Iterable[Any],
    pack: Callable[[Any], Any],
    count: int | None,
    executor: Any,
    ordered: bool,
    cancel: Cancel | None,
) -> Iterator[Answer[Any]]:
    def packed(task: Any) -> tuple[Any, Any]:
        try:
            return task, pack(task)
        except Exception as error:
            return task, error.with_traceback(None)

    with (
        open_workers(executor, count) as workers,
        closing(spread(job, map(packed, tasks), workers, ordered, cancel)) as answers,
    ):
        for index, task, answer in chain.from_iterable(answers):
            failed = isinstance(answer, Exception)
            yield Answer(index, task, None if failed else answer, answer if failed else None)
