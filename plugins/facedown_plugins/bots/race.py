"""Tries some options in the same imagined games, and drops each once it has fallen behind."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from math import fsum, inf, sqrt
from typing import Generic, TypeVar

from facedown.plugin import Node
from facedown_plugins.bots import weights

T = TypeVar("T", bound=Hashable)

Plans = dict[str, float]
"""A move's value under "", or the value of each move that may follow it."""


class Race(Generic[T]):
    """Plans are averaged before the best is taken, as a bot cannot tell the worlds apart."""

    def __init__(self, first: Mapping[T, Plans]) -> None:
        """`first` are the results in one world."""
        self._results = {o: {plan: [v] for plan, v in plans.items()} for o, plans in first.items()}
        self._running = [*first]
        self.worlds = 1

    def run(
        self,
        worlds: Iterable[Node],
        trial: Callable[[Node, T], Plans],
        slack: float,
        adjusted: Callable[[dict[T, float]], dict[T, float]] = dict,
        fewest: int = weights.FEWEST_WORLDS,
    ) -> None:
        """Go on until no option can gain more than `slack` on the leader, or the worlds run out."""
        for world in worlds:
            self.worlds += 1
            for option in self._running:
                plans = trial(world, option)
                best = max(plans.values())
                for plan, results in self._results[option].items():
                    results.append(plans.get(plan, best))
            if self.worlds >= fewest:
                values = adjusted(self.values())
                leader = max(self._running, key=values.__getitem__)
                self._running = [
                    each
                    for each in self._running
                    if each == leader
                    or values[each] + weights.ERRORS * self.error(each, leader)
                    > values[leader] + slack
                ]
                if len(self._running) == 1:
                    return

    def values(self) -> dict[T, float]:
        """One that was dropped stays as far behind as it was in the worlds that it was tried in."""
        longest = self._best(self._running[0])
        mean = fsum(longest) / len(longest)
        gaps = {o: self._gaps(self._best(o), longest) for o in self._results}
        return {o: round(mean + fsum(gap) / len(gap), 9) for o, gap in gaps.items()}

    def error(self, one: T, other: T) -> float:
        """The standard error of the gap between two options."""
        gaps = self._gaps(self._best(one), self._best(other))
        mean = fsum(gaps) / len(gaps)
        return sqrt(fsum([(gap - mean) ** 2 for gap in gaps]) + weights.DOUBT**2) / len(gaps)

    def _best(self, option: T) -> list[float]:
        return max(self._results[option].values(), key=fsum)

    @staticmethod
    def _gaps(one: list[float], other: list[float]) -> list[float]:
        return [a - b for a, b in zip(one, other, strict=False)]


def tied(values: Mapping[T, float]) -> list[T]:
    """The best options."""
    least = max(values.values()) - weights.AS_GOOD
    return [option for option in values if values[option] >= least]


def best_few(values: Mapping[T, float], most: int, behind: float = inf) -> list[T]:
    """The best first, and none that is further behind than that."""
    ranked = sorted(values, key=values.__getitem__, reverse=True)[:most]
    return [option for option in ranked if values[option] >= values[ranked[0]] - behind]


def slack_of(stake: float, work: float) -> float:
    """A gain that is too small to be worth more work, beside what a win is worth."""
    return weights.SLACK * stake / max(work, weights.QUICK)
