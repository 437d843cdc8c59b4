"""The operations on what is written on cells, and on the backs of tiles, and on pieces."""

from collections.abc import Callable, Iterable

from facedown.engine.grid import bits
from facedown.engine.history import EVERYONE
from facedown.engine.operations.pieces import advance
from facedown.engine.position import Mark, Position
from facedown.engine.program import Reads


def write(self: Position, cells: int, text: str, on_tile: bool, reader: int | None) -> None:
    """Write for one side, or with None for all, in place of what they read there before.

    No text only rubs that out. In a pile or a hand there is nothing but the tile to write on.
    On a ground it is always the cell, as a mark that left with a tile would tell where that lay.
    """
    audience, boards = EVERYONE if reader is None else reader, self.layout.boards
    backs = ~(self.layout.grounded if on_tile else boards)
    marks = tuple(
        Mark(cell, text, bool(backs >> cell & 1), audience)
        for cell in bits(cells & (self.occupied if on_tile else self.occupied | boards))
    )
    covered = set(bits(cells))
    kept = [
        mark
        for mark in self.marks
        if mark.cell not in covered or mark.spot or audience not in (EVERYONE, mark.audience)
    ]
    self.marks = (*kept, *(marks if text else ()))
    self.changed |= Reads.MARKERS
    if marks or reader is not None:  # the others must not learn that there was nothing to write
        self.log.append(("written", audience, self.side, reader, marks))


def writing(self: Position) -> dict[int, str]:
    """By cell: what everyone can read. No rule goes by what was written for one side."""
    return {m.cell: m.text for m in self.marks if m.audience == EVERYONE and not m.spot}


def pieces_on(self: Position, cells: int) -> list[Mark]:
    """The sides' pieces that stand on these tiles."""
    return [mark for mark in self.marks if mark.spot and cells >> mark.cell & 1]


def claim(self: Position, cell: int, spot: str, track: str, side: int) -> None:
    """Put one of the pieces that a side's track counts on a tile."""
    stand(self, Mark(cell, track, True, EVERYONE, side, spot))
    advance(self, track, -1, side)


def take_back(self: Position, pieces: Iterable[Mark]) -> None:
    """Give pieces back to their sides."""
    for piece in pieces:
        pick_up(self, piece)
        advance(self, piece.text, 1, piece.owner)


def move_piece(self: Position, piece: Mark, cell: int, spot: str) -> None:
    """Put a piece elsewhere, on its tile or on another."""
    pick_up(self, piece)
    stand(self, piece._replace(cell=cell, spot=spot))


def stand(state: Position, piece: Mark) -> None:
    """Put a piece where it says, and leave its track as it is."""
    state.marks += (piece,)
    state.changed |= Reads.MARKERS
    state.log.append(("claimed", EVERYONE, piece.owner, piece.text, piece.cell, piece.spot))


def pick_up(state: Position, piece: Mark) -> None:
    """Undo `stand`."""
    index = state.marks.index(piece)
    state.marks = state.marks[:index] + state.marks[index + 1 :]
    state.changed |= Reads.MARKERS
    state.log.append(("taken_back", EVERYONE, piece.owner, piece.text, piece.cell, piece.spot))


def carry_marks(state: Position, landing: Callable[[int], int | None]) -> None:
    """Those on tiles go where their tiles do, or with None are rubbed out."""
    landed = ((mark, landing(mark.cell) if mark.on_tile else mark.cell) for mark in state.marks)
    state.marks = tuple(mark._replace(cell=cell) for mark, cell in landed if cell is not None)


def rub_out_backs(state: Position, cells: int) -> None:
    """These tiles are mixed up, and a mark would tell which is which."""
    if state.marks:
        take_back(state, pieces_on(state, cells))
        carry_marks(state, lambda cell: None if cells >> cell & 1 else cell)
