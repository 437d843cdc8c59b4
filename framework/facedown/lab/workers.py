"""Where batches run: in processes on this machine, or on a Dask cluster."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, Protocol

from facedown.engine.errors import FacedownError, SetupError
from facedown.lab.batches import Batch, Harvest, play_batch

_MOST_RESTARTS = 5
_PATIENCE_SECONDS = 20.0  # with a cluster that has no worker
MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more there


class Workers(Protocol):
    """Runs batches side by side."""

    @property
    def size(self) -> int:
        """How many batches can run at once."""

    def submit(self, batch: Batch) -> Callable[[], Harvest]:
        """Start a batch, and return a function that waits for it."""

    def close(self) -> None:
        """Stop all that was started."""


def usable_cores() -> int:
    """The cores that this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Processes:
    """A pool that is started afresh when one of its processes dies."""

    def __init__(self, size: int) -> None:
        self.size = min(size, MOST_ON_WINDOWS) if sys.platform == "win32" else size
        self._strangers = set(multiprocessing.active_children())
        self._pool = self._new_pool()

    def submit(self, batch: Batch, restarts: int = 0) -> Callable[[], Harvest]:
        pool = self._pool

        def again(error: Exception) -> Harvest:
            if restarts == _MOST_RESTARTS:
                first = batch.plan.seed_of(batch.games[0])
                raise FacedownError(
                    f"Workers keep dying in the games from seed {first}."
                ) from error
            if pool is self._pool:
                self.close()
                self._pool = self._new_pool()
            return self.submit(batch, restarts + 1)()

        def wait() -> Harvest:
            try:
                return (future or pool.submit(play_batch, batch)).result()
            except (BrokenExecutor, CancelledError, RuntimeError) as error:
                return again(error)

        future = None
        with suppress(BrokenExecutor), interrupts_held():
            future = pool.submit(play_batch, batch)
        return wait

    def close(self) -> None:
        for process in set(multiprocessing.active_children()) - self._strangers:
            process.kill()
        self._pool.shutdown(cancel_futures=True)

    def _new_pool(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(self.size, context, initializer=serve_parent)


@contextmanager
def interrupts_held() -> Iterator[None]:
    """A process that is started meanwhile inherits the mask, and so never hears Ctrl-C."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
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


class Cluster:
    """A Dask cluster, which itself runs a batch again when its worker dies."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise SetupError(
                "--cluster needs Facedown's 'cluster' extra, which has Dask."
            ) from None
        connect: Any = Client
        try:
            self._client = connect(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise SetupError(f"No Dask scheduler answers at {address}: {error}") from None

    @property
    def size(self) -> int:
        with _cluster_failures():
            return max(sum(self._client.nthreads().values()), 1)

    def submit(self, batch: Batch) -> Callable[[], Harvest]:
        # Dask waits for ever on a task that a worker cannot unpickle. So this function, being
        # local, travels by value, and the task itself unpickles whatever needs Facedown.
        def unpack_and_play(parcel: bytes) -> Any:
            from distributed import get_worker

            try:
                play, unpacked = pickle.loads(parcel)
            except (ImportError, AttributeError) as error:
                raise ImportError(f"The worker {get_worker().address} says: {error}.") from None
            return play(unpacked)

        parcel = pickle.dumps((play_batch, batch))
        with _cluster_failures():
            future = self._client.submit(unpack_and_play, parcel, pure=False)
        return lambda: self._wait_for(future)

    def _wait_for(self, future: Any) -> Harvest:
        """Not asked at the start: a cluster that scales itself starts workers once it has tasks."""
        deserted = 0.0
        with _cluster_failures():
            while deserted < _PATIENCE_SECONDS:
                try:
                    harvest: Harvest = future.result(timeout=_PATIENCE_SECONDS / 4)
                    return harvest
                except TimeoutError:
                    if future.status == "error":
                        raise
                deserted = 0 if self._client.nthreads() else deserted + _PATIENCE_SECONDS / 4
        raise SetupError(
            f"The Dask scheduler has had no worker for {_PATIENCE_SECONDS:g} seconds. "
            f"Start one with: dask worker {self._client.scheduler.address}"
        )

    def close(self) -> None:
        self._client.close()


@contextmanager
def _cluster_failures() -> Iterator[None]:
    try:
        yield
    except FacedownError:
        raise
    except ImportError as error:
        raise SetupError(f"{error} Install this version of Facedown on every worker.") from error
    except (Exception, CancelledError) as error:
        raise FacedownError(f"The cluster failed: {type(error).__name__}: {error}") from error
