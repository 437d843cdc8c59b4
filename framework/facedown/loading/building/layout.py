"""Works out the deal, the grid and the stacks, and refuses a table that cannot be laid."""

from collections.abc import Collection
from math import ceil, sqrt
from typing import Any

from facedown.engine.deal import Deal, Lot
from facedown.engine.errors import Place
from facedown.engine.grid import MAX_SIDE, Grid
from facedown.engine.tile import BUILT_IN_TRAITS
from facedown.engine.zones import Zone
from facedown.language.nodes import Map, place_of
from facedown.language.problems import fault
from facedown.language.values import optional_flag, optional_integer, read_one_of
from facedown.loading.building.copies import naming_the_sides
from facedown.loading.building.tiles import Box, enough_for
from facedown.loading.building.zones import settle
from facedown.loading.files.source import MAX_TILES, too_many_tiles


def read_layout(
    document: Map, box: Box, zones: dict[str, Zone], sides: list[int]
) -> tuple[dict[int, Deal], Grid, int]:
    """The deals by the number of sides, the grid and the stacks. `zones` get their sizes."""
    sizes, dealing = document.get("grid") or {}, document.get("deal") or {}
    stacks = optional_integer(document, "stacks", 0, MAX_SIDE) or 0
    rows = optional_integer(sizes, "rows", 1, MAX_SIDE)
    columns = optional_integer(sizes, "columns", 1, MAX_SIDE)
    least = optional_integer(sizes, "min_cells", 1, MAX_SIDE**2) or 1
    involved = (*sizes.values(), *dealing.values(), document["tiles"], document.get("stacks"))
    places = [place_of(node, document.place) for node in involved if node is not None]

    cells = rows * columns if rows and columns else None
    if stacks and cells is None:
        raise fault(document["stacks"].place, "A game with stacks needs a grid's rows and columns.")
    is_shared_out = any(zone.holds or zone.fixed for zone in zones.values())
    wanted, varies = None if stacks or is_shared_out else cells, bool(box.by_sides)
    deals = {} if varies else dict.fromkeys(sides, _deal(dealing, box, wanted, places))
    for count, part in box.by_sides.items():
        with naming_the_sides(count, varies):
            if not part.deck:
                raise fault(document["tiles"].place, "No tile has a copy.")
            deals[count] = _deal(dealing, part, wanted, places)
    left = {count: deal.size for count, deal in deals.items()}
    left = settle(document["zones"], zones, deals, varies) if zones else left
    most = max(left.values())
    if rows and columns:
        grid = Grid(rows, columns, rows * columns)
    else:
        grid = _fit(most, rows, columns) if most else Grid(0, 1, 0)
    for count, dealt in left.items() if most or stacks else ():  # else the grid starts empty
        with naming_the_sides(count, varies):
            used = grid if cells or dealt == most else _fit(dealt, None, grid.columns)
            if problem := _misfit(used, dealt, stacks, least):
                raise fault(places[0], problem, *places[1:])
    return deals, grid, stacks


def widest(deals: Collection[Deal]) -> Deal:
    """One that has every tile that any of them has, and deals as many as any does."""
    deck, size = enough_for(deal.deck for deal in deals), max(deal.size for deal in deals)
    whole = (deal for deal in deals if (deal.size, len(deal.deck)) == (size, len(deck)))
    return next(whole, None) or Deal((Lot(tuple((face,) for face in deck), size),))


def _misfit(grid: Grid, dealt: int, stacks: int, least: int) -> str:
    shape = f"A {grid.rows} \u00d7 {grid.columns} grid"
    if max(grid.rows, grid.columns) > MAX_SIDE:
        problem = f"{dealt:,} tiles do not fit the largest grid, {MAX_SIDE} \u00d7 {MAX_SIDE}."
    elif grid.size < least:
        problem = f"{shape} is too small: this game needs at least {least} cells, not {grid.size}."
    elif grid.size > dealt:
        problem = f"{shape} needs {grid.size} tiles, but there are only {dealt}."
    elif grid.size + stacks > dealt:
        problem = (
            f"{shape} takes {grid.size} of the {dealt} tiles, which leaves "
            f"{dealt - grid.size} for {stacks} stacks, so a stack would be empty."
        )
    elif grid.size < dealt and not stacks:
        problem = f"{shape} has {grid.size} cells, but {dealt} tiles are dealt."
    else:
        problem = ""
    return problem


