"""Selectors that test faces. They match only tiles that the player can see."""

from collections.abc import Collection, Iterable, Sequence, Set
from operator import eq, ge, gt, le, lt
from typing import Any, TypeVar

from facedown.plugin import (
    FaceTest,
    Kit,
    Matching,
    Measure,
    Name,
    Number,
    Problem,
    Reads,
    Region,
    Selector,
    State,
    as_number,
    english,
    listed,
    param,
    slug,
    suggest,
)
from facedown_plugins.phrasing import (
    PAIRS,
    amount,
    one_of,
    the,
)

T = TypeVar("T")

SEEN = Reads.GRID | Reads.FACES | Reads.AREAS
_NO_FACES: Set[int] = frozenset()


def trait_name(value: str | int | None) -> str:
    """A trait's value as YAML names it."""
    return "" if value is None else str(value) if isinstance(value, int) else slug(value)


def values_by_face(kit: Kit, trait: str) -> tuple[Any, ...]:
    """The value of a trait on each face, or None."""
    return tuple(tile.trait(trait) for tile in kit.tiles)


def seen_values(state: State, cells: int, by_face: Sequence[T], every: bool = False) -> list[T]:
    """What a table says of each tile among `cells` that a rule can test."""
    values = []
    for face in state.seen_faces(cells, every):
        values.append(by_face[face])
    return values


def faces_by_value(kit: Kit, trait: str) -> dict[Any, set[int]]:
    """The faces that have each value of a trait, as YAML names it.

    Players know an art by its first tile, so whatever matches that one counts too.
    """
    faces: dict[str, set[int]] = {}
    partners = kit.matching(trait).partners
    for face, tile in enumerate(kit.tiles):
        value = trait_name(tile.trait(trait))
        if value not in faces:
            faces[value] = set(partners[face])
        faces[value].add(face)
    return faces


def with_their_tiles(kit: Kit, faces: Set[int]) -> Set[int]:
    """A tile that is not laid out shows all that its cells do, as they were written."""
    if len(kit.tiles) == kit.poses.wholes:
        return faces
    parts = (kit.tiles[face].part for face in faces)
    return faces | {part.whole for part in parts if part and not (part.turn or part.is_mirrored)}


def unknown_value(trait: str, name: Name, values: Collection[str]) -> Iterable[Problem]:
    """A doubt, if a name that is written out is none of a trait's values."""
    if not name.variable and name.text not in values:
        hint = suggest(name.text, filter(None, values))
        yield Problem(name.place, f"No tile has the {trait} '{name.text}'.{hint}")


def numbers_by_face(kit: Kit, trait: str) -> dict[int, Number]:
    """The faces whose trait is a number. There must be some."""
    numbers = {face: as_number(tile.trait(trait)) for face, tile in enumerate(kit.tiles)}
    if found := {face: number for face, number in numbers.items() if number is not None}:
        return found
    raise ValueError(f"This needs numbers, but no tile has one as its {trait}.")


class Trait(FaceTest):
    """Tiles with a value of a trait. `points: 3` is short for this. Also in areas."""

    word = "trait"
    example = "trait: {name: points, is: 3}"

    name: str = param.piece("Which trait.", "trait")
    is_: list[Name] = param.names("The value, or a list of which any will do.")

    def prepare(self) -> None:
        by_value = faces_by_value(self.kit, self.name).items()
        self._faces = {value: with_their_tiles(self.kit, faces) for value, faces in by_value}
        self._varying = [name for name in self.is_ if name.variable]
        written = (self._faces.get(name.text, ()) for name in self.is_ if not name.variable)
        self._fixed: Set[int] = set().union(*written)

    def doubts(self) -> Iterable[Problem]:
        for name in self.is_:
            yield from unknown_value(self.name, name, self._faces)

    def faces_wanted(self, state: State) -> Set[int]:
        faces = self._fixed
        for name in self._varying:
            more = self._faces.get(name.get(state), _NO_FACES)
            faces = faces | more if faces else more
        return faces

    def may_pick(self, face: int) -> bool:
        return bool(self._varying) or face in self._fixed

    def select(self, state: State, among: int) -> int:
        return state.matching(among, self.faces_wanted(state) if self._varying else self._fixed)

    def describe(self) -> str:
        trait, value = english.spoken(self.name), self._values()
        if self.name == "art":
            return f"showing {value}"
        if not self._varying:
            return f"of {trait} {value}"
        if value.startswith((f"the {trait} of ", f"the {trait} on ")):
            return f"whose {trait} is that{value.removeprefix(f'the {trait}')}"
        is_named = value.startswith(f"the {trait} ")
        return f"of {value}" if is_named else f"whose {trait} is {value}"

    def phrase(self, noun: str) -> str:
        are_words = all(name.text[:1].isalpha() for name in self.is_)
        if self.name in ("art", "type") and not self._varying and are_words:
            return f"{self._values()} {noun}"
        if not (are_words or self._varying or self.name == "art"):
            test = f"whose {english.spoken(self.name)} is {self._values()}"
            return f"{noun}{', and' * (' whose ' in noun)} {test}"
        if " whose " in noun:  # or it would seem to be about the last tile that was spoken of
            return f"{noun}, and {self.describe()}"
        return super().phrase(noun)

    def _values(self) -> str:
        return listed([name.describe() for name in self.is_], "or")


