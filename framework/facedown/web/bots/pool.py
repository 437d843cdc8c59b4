"""The few processes that a server's bots share. None is started before it is needed."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, Semaphore

from facedown.lab.processes import usable_cores
from facedown.language.nodes import printable
from facedown.web.bots.process import BotProcess, Dismissed

_MOST_PROCESSES = 4
_CROWD = 4  # bots in each process before another is started
_MOST_ALONE = 2


class Pool:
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
            if len(shared) < self._size and all(len(each.guests) >= _CROWD for each in shared):
                shared.append(self._start())
            emptiest = min(shared, key=lambda each: len(each.guests))
            emptiest.guests.add(number)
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
