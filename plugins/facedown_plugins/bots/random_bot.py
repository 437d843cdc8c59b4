"""The baseline that every other bot is measured against."""

from collections.abc import Mapping
from operator import index
from typing import Any

from facedown.plugin import Bot, Chance, Rules, Sight


class RandomBot(Bot):
    """Picks uniformly among the legal moves."""

    name = "random"
    watches = False

    def __init__(self, rules: Rules, seat: int, seed: int, settings: Mapping[str, float]) -> None:
        super().__init__(rules, seat, seed, settings)
        self.chance = Chance(seed)

    def choose(self, sight: Sight) -> str:
        return sight.moves[self.chance.below(len(sight.moves))]

    def save(self) -> Any:
        return [self.chance.counter, str(self.chance.pool)]

    def load(self, saved: Any) -> None:
        self.chance.counter, self.chance.pool = index(saved[0]), int(saved[1])
