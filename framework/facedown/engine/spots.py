"""From spots to cells and back. The stacks, the areas and `OUT` have spots of their own."""

from collections.abc import Iterator, Sequence

from facedown.engine.grid import bits
from facedown.engine.history import Spot
from facedown.engine.kit import EMPTY
from facedown.engine.position import Position
from facedown.engine.zones import AREA, OUT_OF_PLAY, STACKS, Region


def height(state: Position, region: Region) -> int:
    """How many tiles a region holds."""
    return (state.occupied & region.cells).bit_count()


def region_at(state: Position, spot: Spot) -> Region:
    """The region of a spot."""
    kind, number, _ = spot
    layout = state.layout
    if kind == "cell":
        return layout.region_by_cell[number]
    if kind == "stack":
        return layout.stacks[number]
    return {"area": layout.areas, "out": [layout.out]}[kind][number]


def cell_at(state: Position, spot: Spot) -> int:
    """The cell of a spot. A stack is counted from its top, and a negative index from the end."""
    if spot[0] == "cell":
        return spot[1]
    region = region_at(state, spot)
    first, end = region.first, region.first + (state.occupied & region.cells).bit_count()
    return (range(end - 1, first - 1, -1) if region.zone is STACKS else range(first, end))[spot[2]]


def spot_of(state: Position, cell: int) -> Spot:
    """The spot by which events name a cell."""
    region = state.layout.region_by_cell[cell]
    index = cell - region.first
    if region.zone is STACKS:
        return ("stack", region.number, height(state, region) - 1 - index)
    if region.zone is AREA or region.zone is OUT_OF_PLAY:
        return (region.zone.name, region.number, index)
    return ("cell", cell, 0)


def spots(state: Position) -> Iterator[Spot]:
    """Every spot that holds a tile which is still in the game."""
    return (spot_of(state, cell) for cell in bits(state.occupied & ~state.layout.out.cells))


def faces_of(state: Position, region: Region) -> list[int]:
    """A board's faces, or a pile's from the bottom, whoever may know them."""
    cells = region.cells if region.board else region.cells & state.occupied
    return state._faces[region.first : cells.bit_length()]


def put_face(state: Position, spot: Spot, face: int) -> None:
    """Overwrite a face without an event: for filling in a guess, never for play."""
    state._faces[cell_at(state, spot)] = face


def put_faces(state: Position, region: Region, faces: Sequence[int], face_up: int = 0) -> None:
    """Overwrite a whole region without an event. `face_up` has a bit for each of `faces`."""
    first, room = region.first, max(region.size, len(faces))
    if room > region.size or (EMPTY in faces and not region.board):
        raise ValueError(f"these tiles do not fit the {region.name}")
    state._faces[first : first + room] = [*faces, *[EMPTY] * (room - len(faces))]
    filled = (1 << len(faces)) - 1
    if EMPTY in faces:
        filled = sum(1 << index for index, face in enumerate(faces) if face != EMPTY)
    state.occupied = state.occupied & ~region.cells | filled << first
    state.showing = state.showing & ~region.cells | (face_up & filled) << first
