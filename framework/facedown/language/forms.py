"""What the grammar itself provides: numbers, variables, cell names, lists and several keys."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from facedown.engine.numbers import Number
from facedown.engine.program import Reads
from facedown.engine.state import State
from facedown.language.nodes import as_number
from facedown.language.words import Condition, Measure, Name, Selector, Word

_spelt = lru_cache(maxsize=256)(as_number)  # such as the faces of a die


def listed(phrases: Sequence[str], conjunction: str = "and") -> str:
    """Phrases as an English list."""
    if len(phrases) < 2:
        return "".join(phrases)
    return f"{', '.join(phrases[:-1])} {conjunction} {phrases[-1]}"


def is_alike(first: object, second: object) -> bool:
    """Whether two words, or two values of a parameter, mean the same."""
    return bool(_meaning(first) == _meaning(second))


def _meaning(value: Any) -> Any:
    if isinstance(value, list):
        return [_meaning(item) for item in value]
    if isinstance(value, Name):
        return value.text, value.variable
    if not isinstance(value, Word):
        return value
    parts = [getattr(value, name) for name in getattr(value, "__dataclass_fields__", ())]
    return type(value), _meaning([*parts, *getattr(value, "given_arguments", {}).values()])


@dataclass
class Constant(Measure):
    """A number, as written."""

    number: Number
    reads = Reads.NOTHING

    def value(self, state: State, side: int) -> Number:
        return self.number

    def as_constant(self) -> Number:
        return self.number

    def ceiling(self) -> Number:
        return self.number

    def describe(self) -> str:
        return str(self.number)


@dataclass
class Truth(Condition):
    """True or false, as an option gives it."""

    truth: bool
    reads = Reads.NOTHING

    def holds(self, state: State, side: int) -> bool:
        return self.truth

    def describe(self) -> str:
        return f"its option is on, which here it is{'' if self.truth else ' not'}"


@dataclass
class NumberVariable(Measure):
    """`$name`, for a number. A name counts as the number that it spells, or else as 0."""

    name: str
    reads = Reads.VARIABLES

    def value(self, state: State, side: int) -> Number:
        value = state.recall(self.name)
        return (_spelt(value) if isinstance(value, str) else as_number(value)) or 0

    def as_name(self, state: State) -> str | None:
        value = state.recall(self.name)
        return value if isinstance(value, str) else None

    def describe(self) -> str:
        return f"\u201c{self.name}\u201d"


@dataclass
class CellsVariable(Selector):
    """`$name`, for cells."""

    name: str
    reads = Reads.VARIABLES
    names_a_zone = True

    def select(self, state: State, among: int) -> int:
        return among & (state.recall(self.name) or 0)

    select_among = select

    def cells(self, state: State) -> int:
        return state.recall(self.name) or 0

    def zones_searched(self, state: State) -> int:
        return self.cells(state) | self.kit.grid.everywhere

    def describe(self) -> str:
        return f"in \u201c{self.name}\u201d"


@dataclass
class OneCell(Selector):
    """A cell by name."""

    cell: int
    reads = Reads.NOTHING

    def select(self, state: State, among: int) -> int:
        return among & 1 << self.cell

    def describe(self) -> str:
        return f"in {self.kit.grid.names[self.cell]}"


def _searched_by(selectors: Sequence[Selector], state: State) -> int:
    cells = 0
    for selector in selectors:
        cells |= selector.zones_searched(state)
    return cells


@dataclass
class EverySelector(Selector):
    """Several selectors in one mapping: all must apply. With none, everything qualifies."""

    parts: Sequence[Selector]
    reads = Reads.NOTHING
    in_areas = True

    def __post_init__(self) -> None:
        self._guides = [part for part in self.parts if part.names_a_zone]
        self.names_a_zone = bool(self._guides)
        self.tests_only_faces = all(part.tests_only_faces for part in self.parts)
        self._first_leads = len(self._guides) == 1 and self._guides[0] is self.parts[0]
        self._others = self.parts[1:]

    def faces_wanted(self, state: State) -> Set[int]:
        return set(range(len(self.kit.tiles))).intersection(
            *(p.faces_wanted(state) for p in self.parts)
        )

    def zones_searched(self, state: State) -> int:
        return _searched_by(self._guides, state) if self._guides else self.kit.grid.everywhere

    def select(self, state: State, among: int) -> int:
        for part in self.parts:
            among = part.select(state, among)
        return among

    def select_among(self, state: State, among: int) -> int:
        among &= self.zones_searched(state) if self._guides else self.kit.grid.everywhere
        return self.select(state, among) if self.parts else among

    def cells(self, state: State) -> int:
        if not self._first_leads:
            return self.select(state, self.zones_searched(state))
        cells = self.parts[0].cells(state)  # as in `{in: $flipped, type: sun}`
        for part in self._others:
            cells = part.select(state, cells)
        return cells

    def select_held(self, state: State, side: int, among: int) -> int:
        for part in self.parts:
            among = part.select_held(state, side, among)
        return among

    def describe(self) -> str:
        return listed([part.describe() for part in self.parts])

    def phrase(self, noun: str) -> str:
        for part in self.parts:
            noun = part.phrase(noun)
        return noun


@dataclass
class AnySelector(Selector):
    """A list of selectors: one must apply."""

    parts: Sequence[Selector]
    reads = Reads.NOTHING
    in_areas = True

    def __post_init__(self) -> None:
        self.names_a_zone = any(part.names_a_zone for part in self.parts)
        self.tests_only_faces = all(part.tests_only_faces for part in self.parts)

    def faces_wanted(self, state: State) -> Set[int]:
        return set().union(*(part.faces_wanted(state) for part in self.parts))

    def zones_searched(self, state: State) -> int:
        grid, is_mixed = self.kit.grid.everywhere, not all(p.names_a_zone for p in self.parts)
        if not (self.names_a_zone and is_mixed):
            return _searched_by(self.parts, state)
        # A part that names no zone must not be tried on the zones that the others name.
        for part in (part for part in self.parts if part.names_a_zone):
            grid |= part.cells(state)
        return grid

    def select(self, state: State, among: int) -> int:
        found = 0
        for part in self.parts:
            found |= part.select(state, among)
        return found

    def select_held(self, state: State, side: int, among: int) -> int:
        found = 0
        for part in self.parts:
            found |= part.select_held(state, side, among)
        return found

    def describe(self) -> str:
        phrases = [part.describe() for part in self.parts]
        places = [phrase.removeprefix("in ") for phrase in phrases if phrase.startswith("in ")]
        others = [phrase for phrase in phrases if not phrase.startswith("in ")]
        return listed([f"in {listed(places, 'or')}"] * bool(places) + others, "or")


@dataclass
class EveryCondition(Condition):
    """Several conditions in one mapping or list: all must hold."""

    parts: Sequence[Condition]
    reads = Reads.NOTHING

    def holds(self, state: State, side: int) -> bool:
        for part in self.parts:
            if not part.holds(state, side):
                return False
        return True

    def distance(self, state: State, side: int) -> float:
        return sum(part.distance(state, side) for part in self.parts)

    def describe(self) -> str:
        clauses = [part.describe() for part in self.parts]
        is_long = any(" or " in clause for clause in clauses)
        return ", and ".join(clauses) if is_long else listed(clauses)
