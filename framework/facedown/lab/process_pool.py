"""Other processes on this machine. They leave Ctrl-C to their parent, and end with it."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing import resource_tracker
from typing import Any

from pebble import CONSTS, ProcessExpired, ProcessPool

from facedown.engine.errors import FacedownError

SPAWN = multiprocessing.get_context("spawn")
_MOST_DEATHS = 5
_GLANCE_SECONDS = 0.2
_LOCK_SECONDS = 3  # A process may die with Pebble's lock, for which the others would wait minutes.


def usable_cores() -> int:
    """The cores that this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(eq=False)
class Job:
    """A call that a pool was given."""

    call: Callable[[], Any]
    subject: str
    most_seconds: float | None
    future: Future[Any]
    deaths: int = 0


class WorkerPool:
    """A call whose process dies is made again. One that overruns its time ends its process."""

    def __init__(self, size: int, warm_up: Callable[[], object]) -> None:
        """Each process first calls `warm_up`, which counts against no call's time."""
        self.size, self._warm_up = size, warm_up
        self._strangers = set(multiprocessing.active_children())
        self._pending: set[Job] = set()

    def __enter__(self) -> "WorkerPool":
        try:
            self._start()
        except BaseException:  # a Ctrl-C that was held back comes now
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def submit(
        self, call: Callable[[], Any], subject: str, most_seconds: float | None = None
    ) -> Job:
        """Start a call. `subject` names it in an error."""
        job = Job(call, subject, most_seconds, Future())
        self._schedule(job)
        return job

    def finished(self, jobs: Collection[Job], patience: float = _GLANCE_SECONDS) -> list[Job]:
        """Those that are over, after waiting at most `patience` seconds for one."""
        self._revive()
        done, _ = wait([job.future for job in jobs], patience, FIRST_COMPLETED)
        over = [job for job in jobs if job.future in done]
        for job in over:
            self._pending.discard(job)
            if isinstance(job.future.exception(), ProcessExpired | BrokenExecutor):
                job.deaths += 1
                if job.deaths > _MOST_DEATHS:
                    raise FacedownError(f"The processes keep dying in {job.subject}.")
                self._schedule(job)
        return [job for job in over if job not in self._pending]

    def result(self, job: Job) -> Any:
        """Wait for a call. Raises what it raised, or TimeoutError."""
        while not self.finished([job]):
            pass
        return job.future.result()

    def close(self) -> None:
        """End every process, whatever it is doing."""
        self._pebble.stop()  # type: ignore[no-untyped-call]
        # Pebble would first remove the locks that a process still needs while it starts.
        for process in set(multiprocessing.active_children()) - self._strangers:
            process.kill()
        self._pebble.join()

    def _schedule(self, job: Job) -> None:
        self._revive()
        job.future = self._pebble.schedule(job.call, timeout=job.most_seconds)
        self._pending.add(job)

    def _revive(self) -> None:
        """Pebble gives up for good if a process dies while no call is running."""
        if not self._pebble.active:
            self.close()
            self._start()
            for job in self._pending:
                if not job.future.done():
                    job.future.set_exception(BrokenExecutor())

    def _start(self) -> None:
        self._pebble = ProcessPool(self.size, 0, _begin, [self._warm_up], SPAWN)
        with interrupts_held():  # also for the thread that replaces processes
            self._pebble.schedule(int)  # Pebble starts with its first call


def _begin(warm_up: Callable[[], object]) -> None:
    serve_parent()
    CONSTS.channel_lock_timeout = _LOCK_SECONDS
    with suppress(Exception):  # the first call meets it again, and can report it
        warm_up()


@contextmanager
def interrupts_held() -> Iterator[None]:
    """A process that is started meanwhile inherits the mask, and so never hears Ctrl-C."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # its own start would let interrupts in again
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def serve_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
