"""The built-in selectors. Those that test a face match only tiles that the player can see."""

from collections import Counter
from collections.abc import Iterable

from facedown.plugin import Name, Problem, Reads, Selector, State, Tile, bits, param, slug, suggest

SEEN = Reads.GRID | Reads.FACES | Reads.AREAS


def trait_name(value: str | int | None) -> str:
    """A trait's value as YAML names it."""
    return "" if value is None else str(value) if isinstance(value, int) else slug(value)


def seen_tiles(state: State, selector: Selector) -> list[Tile]:
    """The selected tiles of the grid that the acting side can see."""
    tiles, cells = state.rules.kit.tiles, state.cells
    return [tiles[cells[cell]] for cell in bits(selector.select(state, state.visible()))]


def held_tiles(state: State, side: int, from_outside: bool = False) -> dict[int, Tile]:
    """The tiles of an area by position: as its owner sees them, or only those that lie open."""
    hidden = state.hidden[side] if from_outside else 0
    tiles = state.rules.kit.tiles
    return {
        index: tiles[face]
        for index, face in enumerate(state.areas[side])
        if face >= 0 and not hidden >> index & 1
    }


class Face(Selector):
    """Tiles that lie face up, or face down. Also in areas."""

    word = "face"
    example = "face: down"
    reads, in_areas = SEEN, True

    side: str = param.one_of("Which way.", ("up", "down"))

    def select(self, state: State, among: int) -> int:
        return among & (state.face_up if self.side == "up" else state.filled & ~state.face_up)

    def select_held(self, state: State, side: int, among: int) -> int:
        return among & (~state.hidden[side] if self.side == "up" else state.hidden[side])

    def describe(self) -> str:
        return f"face {self.side}"

    def phrase(self, noun: str) -> str:
        return f"face-{self.side} {noun}"


class Locked(Selector):
    """Cells that are locked, or not."""

    word = "locked"
    example = "locked: false"
    reads = Reads.MARKERS

    is_: bool = param.flag("False for unlocked cells.", True)

    def select(self, state: State, among: int) -> int:
        return among & (state.locked if self.is_ else ~state.locked)

    def describe(self) -> str:
        return "locked" if self.is_ else "unlocked"

    def phrase(self, noun: str) -> str:
        return f"{self.describe()} {noun}"


class Empty(Selector):
    """Cells that have no tile, or that have one."""

    word = "empty"
    example = "empty: true"
    reads = Reads.GRID

    is_: bool = param.flag("False for cells with a tile.", True)

    def select(self, state: State, among: int) -> int:
        return among & (~state.filled if self.is_ else state.filled)

    def describe(self) -> str:
        return "whose cell is empty" if self.is_ else "in the grid"


class Trait(Selector):
    """Tiles with a given value of a trait. Also in areas."""

    word = "trait"
    example = "trait: {name: points, is: 3}"
    reads, in_areas = SEEN, True

    name: str = param.piece("Which trait.", "trait")
    is_: Name = param.name("The value.")

    def prepare(self) -> None:
        self._values = [trait_name(tile.trait(self.name)) for tile in self.kit.tiles]

    def doubts(self) -> Iterable[Problem]:
        wanted = self.is_.text
        if not self.is_.variable and wanted not in self._values:
            message = f"No tile has the {self.name} '{wanted}'.{suggest(wanted, self._values)}"
            yield Problem(self.is_.place, message)

    def select(self, state: State, among: int) -> int:
        wanted, found = self.is_.get(state), 0
        for cell in bits(among & state.visible()):
            if self._values[state.cells[cell]] == wanted:
                found |= 1 << cell
        return found

    def select_held(self, state: State, side: int, among: int) -> int:
        wanted, area = self.is_.get(state), state.areas[side]
        return sum(1 << i for i in bits(among) if area[i] >= 0 and self._values[area[i]] == wanted)

    def describe(self) -> str:
        return f"of {self.name} {self.is_.describe()}"


class Type(Trait):
    """Tiles of a type. Also in areas."""

    word = name = "type"
    example = "type: sun"


class Art(Trait):
    """Tiles with an art. Also in areas."""

    word = name = "art"
    example = "art: lion"


class Like(Selector):
    """Tiles that share a trait with one of some tiles of the grid. Also in areas."""

    word = "like"
    example = "like: {cells: $flipped, by: type}"
    reads, in_areas = SEEN, True

    cells_: Selector = param.cells("The tiles to compare with. They themselves do not count.")
    by: str = param.piece("Which trait.", "trait", "art")

    def prepare(self) -> None:
        self.in_areas = True

    def _values(self, state: State) -> set[str | int | None]:
        return {tile.trait(self.by) for tile in seen_tiles(state, self.cells_)}

    def select(self, state: State, among: int) -> int:
        values, tiles = self._values(state), self.kit.tiles
        others = bits(among & state.visible() & ~self.cells_.cells(state))
        return sum(
            1 << cell for cell in others if tiles[state.cells[cell]].trait(self.by) in values
        )

    def select_held(self, state: State, side: int, among: int) -> int:
        values, seen = self._values(state), held_tiles(state, side)
        return among & sum(1 << i for i, tile in seen.items() if tile.trait(self.by) in values)

    def describe(self) -> str:
        return f"with the same {self.by} as a {self.cells_.phrase('tile')}"


