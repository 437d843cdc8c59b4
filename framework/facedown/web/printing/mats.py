"""What is printed to play on: outlines of the zones, and the spaces of the tracks."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from facedown.engine.kit import Track
from facedown.engine.program import Rules
from facedown.engine.zones import Region
from facedown.presenting.table_rules import tiles_for_the_grid

TILE_MM, SPACE_MM = 45, 18
_WIDTH_MM, _HEIGHT_MM = 180, 180
_LONGEST_TRACK = 100
_USUAL_TRACK = 30
_MOST_BELOW_ZERO = 20


@dataclass(frozen=True)
class Mat:
    """A zone, or as much of it as fits a page."""

    title: str
    owner: int | None
    note: str
    rows: list[list[str]]
    """What is written on each place."""
    place_mm: int
    is_path: bool = False


def mats_of(rules: Rules, sides: int) -> list[Mat]:
    """A hand needs none, nor does a shared grid that is simply laid out full of tiles."""
    layout, place_mm = rules.kit.layout(sides), TILE_MM if rules.kit.deal.size else SPACE_MM
    mats = [] if tiles_for_the_grid(rules) else [*_grid(layout.grid, place_mm, sides)]
    for region in (region for region in layout.declared if region.zone.shown):
        zone = region.zone
        if zone.shape in ("ring", "line"):
            mats += _path(region, place_mm, sides)
        elif zone.shape == "grid" and (zone.per_side or not (zone.holds or zone.size_per_side)):
            mats += _grid(region, place_mm, sides)
        elif zone.shape == "pile":
            lying = "face up" if zone.seen_by == "all" else "face down"
            mats.append(Mat(zone.title, region.owner, "", [[lying]], place_mm))
    return mats


def _grid(region: Region, place_mm: int, sides: int) -> Iterator[Mat]:
    assert region.board is not None
    columns, names = region.board.columns, region.board.names
    across, down = _WIDTH_MM // place_mm, _HEIGHT_MM // place_mm
    labels = [f"{name} \u00b7 {number}" for number, name in enumerate(names, 1)]
    rows = [labels[start : start + columns] for start in range(0, len(labels), columns)]
    parts = [
        [row[left : left + across] for row in rows[top : top + down] if row[left:]]
        for top in range(0, len(rows), down)
        for left in range(0, columns, across)
    ]
    return _in_parts(region, [part for part in parts if part], place_mm, sides, "join them")


def _path(region: Region, place_mm: int, sides: int) -> Iterator[Mat]:
    """Strips. A ring has at least four where it can, so that they close into a loop."""
    is_ring = region.zone.shape == "ring"
    strips = min(max(ceil(region.size / (_WIDTH_MM // place_mm)), 4 * is_ring), region.size)
    ends = [region.size * strip // strips for strip in range(strips + 1)]
    parts = [[[str(n + 1) for n in range(*ends[i : i + 2])]] for i in range(strips)]
    return _in_parts(region, parts, place_mm, sides, "lay in a loop" if is_ring else "lay in a row")


def _in_parts(
    region: Region, parts: list[list[list[str]]], place_mm: int, sides: int, joining: str
) -> Iterator[Mat]:
    zone = region.zone
    for number, rows in enumerate(parts, 1):
        notes = [f"part {number} of {len(parts)}: {joining}"] * (len(parts) > 1)
        notes += [f"for {sides} sides"] * bool(zone.size_per_side)
        title = zone.title or zone.name.capitalize()
        yield Mat(title, region.owner, ", ".join(notes), rows, place_mm, zone.shape != "grid")


def spaces_of(track: Track) -> range:
    """The positions to print: none for a track that is too long, and some of an endless one."""
    low = track.min or 0
    if track.length and track.length - low <= _LONGEST_TRACK:
        return range(low, track.length + 1)
    low = max(low, min(track.start, 0) - _MOST_BELOW_ZERO)
    usual = low + _LONGEST_TRACK - 1 if low < 0 else track.start // 10 * 10 + _USUAL_TRACK
    high = track.length or usual
    return (
        range(low, high + 1) if high - low <= _LONGEST_TRACK and track.start <= high else range(0)
    )


def needs_a_pad(track: Track) -> bool:
    """Whether the track starts, or is said to go, beyond its printed spaces."""
    spaces = spaces_of(track)
    return not spaces or spaces[0] > (track.min or 0)
