"""Makes a tile's entry of each row of a sheet, by the columns that its header names."""

import re

from facedown.engine.errors import Place
from facedown.language.nodes import Map, Text, as_flag, as_integer, map_at, shown, slug, text_at
from facedown.language.problems import ModError, fault
from facedown.language.values import Problems
from facedown.loading.lists.special_cells import GroupedNumber, problem_in
from facedown.loading.lists.spreadsheets import MAX_PROBLEMS, Row, first_cell, total_in
from facedown.loading.media.kinds import kind_of

_MAX_TITLE_ROWS = 10
_PLAIN_DIGITS = {0x2212: "-", **{0xFF10 + digit: str(digit) for digit in range(10)}}
_NUMBER = re.compile(
    r"(?P<whole>[-+]?([0-9]+|[1-9][0-9]{0,2}( [0-9]{3})+))([.,](?P<decimals>[0-9]+))?"
)
_THOUSANDS_OR_DECIMALS = re.compile(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{3}|\.[0-9]{2}0)")

TILE_COLUMNS = {
    "name", "art", "type", "copies", "set", "traits",
    "symbol", "colour", "picture", "label", "scene",
}  # fmt: skip
"""These never grow: any other heading, such as Edges or Language, is a trait in someone's sheet."""


def tiles_of(rows: list[Row], problems: Problems) -> list[Map]:
    """The entries of the sound rows. Raises ModError if the header is at fault."""
    if problem := problem_in(*(cell for row in rows for cell in row.values())):
        raise ModError([problem])
    start = _needed_header_index(rows)
    keys = _keys(rows[start])
    if start + 1 == len(rows):
        raise fault(
            first_cell(rows[start]).place, "This sheet has a header, but no tiles below it."
        )
    tiles, found = [], Problems()
    for row in rows[start + 1 :]:
        with found.noted():
            tiles.append(_tile(row, keys))
    # Whoever plans a deck adds up its copies, in a last row that would double it.
    if tiles and (total := total_in(tiles[-1]["name"], [tile.get("copies") for tile in tiles])):
        found.append(total)
    problems += found[:MAX_PROBLEMS]
    return tiles


def header_index(rows: list[Row]) -> int | None:
    """The first row with a cell `name`, below any title."""
    top = enumerate(rows[: _MAX_TITLE_ROWS + 1])
    return next((index for index, row in top if "name" in map(slug, row.values())), None)


def _needed_header_index(rows: list[Row]) -> int:
    if (index := header_index(rows)) is None:
        file = first_cell(rows[0]).place.file
        raise fault(
            first_cell(rows[0]).place,
            "A sheet of tiles needs a header with a column called 'name'. "
            f"For a pair from each row, write 'pairs: {file.rpartition('/')[2]}'.",
        )
    return index


def _keys(header: Row) -> dict[int, Text]:
    """For each column, the tile's key or the trait that it holds."""
    keys: dict[int, Text] = {}
    for column, cell in header.items():
        key = slug(cell)
        if earlier := next((each for each in keys.values() if each == key), None):
            message = f"Column {earlier.place.column} is called {shown(key)} too. Rename one."
            raise fault(cell.place, message)
        if key in ("scene", "traits"):
            message = f"{shown(cell)} has parts, which a cell cannot hold. Rename this column."
            raise fault(cell.place, message)
        keys[column] = text_at(key, cell.place)
    return keys


def _tile(row: Row, keys: dict[int, Text]) -> Map:
    at = first_cell(row).place
    if all(slug(row.get(column, "")) == key for column, key in keys.items()) and len(keys) > 1:
        raise fault(at, "This row repeats the header. Remove it.")
    tile, traits = map_at((), at), map_at((), at)
    for column, cell in row.items():
        if column not in keys:
            raise fault(
                cell.place,
                f"{shown(cell)} is in a column that the header does not name. "
                "In a text file, a cell with a comma in it needs quotes around it.",
            )
        key = keys[column]
        if _is_a_tile_key(key, cell):
            tile[key] = _value(key, cell)
        else:
            traits[key] = _number_or_text(cell)
    if "name" not in tile:
        column = next(column for column, key in keys.items() if key == "name")
        raise fault(Place(at.file, at.line, column), "This row has no name.")
    return map_at([*tile.items(), ("traits", traits)], at) if traits else tile


def _is_a_tile_key(key: str, cell: Text) -> bool:
    """In a sheet of animals, 'moo' under Sound is a trait."""
    return kind_of(cell) == "sound" if key == "sound" else key in TILE_COLUMNS


def _value(key: str, cell: Text) -> Text:
    if key == "copies" and "sides" not in cell.lower():
        if as_integer(number := _number_or_text(cell)) is None:
            raise fault(cell.place, f"'copies' must be a whole number, not {shown(cell)}.")
        return number
    if key == "label":
        flag = as_flag({"1": "true", "0": "false"}.get(cell, cell))
        if flag is None:
            raise fault(cell.place, f"'label' must be true or false, not {shown(cell)}.")
        return text_at(str(flag).lower(), cell.place)
    return cell


def _number_or_text(cell: Text) -> Text:
    """A number as YAML would have it, in whichever country the sheet was saved."""
    if isinstance(cell, GroupedNumber):
        return text_at(cell.replace(",", ""), cell.place)
    text = cell.translate(_PLAIN_DIGITS)
    if _THOUSANDS_OR_DECIMALS.fullmatch(text):
        large, small = re.sub("[.,]", "", text), f"{float(text.replace(',', '.')):g}"
        raise fault(cell.place, f"{shown(cell)} could be {large} or {small}. Write one of those.")
    if not (number := _NUMBER.fullmatch(text)):
        return cell
    whole, decimals = number["whole"].replace(" ", ""), number["decimals"] or ""
    return text_at(f"{whole}.{decimals}" if decimals.strip("0") else whole, cell.place)