def unpaired(state: State, side: int, from_outside: bool = False) -> dict[str, int]:
    """The arts in an area that wait for a twin, and their positions."""
    seen = held_tiles(state, side, from_outside)
    copies = Counter(tile.art for tile in seen.values())
    # Of three copies, the odd one out is a face-down one if there is such, else the last.
    ordered = sorted(seen, key=lambda index: state.hidden[side] >> index & 1)
    return {seen[index].art: index for index in ordered if copies[seen[index].art] % 2}


class Paired(Selector):
    """Tiles of an area that have their twin there, or not. No tile of the grid is paired."""

    word = "paired"
    example = "paired: false"
    reads, in_areas = SEEN, True

    is_: bool = param.flag("False for unpaired tiles.", True)

    def select(self, state: State, among: int) -> int:
        return 0 if self.is_ else among & state.filled

    def select_held(self, state: State, side: int, among: int) -> int:
        odd = sum(1 << index for index in unpaired(state, side).values())
        return among & (~odd if self.is_ else odd)

    def describe(self) -> str:
        return "paired" if self.is_ else "unpaired"

    def phrase(self, noun: str) -> str:
        return f"{self.describe()} {noun}"


class Wanted(Selector):
    """Tiles that would complete a pair in the player's area, or in a rival's. Also in areas."""

    word = "wanted"
    example = "wanted: rivals"
    reads, in_areas = SEEN, True

    by: str = param.one_of("Whose pair.", ("me", "rivals"), "me")

    def _arts(self, state: State) -> set[str]:
        sides = [state.side] if self.by == "me" else state.rivals(state.side)
        return {art for side in sides for art in unpaired(state, side, side != state.side)}

    def select(self, state: State, among: int) -> int:
        arts, tiles = self._arts(state), self.kit.tiles
        return sum(
            1 << c for c in bits(among & state.visible()) if tiles[state.cells[c]].art in arts
        )

    def select_held(self, state: State, side: int, among: int) -> int:
        arts = self._arts(state)
        return among & sum(
            1 << i for i, tile in held_tiles(state, side).items() if tile.art in arts
        )

    def describe(self) -> str:
        return f"giving {'you' if self.by == 'me' else 'another side'} a pair"


class Row(Selector):
    """The cells in the same row as some cells, those included."""

    word = "row"
    example = "row: $flipped"
    reads = Reads.NOTHING

    of: Selector = param.cells("The cells to start from.")

    def around(self, cell: int) -> int:
        """What one cell reaches."""
        return self.kit.grid.row(cell)

    def select(self, state: State, among: int) -> int:
        reached = 0
        for cell in bits(self.of.cells(state)):
            reached |= self.around(cell)
        return among & reached

    def describe(self) -> str:
        return f"in the {self.word} of the {self.of.phrase('tile')}"


class Column(Row):
    """The cells in the same column as some cells, those included."""

    word = "column"
    example = "column: {under: pawn}"

    def around(self, cell: int) -> int:
        return self.kit.grid.column(cell)


class Adjacent(Row):
    """The cells that touch some cells."""

    word = "adjacent"
    example = "adjacent: {of: $flipped, diagonal: true}"

    diagonal: bool = param.flag("Whether corners count.")

    def around(self, cell: int) -> int:
        return self.kit.grid.neighbours(cell, self.diagonal)

    def describe(self) -> str:
        return f"next to the {self.of.phrase('tile')}{' (corners count)' if self.diagonal else ''}"


class Under(Selector):
    """The cell that a marker is on."""

    word = "under"
    example = "under: pawn"
    reads = Reads.MARKERS

    marker: str = param.piece("Which marker.", "marker")

    def select(self, state: State, among: int) -> int:
        cell = state.markers[self.marker]
        return 0 if cell is None else among & 1 << cell

    def describe(self) -> str:
        return f"under the {self.marker}"


class In(Selector):
    """A variable, a cell's name or a list of alternatives, beside other selectors."""

    word = "in"
    example = "in: [a1, $flipped]"
    reads, in_areas = Reads.NOTHING, True

    cells_: Selector = param.cells("The cells.")

    def select(self, state: State, among: int) -> int:
        return self.cells_.select(state, among)

    def select_held(self, state: State, side: int, among: int) -> int:
        return self.cells_.select_held(state, side, among)

    def describe(self) -> str:
        return self.cells_.describe()


class Not(In):
    """Everything that another selector leaves out. Also in areas."""

    word = "not"
    example = "not: {type: sun}"

    def select(self, state: State, among: int) -> int:
        return among & ~self.cells_.select(state, among)

    def select_held(self, state: State, side: int, among: int) -> int:
        return among & ~self.cells_.select_held(state, side, among)

    def describe(self) -> str:
        return f"not {self.cells_.describe()}"


ALL = (
    Face, Locked, Empty, Type, Art, Trait, Like, Paired, Wanted, Row, Column, Adjacent, Under, In,
    Not,
)  # fmt: skip
