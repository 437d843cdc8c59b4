"""A mat is rows of places under a heading. Whatever is printed on one side only is made of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from facedown.web.printing.lengths import Size

ROOM = Size(193, 236)
"""The most that a mat takes, so that it also fits on a player's board."""
HEADING, STEP = 10, 6
CLEARANCE = 1
"""By how much a place is larger than what is laid on it."""
NARROWEST = 46


class Place(NamedTuple):
    """What is written on it, the name of its picture, and whose it is."""

    label: str = ""
    picture: str | None = None
    owner: int | None = None


@dataclass(frozen=True)
class Mat:
    """`kind` says how its places look: grid, path, tray, slots, track, pad or pieces."""

    kind: str
    title: str
    rows: Sequence[Sequence[Place]]
    place: Size
    owner: int | None = None
    note: str = ""

    @property
    def size(self) -> Size:
        """With its heading. A path's numbers stand below its places, where no tile hides them."""
        width = max(map(len, self.rows)) * self.place.width
        row = self.place.height + STEP * (self.kind == "path")
        return Size(max(width, NARROWEST), HEADING + len(self.rows) * row)


def places_across(place: Size) -> int:
    """How many fit in a row."""
    return int(ROOM.width // place.width)


def in_rows(places: Sequence[Place], columns: int) -> list[Sequence[Place]]:
    """The last row may be short."""
    return [places[start : start + columns] for start in range(0, len(places), columns)]


def in_parts(mat: Mat, joining: str = "join them") -> Iterator[Mat]:
    """The mat, cut up where it is larger than a page."""
    across, down = places_across(mat.place), int((ROOM.height - HEADING) // mat.place.height)
    parts = [
        [row[left : left + across] for row in mat.rows[top : top + down] if row[left:]]
        for top in range(0, len(mat.rows), down)
        for left in range(0, max(map(len, mat.rows)), across)
    ]
    return numbered(mat, [part for part in parts if part], joining)


def numbered(mat: Mat, parts: Sequence[Sequence[Sequence[Place]]], joining: str) -> Iterator[Mat]:
    """A mat for each part's rows, which says how they go together."""
    for number, rows in enumerate(parts, 1):
        part = f"part {number} of {len(parts)}: {joining}" if len(parts) > 1 else ""
        yield replace(mat, rows=rows, note=", ".join(filter(None, (part, mat.note))))
