"""Who is ahead, by a ruleset's endings and by nothing else."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple

from facedown.engine.errors import NoValue, RuleError
from facedown.engine.numbers import Number
from facedown.engine.program import Ending, Reads
from facedown.engine.state import State


class Yardstick(NamedTuple):
    """A measure of each side, with a weight that makes more better."""

    measure: Callable[[State, int], Number]
    weight: float
    reads: int

    def of(self, state: State, side: int, no_value: float = -inf) -> float:
        """`no_value` stands for such as an average of nothing."""
        try:
            return self.weight * self.measure(state, side)
        except NoValue:
            return no_value


class Aim:
    """What one ending gives the sides to play for."""

    def __init__(self, ending: Ending, state: State) -> None:
        """`state` is any position of the game."""
        self.ending = ending
        self.ranking = [Yardstick(s.value, sign, s.reads) for s, sign in ending.verdict.ranking()]
        """The measures that it ranks the sides by, tie-breaks last."""
        self.nearness = Yardstick(ending.when.distance, -1.0, ending.when.reads)
        """How near a side is to bringing it about."""
        self.winners = {0}
        """Unless it ranks, the sides that win if the first brings it about."""
        with suppress(RuleError):
            self.winners = set() if self.ranking else set(ending.verdict.winners(state, [0]))
        self.race = self.nearness._replace(weight=-1.0 if 0 in self.winners else 1.0)
        """Unless it ranks, `nearness` as a good or a bad thing."""

    @property
    def is_personal(self) -> bool:
        """Whether it can be nearer for one side than for another."""
        return bool(self.nearness.reads & Reads.SIDE)

    def standings(self, state: State) -> Sequence[float]:
        """By side, with more for better. Empty if it treats all sides alike."""
        sides = range(len(state.seats))
        if self.ranking:
            return [self.ranking[0].of(state, side) for side in sides]
        if (0 in self.winners) != (0 in self.ending.verdict.winners(state, [1])):
            return [self.race.of(state, side) for side in sides]
        still_in = self.ending.verdict.winners(state, sides)
        return [side in still_in for side in sides] if 0 < len(still_in) < len(sides) else []


def aims_of(state: State) -> list[Aim]:
    """One for each ending."""
    return [Aim(ending, state) for ending in state.rules.endings]
