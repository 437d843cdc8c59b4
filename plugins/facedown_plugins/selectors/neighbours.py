"""Selectors that go from some cells to others, by the shape of their zone."""

from facedown.plugin import Reads, Selector, State, bits, param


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


ALL = (Row, Column, Adjacent)
