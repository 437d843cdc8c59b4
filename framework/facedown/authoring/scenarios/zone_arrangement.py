"""Rearranges a game that has been set up, as a scenario's `zones` and `markers` say."""

from typing import Any

from facedown.engine.errors import suggest
from facedown.engine.kit import EMPTY, UNKNOWN, own_key
from facedown.engine.position import faces_of, put_faces
from facedown.engine.state import State
from facedown.engine.zones import AREA, Region
from facedown.language.nodes import Map, as_list, shown, slug
from facedown.language.problems import fault
from facedown.language.values import read_one_of

ANY, GAP, REST = ".", "-", "..."


def region_named(state: State, name: Any) -> Region:
    """The region that a scenario calls `deck` or `hand 2`."""
    regions = {region.name: region for region in state.layout.regions}
    return regions[read_one_of(name, name.place, "zone", regions)]


def face_of(state: State, art: Any, supply: list[int]) -> int:
    """Takes a tile with this art out of `supply`."""
    tiles = state.rules.kit.tiles
    if slug(art) not in (tile.art for tile in tiles):
        hint = suggest(art, (tile.art for tile in tiles))
        raise fault(art.place, f"There is no tile {shown(art)}.{hint}")
    for face in supply:
        if tiles[face].art == slug(art):
            supply.remove(face)
            return face
    raise fault(art.place, f"There is no copy of {shown(art)} left.")


def rearrange(state: State, scenario: Map) -> None:
    """A zone that is not listed keeps its number of tiles, and as many of the tiles as it can."""
    written = {region_named(state, name): arts for name, arts in scenario.get("zones", {}).items()}
    before = {region: faces_of(state, region) for region in state.layout.regions}
    supply = [face for faces in before.values() for face in faces if face != EMPTY]
    after = {region: _listed(state, region, arts, supply) for region, arts in written.items()}
    for region in (region for region in before if region not in written):
        after[region] = [_kept(face, supply) for face in before[region]]
    spare = _spare_pile(state, written)
    for region in sorted(after, key=lambda region: region is spare):
        faces = [(supply.pop() if supply else EMPTY) if f == UNKNOWN else f for f in after[region]]
        if region is spare:
            faces, supply = [*supply, *faces], []
        faces = faces if region.board else [face for face in faces if face != EMPTY]
        face_up = (state.showing & region.cells) >> region.first
        if region in written or region is spare:
            face_up = ~0 * (region.zone.seen_by == "all" or region.zone is AREA)
        put_faces(state, region, faces, face_up)
    _put_markers(state, scenario.get("markers", {}))
    state.log, state.triggered, state.scene = [], 0, None  # what was shown is true no longer


def _listed(state: State, region: Region, arts: Any, supply: list[int]) -> list[int]:
    if len(arts) > region.size + (REST in arts):
        raise fault(arts.place, f"The {region.name} has room for only {region.size} tiles.")
    faces = [
        UNKNOWN if art == ANY else EMPTY if art == GAP else face_of(state, art, supply)
        for art in arts
        if art != REST
    ]
    if region.board:
        return faces + [UNKNOWN] * (region.size - len(faces))
    return faces[::-1] if region.zone.shape == "pile" else faces


def _kept(face: int, supply: list[int]) -> int:
    if face not in supply:
        return min(face, UNKNOWN)
    supply.remove(face)
    return face


def _spare_pile(state: State, written: dict[Region, Any]) -> Region:
    """Where tiles that are left over go, and where those that are lacking come from."""
    asked = (region for region, arts in written.items() if REST in arts and not region.board)
    dealt_from = (
        r for r in state.layout.declared if r.zone.holds and not r.board and r not in written
    )
    return next(asked, None) or next(dealt_from, state.layout.out)


def _put_markers(state: State, markers: Any) -> None:
    kit = state.rules.kit
    for name, cells in markers.items():
        marker = read_one_of(name, markers.place, "marker", kit.markers)
        for side, written in enumerate(as_list(cells)[: len(state.seats)]):
            cell = state.layout.cell(written.lower())
            if cell is None:
                raise fault(written.place, f"There is no cell {shown(written)}.")
            key = own_key(marker, side) if marker in kit.pawns else marker
            state.markers = {**state.markers, key: cell}
    state.lift_locks(lambda lock: False)  # a marker may lock its cell
