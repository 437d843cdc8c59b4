"""Reads a tile's `edges` and `cells`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from facedown.engine.errors import Place
from facedown.engine.lattice import HEXAGONS, SQUARES, Lattice, Vector
from facedown.engine.tile import MIDDLE, Look, Tile
from facedown.language.nodes import Map, key_place, map_at, place_of, slug, text_at
from facedown.language.problems import fault
from facedown.language.values import optional_flag, read_integer, read_text

MAX_CELLS, _MAX_PARTS = 25, 5
_PLAIN, _NONE = "x", "."
_NUMBERED = re.compile(r"(.+?)\s+(\d+)")


def lattice_of(document: Map) -> Lattice:
    """What tiles of several cells are made of, unless their edges say."""
    shapes = (zone.get("shape") for zone in (document.get("zones") or {}).values() if zone)
    return HEXAGONS if "hexagons" in shapes else SQUARES


def shaped(tile: Tile, entry: Map, lattice: Lattice, read: Callable[[Map], Tile]) -> Tile:
    """`tile` with the shape that its entry gives. `read` makes a plain tile of an entry."""
    mirrors = optional_flag(entry, "mirrors")
    if not entry.get("cells"):
        edges = _edges(entry)
        if mirrors and not edges:
            raise fault(key_place(entry, "mirrors"), "'mirrors' needs 'edges' or 'cells'.")
        return replace(tile, edges=edges, lattice=_by_edges(len(edges)), mirrors=mirrors)
    at = key_place(entry, "cells")
    if entry.get("edges"):
        raise fault(key_place(entry, "edges"), "Give each of this tile's cells its own 'edges'.")
    parts = {spot: _part(tile, written, at, read) for spot, written in _spots(entry["cells"], at)}
    if len(counts := {len(part.edges) for part in parts.values()} - {0}) > 1:
        raise fault(at, "Some of these cells have four edges, and some six.")
    lattice = _by_edges(max(counts, default=0)) or lattice
    cells = {lattice.vector(*spot): part for spot, part in parts.items()}
    if not 0 < len(cells) <= MAX_CELLS:
        raise fault(at, f"A tile has from 1 to {MAX_CELLS} cells, not {len(cells)}.")
    if not _hang_together({*cells}, lattice):
        raise fault(at, "Each cell of a tile must share an edge with the rest of it.")
    return replace(tile, cells=tuple(cells.items()), lattice=lattice, mirrors=mirrors)


def _by_edges(count: int) -> Lattice | None:
    return next((each for each in (SQUARES, HEXAGONS) if len(each.edges) == count), None)


def _edges(entry: Map) -> tuple[str, ...]:
    edges = [
        [_region(part, entry["edges"].place) for part in (e if isinstance(e, list) else [e])]
        for e in entry.get("edges") or ()
    ]
    if not all(0 < len(parts) <= _MAX_PARTS for parts in edges):
        raise fault(entry["edges"].place, f"An edge has from 1 to {_MAX_PARTS} parts.")
    if edges and not _by_edges(len(edges)):
        message = f"A square has 4 edges and a hexagon 6, but this lists {len(edges)}."
        raise fault(entry["edges"].place, message)
    # A kind's name stands for all its regions, so beside numbered ones it cannot name one.
    numbered = {part.partition(" ")[0] for parts in edges for part in parts if " " in part}
    return tuple("/".join(part + " 0" * (part in numbered) for part in parts) for parts in edges)


def _region(written: Any, at: Place) -> str:
    numbered = _NUMBERED.fullmatch(text := read_text(written, at))
    if (kind := slug(numbered[1] if numbered else text)) == MIDDLE or "/" in kind:
        message = f"An edge cannot be called '{MIDDLE}', or have a slash. For parts, write a list."
        raise fault(place_of(written, at), message)
    return f"{kind} {numbered[2]}" if numbered else kind


def _spots(written: Any, at: Place) -> Iterator[tuple[Vector, Any]]:
    """Each cell's row and column, with what was written there."""
    if not isinstance(written, list):
        written = [_PLAIN] * read_integer(written, at, 1, MAX_CELLS)
    are_rows = {isinstance(item, list) for item in written}
    if len(are_rows) > 1:
        raise fault(at, "Write one list of cells, or a list for each row.")
    for row, items in enumerate(written if True in are_rows else [written]):
        yield from (((row, column), item) for column, item in enumerate(items) if item != _NONE)


def _part(whole: Tile, written: Any, at: Place, read: Callable[[Map], Tile]) -> Tile:
    """A cell has its tile's traits, and all else that it does not say for itself."""
    if written == _PLAIN:
        return whole
    at = place_of(written, at)
    fields = written if isinstance(written, Map) else map_at([("name", written)], at)
    if "name" in fields:
        own = read(fields)
    else:
        own = read(map_at([*fields.items(), ("name", text_at(whole.name, at))], at))
        own = replace(
            own,
            art=own.art if "art" in fields else whole.art,
            type=own.type if {"art", "type"} & fields.keys() else whole.type,
            look=whole.look if own.look == Look() else own.look,
        )
    traits = {**whole.traits, **own.traits}
    return replace(own, set=whole.set, traits=traits, edges=_edges(fields))


def _hang_together(cells: set[Vector], lattice: Lattice) -> bool:
    reached = [cells.pop()]
    for across, down in reached:
        touching = cells & {(across + x, down + y) for x, y in lattice.edges.values()}
        cells -= touching
        reached += touching
    return not cells
