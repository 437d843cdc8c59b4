"""What the grammar itself provides: numbers, variables, cell names, lists and several keys."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from facedown.engine.numbers import Number
from facedown.engine.program import UNVERIFIED, Reads
from facedown.engine.state import State
from facedown.language.english import a
from facedown.language.nodes import as_number, slug
from facedown.language.words import Condition, Measure, Mention, Name, Selector, Word
from facedown.text.lists import listed

_PLAIN_NOUNS = ("tile", "tiles", "place", "space")
_spelt = lru_cache(maxsize=256)(as_number)  # such as the faces of a die


def clauses_of(parts: Sequence[Condition], conjunction: str, is_so: bool) -> list[str]:
    """The conditions, or their opposites, each in brackets if another conjunction joins its own."""
    clauses = []
    for part in parts:
        clause = part.describe() if is_so else part.describe_opposite()
        is_mixed = len(parts) > 1 and part.conjunction(is_so) not in ("", conjunction)
        clauses.append(f"({clause})" if is_mixed else clause)
    return clauses


def is_alike(first: object, second: object) -> bool:
    """Whether two words, or two values of a parameter, mean the same."""
    return bool(_meaning(first) == _meaning(second))


def _meaning(value: Any) -> Any:
    if isinstance(value, list):
        return [_meaning(item) for item in value]
    if isinstance(value, Name) and not isinstance(value, Word):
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
        return f"this rule is in use (here it is{'' if self.truth else ' not'})"

    def describe_opposite(self) -> str:
        return Truth(not self.truth).describe()

    def as_constant(self) -> bool:
        return self.truth


@dataclass
class NumberVariable(Measure):
    """`$name`, for a number. A name counts as the number that it spells, or else as 0."""

    name: str
    reads = Reads.VARIABLES
    mention = Mention()

    def value(self, state: State, side: int) -> Number:
        value = state.recall(self.name)
        return (_spelt(value) if isinstance(value, str) else as_number(value)) or 0

    def as_name(self, state: State) -> str | None:
        value = state.recall(self.name)
        return value if isinstance(value, str) else None

    def describe(self) -> str:
        return self.mention.phrase

    describe_amount = describe


@dataclass
class WorkedOutName(Word, Name):
    """A name that a measure gives, such as `$card.suit`. Like a variable's, it is known in play."""

    measure: Measure
    reads, variable, text, adds_no_clause = Reads.NOTHING, True, "", True

    def get(self, state: State) -> str | None:
        if hasattr(self.measure, "names"):
            return self.measure.as_name(state)
        return slug(str(self.measure.value(state, state.me)))

    def could_be(self) -> Sequence[str]:
        return getattr(self.measure, "names", ())

    def describe(self) -> str:
        return self.measure.describe_amount()


@dataclass
class CellsVariable(Selector):
    """`$name`, for cells."""

    name: str
    reads = Reads.VARIABLES
    mention = Mention()
    names_a_zone = picks_places = True

    def select(self, state: State, among: int) -> int:
        return among & (state.recall(self.name) or 0)

    select_among = select

    def cells(self, state: State) -> int:
        return state.recall(self.name) or 0

    def picks_any(self, state: State) -> bool:
        return state.has_cells(self.name)

    def zones_searched(self, state: State) -> int:
        return self.cells(state) | self.kit.grid.everywhere

    def describe(self) -> str:
        return f"{'in the place of' if self.picks_one else 'among'} {self.describe_whole()}"

    @property
    def picks_one(self) -> bool:  # type: ignore[override]
        return self.mention.is_single

    def phrase(self, noun: str) -> str:
        mention = self.mention
        if mention.label and not mention.is_topic and noun in _PLAIN_NOUNS:
            return f"{mention.label} {noun}"
        return super().phrase(noun)

    def describe_whole(self, as_subject: bool = False) -> str:
        if not self.mention.is_topic:
            return self.mention.phrase
        return "it" if self.picks_one else "they" if as_subject else "them"

    def describe_presence(self, is_so: bool = True) -> str:
        if self.mention.is_topic:
            return f"there is {'such a' if is_so else 'no such'} tile"
        if self.mention.phrase.startswith("the tile you "):
            return f"{self.mention.phrase.removeprefix('the tile ')} {'a' if is_so else 'no'} tile"
        return super().describe_presence(is_so)


