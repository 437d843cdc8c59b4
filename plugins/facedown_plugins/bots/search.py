"""The bots' one search: it grows a graph of positions, and works their worths out backwards.

A horizon tells it which moves and chances to follow, where to stop, and what it is worth there.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator
from heapq import heappop, heappush
from math import fsum
from typing import Generic, TypeVar

SETTLED, _MOST_SWEEPS = 1e-6, 300

Step = TypeVar("Step", bound=Hashable)
"""A node, with whatever a horizon must know of how it was reached."""
T = TypeVar("T")

Ways = dict[str, list[tuple[float, T]]]
"""By move: where it may lead, with the odds."""
Worth = tuple[float, ...]
"""By camp. A camp is the sides that are taken to want the same."""


class OutOfReach(Exception):
    """A horizon has met something that it cannot stand for."""


class Position:
    """All steps with the same key share one."""

    __slots__ = "camp", "urgency", "ways", "worth"

    def __init__(self, worth: Worth, urgency: float | None = None, camp: int = 0) -> None:
        """The search goes on from the most urgent first, and not at all without an `urgency`."""
        self.worth, self.urgency, self.camp = worth, urgency, camp
        self.ways: Ways[Position] = {}


class Horizon(ABC, Generic[Step]):
    """How far and how widely to look."""

    def key(self, step: Step) -> Hashable:
        """The same for steps that need to be searched only once."""
        return step

    @abstractmethod
    def position(self, step: Step) -> Position:
        """With what it is worth if the search goes no further."""

    @abstractmethod
    def ways(self, step: Step) -> Ways[Step]:
        """The moves to follow."""

    def worth(self, position: Position) -> Worth:
        """By the way that is best for the camp that is to move."""
        ways, camp = position.ways.values(), position.camp
        best = max(ways, key=lambda way: worth_of(way, camp))
        return tuple([worth_of(best, each) for each in range(len(position.worth))])


class Search(Generic[Step]):
    """What it has found serves each later question that is put to it."""

    def __init__(self, horizon: Horizon[Step]) -> None:
        self._horizon = horizon
        self.positions: dict[Hashable, Position] = {}
        self._waiting: list[tuple[float, int, Position, Step]] = []
        self._unsettled: dict[Position, None] = {}

    def values(self, ways: Ways[Step]) -> dict[str, float]:
        """What these ways are worth to the first camp, searched as far as the horizon goes."""
        return {move: worth_of(way) for move, way in self.settled(ways).items()}

    def settled(self, ways: Ways[Step]) -> Ways[Position]:
        """The positions that they lead to, searched so."""
        reached = self._reach(ways)
        while self.grow():
            pass
        self.settle()
        return reached

    def at(self, step: Step) -> Position:
        """Its position, which is added if it is new."""
        key = self._horizon.key(step)
        if (position := self.positions.get(key)) is None:
            position = self.positions[key] = self._horizon.position(step)
            if position.urgency is not None:
                heappush(self._waiting, (-position.urgency, len(self.positions), position, step))
        return position

    def grow(self) -> Position | None:
        """Follow the moves of the most urgent position, if any is left, and return it."""
        if not self._waiting:
            return None
        _, _, position, step = heappop(self._waiting)
        position.ways, position.urgency = self._reach(self._horizon.ways(step)), None
        if position.ways:
            self._unsettled[position] = None
        return position

    def settle(self) -> None:
        """Work the worths out, of the graph as far as it has grown."""
        for _ in self.sweeps() if self._unsettled else ():
            pass

    def sweeps(self) -> Iterator[int]:
        """The same, again while play in circles changes them. Yields the size of each sweep."""
        order, has_circles = self._later_first()
        for _ in range(_MOST_SWEEPS if has_circles else 1):
            change = 0.0
            for position in order:
                before, position.worth = position.worth, self._horizon.worth(position)
                change = max(change, abs(position.worth[position.camp] - before[position.camp]))
            yield len(order)
            if change < SETTLED:
                return

    def _reach(self, ways: Ways[Step]) -> Ways[Position]:
        return {move: [(odds, self.at(step)) for odds, step in way] for move, way in ways.items()}

    def _later_first(self) -> tuple[list[Position], bool]:
        """Each unsettled position after all that follow it, and whether some follow themselves."""
        unsettled, self._unsettled = self._unsettled, {}
        order, has_circles = list[Position](), False
        path: dict[Position | None, Iterator[Position]] = {None: iter([*unsettled])}
        while path:
            last = next(reversed(path))
            for to in path[last]:
                has_circles |= to in path
                if to in unsettled:
                    del unsettled[to]
                    path[to] = (each for way in to.ways.values() for _, each in way)
                    break
            else:
                del path[last]
                order += [last] if last else []
        return order, has_circles


def worth_of(way: list[tuple[float, Position]], camp: int = 0) -> float:
    """The mean, by the odds."""
    return fsum([odds * to.worth[camp] for odds, to in way])
