"""Many tasks at once: on all cores, on any `concurrent.futures` executor, or on a Dask cluster."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import closing
from functools import lru_cache, partial
from itertools import chain
from os import PathLike
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, cast

from strips.batch.parallel.chunks import spread
from strips.batch.parallel.workers import open_workers
from strips.batch.tasks import DOMAINS_KEPT, Runner, Task, Text, answerer, read_alone, read_text
from strips.limits import Cancel, Limits
from strips.model.plan import Plan, Result
from strips.model.problem import Domain, Problem
from strips.model.validation import Validation
from strips.syntax.pddl.finding import files_in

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
    from strips.planner.options import check

    check(cast("Options", options))
    if options.get("on_progress") or options.get("on_trace"):
        raise TypeError("a worker cannot call back; count the answers instead")
    return _answers(Runner.solve, options, problems, Packer(problems).alone, workers, executor, ordered, cancel)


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
    options = {"strict": strict, "time_limit": time_limit, "memory_limit": memory_limit}
    return _answers(Runner.validate, options, pairs, Packer(pairs).with_plan, workers, executor, ordered, cancel)


def _answers(
    answer: Callable[[Runner, Task], T],
    options: dict[str, Any],
    tasks: Iterable[Any],
    pack: Callable[[Any], Task],
    count: int | None,
    executor: Any,
    ordered: bool,
    cancel: Cancel | None,
) -> Iterator[Answer[T]]:
    """A bad argument is one error, raised at once, and not one for each task."""
    if isinstance(tasks, str | Problem):
        raise TypeError("expected an iterable of tasks, not one task")
    if count is not None and count < 1:
        raise ValueError(f"workers must be one or more, not {count}")
    Limits(options.get("time_limit"), options.get("memory_limit"))
    job = partial(answerer, answer, options | {"own_process": executor is None})

    def packed(task: Any) -> tuple[Any, Task | Exception]:
        try:
            return task, pack(task)
        except Exception as error:
            return task, error.with_traceback(None)

    def answers() -> Iterator[Answer[T]]:
        with (
            open_workers(executor, count) as workers,
            closing(spread(job, map(packed, tasks), workers, ordered, cancel)) as groups,
        ):
            for index, task, value in chain.from_iterable(groups):
                failed = isinstance(value, Exception)
                yield Answer(index, task, None if failed else value, value if failed else None)

    return answers()


class Packer:
    def __init__(self, tasks: Iterable[Any]) -> None:
        # Equal domains become one object, which a chunk's pickle holds once. A generator may well write its
        # next domain over the last or beside it, so files are read anew for each task, and then folders are too.
        self.shared = lru_cache(DOMAINS_KEPT)(Text)
        self.listed = lru_cache(DOMAINS_KEPT if isinstance(tasks, Collection) else 0)(files_in)

    def alone(self, task: object, plan: object = None) -> Task:
        match task:
            case Problem():
                return task, None, plan
            case [Domain() as domain, problem]:
                return domain, _text(problem, "<problem>"), plan
            case [domain, problem]:
                return self.shared(*_text(domain, "<domain>")), _text(problem, "<problem>"), plan
            case str() | PathLike() if not _is_text(task):
                return *read_alone(task, self.listed), plan
        return _text(task, "<input>"), None, plan

    def with_plan(self, item: Any) -> Task:
        if not isinstance(item, tuple | list) or len(item) not in (2, 3):
            raise TypeError("expected (problem, plan) or (domain, problem, plan)")
        *task, plan = item
        if not isinstance(plan, str | Plan):
            plan = read_text(plan).text if isinstance(plan, PathLike) else tuple(plan)
        return self.alone(task if len(task) == 2 else task[0], plan)


def _is_text(given: object) -> bool:
    return isinstance(given, str) and ("\n" in given or given.lstrip().startswith("("))


def _text(given: object, name: str) -> Text:
    if isinstance(given, str) and _is_text(given):
        return Text(given, name)
    if isinstance(given, str | PathLike):
        return read_text(given)
    raise TypeError(f"expected a Problem, a text, a path or a (domain, problem) pair, not {type(given).__name__}")