@dataclass
class OneCell(Selector):
    """A cell by name, on any board with rows. By itself it is the main grid's, if that has one."""

    name: str
    names_a_zone: bool
    reads = Reads.NOTHING
    picks_one = picks_places = True

    def select(self, state: State, among: int) -> int:
        return among & state.layout.cells_called(self.name)

    def zones_searched(self, state: State) -> int:
        if not self.names_a_zone:
            return self.kit.grid.everywhere
        boards = state.layout.touched(state.layout.cells_called(self.name))
        return sum(board.cells for board in boards if board.owner in (None, state.me))

    def describe(self) -> str:
        return f"in {self.name}"


@lru_cache(maxsize=16)
def _every_face(count: int) -> Set[int]:
    return frozenset(range(count))


def _searched_by(selectors: Sequence[Selector], state: State) -> int:
    cells = 0
    for selector in selectors:
        cells |= selector.zones_searched(state)
    return cells


def _how_late(part: Selector) -> tuple[bool, bool]:
    """So that no needless face is seen, and no condition is tried on a needless cell."""
    return bool(part.tries_with), part.tests_only_faces


@dataclass
class EverySelector(Selector):
    """Several selectors in one mapping: all must apply. With none, everything qualifies."""

    parts: Sequence[Selector]
    reads = Reads.NOTHING

    def __post_init__(self) -> None:
        self._guides = [part for part in self.parts if part.names_a_zone]
        self.names_a_zone = bool(self._guides)
        self.tests_only_faces = all(part.tests_only_faces for part in self.parts)
        self._in_order = list(self.parts)
        if not any(part.reads & UNVERIFIED for part in self.parts):  # theirs may matter
            self._in_order.sort(key=_how_late)
        self._first_leads = len(self._guides) == 1 and self._guides[0] is self._in_order[0]
        self._others = self._in_order[1:]

    def faces_wanted(self, state: State) -> Set[int]:
        faces = _every_face(len(self.kit.tiles))
        for part in self.parts:
            faces &= part.faces_wanted(state)
        return faces

    def may_pick(self, face: int) -> bool:
        return all(part.may_pick(face) for part in self.parts)

    def zones_searched(self, state: State) -> int:
        return _searched_by(self._guides, state) if self._guides else self.kit.grid.everywhere

    def select(self, state: State, among: int) -> int:
        for part in self._in_order:
            among = part.select(state, among)
        return among

    def select_among(self, state: State, among: int) -> int:
        among &= self.zones_searched(state) if self._guides else self.kit.grid.everywhere
        return self.select(state, among) if self.parts else among

    def cells(self, state: State) -> int:
        if not self._first_leads:
            return self.select(state, self.zones_searched(state))
        cells = self._in_order[0].cells(state)  # as in `{in: $flipped, type: sun}`
        for part in self._others:
            cells = part.select(state, cells)
        return cells

    def describe(self) -> str:
        return listed([part.describe() for part in self.parts])

    def phrase(self, noun: str) -> str:
        for part in self.parts:
            noun = part.phrase(noun)
        return noun

    @property
    def picks_one(self) -> bool:  # type: ignore[override]
        return any(part.picks_one for part in self.parts)

    def describe_whole(self, as_subject: bool = False) -> str:
        if not self.picks_one:
            return super().describe_whole()
        one, test = self._one_and_its_test()
        return f"{one.describe_whole(as_subject)} (if it is {test})"

    def describe_presence(self, is_so: bool = True) -> str:
        if not self.picks_one:
            return super().describe_presence(is_so)
        one, test = self._one_and_its_test()
        subject = one.describe_whole(as_subject=True)
        if test.startswith(("at ", "in ")):
            subject = one.describe_place() or subject
        elif one.describe_place() and all(part.picks_places for part in self.parts):
            subject = f"the {one.phrase('place')}"
        if test.startswith("not ") and " and " not in test:
            is_so, test = not is_so, test.removeprefix("not ")
        elif not is_so and " and " in test:
            test = f"({test})"
        return f"{subject} is {'' if is_so else 'not '}{test}"

    def _one_and_its_test(self) -> tuple[Selector, str]:
        """The part that picks a single tile, and what the others ask of that tile."""
        one = next(part for part in self.parts if part.picks_one)
        others = [part for part in self.parts if part is not one]
        phrase = EverySelector(others).phrase("tile")
        is_after_the_noun = f"{phrase} ".startswith("tile ")
        return one, listed([part.describe() for part in others]) if is_after_the_noun else a(phrase)


