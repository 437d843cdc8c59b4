"""A bot's stand-in at its table. So the other process gets just what the bot itself would."""

import pickle
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from typing import Any

from facedown.engine.errors import FacedownError
from facedown.engine.game import Sight
from facedown.engine.kit import Json
from facedown.engine.program import Rules
from facedown.loading.ruleset import Ruleset
from facedown.table.bots import StandIn, stand_ins
from facedown.web.server.bots.hosting import BotHost, BotSetup, CallResult
from facedown.web.server.bots.processes import BotProcess, BotProcesses, Dismissed, ProcessEnded
from facedown.web.server.bots.sights import pack

_SHARED_TRIES = 2
_numbers = count()


@contextmanager
def bots_in_other_processes() -> Iterator[BotProcesses]:
    """Meanwhile, every table of this process seats its bots there."""
    pool = BotProcesses()
    try:
        with stand_ins(lambda ruleset, spec: partial(RemoteBot, pool, ruleset, spec)):
            yield pool
    finally:
        pool.close()


class RemoteBot(StandIn):
    """The bot stays in one process. If that dies, it goes on in another, as from a save."""

    def __init__(
        self,
        pool: BotProcesses,
        ruleset: Ruleset,
        spec: str,
        rules: Rules,
        seat: int,
        seed: int,
        settings: Mapping[str, float],
    ) -> None:
        super().__init__(rules, seat, seed, settings)
        self._pool, self._setup = pool, BotSetup(ruleset, spec, seat, seed, settings)
        self._home: BotProcess | BotHost | None = None
        self._number = 0
        self._leave: Callable[[], object] = lambda: None
        self._latest: CallResult | None = None
        self._is_dismissed = False
        self._call(None)

    @property
    def watches(self) -> bool:  # type: ignore[override]
        return self._latest is None or self._latest.watches

    def observe(self, events: Sequence[Json]) -> None:
        self._call("observe", events)

    def choose(self, sight: Sight) -> str:
        move: str = self._call("choose", pack(sight))
        return move

    def save(self) -> Any:
        return self._latest and self._latest.memory

    def load(self, saved: Any) -> None:
        self._call("load", saved)

    def dismiss(self) -> None:
        self._is_dismissed = True
        self._leave()

    def _call(self, method: str | None, argument: Any = None) -> Any:
        for _ in range(_SHARED_TRIES):
            with suppress(ProcessEnded):
                return self._try(method, argument, self._pool.process_for, is_last=False)
        try:
            with self._pool.process_apart() as apart:
                return self._try(method, argument, lambda _: apart, is_last=True)
        except ProcessEnded:
            raise FacedownError("Its process keeps ending.") from None

    def _try(
        self, method: str | None, argument: Any, place: Callable[[int], BotProcess], is_last: bool
    ) -> Any:
        if self._is_dismissed:
            raise Dismissed
        if self._home is None or not self._home.is_alive:
            self._home = self._create(place, is_last)
        if self._is_dismissed:
            raise Dismissed
        if method is None:
            return None
        self._latest = self._home.call(self._number, method, argument)
        return self._latest.move

    def _create(self, place: Callable[[int], BotProcess], is_last: bool) -> BotProcess | BotHost:
        self._leave()
        number = self._number = next(_numbers)
        home: BotProcess | BotHost
        try:
            setup = self._setup._replace(ruleset=pickle.dumps(self._setup.ruleset))
            home = place(number)
            self._leave = weakref.finalize(self, home.dismiss, number)
            home.call(number, "prepare", setup)
        except Exception as error:
            if isinstance(error, Dismissed) or (isinstance(error, ProcessEnded) and not is_last):
                raise
            self._leave()
            home, setup = BotHost(), self._setup
            self._pool.warn(
                f"The bot '{setup.spec}' thinks in the server's own process, which slows other "
                f"tables. It cannot be loaded in another: {str(error) or 'that one ends.'}"
            )
        answer = home.call(number, "create", setup)
        self._latest = home.call(number, "load", self._latest.memory) if self._latest else answer
        return home