class Type(Trait):
    """Tiles of a type. Also in areas."""

    word = name = "type"
    example = "type: sun"


class Art(Trait):
    """Tiles with an art. Also in areas."""

    word = name = "art"
    example = "art: lion"


class TraitRange(FaceTest):
    """Tiles whose trait is within bounds. `points: {at_least: 2}` is short for this."""

    word = "valued"
    example = "valued: {trait: points, at_least: 2}"

    trait: str = param.piece("Which trait.", "trait")
    at_least: Measure | None = param.number("The lowest value.", None)
    at_most: Measure | None = param.number("The highest value.", None)
    is_: Measure | None = param.number("Exactly this value.", None)
    more_than: Measure | None = param.number("A value that it must be above.", None)
    less_than: Measure | None = param.number("A value that it must be below.", None)

    def prepare(self) -> None:
        bounds = (
            ("at least ", ge, self.at_least),
            ("more than ", gt, self.more_than),
            ("at most ", le, self.at_most),
            ("less than ", lt, self.less_than),
            ("", eq, self.is_),
        )
        self._bounds = [(phrase, test, bound) for phrase, test, bound in bounds if bound]
        if not self._bounds:
            raise ValueError(
                "'valued' needs 'at_least', 'at_most', 'more_than', 'less_than' or 'is'."
            )
        self._numbers = numbers_by_face(self.kit, self.trait)

    def faces_wanted(self, state: State) -> Set[int]:
        numbers = self._numbers
        for _, test, measure in self._bounds:
            bound = measure.value(state, state.me)
            numbers = {face: number for face, number in numbers.items() if test(number, bound)}
        return with_their_tiles(self.kit, set(numbers))

    def describe(self) -> str:
        trait = english.spoken(self.trait)
        if self.at_least and self.at_most and len(self._bounds) == 2:
            return f"whose {trait} is from {amount(self.at_least)} to {amount(self.at_most)}"
        return f"whose {trait} is " + listed([f"{k}{amount(m)}" for k, _, m in self._bounds])


class Highest(Selector):
    """Those of some tiles that have the highest value of a trait."""

    word = "highest"
    example = "highest: {trait: points, in: $flipped}"
    reads, sign = SEEN, 1
    needs_every_face = picks_places = True

    trait: str = param.piece("Which trait.", "trait")
    in_: Selector = param.cells("The tiles to compare.")

    def prepare(self) -> None:
        numbers = numbers_by_face(self.kit, self.trait)
        self._numbers = {face: self.sign * number for face, number in numbers.items()}
        self.names_a_zone = self.in_.names_a_zone

    def zones_searched(self, state: State) -> int:
        return self.in_.zones_searched(state)

    def select(self, state: State, among: int) -> int:
        return among & state.highest(self.in_.cells(state), self._numbers)

    def describe(self) -> str:
        return f"with the {self.word} {english.spoken(self.trait)} among {the(self.in_)}"

    def describe_one(self, which: str) -> str:
        """See `Top`. `which` of those that tie matters only if they can differ."""
        values = [tile.trait(self.trait) for tile in self.kit.tiles]
        which = f"{which} " * (len(set(values)) < len(values))
        lead = f"with the {self.word} {english.spoken(self.trait)}"
        return f"the {which}{self.in_.phrase_in_place('tile')} {lead}"


