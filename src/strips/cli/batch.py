"""`strips batch`: one JSON line for each of many tasks, in a file from which a stopped run resumes."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from time import monotonic
from typing import Any

from strips.batch.parallel.workers import Workers, open_workers
from strips.batch.resumable.inputs import Inputs
from strips.batch.resumable.journal import open_journal
from strips.batch.resumable.rows import judge
from strips.batch.resumable.running import Batch
from strips.batch.tasks import answerer
from strips.cli import common
from strips.cli.output import OutputError, print_error, print_output
from strips.cli.progress import on_terminal
from strips.errors import Diagnostic, InputError
from strips.limits import Status
from strips.planner.options import ENGINE_NAMES

CONNECT_SECONDS = 10
INPUTS = """inputs:
  [DOMAIN] PROBLEM...   PDDL or .strips files, or folders of them; a domain beside them is found
  SUITE.tsv             lines of DOMAIN, PROBLEM and perhaps PLAN, with tabs between, relative to the suite
  [DOMAIN] TASKS.jsonl  lines of {"id": ..., "domain": TEXT, "problem": TEXT, "plan": TEXT}
A task with a plan is validated, and one without is solved. With --answers, each needs a plan or an "answer".
Limits hold for each task by itself.
The exit code is 0 when every task has its row, whatever the rows say."""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="INPUT", help="see below")
    parser.add_argument("-o", "--output", metavar="F", help="append the rows to F, and skip the tasks that it has")
    parser.add_argument("--plans", metavar="DIR", help="validate DIR/NAME.plan against each problem NAME.pddl")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--optimal", action="store_true", help="find cheapest plans, and prove them so")
    mode.add_argument(
        "--engine", choices=ENGINE_NAMES, metavar="NAME", help="use an engine that `strips solve -h` lists"
    )
    parser.add_argument("--lenient", action="store_true", help="take a step that does not apply as doing nothing")
    parser.add_argument("--answers", action="store_true", help="find each plan in any text, such as a language model's")
    common.add_limits(parser)
    parser.add_argument("--workers", type=common.count, metavar="N", help="run N tasks at once (default: all cores)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on the Dask cluster with this scheduler")
    parser.epilog = f"{INPUTS}\n\n{parser.epilog}"


def run(arguments: Namespace) -> int:
    common.protect_inputs(arguments, arguments.output)
    started = monotonic()
    inputs = Inputs(arguments.files, arguments.plans, arguments.time_limit, arguments.memory_limit, arguments.answers)
    batch = Batch(inputs, _options(arguments))
    try:
        _work(arguments, batch)
    except (KeyboardInterrupt, BrokenExecutor, CancelledError) as stop:
        interrupted = isinstance(stop, KeyboardInterrupt)
        advice = "; the same command resumes" if arguments.output else ""
        print_error(_summary(batch, monotonic() - started))
        print_error(f"strips: {'interrupted' if interrupted else f'error: the workers are lost ({stop})'}{advice}")
        return common.EXIT_CODES[Status.CANCELLED] if interrupted else common.INTERNAL_ERROR
    except OSError as error:
        raise OutputError(f"{error.filename or arguments.output}: {error.strerror}") from None
    print_error(_summary(batch, monotonic() - started))
    return common.SUCCESS


def _options(arguments: Namespace) -> dict[str, Any]:
    """Only those that were given, so that stored rows stay valid when a later version adds an option."""
    given = {name: getattr(arguments, name) for name in ("engine", "time_limit", "memory_limit")}
    given |= {"optimal": arguments.optimal or None, "strict": False if arguments.lenient else None}
    given["answers"] = arguments.answers or None
    return {name: value for name, value in given.items() if value not in (None, float("inf"))}


def _work(arguments: Namespace, batch: Batch) -> None:
    with ExitStack() as stack:
        client = stack.enter_context(_connect(arguments)) if arguments.scheduler else None
        journal, stored = stack.enter_context(open_journal(arguments.output, _warn)) if arguments.output else (None, {})
        workers = stack.enter_context(open_workers(client, arguments.workers, _warn))
        if client is not None:
            _try_out(workers, arguments.scheduler)
        shown = on_terminal() and (journal is not None or not sys.stdout.isatty())
        refresh = stack.enter_context(_progress_bar(batch)) if shown else None
        for rows in stack.enter_context(closing(batch.run(workers, stored))):
            if journal is not None:
                journal.write(rows.encode())
                journal.flush()
            elif rows:
                print_output(rows.removesuffix("\n"))
            if refresh is not None:
                refresh()


@contextmanager
def _connect(arguments: Namespace) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        arguments.parser.error("--scheduler needs Dask: pip install 'dask[distributed]'")
    try:
        client = Client(arguments.scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError([Diagnostic(f"cannot reach a Dask scheduler here: {error}", arguments.scheduler)]) from None
    with client:
        yield client


def _try_out(workers: Workers, address: str) -> None:
    """Or else every task would be stored as an error."""
    workers.capacity()  # warns if there are no workers to wait for
    try:
        workers.submit(partial(answerer, judge, {})).result()
    except Exception as error:
        message = f"the cluster cannot run strips; install this version on the scheduler and on every worker: {error}"
        raise InputError([Diagnostic(message, address)]) from None


def _warn(message: str) -> None:
    print_error(f"strips: warning: {message}")


@contextmanager
def _progress_bar(batch: Batch) -> Iterator[Callable[[], None]]:
    from rich import progress
    from rich.console import Console
    from rich.markup import escape

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn(), "{task.description}"
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as display:
        bar = display.add_task("", total=batch.inputs.count())
        yield lambda: display.update(bar, completed=batch.statuses.total(), description=escape(_tally(batch)))


def _tally(batch: Batch) -> str:
    return ", ".join(f"{count:,} {status.replace('_', ' ')}" for status, count in batch.statuses.most_common())


def _summary(batch: Batch, seconds: float) -> str:
    total = batch.statuses.total()
    earlier = f" ({batch.resumed:,} done earlier)" if batch.resumed else ""
    example = f"\nThe first error was in {batch.first_error}" if batch.first_error else ""
    return f"{total:,} task{'s' * (total != 1)}{earlier} in {seconds:.1f} s{': ' * bool(total)}{_tally(batch)}{example}"
