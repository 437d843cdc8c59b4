"""Running means and their 95% intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

Z = 1.959964  # for 95% intervals
FEWEST_GAMES = 10
"""Below this, a figure settles nothing."""


@dataclass
class Mean:
    """A running mean."""

    count: int = 0
    total: Fraction = Fraction(0)
    squares: Fraction = Fraction(0)

    def add(self, value: Fraction | int) -> None:
        """Take in one more value."""
        self.count += 1
        if value:
            self.total += value
            self.squares += value * value

    def __iadd__(self, other: "Mean") -> "Mean":
        self.count += other.count
        self.total += other.total
        self.squares += other.squares
        return self

    @property
    def mean(self) -> float | None:
        """None when there is nothing to average."""
        return float(self.total / self.count) if self.count else None

    @property
    def deviation(self) -> float:
        """The sample standard deviation."""
        if self.count < 2:
            return 0.0
        return sqrt((self.squares - self.total**2 / self.count) / (self.count - 1))

    @property
    def standard_error(self) -> float:
        """How far the mean is likely to be off. It needs a value."""
        return self.deviation / sqrt(self.count)

    @property
    def independent(self) -> float:
        """How many independent values these are worth."""
        return self.count

    def interval(self) -> list[float] | None:
        """Student's 95% interval. A few values cannot show how far others may lie from them."""
        count = self.independent
        if self.mean is None or round(count) < FEWEST_GAMES:
            return None
        quantile = Z + 2.372 / (count - 1) + 3.4 / (count - 1) ** 2
        # However alike the values so far, this share of others may be one more or less.
        margin = max(quantile * self.standard_error, _wilson(0, count)[1])
        return [self.mean - margin, self.mean + margin]

    def wilson(self) -> list[float]:
        """The 95% interval of a rate. Unlike the normal one, it holds near 0 and 1."""
        return [0.0, 1.0] if self.mean is None else _wilson(self.mean, self.independent)


def even_rate(parts: Sequence[Mean]) -> tuple[float, list[float]]:
    """A rate and its interval, where each part counts alike however many values it has."""
    rate = float(sum(part.total / part.count for part in parts) / len(parts))
    return rate, _wilson(rate, len(parts) ** 2 / sum(1 / part.independent for part in parts))


def _wilson(rate: float, count: float) -> list[float]:
    pull = Z**2 / count
    centre = rate + pull / 2
    margin = Z * sqrt(rate * (1 - rate) / count + pull / (4 * count))
    low, high = (centre - margin) / (1 + pull), (centre + margin) / (1 + pull)
    return [max(min(low, rate), 0.0), min(max(high, rate), 1.0)]


class PooledMean(Mean):
    """Over samples that share their seeds. Its intervals hold however alike that makes them."""

    def __init__(self, parts: Sequence[Mean]) -> None:
        super().__init__(
            sum(part.count for part in parts),
            sum((part.total for part in parts), Fraction(0)),
            sum((part.squares for part in parts), Fraction(0)),
        )
        self._parts = parts

    @property
    def standard_error(self) -> float:
        """At worst the parts' errors all point the same way, and none cancels another."""
        spreads = ((p.count, (p if p.count > 1 else self).deviation) for p in self._parts)
        return sum(sqrt(count) * deviation for count, deviation in spreads) / self.count

    @property
    def independent(self) -> float:
        """For parts of one size, that size."""
        return (self.count / sum(sqrt(part.count) for part in self._parts)) ** 2
