"""Where the real bots are kept, and what they can be asked there."""

import pickle
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from facedown.engine.bot import Bot
from facedown.engine.program import Rules
from facedown.loading.ruleset import Ruleset, registry_of
from facedown.table.seats import BotRecipe
from facedown.web.bots.sights import unpack


class Arrival(NamedTuple):
    """All that a bot is made from. The seed is its own, not the game's."""

    ruleset: Ruleset | bytes
    """Pickled, for another process."""
    spec: str
    seat: int
    seed: int
    settings: Mapping[str, float]


class Answer(NamedTuple):
    """What came of a call."""

    move: Any = None
    memory: Any = None
    watches: bool = True


class Lodging:
    """The bots of one process, by number. Each gets one call at a time."""

    is_alive = True

    def __init__(self) -> None:
        self._bots: dict[int, tuple[Bot, Rules]] = {}

    def call(self, number: int, method: str, argument: Any) -> Answer:
        """`method` is one of a bot's, `arrive`, or `prepare`, which loads but runs no bot."""
        if method in ("prepare", "arrive"):
            kind, rules = _loaded(argument)
            if method == "prepare":
                return Answer()
            self._bots[number] = kind(rules, argument.seat, argument.seed, argument.settings), rules
        (bot, rules), move = self._bots[number], None
        if method == "choose":
            move = bot.choose(unpack(argument, rules))
        elif method != "arrive":
            getattr(bot, method)(argument)
        return Answer(move, bot.save(), bot.watches)

    def dismiss(self, number: int) -> None:
        """Forget a bot."""
        self._bots.pop(number, None)


def _loaded(arrival: Arrival) -> tuple[type[Bot], Rules]:
    ruleset = arrival.ruleset
    ruleset = _unpickled(ruleset) if isinstance(ruleset, bytes) else ruleset
    return BotRecipe.read(arrival.spec, registry_of(ruleset)).kind, ruleset.rules


@lru_cache(maxsize=16)
def _unpickled(pickled: bytes) -> Ruleset:
    """Tables of one game get one object, and so their bots share what they learn about it."""
    ruleset: Ruleset = pickle.loads(pickled)
    return ruleset
