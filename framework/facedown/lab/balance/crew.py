"""Processes that play tasks. Each can be stopped alone, even in the middle of a slow move."""

import json
import multiprocessing
import sys
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from time import monotonic
from typing import NamedTuple

from facedown.engine.errors import FacedownError
from facedown.lab.balance.evidence import Evidence
from facedown.lab.balance.playing import Player, Task
from facedown.lab.balance.trials import Design
from facedown.lab.workers import interrupts_held, serve_parent
from facedown.loading import portable
from facedown.loading.registry import Registry
from facedown.loading.ruleset import Ruleset

_MOST_DEATHS = 5


class Done(NamedTuple):
    """A task that is over, one way or another."""

    task: Task
    result: Evidence | FacedownError
    seconds: float


class _Worker:
    def __init__(self, exported: str, design: Design) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end,), daemon=True)
        self.process.start()
        far_end.close()
        self.briefing: tuple[str, Design] | None = exported, design
        """Sent once it asks, as sending much to a process that is still starting would block."""
        self.task: Task | None = None
        self.is_ready, self.since = False, 0.0

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


class Crew:
    """A worker that dies, or overruns its task's time, is replaced."""

    def __init__(self, ruleset: Ruleset, design: Design) -> None:
        self._briefing = json.dumps(portable.export(ruleset)), design
        self._workers: list[_Worker] = []
        self._deaths = 0

    @property
    def size(self) -> int:
        """How many workers there are."""
        return len(self._workers)

    @property
    def has_room(self) -> bool:
        """Whether a task can be given now."""
        return any(worker.is_ready and not worker.task for worker in self._workers)

    @property
    def is_busy(self) -> bool:
        """Whether any task is under way."""
        return any(worker.task for worker in self._workers)

    def hire(self) -> None:
        """Start one more worker."""
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # starting it later would lift the hold
        with interrupts_held():
            self._workers.append(_Worker(*self._briefing))

    def give(self, task: Task) -> None:
        """Start a task. There must be room."""
        worker = next(each for each in self._workers if each.is_ready and not each.task)
        worker.task, worker.since = task, monotonic()
        with suppress(OSError):  # `collect` finds that it has died
            worker.pipe.send(task)

    def collect(self, patience: float) -> Iterator[Done]:
        """The tasks that are over, after waiting at most `patience` seconds for one."""
        speaking = wait([worker.pipe for worker in self._workers], patience)
        for worker in list(self._workers):
            task, seconds = worker.task, monotonic() - worker.since
            result: Evidence | FacedownError | None = None
            if worker.pipe in speaking:
                result = self._hear(worker)
            elif task and seconds > task.most_seconds:
                self._replace(worker)
                result = Evidence()
                result.note("broken off")
            if task and result:
                worker.task = None
                yield Done(task, result, seconds)

    def close(self) -> None:
        """Stop every worker."""
        for worker in self._workers:
            worker.stop()

    def _hear(self, worker: _Worker) -> Evidence | FacedownError | None:
        try:
            result: Evidence | FacedownError | None = worker.pipe.recv()
            if worker.briefing:
                worker.pipe.send(worker.briefing)
                worker.briefing = None
            else:
                worker.is_ready = True
        except (EOFError, OSError):
            self._deaths += 1
            if self._deaths > _MOST_DEATHS:
                raise FacedownError("The processes that play the games keep dying.") from None
            self._replace(worker)
            return Evidence()
        if isinstance(result, FacedownError) and not worker.task:
            raise result
        return result

    def _replace(self, worker: _Worker) -> None:
        worker.stop()
        self._workers.remove(worker)
        self.hire()


def _serve(pipe: Connection) -> None:
    """What a worker runs. It says None when it has started, and again when it can play."""
    serve_parent()
    with suppress(EOFError, BrokenPipeError):
        pipe.send(None)
        exported, design = pipe.recv()
        try:
            ruleset = portable.rebuild(json.loads(exported), Registry(), "the ruleset")
            player = Player(ruleset, design)
            pipe.send(None)
            while True:
                pipe.send(player.play(pipe.recv()))
        except FacedownError as error:
            pipe.send(error)
        except Exception as error:  # such as from a plugin's word, when a view is made
            pipe.send(
                FacedownError(f"A game could not be followed: {type(error).__name__}: {error}")
            )
