"""Play by a bot with a memory, for what chance seldom comes to."""

from collections.abc import Callable

from facedown.engine.game import Game
from facedown.engine.program import Rules
from facedown.loading.registry import Registry
from facedown.table.seats import BotRecipe, SeatedBot

SKILLED_BOT = "perfect"


def skilled_player(
    registry: Registry, rules: Rules, players: int, seed: int
) -> Callable[[Game], str]:
    """Chooses for every seat. It can take over a game that is under way."""
    recipe = BotRecipe.read(SKILLED_BOT, registry)
    bots, heard = [SeatedBot(recipe, rules, seat, seed) for seat in range(players)], [0] * players

    def choose(game: Game) -> str:
        seat = game.seat
        events = game.events(seat, heard[seat])
        heard[seat] += len(events)
        bots[seat].observe(events)
        return bots[seat].choose(game)

    return choose
