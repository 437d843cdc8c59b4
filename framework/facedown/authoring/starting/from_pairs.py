"""What `new --pairs` takes into a mod's folder: a list's pairs, and the files that they name."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rich.cells import cell_len

from facedown.authoring.sheet_copies import media_copies, sheet_copy
from facedown.engine.kit import Json
from facedown.language.nodes import Map, shown
from facedown.language.problems import fault
from facedown.language.values import Problems
from facedown.loading.building.tiles import read_tiles
from facedown.loading.files.mod_folder import ModFolder
from facedown.loading.files.reading import CODE_PAGES
from facedown.loading.files.source import label_of
from facedown.loading.lists.cell_faces import described, face_in
from facedown.loading.lists.list_settings import ListSettings
from facedown.loading.lists.pair_lists import Pair, PairList, read_list
from facedown.loading.lists.spreadsheets import is_sheet, read_sheet, sheet_bytes
from facedown.loading.media.named import media_paths, unusable
from facedown.loading.merging.own_tiles import OwnTiles
from facedown.presenting.line_breaks import in_a_line

_ROWS_SHOWN = 5


@dataclass(frozen=True)
class Gathered:
    """A sound list of pairs."""

    name: str
    settings: Json
    """What is to stand beside `pairs`, so that the copy is read as the original was."""
    files: dict[str, bytes]
    """The copy, under `name`, and its pictures and sounds, by their paths in the mod's folder."""
    pairs: int
    sample: list[str]
    remarks: list[str]


def gather(path: Path, settings: ListSettings) -> Gathered:
    """Raises ModError if a mod with this list would not load."""
    label, problems, folder = label_of(path), Problems(), ModFolder(path.parent)
    own, data = OwnTiles(folder, problems), sheet_bytes(path, label)
    sheet = read_sheet(data, label, own.attachments.notes, settings.encoding, settings.separator)
    found = read_list(sheet, settings)
    tiles, pairs = own.of_list(found, folder.path / path.name), found.pairs()
    read_tiles(tiles, problems)
    _check_files(pairs, tiles, problems)
    problems.raise_any()
    name = path.name if is_sheet(path.name) else f"{path.name}.txt"
    header = [found.header.get(column, f"Column {column}") for column in found.columns]
    rows: list[Sequence[str]] = [*[header] * bool(found.header), *map(found.faces_in, found.rows)]
    files = {name: sheet_copy(name, [dict(enumerate(row, 1)) for row in rows])}
    files |= media_copies(own.attachments.media, folder.path)
    remarks = [*map(str, own.attachments.notes)]
    if page := sheet.code_page:
        advice = "If letters are wrong, give --encoding, or save it as CSV UTF-8."
        remarks.append(f"{label} is read as {CODE_PAGES[page]} ({page}). {advice}")
    return Gathered(name, _settings_of_the_copy(found), files, len(pairs), _sample(pairs), remarks)


def _check_files(pairs: list[Pair], tiles: list[Map], problems: Problems) -> None:
    for cell in (cell for pair in pairs for cell in pair):
        for name in face_in(cell).files.values():
            written = Path(name.replace("\\", "/"))
            if written.is_absolute() or os.pardir in written.parts:
                message = f"{shown(name)} would not be found from the copy of this sheet."
                advice = "Give its path from the sheet's folder."
                problems += fault(cell.place, f"{message} {advice}").problems
    problems += unusable(media_paths({"tiles": tiles}))


def _settings_of_the_copy(found: PairList) -> Json:
    settings: Json = {"header": bool(found.header)}
    if len(found.settings.columns) == 1:
        settings["columns"] = [1]  # so a dash in a cell parts nothing
    if found.settings.languages:
        settings["languages"] = found.settings.languages
    return settings


def _sample(pairs: list[Pair]) -> list[str]:
    """The first pairs, and the first with other letters, which a wrong encoding would garble."""
    first, others = pairs[:_ROWS_SHOWN], pairs[_ROWS_SHOWN:]
    if "".join(map("".join, first)).isascii():
        first += [pair for pair in others if not "".join(pair).isascii()][:1]
    rows = [[in_a_line(described(cell)) for cell in pair] for pair in first]
    width = max(cell_len(left) for left, _ in rows)
    lines = [f"  {left}{' ' * (width - cell_len(left))} | {right}" for left, right in rows]
    return lines + [f"  and {len(pairs) - len(first):,} more"] * (len(pairs) > len(first))
