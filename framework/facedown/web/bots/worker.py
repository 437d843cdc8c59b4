"""What runs in a bots' process."""

from __future__ import annotations

import os
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Lock
from typing import TYPE_CHECKING, Any, NamedTuple

from facedown.engine.errors import FacedownError
from facedown.lab.processes import serve_parent
from facedown.web.bots.lodging import Lodging

if TYPE_CHECKING:
    from multiprocessing.connection import _ConnectionBase

DISMISS = "dismiss"
_MOST_CALLS = 256


class Failure(NamedTuple):
    """An exception in a form that can always be pickled."""

    name: str
    text: str
    base: type[Exception]

    @classmethod
    def of(cls, error: BaseException) -> Failure:
        """Keeps as much of its class as the server tells apart."""
        bases = (FacedownError, ValueError, LookupError, TypeError, AttributeError)
        base = next((each for each in bases if isinstance(error, each)), Exception)
        return cls(type(error).__name__, str(error), base)

    def as_error(self) -> Exception:
        """One that reads like the original."""
        error: Exception = type(self.name, (self.base,), {})(self.text)
        return error


def work(server: _ConnectionBase[Any, Any]) -> None:
    """Answer calls until the server ends. Each has a thread, so none waits for a long thought."""
    serve_parent()
    sys.setswitchinterval(0.001)
    lodging, sending, threads = Lodging(), Lock(), ThreadPoolExecutor(_MOST_CALLS)

    def answer(number: int, method: str, argument: bytes) -> None:
        try:
            outcome = pickle.dumps(lodging.call(number, method, pickle.loads(argument)))
        except BaseException as error:  # the server waits for an answer, also to `sys.exit`
            outcome = pickle.dumps(Failure.of(error))
        with sending:
            server.send((number, outcome))

    with suppress(EOFError, OSError):
        while True:
            number, method, argument = server.recv()
            if method == DISMISS:
                lodging.dismiss(number)
            else:
                threads.submit(answer, number, method, argument)
    os._exit(0)  # without waiting for thoughts
