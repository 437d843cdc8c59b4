"""Random play without bots, for when only the course of the game matters."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from facedown.engine.chance import Chance, derive_seed
from facedown.engine.game import Game
from facedown.engine.imagining.nodes import Node

Position = TypeVar("Position", Game, Node)


def random_player(players: int, seed: int) -> Callable[[Game], str]:
    """Chooses as the random bots of `simulate` do, less the cost of each bot's sight."""
    chances = [Chance(derive_seed(seed, f"bot {seat}")) for seat in range(players)]

    def choose(game: Game) -> str:
        moves = game.legal_moves()
        return moves[chances[game.seat].below(len(moves))]

    return choose


def random_games(
    deal: Callable[[int], Position], most_moves: int
) -> Iterator[tuple[int, Position]]:
    """Each position of the games with the seeds 0, 1 and so on, after its seed.

    A new deal counts as a move. A `Game` is played on in place, so read it before the next.
    """
    chance, seed, position = Chance(0), 0, deal(0)
    yield seed, position
    for _ in range(most_moves):
        moves = position.state.moves if isinstance(position, Node) else position.legal_moves()
        if not moves:
            seed += 1
            position = deal(seed)
        elif isinstance(position, Node):
            position = position.after(moves[chance.below(len(moves))])
        else:
            position.play(moves[chance.below(len(moves))])
        yield seed, position
