"""The ways in which a tile with edges, or with several cells, can lie.

Each cell of each pose is a face of its own, after those that are dealt. So whatever keeps, hides,
tests or saves a face does the same for a tile that is turned.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from facedown.engine.lattice import Lattice, Vector
from facedown.engine.tile import Part, Tile


class Pose(NamedTuple):
    """One way for a tile to lie. Its cells are in reading order, and the first is its anchor."""

    whole: int
    """The face that the tile has in a pile or a hand."""
    turn: int
    """By how many edges it is turned clockwise, after any mirroring."""
    is_mirrored: bool
    faces: tuple[int, ...]
    offsets: tuple[Vector, ...]
    """From the anchor."""

    @property
    def name(self) -> str:
        """As in a move. A tile that lies as it was written needs none."""
        return " ".join(["mirrored"] * self.is_mirrored + [f"turned {self.turn}"] * (self.turn > 0))


class Poses:
    """Those of all the tiles of a game."""

    def __init__(self, wholes: Sequence[Tile]) -> None:
        self.tiles = [*wholes]
        """Every face: those given, and then those of their poses."""
        self.of: list[tuple[Pose, ...]] = []
        """By whole tile: the poses that look different, starting with the one that was written."""
        for whole, tile in enumerate(wholes):
            self.of.append(tuple(self._added(whole, *each) for each in _different_ways(tile)))
        self.wholes = len(wholes)
        """The faces from this one on lie only on boards."""
        self._by_face = {face: p for poses in self.of for p in poses for face in p.faces}

    def _added(
        self, whole: int, turn: int, is_mirrored: bool, cells: list[tuple[Vector, int, Tile]]
    ) -> Pose:
        offsets = tuple(offset for offset, _, _ in cells)
        if not (self.tiles[whole].cells or turn or is_mirrored):
            return Pose(whole, 0, False, (whole,), offsets)
        first = len(self.tiles)
        self.tiles += [replace(t, part=Part(whole, turn, is_mirrored, n)) for _, n, t in cells]
        return Pose(whole, turn, is_mirrored, tuple(range(first, len(self.tiles))), offsets)

    def pose(self, face: int) -> Pose:
        """The one that a face on a board is part of. A tile that is not laid out takes one cell."""
        return self._by_face.get(face) or Pose(face, 0, False, (face,), ((0, 0),))

    def counted(self, faces: Iterable[int]) -> list[int]:
        """The tiles that these faces make: each once, and as it is dealt."""
        if len(self.tiles) == self.wholes:
            return [*faces]
        return [pose.whole for face in faces if (pose := self.pose(face)).faces[0] == face]

    def turned(self, face: int, by: int) -> int:
        """The face of a tile of one cell, after so many turns clockwise."""
        pose, edges = self.pose(face), len(self.tiles[face].edges)
        ways = [each for each in self.of[pose.whole] if each.is_mirrored == pose.is_mirrored]
        return (
            ways[(pose.turn + by) % len(ways)].faces[0] if edges and len(pose.faces) == 1 else face
        )


def _different_ways(tile: Tile) -> Iterator[tuple[int, bool, list[tuple[Vector, int, Tile]]]]:
    lattice, seen = tile.lattice, []
    if lattice is None:
        yield 0, False, [((0, 0), 0, tile)]
        return
    for is_mirrored in (False, True)[: 1 + tile.mirrors]:
        for turn in range(len(lattice.edges)):
            cells = _lying(tile, lattice, turn, is_mirrored)
            if (looks := [(offset, _as_seen(part)) for offset, _, part in cells]) not in seen:
                seen.append(looks)
                yield turn, is_mirrored, cells


def _as_seen(part: Tile) -> Tile:
    """Which edges join can be seen, but not the numbers that say so."""
    regions = [stretch.region for stretch in part.rim]
    edges = (f"{each.edge} {each.kind} {regions.index(each.region)}" for each in part.rim)
    return replace(part, edges=tuple(edges))


def _lying(
    tile: Tile, lattice: Lattice, turn: int, is_mirrored: bool
) -> list[tuple[Vector, int, Tile]]:
    """Each cell's offset, its number as written, and what it shows."""

    def moved(vector: Vector) -> Vector:
        vector = lattice.mirrored(*vector) if is_mirrored else vector
        for _ in range(turn):
            vector = lattice.turned(*vector)
        return vector

    ways, cells = lattice.edges.values(), []
    for number, (vector, part) in enumerate(tile.cells or [((0, 0), tile)]):
        along = ("/".join(edge.split("/")[:: -1 if is_mirrored else 1]) for edge in part.edges)
        edges = dict(zip(map(moved, ways), along, strict=False))
        turned = replace(part, edges=tuple(edges[way] for way in ways if edges))
        cells.append((moved(vector), number, turned))
    cells.sort(key=lambda cell: cell[0][::-1])
    across, down = cells[0][0]
    return [((x - across, y - down), number, part) for (x, y), number, part in cells]
