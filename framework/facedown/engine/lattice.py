"""Squares and hexagons: their directions, and how a figure made of them turns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

Vector = tuple[int, int]
"""Across and down. Among hexagons, which stand on a point, down also goes half a cell right."""


@dataclass(frozen=True, eq=False)
class Lattice:
    """One way to cover the table with cells."""

    name: str
    edges: Mapping[str, Vector]
    """The way across each edge of a cell, clockwise from the top."""
    corners: Mapping[str, Vector]
    turned: Callable[[int, int], Vector]
    """By one edge, clockwise."""
    mirrored: Callable[[int, int], Vector]
    """Left for right."""
    vector: Callable[[int, int], Vector]
    """Of a row and a column."""

    @property
    def directions(self) -> dict[str, Vector]:
        """The ways that a straight line can go."""
        return {**self.edges, **self.corners}

    def opposite(self, edge: int) -> int:
        """The neighbour's edge that lies against this one."""
        return (edge + len(self.edges) // 2) % len(self.edges)


SQUARES = Lattice(
    "squares",
    {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)},
    {"up-left": (-1, -1), "up-right": (1, -1), "down-left": (-1, 1), "down-right": (1, 1)},
    turned=lambda across, down: (-down, across),
    mirrored=lambda across, down: (-across, down),
    vector=lambda row, column: (column, row),
)
HEXAGONS = Lattice(
    "hexagons",
    {
        "up-right": (1, -1), "right": (1, 0), "down-right": (0, 1),
        "down-left": (-1, 1), "left": (-1, 0), "up-left": (0, -1),
    },
    {},
    turned=lambda across, down: (-down, across + down),
    mirrored=lambda across, down: (-across - down, down),
    vector=lambda row, column: (column - row // 2, row),  # every second row lies further right
)  # fmt: skip
