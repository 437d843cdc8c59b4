"""What runs in a bots' process: the real bots, and the answers to their calls."""

from __future__ import annotations

import os
import pickle
import sys
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from threading import Lock
from typing import TYPE_CHECKING, Any, NamedTuple

from facedown.engine.bot import Bot
from facedown.engine.errors import FacedownError
from facedown.engine.program import Rules
from facedown.lab.process_pool import serve_parent
from facedown.loading.ruleset import Ruleset, registry_of
from facedown.table.seats import BotRecipe
from facedown.web.server.bots.sights import unpack

if TYPE_CHECKING:
    from multiprocessing.connection import _ConnectionBase

DISMISS = "dismiss"
_MOST_CALLS = 256


class BotSetup(NamedTuple):
    """All that a bot is made from. The seed is its own, not the game's."""

    ruleset: Ruleset | bytes
    """Pickled, for another process."""
    spec: str
    seat: int
    seed: int
    settings: Mapping[str, float]


class CallResult(NamedTuple):
    """What came of a call."""

    move: Any = None
    memory: Any = None
    watches: bool = True


class BotHost:
    """The bots of one process, by number. Each gets one call at a time."""

    is_alive = True

    def __init__(self) -> None:
        self._bots: dict[int, tuple[Bot, Rules]] = {}

    def call(self, number: int, method: str, argument: Any) -> CallResult:
        """`method` is one of a bot's, `create`, or `prepare`, which loads but runs no bot."""
        if method in ("prepare", "create"):
            kind, rules = _loaded(argument)
            if method == "prepare":
                return CallResult()
            self._bots[number] = kind(rules, argument.seat, argument.seed, argument.settings), rules
        (bot, rules), move = self._bots[number], None
        if method == "choose":
            move = bot.choose(unpack(argument, rules))
        elif method != "create":
            getattr(bot, method)(argument)
        return CallResult(move, bot.save(), bot.watches)

    def dismiss(self, number: int) -> None:
        """Forget a bot."""
        self._bots.pop(number, None)


def _loaded(setup: BotSetup) -> tuple[type[Bot], Rules]:
    ruleset = setup.ruleset
    ruleset = _unpickled(ruleset) if isinstance(ruleset, bytes) else ruleset
    return BotRecipe.read(setup.spec, registry_of(ruleset)).kind, ruleset.rules


@lru_cache(maxsize=16)
def _unpickled(pickled: bytes) -> Ruleset:
    """Tables of one game get one object, and so their bots share what they learn about it."""
    ruleset: Ruleset = pickle.loads(pickled)
    return ruleset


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


def serve(server: _ConnectionBase[Any, Any]) -> None:
    """Answer calls until the server ends. Each has a thread, so none waits for a long thought."""
    serve_parent()
    sys.setswitchinterval(0.001)
    host, sending, threads = BotHost(), Lock(), ThreadPoolExecutor(_MOST_CALLS)

    def answer(number: int, method: str, argument: bytes) -> None:
        try:
            outcome = pickle.dumps(host.call(number, method, pickle.loads(argument)))
        except BaseException as error:  # the server waits for an answer, also to `sys.exit`
            outcome = pickle.dumps(Failure.of(error))
        with sending:
            server.send((number, outcome))

    with suppress(EOFError, OSError):
        while True:
            number, method, argument = server.recv()
            if method == DISMISS:
                host.dismiss(number)
            else:
                threads.submit(answer, number, method, argument)
    os._exit(0)  # without waiting for thoughts
