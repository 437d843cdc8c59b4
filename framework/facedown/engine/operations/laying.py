"""The operation that lays a tile out on a board."""

from collections.abc import Iterator
from contextlib import contextmanager

from facedown.engine.errors import RuleError
from facedown.engine.grid import bits
from facedown.engine.operations.marks import rub_out_backs
from facedown.engine.operations.posing import show
from facedown.engine.operations.tiles import move_tile
from facedown.engine.operations.variables import with_variable
from facedown.engine.poses import Pose
from facedown.engine.position import Position
from facedown.engine.tile import EMPTY


def lay(self: Position, source: int, anchor: int, pose: Pose) -> int:
    """Lay the tile in `source` with its first cell on `anchor`, and return the cells it covers."""
    board = self.layout.region(anchor)
    cells = board.covered(anchor, pose.offsets)
    if board.zone.reach and any(board.neighbours(c, True).bit_count() < 6 for c in bits(cells)):
        raise RuleError(f"The {board.zone.name} reaches only {board.zone.reach} places each way.")
    if tally := self.layout.tallies.get(board):
        move_tile(self, source, tally.first, face_up=False)
        rub_out_backs(self, tally.cells)
    else:
        move_tile(self, source, anchor)
    show(self, "laid", board, cells, pose.faces)
    return cells


@contextmanager
def with_laid(
    self: Position, anchor: int, pose: Pose, variable: str, leaving: int = 0
) -> Iterator[None]:
    """Meanwhile a copy of the tile lies there and is in `variable`, for a condition to judge.

    The cells of that board which it is `leaving` are bare.
    """
    board = self.layout.region(anchor)
    cells = board.covered(anchor, pose.offsets)
    under = {cell: self._faces[cell] for cell in bits(cells | leaving)}
    before = self.occupied, self.showing
    for cell in bits(leaving):
        self._faces[cell] = EMPTY if board.zone.ground is None else board.zone.ground
    gone = leaving & ~self.layout.grounded
    for cell, face in zip(bits(cells), pose.faces, strict=True):
        self._faces[cell] = face
    self.occupied, self.showing = self.occupied & ~gone | cells, self.showing & ~gone | cells
    try:
        with with_variable(self, variable, cells):
            yield
    finally:
        self.occupied, self.showing = before
        for cell, face in under.items():
            self._faces[cell] = face
