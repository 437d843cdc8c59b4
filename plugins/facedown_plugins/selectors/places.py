"""Selectors that go by how and where a tile lies, and those that combine others."""

from facedown.plugin import Reads, Selector, State, param
from facedown_plugins.selectors.faces import SEEN


class Face(Selector):
    """Tiles that lie face up, or face down. Also in areas."""

    word = "face"
    example = "face: down"
    reads, in_areas = SEEN, True

    side: str = param.one_of("Which way.", ("up", "down"))

    def select(self, state: State, among: int) -> int:
        return among & (state.showing if self.side == "up" else state.occupied & ~state.showing)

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
        return among & (~state.occupied if self.is_ else state.occupied)

    def describe(self) -> str:
        return "whose cell is empty" if self.is_ else "in the grid"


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

    def prepare(self) -> None:
        self.names_a_zone = self.cells_.names_a_zone

    def zones_searched(self, state: State) -> int:
        return self.cells_.zones_searched(state) if self.names_a_zone else self.kit.grid.everywhere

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

    def prepare(self) -> None:
        self.names_a_zone = False

    def select(self, state: State, among: int) -> int:
        return among & ~self.cells_.select(state, among)

    def select_held(self, state: State, side: int, among: int) -> int:
        return among & ~self.cells_.select_held(state, side, among)

    def describe(self) -> str:
        return f"not {self.cells_.describe()}"


ALL = (Face, Locked, Empty, Under, In, Not)
