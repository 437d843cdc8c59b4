"""The positions that a table can go back to."""

from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Self

from facedown.engine.game import Game
from facedown.engine.kit import Json
from facedown.loading.migrations.memories import upgraded_memories
from facedown.loading.ruleset import Ruleset

MAX_UNDO = 50


@dataclass
class Checkpoint:
    """The game and the bots' memories between two moves."""

    game: Game
    bots: Json
    events: int
    is_from_a_save: bool = False
    """Such a game lacks its history, which a bot needs."""

    @classmethod
    def read(cls, saved: Json, ruleset: Ruleset) -> Self:
        """From `as_saved`."""
        position = saved["position"]
        game = ruleset.restore(position)
        bots = upgraded_memories(saved["bots"], ruleset.rules.kit, game.sides)
        return cls(game, bots, position["first_event"], True)

    @cached_property
    def as_saved(self) -> Json:
        """Worked out once, although it is saved again with each further move of the run."""
        return {"position": self.game.to_json(events=False), "bots": self.bots}


def last_run(positions: list[Checkpoint]) -> list[Checkpoint]:
    """Those before the last mover's own moves in a row. Any earlier one has been acted on."""
    run = takewhile(lambda each: each.game.seat == positions[-1].game.seat, reversed(positions))
    return [*run][::-1]