class Lowest(Highest):
    """Like `highest`, for the lowest value."""

    word, sign = "lowest", -1
    example = "lowest: {trait: points, in: $flipped}"


class Like(FaceTest):
    """Tiles that share a trait with one of some other tiles. Also in areas."""

    word = "like"
    example = "like: {cells: $flipped, by: type}"

    cells_: Selector = param.cells("The tiles to compare with. They themselves do not count.")
    by: str = param.piece("Which trait.", "trait", "art")

    def prepare(self) -> None:
        self.picks_places, self.matches_by = False, self.by
        self._alike = self.kit.matching(self.by).partners

    def faces_wanted(self, state: State) -> Set[int]:
        faces = state.seen_faces(self.cells_.cells(state))
        if (poses := self.kit.poses).wholes < len(self.kit.tiles):
            faces += [part for f in faces if f < poses.wholes for part in poses.of[f][0].faces]
        return with_their_tiles(self.kit, set().union(*(self._alike[face] for face in faces)))

    def select(self, state: State, among: int) -> int:
        return super().select(state, among & ~self.cells_.cells(state))

    def describe(self) -> str:
        if self.by == "art":
            return f"matching {one_of(self.cells_)}"
        return f"of the same {english.spoken(self.by)} as {one_of(self.cells_)}"


def unpaired(state: State, faces: dict[int, int], matching: Matching) -> Iterable[int]:
    """The cells among `faces` whose tiles wait for a twin."""
    if matching.tangled:
        cells = sorted(faces, key=lambda cell: not state.showing >> cell & 1)
        return [cells[index] for index in matching.left_over([faces[cell] for cell in cells])]
    even: set[Set[int]] = set()
    last: dict[Set[int], int] = {}
    for cell, face in faces.items():
        art: Set[int] = matching.partners[face]
        if art not in last:
            last[art] = cell
            continue
        even ^= {art}
        # Of three copies, the odd one out is a face-down one if there is such, else the last.
        if state.showing >> last[art] & 1 or not state.showing >> cell & 1:
            last[art] = cell
    for art in even:
        del last[art]
    return last.values()


class Paired(Selector):
    """Tiles that have their twin in the same area or hand, or not. None of the main grid has."""

    word = "paired"
    example = "paired: false"
    reads = SEEN
    rulebook_terms = PAIRS

    is_: bool = param.flag("False for unpaired tiles.", True)

    def prepare(self) -> None:
        self._matching = self.kit.matching()

    def select(self, state: State, among: int) -> int:
        found = 0
        for region in state.layout.touched(among):
            found |= self._in(state, region)
        return among & found

    def _in(self, state: State, region: Region) -> int:
        if region is state.layout.grid:
            return 0 if self.is_ else state.filled
        odd, faces = 0, state.faces_in(region.cells)
        for cell in unpaired(state, faces, self._matching):
            odd |= 1 << cell
        return sum(1 << cell for cell in faces) & ~odd if self.is_ else odd

    def describe(self) -> str:
        return "paired" if self.is_ else "unpaired"

    def phrase(self, noun: str) -> str:
        return f"{self.describe()} {noun}"


class Wanted(FaceTest):
    """Tiles that would complete a pair in the player's area, or in a rival's. Also in areas."""

    word = "wanted"
    example = "wanted: rivals"

    by: str = param.one_of("Whose pair.", ("me", "rivals"), "me")

    def prepare(self) -> None:
        self._matching = self.kit.matching()

    def faces_wanted(self, state: State) -> Set[int]:
        areas = state.layout.areas
        if self.by == "me":
            held = [areas[state.side].cells]
        else:
            held = [areas[rival].cells & state.showing for rival in state.rivals(state.side)]
        matching, wanted = self._matching, set[int]()
        for faces in map(state.faces_in, held):
            for cell in unpaired(state, faces, matching):
                wanted |= matching.partners[faces[cell]]
            if matching.tangled:
                wanted |= matching.completing([*faces.values()])
        return wanted

    def describe(self) -> str:
        return f"needed by {'you' if self.by == 'me' else 'another player'} for a pair"


ALL = (Type, Art, Trait, TraitRange, Highest, Lowest, Like, Paired, Wanted)
