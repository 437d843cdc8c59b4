"""What a few random games show of the pieces that are needed, where no rule declares it."""

from dataclasses import dataclass, field
from functools import lru_cache

from facedown.engine.chance import Chance
from facedown.engine.errors import FacedownError
from facedown.engine.game import state_of
from facedown.engine.state import State
from facedown.engine.zones import Zone
from facedown.loading.ruleset import Ruleset

_GAMES, _MOVES = 4, 400


@dataclass
class Trials:
    """What came up in them."""

    filled: set[Zone] = field(default_factory=set)
    """Where a tile lay."""
    marks: dict[Zone, dict[str, None]] = field(default_factory=dict)
    """What was written there."""
    has_failed: bool = False
    """`check` reports that. A game that is still being written can be printed."""

    def note(self, state: State) -> None:
        self.filled.update(region.zone for region in state.layout.touched(state.occupied))
        for mark in (mark for mark in state.marks if not mark.spot):
            self.marks.setdefault(state.layout.region(mark.cell).zone, {})[mark.text] = None


@lru_cache(maxsize=1)
def trials_of(ruleset: Ruleset) -> Trials:
    trials = Trials()
    for seed in range(_GAMES):
        try:
            game, chance = ruleset.new_game(seed=seed), Chance(seed)
            for _ in range(_MOVES):
                trials.note(state_of(game))
                if game.result:
                    break
                moves = game.legal_moves()
                game.play(moves[chance.below(len(moves))])
        except FacedownError:
            trials.has_failed = True
    return trials
