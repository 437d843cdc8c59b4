"""The bots of one table."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from facedown.engine.bot import Bot
from facedown.engine.errors import FacedownError
from facedown.engine.game import Game
from facedown.engine.kit import Json
from facedown.loading.ruleset import Ruleset, registry_of
from facedown.table.seats import BotRecipe, Seat, SeatedBot

_stand_in_makers: list[Callable[[Ruleset, str], Any]] = []


class StandIn(Bot):
    """Passes every call on to a bot that lives elsewhere."""

    def dismiss(self) -> None:
        """Let go of that bot, even in the middle of a thought."""


@contextmanager
def stand_ins(maker: Callable[[Ruleset, str], Callable[..., StandIn]]) -> Iterator[None]:
    """Meanwhile, `maker` gives what takes the place of a bot's class, at any table."""
    _stand_in_makers.append(maker)
    try:
        yield
    finally:
        _stand_in_makers.remove(maker)


@dataclass
class Thought:
    """A bot's choice, which another thread can work out while the table is in use."""

    seat: int
    move: Callable[[], str]
    is_void: bool = False
    """Set once the position has been taken back, the bot has lost its seat, or the table closed."""
    _outcome: str | FacedownError = ""

    def think(self) -> None:
        """Work the move out, unless nobody wants it any more."""
        try:
            self._outcome = "" if self.is_void else self.move()
        except FacedownError as error:
            self._outcome = error

    def outcome(self) -> str:
        """The move that `think` found. Raises what it ran into."""
        if isinstance(self._outcome, FacedownError):
            raise self._outcome
        return self._outcome


class TableBots:
    """Keeps each bot told of what its seat witnesses."""

    def __init__(self, ruleset: Ruleset, seats: Sequence[Seat], seed: int) -> None:
        self._ruleset, self._seed = ruleset, seed
        self._specs = {number: seat.bot for number, seat in enumerate(seats) if seat.bot}
        self._bots = {number: self._new_bot(number, spec) for number, spec in self._specs.items()}
        self._thought: Thought | None = None
        self.memories: Json = {}
        """By seat: what each bot remembered when it was last told something."""

    def __contains__(self, seat: int | None) -> bool:
        return seat in self._bots

    def choose(self, game: Game) -> str:
        """The move of the bot whose turn it is."""
        return self._bots[game.seat].choose(game)

    def begin_thought(self, game: Game) -> Thought:
        """The same, for later."""
        seated, own = self._bots[game.seat], game.copy()
        self._thought = Thought(game.seat, lambda: seated.choose(own))
        return self._thought

    def observe(self, game: Game, since: int) -> None:
        """Tell each bot of the events from index `since` on."""
        self._thought = None
        for seat, seated in self._bots.items():
            if seated.bot.watches:
                seated.observe(game.events(seat, since))
        self.memories = {str(seat): seated.bot.save() for seat, seated in self._bots.items()}

    def restore(self, memories: Json) -> None:
        """Go back to what `memories` once was."""
        self.memories = memories
        if thought := self._thought:  # that bot cannot be interrupted, so another takes its place
            fresh = self._new_bot(thought.seat, self._specs[thought.seat])
            self._dismiss(thought.seat)
            self._bots[thought.seat] = fresh
        for seat, seated in self._bots.items():
            seated.bot.load(memories[str(seat)])

    def replace(self, seat: int, spec: str | None, game: Game) -> None:
        """Seat another bot, or none. It is told all that the seat has witnessed so far."""
        seated = None if spec is None else self._new_bot(seat, spec)
        if seated and seated.bot.watches:
            seated.observe(game.events(seat))
        self._dismiss(seat)
        self._bots.pop(seat, None)
        self.memories = {key: each for key, each in self.memories.items() if key != str(seat)}
        if spec and seated:
            self._specs[seat], self._bots[seat] = spec, seated
            self.memories[str(seat)] = seated.bot.save()

    def close(self) -> None:
        """Nothing more will be played."""
        for seat in self._bots:
            self._dismiss(seat)

    def _new_bot(self, seat: int, spec: str) -> SeatedBot:
        recipe = BotRecipe.read(spec, registry_of(self._ruleset))
        if _stand_in_makers:
            recipe = replace(recipe, kind=_stand_in_makers[-1](self._ruleset, recipe.spec))
        return SeatedBot(recipe, self._ruleset.rules, seat, self._seed)

    def _dismiss(self, seat: int) -> None:
        if self._thought and self._thought.seat == seat:
            self._thought.is_void, self._thought = True, None
        if seat in self._bots and isinstance(bot := self._bots[seat].bot, StandIn):
            bot.dismiss()
