"""Runs the tasks that a journal has no row for."""

import json
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial
from hashlib import sha256
from typing import Any

from strips.batch.parallel.chunks import spread
from strips.batch.parallel.workers import Workers
from strips.batch.resumable.inputs import Inputs, Texts
from strips.batch.resumable.journal import Stored
from strips.batch.resumable.rows import Label, Verdict, failure, format_row, judge
from strips.batch.tasks import answerer


class Batch:
    def __init__(self, inputs: Inputs, options: dict[str, Any]) -> None:
        self.inputs = inputs
        self.options = options
        self.options_text = json.dumps(options, sort_keys=True)
        self.statuses: Counter[str] = Counter()  # of the tasks that have a row, old or new
        self.resumed = 0
        self.first_error = ""  # of this run

    def run(self, workers: Workers, stored: Stored) -> Generator[str, None, None]:
        """The new rows, a few at a time, and an empty string now and then while there are none."""
        job = partial(answerer, judge, self.options | {"own_process": workers.own})
        with closing(spread(job, self._pending(stored), workers)) as groups:
            for answers in groups:
                rows = [(label, value if isinstance(value, Verdict) else failure(value)) for _, label, value in answers]
                yield "".join([format_row(label, self.options_text, verdict) for label, verdict in rows])
                self.statuses.update([verdict.status for _, verdict in rows])
                if not self.first_error:
                    errors = (f"{label.id}: {verdict.error}" for label, verdict in rows if verdict.error)
                    self.first_error = next(errors, "")

    def _pending(self, stored: Stored) -> Iterator[tuple[Label, Texts | Exception]]:
        seen: Counter[str | int] = Counter()
        for load in self.inputs:
            name, task = load()
            seen[name] += 1
            label = Label(name, seen[name], key_of(task, self.options_text))
            key, status = stored.get(label[:2], (None, ""))
            if key == label.key:
                self.statuses[status] += 1
                self.resumed += 1
            else:
                yield label, task


def key_of(task: Texts | Exception, options: str) -> str:
    """A digest of all that a result depends on. A file's name is no part of that. Stored rows have it."""
    parts = [str(task)] if isinstance(task, Exception) else [task[0].text, task[1] and task[1].text, task[2]]
    framed = "".join(["-" if part is None else f"{len(part)}:{part}" for part in (options, *parts)])
    return sha256(framed.encode(errors="surrogatepass")).hexdigest()[:32]
