"""Compares what lies and is written in the zones with what a scenario expects."""

from collections.abc import Iterator, Mapping
from typing import Any

from facedown.authoring.scenarios.lying import (
    ANY,
    GAP,
    REST,
    Lying,
    cell_named,
    lying_in,
    read_lying,
    region_named,
    tiles_in,
)
from facedown.engine.position import faces_of
from facedown.engine.state import State
from facedown.engine.zones import Region
from facedown.language.nodes import as_list, plain, slug

Comparisons = Iterator[tuple[str, Any, Any]]
"""What is compared, the expected value and the true one."""


def in_zones(state: State, zones: Mapping[Any, Any]) -> Comparisons:
    """Only the places that are named. A list that ends in `...` is only as long as it is."""
    for name, written in zones.items():
        region = region_named(state, name)
        if not isinstance(written, Mapping):
            yield f"the {name}", *_listed(state, region, written)
            continue
        for place, tile in written.items():
            wanted, cell = read_lying(state.rules.kit, tile), cell_named(region, place)
            yield f"{place} of the {name}", str(wanted), _as_asked(state, cell, wanted)


def _listed(state: State, region: Region, written: list[Any]) -> tuple[list[str], list[str]]:
    wanted = [read_lying(state.rules.kit, tile) for tile in written if tile != REST]
    cells = range(region.first, region.first + len(faces_of(state, region)))
    cells = cells[:: -1 if region.zone.shape == "pile" else 1]
    asked = wanted if REST in written else [*wanted, *[Lying("")] * len(cells)]
    return [*map(str, wanted)], [
        _as_asked(state, *each) for each in zip(cells, asked, strict=False)
    ]


def _as_asked(state: State, cell: int, wanted: Lying) -> str:
    """What lies there, without what the scenario leaves open."""
    found = lying_in(state, cell)
    if wanted.art == GAP and state._faces[cell] == state.layout.region(cell).zone.ground:
        found = Lying(GAP, found.way)
    if wanted.art == ANY:
        found = Lying(ANY, found.way)
    return str(found._replace(way=wanted.way and found.way, number=wanted.number and found.number))


def in_the_grid(state: State, places: Mapping[Any, Any]) -> Comparisons:
    """Here a tile is face up unless it says `down`."""
    for place, tile in places.items():
        wanted, cell = (
            read_lying(state.rules.kit, tile),
            state.rules.kit.grid.index.get(slug(place)),
        )
        if cell is None or not state.occupied >> cell & 1:
            found = "no cell" if cell is None else "empty"
        elif state.is_face_up(cell):
            found = _as_asked(
                state, cell, wanted if wanted.way == "up" else wanted._replace(way="")
            )
        else:
            found = (
                "down"
                if wanted.art == "down"
                else _as_asked(state, cell, wanted._replace(way="down"))
            )
        yield place, str(wanted), found


def sizes_of(state: State, zones: Mapping[Any, Any]) -> Comparisons:
    """A tile counts once, however many cells it covers."""
    for name, size in zones.items():
        yield (
            f"the size of the {name}",
            plain(size),
            len(tiles_in(state, region_named(state, name))),
        )


def marks_in(known: State, zones: Mapping[Any, Any]) -> Comparisons:
    """All that can be read at each place that is named."""
    for name, places in zones.items():
        for place, texts in places.items():
            cell = cell_named(region_named(known, name), place)
            found = sorted(_texts_at(known, cell))
            yield f"the marks on {place} of the {name}", sorted(filter(None, as_list(texts))), found


def _texts_at(known: State, cell: int) -> list[str]:
    """A piece reads as in `scouts of seat 0 on road up`."""
    return [
        f"{m.text} of seat {known.seats[m.owner][0]} on {m.spot}" if m.spot else m.text
        for m in known.marks
        if m.cell == cell
    ]


def marks_by_place(known: State) -> dict[str, dict[str, str | list[str]]]:
    """Every mark, as `marks_in` expects it."""
    zones: dict[str, dict[str, str | list[str]]] = {}
    for cell in sorted({mark.cell for mark in known.marks}):
        region, texts = known.layout.region(cell), _texts_at(known, cell)
        zones.setdefault(region.name, {})[region.label(cell)] = texts if texts[1:] else texts[0]
    return zones