@dataclass
class AnySelector(Selector):
    """A list of selectors: one must apply."""

    parts: Sequence[Selector]
    reads = Reads.NOTHING

    def __post_init__(self) -> None:
        self.names_a_zone = any(part.names_a_zone for part in self.parts)
        self._is_mixed = self.names_a_zone and not all(part.names_a_zone for part in self.parts)
        self.tests_only_faces = all(part.tests_only_faces for part in self.parts)

    def faces_wanted(self, state: State) -> Set[int]:
        return set().union(*(part.faces_wanted(state) for part in self.parts))

    def may_pick(self, face: int) -> bool:
        return any(part.may_pick(face) for part in self.parts)

    def zones_searched(self, state: State) -> int:
        if not self._is_mixed:
            return _searched_by(self.parts, state)
        grid = self.kit.grid.everywhere
        # A part that names no zone must not be tried on the zones that the others name.
        for part in (part for part in self.parts if part.names_a_zone):
            grid |= part.cells(state)
        return grid

    def select(self, state: State, among: int) -> int:
        found = 0
        for part in self.parts:
            found |= part.select(state, among)
        return found

    def select_among(self, state: State, among: int) -> int:
        if self._is_mixed:
            return super().select_among(state, among)
        found = 0
        for part in self.parts:
            found |= part.select_among(state, among)
        return found

    def cells(self, state: State) -> int:
        if self._is_mixed:
            return super().cells(state)
        found = 0
        for part in self.parts:
            found |= part.cells(state)
        return found

    def describe(self) -> str:
        if any(len(getattr(part, "parts", ())) > 1 for part in self.parts):
            return "either " + ", or ".join(part.describe() for part in self.parts)
        phrases = [part.describe() for part in self.parts]
        if all(phrase.startswith("in ") for phrase in phrases):
            return f"in {listed([phrase.removeprefix('in ') for phrase in phrases], 'or')}"
        return listed(phrases, "or")

    def describe_whole(self, as_subject: bool = False) -> str:
        if all(isinstance(part, OneCell) for part in self.parts):
            names = [part.describe().removeprefix("in ") for part in self.parts]
            return f"the tile{'s' * (len(names) > 1)} in {listed(names)}"
        return listed([part.describe_whole(as_subject) for part in self.parts])

    def describe_presence(self, is_so: bool = True) -> str:
        if not all(part.names_a_zone for part in self.parts):
            return super().describe_presence(is_so)
        clauses = [part.describe_presence(is_so) for part in self.parts]
        return listed(clauses, "or" if is_so else "and")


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
        clauses = clauses_of(self._open_parts(), "and", True)
        is_long = any(" or " in clause or " and " in clause for clause in clauses)
        return ", and ".join(clauses) if is_long else listed(clauses)

    def describe_opposite(self) -> str:
        clauses = clauses_of(self._open_parts(), "or", False)
        return "either " * (len(clauses) > 1) + ", or ".join(clauses)

    def conjunction(self, is_so: bool) -> str:
        parts = self._open_parts()
        return parts[0].conjunction(is_so) if len(parts) == 1 else "and" if is_so else "or"

    def alternatives(self) -> tuple[str, Sequence[Condition]]:
        return "all of these are", self._open_parts()

    def as_constant(self) -> bool | None:
        known = {part.as_constant() for part in self.parts}
        return False if False in known else None if None in known else True

    def _open_parts(self) -> Sequence[Condition]:
        return [part for part in self.parts if not part.as_constant()] or self.parts
