"""Makes a die fall as an author wishes."""

from collections.abc import Mapping
from contextlib import suppress

from facedown.engine.errors import FacedownError
from facedown.engine.game import Game, state_of


def with_rolls(game: Game, move: str, wanted: Mapping[str, str]) -> tuple[Game, dict[str, str]]:
    """A game in which `move` rolls the `wanted` face of each die, and those that it does roll.

    The engine can fix only the next rolls, whichever dice those are. So the move is tried, and the
    rolls before a wanted one are fixed to what they were.
    """
    used: dict[str, str] = {}
    while waiting := wanted.keys() - used.keys():
        dice, rolled = state_of(game).rules.kit.dice, _rolls_of(game, move)
        first = next((n for n, (die, _) in enumerate(rolled) if die in waiting), None)
        if first is None:
            break
        die = rolled[first][0]
        used[die] = wanted[die]
        fixed = (dice[each].index(face) for each, face in (*rolled[:first], (die, used[die])))
        game = game.copy()
        state = state_of(game)
        state.fixed_outcomes = (*fixed, *state.fixed_outcomes[first + 1 :])
    return game, used


def _rolls_of(game: Game, move: str) -> list[tuple[str, str]]:
    trial = game.copy()
    with suppress(FacedownError):  # another roll may not run into it, and else the caller will
        trial.play(move)
    return [(record[3], record[4]) for record in state_of(trial).log if record[0] == "rolled"]
