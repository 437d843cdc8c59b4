"""Random play without bots, for when only the course of the game matters."""

from collections.abc import Callable

from facedown.engine.chance import Chance, derive_seed
from facedown.engine.game import Game


def random_player(players: int, seed: int) -> Callable[[Game], str]:
    """Chooses as the random bots of `simulate` do, less the cost of each bot's sight."""
    chances = [Chance(derive_seed(seed, f"bot {seat}")) for seat in range(players)]

    def choose(game: Game) -> str:
        moves = game.legal_moves()
        return moves[chances[game.seat].below(len(moves))]

    return choose
