"""How a scenario names a zone, a place, and a tile as it lies there: `down bend turned 1`."""

import re
from typing import Any, NamedTuple

from facedown.engine.grid import bits
from facedown.engine.kit import Kit
from facedown.engine.position import faces_of
from facedown.engine.state import State
from facedown.engine.tile import EMPTY, UNKNOWN
from facedown.engine.zones import Region
from facedown.language.nodes import shown, slug
from facedown.language.problems import fault
from facedown.language.values import read_one_of

ANY, GAP, REST, UNSEEN = ".", "-", "...", "?"
_WORDS = re.compile(
    r"(?:(?P<way>up|down) )?(?P<art>.*?)(?:#(?P<number>\d{1,4}))?"
    r"(?P<mirrored> mirrored)?(?: turned 0|(?P<turned> turned \d+))?"
)


class Lying(NamedTuple):
    """A tile in the words of a move, after `up` or `down` if that matters."""

    art: str
    way: str = ""
    number: str = ""
    """Tells apart tiles that have one art."""
    pose: str = ""

    def __str__(self) -> str:
        art = f"{self.art}#{self.number}" if self.number else self.art
        return " ".join(filter(None, (self.way, art, self.pose)))


def read_lying(kit: Kit, written: str) -> Lying:
    """A tile that is itself called "Up north" is read as that."""
    words = _WORDS.fullmatch(" ".join(written.lower().split()))
    assert words is not None
    if not words["number"] and any(tile.art == slug(written) != "" for tile in kit.tiles):
        return Lying(slug(written))
    art = words["art"] if words["art"] in (ANY, GAP, UNSEEN) else slug(words["art"])
    pose = f"{words['mirrored'] or ''}{words['turned'] or ''}".strip()
    return Lying(art, words["way"] or "", words["number"] or "", pose)


def faces_with(kit: Kit, art: str) -> list[int]:
    """The whole tiles that have an art, as a move numbers them."""
    return [face for face in range(kit.poses.wholes) if kit.tiles[face].art == art]


def lying_in(state: State, cell: int) -> Lying:
    """All that there is to say of it. A tile of several cells lies in the first of them."""
    kit, face = state.rules.kit, state._faces[cell]
    if face == EMPTY:
        return Lying(GAP)
    way = "up" if state.showing >> cell & 1 else "down"
    if face == UNKNOWN:
        return Lying(UNSEEN, way)
    pose = kit.poses.pose(face)
    art = kit.tiles[pose.whole].art
    if face != pose.faces[0]:
        return Lying(f"part-of-{art}", way)
    return Lying(art, way, str(faces_with(kit, art).index(pose.whole) + 1), pose.name)


def tiles_in(state: State, region: Region) -> list[int]:
    """Each once, and as it is dealt. The ground is no tile."""
    faces = (face for face in faces_of(state, region) if face not in (EMPTY, region.zone.ground))
    return state.rules.kit.poses.counted(faces)


def first_cells(state: State, region: Region) -> list[int]:
    """Where each of those lies."""
    faces, pose = state._faces, state.rules.kit.poses.pose
    cells = (c for c in bits(state.occupied & region.cells) if faces[c] != region.zone.ground)
    return [cell for cell in cells if pose(faces[cell]).faces[0] == faces[cell]]


def region_named(state: State, name: Any) -> Region:
    """The region that a scenario calls `deck` or `hand 2`."""
    regions = {region.name: region for region in state.layout.regions}
    return regions[read_one_of(name, name.place, "zone", regions)]


def cell_named(region: Region, place: Any) -> int:
    """The cell that a move calls `b2`, `1,-2` or `5`."""
    labels = [region.label(cell) for cell in range(region.first, region.first + region.size)]
    if (label := "".join(place.lower().split())) not in labels:
        example = labels[len(labels) // 2] if labels else ""
        hint = f" One is written as in '{example}', in quotes if it has a comma." * bool(labels)
        raise fault(place.place, f"The {region.name} has no place {shown(place)}.{hint}")
    return region.first + labels.index(label)
