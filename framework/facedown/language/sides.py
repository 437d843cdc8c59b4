"""Which sides a rule is about, and the zones that belong to them."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from facedown.engine.program import ABOUT_ME, Reads
from facedown.engine.state import State
from facedown.engine.zones import Zone
from facedown.language.forms import listed
from facedown.language.words import Condition, Measure, Selector, Word

_ABOUT_ME = ABOUT_ME | Reads.SIDE


def _playing(state: State, sides: list[int]) -> list[int]:
    dropped = state.order.dropped
    return [side for side in sides if side not in dropped] if dropped else sides


def _others(state: State) -> list[int]:
    return _playing(state, state.in_order(state.me)[1:])


NAMED: dict[str, tuple[str, int, Callable[[State], list[int]]]] = {
    "me": ("you", _ABOUT_ME, lambda state: [state.me]),
    "rivals": ("the other sides", _ABOUT_ME | Reads.TURNS, _others),
    "next": ("the next side", _ABOUT_ME | Reads.TURNS, lambda state: _others(state)[:1]),
    "previous": ("the side before", _ABOUT_ME | Reads.TURNS, lambda state: _others(state)[-1:]),
    "all": ("all sides", Reads.NOTHING, lambda state: state.in_order(state.me)),
    "playing": (
        "the sides that are still in",
        Reads.TURNS,
        lambda state: _playing(state, state.in_order(state.me)),
    ),
    "mover": ("the side whose turn it is", Reads.TURNS, lambda state: [state.turn_side]),
}
"""Each name's phrase, what it reads, and its sides."""


class Sides(Word):
    """A parameter that names some sides."""

    reads = Reads.NOTHING

    def get(self, state: State) -> list[int]:
        """The sides, in the order of play from the side in question."""
        raise NotImplementedError

    def phrase(self, noun: str) -> str:
        """`noun` as theirs, such as "your hand"."""
        whose = self.describe()
        owner = {"you": "your", "all sides": "any side's", "the other sides": "any other side's"}
        return f"{owner[whose]} {noun}" if whose in owner else f"the {noun} of {whose}"


@dataclass
class NamedSides(Sides):
    """One of `NAMED`."""

    name: str

    def __post_init__(self) -> None:
        _, self.reads, self._get = NAMED[self.name]

    def get(self, state: State) -> list[int]:
        return self._get(state)

    def describe(self) -> str:
        return NAMED[self.name][0]


@dataclass
class SideByNumber(Sides):
    """A side, counted from 1. In a smaller game there is none."""

    number: int

    def get(self, state: State) -> list[int]:
        return [self.number - 1] if self.number <= len(state.seats) else []

    def describe(self) -> str:
        return f"side {self.number}"


@dataclass
class SidesVariable(Sides):
    """`$name`, for sides."""

    name: str
    reads = Reads.VARIABLES

    def get(self, state: State) -> list[int]:
        return list(state.recall(self.name) or ())

    def describe(self) -> str:
        return f"\u201c{self.name}\u201d"


@dataclass
class AnySides(Sides):
    """A list of alternatives."""

    parts: list[Sides]

    def get(self, state: State) -> list[int]:
        return list(dict.fromkeys(side for part in self.parts for side in part.get(state)))

    def describe(self) -> str:
        return listed([part.describe() for part in self.parts])


@dataclass
class SiftedSides(Sides):
    """Those of some sides that meet a condition, and of those the ones that lead in a measure."""

    among: Sides
    but: Sides | None
    where: Condition | None
    most: Measure | None
    fewest: Measure | None

    def get(self, state: State) -> list[int]:
        left_out = self.but.get(state) if self.but else ()
        sides = [side for side in self.among.get(state) if side not in left_out]
        sides = [side for side in sides if self.where is None or self.where.holds(state, side)]
        for measure, best in ((self.most, max), (self.fewest, min)):
            if measure and sides:
                values = {side: measure.value(state, side) for side in sides}
                sides = [side for side in sides if values[side] == best(values.values())]
        return sides

    def describe(self) -> str:
        parts = (
            (self.where, "for whom"), (self.most, "with the most"), (self.fewest, "with the fewest")
        )  # fmt: skip
        clauses = "".join(f" {words} {part.describe()}" for part, words in parts if part)
        clauses = re.sub(r"\byou\b", "they", re.sub(r"\byour\b", "their", clauses))
        but = f" other than {self.but.describe()}" if self.but else ""
        return re.sub(r"^all sides", "the sides", self.among.describe()) + but + clauses


@dataclass
class ZoneCells(Selector):
    """A zone by name: a board's cells, or the tiles of a pile or a hand."""

    zone: Zone
    whose: Sides | None
    reads = Reads.GRID | Reads.AREAS | Reads.STACKS
    names_a_zone = True

    def __post_init__(self) -> None:
        self._is_mine = self.whose == NamedSides("me")

    def zones_searched(self, state: State) -> int:
        if self._is_mine:
            return state.layout.of_zone(self.zone.name)[state.me].cells
        if self.whose is None:
            return state.layout.zone_cells[self.zone.name]
        cells, regions = 0, state.layout.of_zone(self.zone.name)
        for side in self.whose.get(state):
            cells += regions[side].cells
        return cells

    def select(self, state: State, among: int) -> int:
        return among & self.zones_searched(state) & (state.occupied | state.layout.boards)

    select_among = select

    def cells(self, state: State) -> int:
        return self.zones_searched(state) & (state.occupied | state.layout.boards)

    def describe(self) -> str:
        name = (self.zone.title or self.zone.name).lower().removeprefix("the ")
        return f"in {self.whose.phrase(name)}" if self.whose else f"in the {name}"


def about_its_side(word: Condition | Measure) -> None:
    """Let the selectors and variables inside a word know which side it is being asked about."""

    def told(ask: Callable[[State, int], object]) -> Callable[[State, int], object]:
        def asked(state: State, side: int) -> object:
            before, state.subject = state.subject, side
            try:
                return ask(state, side)
            finally:
                state.subject = before

        return asked

    for method in ("holds", "distance") if isinstance(word, Condition) else ("value",):
        setattr(word, method, told(getattr(word, method)))