def _fit(tiles: int, rows: int | None, columns: int | None) -> Grid:
    columns = min(columns or (ceil(tiles / rows) if rows else ceil(sqrt(tiles))), tiles)
    if max(columns, ceil(tiles / columns)) > MAX_SIDE:
        return Grid(MAX_SIDE + 1, 1, 1)  # stands for any grid that is too large
    return Grid(ceil(tiles / columns), columns, tiles)


def _deal(dealing: Any, box: Box, cells: int | None, places: list[Place]) -> Deal:
    tiles, deck = box.tiles, box.deck
    if not deck:
        return Deal(())
    size = optional_integer(dealing, "sets_of", 1, MAX_TILES)
    count = optional_integer(dealing, "count", 1, MAX_TILES)
    if size and dealing.get("evenly_by"):
        raise fault(dealing.place, "A deal is either by 'sets_of' or 'evenly_by', not both.")
    if optional_flag(dealing, "repeats"):
        return _with_repeats(dealing, deck, count or cells)
    if size:
        return _whole_sets(box, size, count, cells, places)
    if count and count > len(deck):
        raise fault(dealing["count"].place, f"{count} tiles cannot be dealt from {len(deck)}.")
    wanted = min(count or cells or len(deck), len(deck))
    if not dealing.get("evenly_by"):
        return Deal((Lot(tuple((face,) for face in deck), wanted),))
    traits = dict.fromkeys((*BUILT_IN_TRAITS, *(key for tile in tiles for key in tile.traits)))
    trait = read_one_of(dealing["evenly_by"], dealing.place, "trait", traits)
    return _evenly(_grouped(box, trait), wanted)


def _with_repeats(dealing: Map, deck: list[int], count: int | None) -> Deal:
    """Each tile comes from a whole deck of its own, as if the last one had been put back."""
    if not count or dealing.get("sets_of") or dealing.get("evenly_by"):
        raise fault(dealing.place, "'repeats' goes with a 'count', and with nothing else.")
    if count * len(deck) > MAX_TILES:
        raise too_many_tiles(dealing.place, count * len(deck))
    return Deal((Lot(tuple((face,) for face in deck), 1),) * count)


def _whole_sets(
    box: Box, size: int, count: int | None, cells: int | None, places: list[Place]
) -> Deal:
    bundles = tuple(
        tuple(faces[start : start + size])
        for faces in box.rows or _grouped(box, "art")
        for start in range(0, len(faces) - size + 1, size)
    )
    sets = "pairs" if size == 2 else f"sets of {size}"
    if not bundles:
        message = f"The tiles make no {sets}. Give each tile 'copies: {size}'."
        raise fault(places[-1], message, *places)
    if count and count > len(bundles):
        message = f"{count} {sets} are asked for, but the tiles make only {len(bundles)}."
        raise fault(places[0], message, *reversed(places))
    fitting = min(ceil(cells / size), len(bundles)) if cells else len(bundles)
    return Deal((Lot(bundles, count or fitting),))


def _evenly(groups: list[list[int]], wanted: int) -> Deal:
    """One tile from each group in turn, until there are enough."""
    takes = [0] * len(groups)
    open_groups = list(range(len(groups)))
    while wanted:
        for group in open_groups[:wanted]:
            takes[group] += 1
            wanted -= 1
        open_groups = [group for group in open_groups if takes[group] < len(groups[group])]
    lots = zip(groups, takes, strict=True)
    return Deal(tuple(Lot(tuple((face,) for face in faces), take) for faces, take in lots if take))


def _grouped(box: Box, trait: str) -> list[list[int]]:
    groups: dict[str | int | None, list[int]] = {}
    for face in box.deck:
        groups.setdefault(box.tiles[face].trait(trait), []).append(face)
    return list(groups.values())
