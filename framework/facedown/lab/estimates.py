"""Figures with their 95% intervals, and when one is far enough out to raise an alarm."""

from dataclasses import dataclass
from fractions import Fraction
from math import hypot, log, sqrt

from facedown.lab.means import Mean, Z

ENOUGH_GAMES = 100
"""For a win rate to ten points either way."""
FEWEST_GAMES = 10
"""Below this, a figure settles nothing."""
RARE = 0.01
"""Fewer unfinished games than this share do not bear on the other figures."""
_FALSE_ALARMS = 0.05  # at most, among all the comparisons of one question
_STUDENT = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


@dataclass(frozen=True)
class Estimate:
    """A rate, or with `is_rate` false any other mean."""

    value: float
    low: float
    high: float
    games: int
    is_rate: bool = True

    @classmethod
    def rate(cls, mean: Mean) -> "Estimate":
        """For values from 0 to 1. Without any, the interval is all of that."""
        low, high = mean.wilson()
        return cls(mean.mean or 0.0, low, high, mean.count)

    @classmethod
    def share(cls, times: int, games: int) -> "Estimate":
        """For something that happened in some of the games."""
        return cls.rate(Mean(games, Fraction(times), Fraction(times)))

    @classmethod
    def average(cls, mean: Mean) -> "Estimate | None":
        """With Student's interval, which needs two values."""
        if mean.mean is None or mean.count < 2:
            return None
        freedom = mean.count - 1
        quantile = _STUDENT.get(freedom) or Z + 2.372 / freedom + 3.4 / freedom**2
        margin = quantile * mean.standard_error
        return cls(mean.mean, mean.mean - margin, mean.mean + margin, mean.count, is_rate=False)

    def __sub__(self, other: "Estimate") -> "Estimate":
        """For independent figures, by Newcombe's method."""
        gap = self.value - other.value
        low = gap - hypot(self.value - self.low, other.high - other.value)
        high = gap + hypot(self.high - self.value, other.value - other.low)
        return Estimate(gap, low, high, min(self.games, other.games), self.is_rate)

    def __str__(self) -> str:
        if self.low == self.high and not self.is_rate:
            return f"{self.value:,g} (in all {self.games:,} games)"
        word = percent if self.is_rate else lambda value: f"{value:,.1f}"
        return f"{word(self.value)} ({word(self.low)} to {word(self.high)})"

    def is_surely_above(self, bound: float, comparisons: int = 1) -> bool:
        """Whether a rate is above `bound` beyond doubt, when so many are looked at.

        Chernoff's bound holds for any number of games, and for split wins. Wilson's interval
        would cry wolf over the first two games of eight players.
        """
        if self.value <= bound or not 0 < bound < 1:
            return False
        sides = ((self.value, bound), (1 - self.value, 1 - bound))
        surprise = self.games * sum(seen * log(seen / due) for seen, due in sides if seen > 0)
        return surprise > log(comparisons / _FALSE_ALARMS)

    def is_surely_below(self, bound: float, comparisons: int = 1) -> bool:
        """The mirror of `is_surely_above`."""
        mirrored = Estimate(1 - self.value, 1 - self.high, 1 - self.low, self.games)
        return mirrored.is_surely_above(1 - bound, comparisons)

    def stands_out(self, fair: float, odds: float, sure_odds: float, comparisons: int = 1) -> bool:
        """Whether a rate has `odds` times the fair odds, and beyond doubt `sure_odds` times.

        Odds below 1 ask whether it is that much lower.
        """
        far, sure = with_odds(fair, odds), with_odds(fair, sure_odds)
        if odds > 1:
            return self.value >= far and self.is_surely_above(sure, comparisons)
        return self.value <= far and self.is_surely_below(sure, comparisons)


def with_odds(fair: float, odds: float) -> float:
    """The share with `odds` times the fair odds: one limit then suits any number of sides."""
    return fair * odds / (fair * odds + 1 - fair)


def widest_margin(games: int) -> float:
    """How far the interval of a win rate near a half reaches either way."""
    return Z / (2 * sqrt(games + Z**2))


def percent(rate: float) -> str:
    """In whole points, but nothing is rounded to 0% or 100% that is not."""
    if 1e-9 < rate < 0.01 or 0.99 < rate < 1 - 1e-9:
        return f"{min(max(rate, 0.001), 0.999):.1%}"
    return f"{abs(rate):.0%}"


def counted(number: int, noun: str) -> str:
    """Such as `1 game` and `2,000 games`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"
