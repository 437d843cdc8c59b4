"""What `new --pairs` takes into a mod's folder: a sheet, and the pictures that it names."""

import os
from dataclasses import dataclass
from pathlib import Path

from facedown.authoring.tile_slips import repeated_faces
from facedown.language.nodes import Text, shown
from facedown.language.problems import fault
from facedown.language.values import Problems
from facedown.loading.building.tiles import read_tiles
from facedown.loading.files.mod_folder import ModFolder
from facedown.loading.files.pair_lists import pairs_of
from facedown.loading.files.reading import read_bytes
from facedown.loading.files.sheets import MAX_SHEET_BYTES, is_sheet, read_rows
from facedown.loading.files.source import label_of
from facedown.loading.media.files import prepared
from facedown.loading.media.kinds import MediaError, is_picture
from facedown.loading.merging.own_tiles import OwnTiles


@dataclass(frozen=True)
class Gathered:
    """A sound sheet of pairs."""

    name: str
    files: dict[str, bytes]
    """The sheet, under `name`, and its pictures, by their paths inside the mod's folder."""
    pairs: int
    remarks: list[str]


def gather(sheet: Path, header: bool | None) -> Gathered:
    """Raises ModError if a mod with this sheet would not load."""
    label = label_of(sheet)
    data, notes, problems = read_bytes(sheet, label, MAX_SHEET_BYTES), Problems(), Problems()
    pairs = pairs_of(read_rows(data, label, notes), header, notes)
    folder = ModFolder(sheet.parent)
    tiles = OwnTiles(folder, problems).of_pairs(pairs)
    read_tiles(tiles, problems)
    problems.raise_any()
    name = sheet.name if is_sheet(sheet.name) else f"{sheet.name}.txt"
    pictures = dict(_picture(cell, folder) for pair in pairs for cell in pair if is_picture(cell))
    warnings = (f"{each.place}: warning: {each.message}" for each in repeated_faces(tiles))
    return Gathered(name, {name: data, **pictures}, len(pairs), [*map(str, notes), *warnings])


def _picture(cell: Text, folder: ModFolder) -> tuple[str, bytes]:
    written = Path(cell.replace("\\", "/"))
    if written.is_absolute() or os.pardir in written.parts:
        message = f"{shown(cell)} would not be found from the copy of this sheet."
        raise fault(cell.place, f"{message} Give its path from the sheet's folder.")
    path = folder.spelt_as_stored(cell, folder.path)
    try:
        data = prepared(path).data
    except MediaError as error:
        raise fault(cell.place, f"{shown(cell)} cannot be used: {error}") from None
    return path.relative_to(folder.path).as_posix(), data
