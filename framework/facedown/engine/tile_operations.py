"""The operations that turn and move tiles. Each records its event and who may know the face."""

from collections.abc import Container
from typing import TypeVar

from facedown.engine.grid import bits
from facedown.engine.history import BOTTOM, CELL_SPOTS, EVERYONE, NOBODY, Spot
from facedown.engine.position import EMPTY, UNKNOWN, Position
from facedown.engine.program import Reads

T = TypeVar("T")

_FACES, _GRID, _AREAS, _STACKS = Reads.FACES, Reads.GRID, Reads.AREAS, Reads.STACKS


class Undecided(Exception):
    """A sketched game needs to be told the face at `spot`, or how a die with `faces` falls."""

    def __init__(self, spot: Spot | None = None, faces: tuple[str, ...] = ()) -> None:
        self.spot = spot
        self.faces = faces


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """`items` with one of them exchanged."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)


class TileOperations(Position):
    """Half of `State`; see there."""

    __slots__ = ()

    def turn_up(self, spot: Spot) -> None:
        """Turn a face-down tile of the grid or an area up."""
        zone, first, second = spot
        if zone == "cell":
            face = self.cells[first]
            self.face_up |= 1 << first
            self.changed |= _FACES
        else:
            face = self.areas[first][second]
            self.hidden = replaced(self.hidden, first, self.hidden[first] & ~(1 << second))
            self.changed |= _AREAS
        if face == UNKNOWN:
            face = self._decide(spot)
        self.log.append(("revealed", EVERYONE, self.side, spot, face))

    def turn_down(self, spot: Spot) -> None:
        """Turn a face-up tile of the grid or an area down."""
        zone, first, second = spot
        if zone == "cell":
            self.face_up &= ~(1 << first)
            self.changed |= _FACES
        else:
            self.hidden = replaced(self.hidden, first, self.hidden[first] | 1 << second)
            self.changed |= _AREAS
        self.log.append(("turned_down", EVERYONE, self.side, spot))

    def try_for(self, cell: int, wanted: Container[int]) -> bool:
        """Turn a tile of the grid up, and straight back down unless its face is `wanted`."""
        spot, side, face = CELL_SPOTS[cell], self.side, self.cells[cell]
        if face == UNKNOWN:
            face = self._decide(spot)
        self.changed |= _FACES
        self.log.append(("revealed", EVERYONE, side, spot, face))
        if face in wanted:
            self.face_up |= 1 << cell
            return True
        self.log.append(("turned_down", EVERYONE, side, spot))
        return False

    def peek(self, spot: Spot) -> None:
        """Show a tile to the acting side until a tile moves, or its ability or turn ends."""
        face = self.face_at(spot)
        if face == UNKNOWN:
            face = self._decide(spot)
        self.peeks += ((self.side, spot),)
        self.changed |= _FACES
        self.log.append(("peeked", self.side, self.side, spot, face))

    def move_tile(self, source: Spot, target: Spot, face_up: bool = True) -> None:
        """Move a tile to an empty cell, a stack's top or bottom, the end of an area, or OUT."""
        zone, first, _ = target
        face_up = zone == "out" or (face_up and zone != "stack")
        if face_up or self.is_face_up(source):
            audience = EVERYONE
        else:
            audience = first if zone == "area" else NOBODY
        if self.sketchy and audience != NOBODY and self.face_at(source) == UNKNOWN:
            self._decide(source)
        face = self._lift(source)
        target = self._lay(face, target, face_up)
        if self.peeks:
            self.peeks, self.changed = (), self.changed | _FACES
        self.log.append(("moved", audience, self.side, source, target, face_up, face))

    def swap(self, first: int, second: int) -> None:
        """Exchange the contents of two cells in the open. Each tile stays up or down."""
        self._exchange(first, second)
        self.log.append(("swapped", EVERYONE, self.side, 1 << first | 1 << second))

    def swap_in_secret(self, first: int, second: int, really: bool) -> None:
        """Exchange two face-down tiles, or only seem to."""
        cells = 1 << first | 1 << second
        if cells & ~(self.filled & ~self.face_up):
            raise ValueError("only face-down tiles can be swapped in secret")
        self._exchange(first, second if really else first)
        self.log.append(("maybe_swapped", self.side, self.side, cells, really))

    def shuffle(self, cells: int) -> None:
        """Mix up the face-down tiles among `cells`, so that nobody knows which went where."""
        cells &= self.filled & ~self.face_up
        faces = self.chance.shuffle([self.cells[cell] for cell in bits(cells)])
        for cell, face in zip(bits(cells), faces, strict=True):
            self.cells[cell] = UNKNOWN if self.sketchy else face
        self.peeks = ()
        self.changed |= _GRID | _FACES
        self.log.append(("shuffled", EVERYONE, self.side, cells))

    def _exchange(self, first: int, second: int) -> None:
        self.cells[first], self.cells[second] = self.cells[second], self.cells[first]
        both = 1 << first | 1 << second
        if (self.face_up >> first ^ self.face_up >> second) & 1:
            self.face_up ^= both
        if (self.filled >> first ^ self.filled >> second) & 1:
            self.filled ^= both
        self.peeks = ()
        self.changed |= _GRID | _FACES

    def _lift(self, spot: Spot) -> int:
        zone, first, second = spot
        if zone == "cell":
            face = self.cells[first]
            if face == EMPTY:
                raise ValueError(f"there is no tile in {self.rules.kit.grid.names[first]}")
            self.cells[first] = EMPTY
            self.filled ^= 1 << first
            self.face_up &= self.filled
            self.changed |= _GRID | _FACES
            return face
        pile = list((self.stacks if zone == "stack" else self.areas)[first])
        face = pile.pop(second)
        if zone == "stack":
            self.stacks = replaced(self.stacks, first, tuple(pile))
            self.changed |= _STACKS
        else:
            hidden = self.hidden[first]
            closed_up = hidden & (1 << second) - 1 | hidden >> second + 1 << second
            self.areas = replaced(self.areas, first, tuple(pile))
            self.hidden = replaced(self.hidden, first, closed_up)
            self.changed |= _AREAS
        return face

    def _lay(self, face: int, spot: Spot, face_up: bool) -> Spot:
        zone, first, second = spot
        if zone == "area":
            areas = [*self.areas]
            area = areas[first]
            areas[first] += (face,)
            self.areas = tuple(areas)
            if not face_up:
                self.hidden = replaced(self.hidden, first, self.hidden[first] | 1 << len(area))
            self.changed |= _AREAS
            return ("area", first, len(area))
        if zone == "cell":
            if self.cells[first] != EMPTY:
                raise ValueError(f"{self.rules.kit.grid.names[first]} already holds a tile")
            self.cells[first] = face
            self.filled |= 1 << first
            self.face_up |= face_up << first
            self.changed |= _GRID | _FACES
        elif zone == "stack":
            stack = self.stacks[first]
            stack = (*stack, face) if second == BOTTOM else (face, *stack)
            self.stacks = replaced(self.stacks, first, stack)
            self.changed |= _STACKS
        else:
            self.out += (face,)
        return spot

    def _decide(self, spot: Spot) -> int:
        if not self.fated:
            raise Undecided(spot)
        face, self.fated = self.fated[0], self.fated[1:]
        put_face(self, spot, face)
        return face


def put_face(position: Position, spot: Spot, face: int) -> None:
    """Overwrite a face without an event: for filling in a guess, never for play."""
    zone, first, second = spot
    if zone == "cell":
        position.cells[first] = face
    elif zone == "stack":
        stack = replaced(position.stacks[first], second, face)
        position.stacks = replaced(position.stacks, first, stack)
    else:
        area = replaced(position.areas[first], second, face)
        position.areas = replaced(position.areas, first, area)
