"""A pool of worker processes in which a crash costs one call.

`ProcessPoolExecutor` breaks as a whole when one worker dies, and either forks, which is unsafe beside
threads, or imports the user's script again. Here each worker is a new interpreter that one thread
talks to through pipes. A worker ends when its input closes, so none outlives a killed parent.
"""

import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from strips.batch.parallel.serving import READY, START


class WorkerCrashed(RuntimeError):
    """The process that ran a task ended without an answer."""


class Processes:
    def __init__(self, count: int) -> None:
        self.calls: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()
        self.workers = [Worker(self.calls) for _ in range(count)]
        for worker in self.workers:
            worker.start()

    def submit(self, call: Callable[[], Any], /) -> Future[Any]:
        future: Future[Any] = Future()
        self.calls.put((future, call))
        return future

    def close(self) -> None:
        """End the workers at once, whatever they are doing."""
        if sys.is_finalizing():  # threads no longer run, and the pipes are about to close
            return
        for worker in self.workers:
            worker.dismiss()
            self.calls.put(None)
        for worker in self.workers:
            worker.join()


class Worker(threading.Thread):
    """Passes calls to its process, which it starts when it first needs one and again after a crash."""

    def __init__(self, calls: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None]) -> None:
        super().__init__(daemon=True)
        self.calls = calls
        self.process: subprocess.Popen[bytes] | None = None
        self.lock = threading.Lock()
        self.dismissed = False
        self.greeted = False

    def run(self) -> None:
        for future, call in iter(self.calls.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(self._ask(call))
                except Exception as error:
                    future.set_exception(error)
        self._bury()

    def dismiss(self) -> None:
        with self.lock:
            self.dismissed = True
            if self.process is not None:
                self.process.kill()

    def _ask(self, call: Callable[[], Any]) -> Any:
        request, process = pickle.dumps(call), self._living_process()
        assert process.stdin is not None and process.stdout is not None
        try:
            self.greeted = self.greeted or any(line.endswith(READY) for line in process.stdout)
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            reply = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._bury()
            raise WorkerCrashed(f"the worker process died, with exit code {process.returncode}") from None
        answer, error = pickle.loads(reply)
        if error is not None:
            raise error
        return answer

    def _living_process(self) -> subprocess.Popen[bytes]:
        with self.lock:
            if self.dismissed:
                raise BrokenExecutor("the pool is closed")
            if self.process is None or self.process.poll() is not None:
                self._bury()
                command, pipe = [sys.executable, "-c", START, *map(str, sys.path)], subprocess.PIPE
                try:  # in a session of its own, where there are sessions, so that Ctrl-C reaches the parent alone
                    self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True)
                except OSError as error:
                    raise BrokenExecutor(f"cannot start a worker process: {error}") from error
                self.greeted = False
            return self.process

    def _bury(self) -> None:
        if self.process is not None:
            with suppress(OSError), self.process:  # leaving the block closes the pipes and waits
                self.process.kill()
