"""The bots of one table."""

from collections.abc import Sequence

from facedown.engine.game import Game
from facedown.engine.kit import Json
from facedown.loading.ruleset import Ruleset, registry_of
from facedown.table.seats import BotRecipe, Seat, SeatedBot


class Bench:
    """Keeps each bot told of what its seat witnesses."""

    def __init__(self, ruleset: Ruleset, seats: Sequence[Seat], seed: int) -> None:
        self._ruleset, self._seed = ruleset, seed
        self._bots = {n: self._new_bot(n, seat.bot) for n, seat in enumerate(seats) if seat.bot}
        self.memories: Json = {}
        """By seat: what each bot remembered when it was last told something."""

    def __contains__(self, seat: int | None) -> bool:
        return seat in self._bots

    def choose(self, game: Game) -> str:
        """The move of the bot whose turn it is."""
        return self._bots[game.seat].choose(game)

    def observe(self, game: Game, since: int) -> None:
        """Tell each bot of the events from index `since` on."""
        for seat, seated in self._bots.items():
            if seated.bot.watches:
                seated.observe(game.events(seat, since))
        self._note_memories()

    def restore(self, memories: Json) -> None:
        """Go back to what `memories` once was."""
        self.memories = memories
        for seat, seated in self._bots.items():
            seated.bot.load(memories[str(seat)])

    def replace(self, seat: int, spec: str | None, game: Game) -> None:
        """Seat another bot, or none. It is told all that the seat has witnessed so far."""
        if spec is None:
            self._bots.pop(seat, None)
        else:
            seated = self._new_bot(seat, spec)
            if seated.bot.watches:
                seated.observe(game.events(seat))
            self._bots[seat] = seated
        self._note_memories()

    def _new_bot(self, seat: int, spec: str) -> SeatedBot:
        recipe = BotRecipe.read(spec, registry_of(self._ruleset))
        return SeatedBot(recipe, self._ruleset.rules, seat, self._seed)

    def _note_memories(self) -> None:
        self.memories = {str(seat): seated.bot.save() for seat, seated in self._bots.items()}
