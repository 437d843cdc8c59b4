"""The few processes that a server's bots share. None is started before it is needed.

They are no `lab.processes.Pool`: a bot stays in its process, and many think there at once.
"""

import os
import pickle
import sys
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from threading import Lock, Semaphore, Thread, Timer
from typing import Any

from facedown.engine.errors import FacedownError
from facedown.lab.process_pool import SPAWN, interrupts_held, usable_cores
from facedown.language.nodes import printable
from facedown.web.server.bots.hosting import DISMISS, CallResult, Failure, serve

_MOST_PROCESSES = 4
_BOTS_EACH = 4  # bots in each process before another is started
_MOST_ALONE = 2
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
    """A `BotHost` in another process, for any number of threads.

    It has no lock, since the garbage collector may call `dismiss` at any time. A call is settled by
    whoever takes it out of `_waiting`.
    """

    def __init__(self) -> None:
        self._pipe, far_end = SPAWN.Pipe()
        self._process = SPAWN.Process(target=serve, args=[far_end], name="bots")
        with far_end, interrupts_held():
            self._process.start()
        _lower_priority(self._process)
        self.is_alive = True
        self.bots: set[int] = set()
        """The numbers of its bots."""
        self._waiting: dict[int, Future[bytes]] = {}
        self._unanswered: set[int] = set()
        self._outbox: SimpleQueue[tuple[int, str, bytes] | None] = SimpleQueue()
        for loop in (self._write, self._read):
            Thread(target=loop, daemon=True).start()

    def call(self, number: int, method: str, argument: Any) -> CallResult:
        """Waits for the answer, and raises what the bot raised."""
        request = number, method, pickle.dumps(argument)
        reply = self._waiting[number] = Future()
        self._unanswered.add(number)
        self._outbox.put(request)
        if not self.is_alive:
            self._fail(number, ProcessEnded())
        outcome: CallResult | Failure = pickle.loads(reply.result())
        if isinstance(outcome, Failure):
            raise outcome.as_error()
        return outcome

    def dismiss(self, number: int) -> None:
        """Forget a bot. Whoever waits for it is let go at once."""
        self.bots.discard(number)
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


class BotProcesses:
    """It leaves one core to the server."""

    def __init__(self) -> None:
        self._size = min(max(usable_cores() - 1, 1), _MOST_PROCESSES)
        self._shared: list[BotProcess] = []
        self._started: list[BotProcess] = []
        self._warned: set[str] = set()
        self._lock, self._alone = Lock(), Semaphore(_MOST_ALONE)
        self._is_closed = False

    def process_for(self, number: int) -> BotProcess:
        """Where the bot with this number is to live."""
        with self._lock:
            shared = self._shared = [each for each in self._shared if each.is_alive]
            if len(shared) < self._size and all(len(each.bots) >= _BOTS_EACH for each in shared):
                shared.append(self._start())
            emptiest = min(shared, key=lambda each: len(each.bots))
            emptiest.bots.add(number)
            return emptiest

    @contextmanager
    def process_apart(self) -> Iterator[BotProcess]:
        """One for a single call. If that dies too, no other bot is to blame."""
        with self._alone:
            with self._lock:
                process = self._start()
            try:
                yield process
            finally:
                process.end()

    def warn(self, text: str) -> None:
        """Say something in the terminal, once."""
        if text not in self._warned:
            self._warned.add(text)
            print(f"Warning: {printable(text)}", file=sys.stderr)

    def close(self) -> None:
        """End them all, for good."""
        with self._lock:
            self._is_closed = True
            for process in self._started:
                process.end()

    def _start(self) -> BotProcess:
        if self._is_closed:
            raise Dismissed
        self._started = [*(each for each in self._started if each.is_alive), BotProcess()]
        return self._started[-1]
