"""Where cells and their sides lie in a drawing. A cell is 100 wide."""

from cmath import rect
from collections.abc import Iterable, Iterator, Sequence
from math import pi, sqrt, tan
from typing import NamedTuple

from facedown.engine.lattice import HEXAGONS, Lattice, Vector

CELL = 100
Point = complex
"""To the right, and down. So multiplying turns it clockwise."""
Side = tuple[Point, Point]


class Box(NamedTuple):
    """An upright rectangle."""

    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Box":
        across, down = zip(*((point.real, point.imag) for point in points), strict=True)
        return cls(min(across), min(down), max(across) - min(across), max(down) - min(down))

    @classmethod
    def at(cls, middle: Point, width: float, height: float) -> "Box":
        return cls(middle.real - width / 2, middle.imag - height / 2, width, height)

    @property
    def middle(self) -> Point:
        return complex(self.left + self.width / 2, self.top + self.height / 2)

    @property
    def view(self) -> str:
        """As an SVG's `viewBox`."""
        return " ".join(map(figure, self))

    def grown(self, by: float) -> "Box":
        """On each of its sides."""
        return Box.at(self.middle, self.width + 2 * by, self.height + 2 * by)

    def covering(self, aspect: float) -> "Box":
        """The smallest box that is `aspect` times as wide as high, and hides this one."""
        width = max(self.width, self.height * aspect)
        return Box.at(self.middle, width, width / aspect)

    def within(self, outer: "Box") -> list[float]:
        """In hundredths of another."""
        left, top = self.left - outer.left, self.top - outer.top
        sizes = zip((left, top, self.width, self.height), outer[2:] * 2, strict=True)
        return [round(100 * size / whole, 2) for size, whole in sizes]


def middle_of(lattice: Lattice, vector: Vector) -> Point:
    across, down = vector
    return CELL * (across + down * (complex(0.5, sqrt(3) / 2) if lattice is HEXAGONS else 1j))


def turned(point: Point, lattice: Lattice, turn: int, is_mirrored: bool) -> Point:
    """Round the origin, as a pose does it."""
    mirrored = -point.conjugate() if is_mirrored else point
    return mirrored * rect(1, 2 * pi * turn / len(lattice.edges))


def gates_of(lattice: Lattice) -> list[Point]:
    """The middle of each edge of the cell at the origin."""
    return [middle_of(lattice, way) / 2 for way in lattice.edges.values()]


def corners_of(lattice: Lattice, middle: Point = 0) -> list[Point]:
    """Clockwise. They are rounded, so that two cells agree on those that they share."""
    corners = (
        middle + gate * (1 - 1j * tan(pi / len(lattice.edges))) for gate in gates_of(lattice)
    )
    return [complex(round(corner.real, 2), round(corner.imag, 2)) for corner in corners]


def sides_of(lattice: Lattice, middles: Iterable[Point]) -> Iterator[Side]:
    """Clockwise round each cell. So one that two cells share comes once each way."""
    for corners in (corners_of(lattice, middle) for middle in middles):
        yield from zip(corners, corners[1:] + corners[:1], strict=True)


def border_of(lattice: Lattice, middles: Iterable[Point]) -> list[list[Point]]:
    """The loop round some cells, and one round each hole."""
    sides, loops = [*sides_of(lattice, middles)], []
    left = [side for side in sides if side[::-1] not in sides]
    while left:
        loop = [left[0][0]]
        while side := next((side for side in left if side[0] == loop[-1]), None):
            left.remove(side)
            loop.append(side[1])
        loops.append(loop[:-1])
    return loops


def figure(number: float) -> str:
    return f"{round(number, 2) + 0:g}"


def spelt(*points: Point) -> str:
    """For an SVG path."""
    return " ".join(f"{figure(point.real)} {figure(point.imag)}" for point in points)


def path_of(loops: Iterable[Sequence[Point]]) -> str:
    return "".join(f"M{spelt(*loop)}z" for loop in loops)


def clip_of(loops: Sequence[Sequence[Point]], box: Box) -> str:
    """CSS's `clip-path`. That is one loop, so it goes to each hole and back the same way."""
    points = (point for loop in loops for point in (*loop, loop[0], loops[0][0]))
    shares = (Box.at(point, 0, 0).within(box) for point in points)
    return f"polygon({','.join(f'{figure(x)}% {figure(y)}%' for x, y, _, _ in shares)})"
