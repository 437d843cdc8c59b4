"""One process for bots, as the server sees it."""

import multiprocessing
import os
import pickle
import sys
from concurrent.futures import Future
from contextlib import suppress
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from threading import Thread, Timer
from typing import Any

from facedown.engine.errors import FacedownError
from facedown.lab.processes import interrupts_held
from facedown.web.bots.lodging import Answer
from facedown.web.bots.worker import DISMISS, Failure, work

GRACE_SECONDS = 15.0
"""How long a bot that has been dismissed may think on. Only ending its process can stop it."""
# Not the lowest: a person's move waits for the bots at their own table to take note of it.
_NICENESS, _BELOW_NORMAL_ON_WINDOWS = 10, 0x4000


class ProcessEnded(Exception):
    """The call can be made again in another."""


class Dismissed(FacedownError):
    """The bot is no longer wanted."""

    def __init__(self) -> None:
        super().__init__("The bot has left the table.")


class BotProcess:
    """A `Lodging` in another process, for any number of threads.

    It has no lock, since the garbage collector may call `dismiss` at any time. A call is settled by
    whoever takes it out of `_waiting`.
    """

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=work, args=[far_end], name="bots")
        with far_end, interrupts_held():
            self._process.start()
        _lower_priority(self._process)
        self.is_alive = True
        self.guests: set[int] = set()
        """The numbers of its bots."""
        self._waiting: dict[int, Future[bytes]] = {}
        self._unanswered: set[int] = set()
        self._outbox: SimpleQueue[tuple[int, str, bytes] | None] = SimpleQueue()
        for loop in (self._write, self._read):
            Thread(target=loop, daemon=True).start()

    def call(self, number: int, method: str, argument: Any) -> Answer:
        """Waits for the answer, and raises what the bot raised."""
        request = number, method, pickle.dumps(argument)
        reply = self._waiting[number] = Future()
        self._unanswered.add(number)
        self._outbox.put(request)
        if not self.is_alive:
            self._fail(number, ProcessEnded())
        outcome: Answer | Failure = pickle.loads(reply.result())
        if isinstance(outcome, Failure):
            raise outcome.as_error()
        return outcome

    def dismiss(self, number: int) -> None:
        """Forget a bot. Whoever waits for it is let go at once."""
        self.guests.discard(number)
        self._outbox.put((number, DISMISS, b""))
        if self._fail(number, Dismissed()):
            timer = Timer(GRACE_SECONDS, self._end_if_unanswered, [number])
            timer.daemon = True
            timer.start()

    def end(self) -> None:
        """Stop the process, whatever it is doing."""
        self.is_alive = False
        self._process.kill()
        self._outbox.put(None)
        for number in list(self._waiting):
            self._fail(number, ProcessEnded())

    def _end_if_unanswered(self, number: int) -> None:
        if number in self._unanswered:
            self.end()

    def _fail(self, number: int, error: Exception) -> bool:
        if reply := self._waiting.pop(number, None):
            reply.set_exception(error)
        return reply is not None

    def _write(self) -> None:
        with suppress(OSError):
            while request := self._outbox.get():
                self._pipe.send(request)

    def _read(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                number, outcome = self._pipe.recv()
                self._unanswered.discard(number)
                if reply := self._waiting.pop(number, None):
                    reply.set_result(outcome)
        self.end()
        self._process.join()


def _lower_priority(process: BaseProcess) -> None:
    """From outside, so that its start-up gives way too."""
    if sys.platform == "win32":
        import ctypes

        handle = ctypes.c_void_p(process.sentinel)
        ctypes.windll.kernel32.SetPriorityClass(handle, _BELOW_NORMAL_ON_WINDOWS)
    elif process.pid:
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + _NICENESS)
