"""Spells out the tiles that a file brings itself, and finds its sheets and pictures."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from facedown.language.english import many
from facedown.language.nodes import Map, Seq, Text, map_at, place_of, seq_at, shown, text_at
from facedown.language.problems import ModError, Problem, fault
from facedown.language.values import Problems
from facedown.loading.files.mod_folder import ModFolder
from facedown.loading.files.source import MAX_TILES, label_of, too_many_tiles
from facedown.loading.lists.cell_faces import tiles_of_pair
from facedown.loading.lists.list_settings import ListSettings
from facedown.loading.lists.pair_lists import PairList, listed, read_list
from facedown.loading.lists.spreadsheets import (
    Row,
    Spreadsheet,
    first_cell,
    is_sheet,
    read_sheet,
    sheet_bytes,
    sheet_of_text,
)
from facedown.loading.lists.tile_sheets import header_index, tiles_of
from facedown.loading.media.files import file_of
from facedown.loading.media.kinds import MEDIA_KEYS
from facedown.loading.merging.generated_tiles import generated_tiles
from facedown.loading.merging.pairs import paired, settle_arts

MAX_SHEETS = 50


@dataclass
class CellsRead:
    """The part of a sheet that a mod uses."""

    separator: str
    has_header: bool | None = None
    rows: dict[int, Row] = field(default_factory=dict)

    def add(self, rows: list[Row]) -> None:
        for row in rows:
            self.rows.setdefault(first_cell(row).place.line, {}).update(row)


@dataclass
class Attachments:
    """The sheets, pictures and sounds that one mod names, by their real paths."""

    sheets: dict[Path, CellsRead] = field(default_factory=dict)
    media: set[Path] = field(default_factory=set)
    notes: list[Problem] = field(default_factory=list)
    """How the sheets were understood, where they left room for doubt."""

    @property
    def files(self) -> set[Path]:
        return {*self.sheets, *map(file_of, self.media)}


class OwnTiles:
    """Gives plain entries, which name no sheet and have the full path of each picture and sound."""

    def __init__(self, folder: ModFolder, problems: Problems) -> None:
        self.attachments = Attachments()
        self._folder, self._problems = folder, problems
        self._sheets_named = 0

    def spelt_out(self, entry: Any) -> list[Map]:
        """The tiles of a mapping under `tiles`, or of a sheet's name."""
        if not isinstance(entry, Map):
            sheet, path = self._sheet(entry, ListSettings())
            tiles = tiles_of(sheet.rows, self._problems)
            self.attachments.sheets[path].add(sheet.rows[header_index(sheet.rows) :])
            return [self.with_media(tile, path) for tile in tiles]
        if "pairs" not in entry:
            return [self.with_media(tile) for tile in generated_tiles(entry)]
        written, settings = entry["pairs"], ListSettings.of(entry)
        if not written or isinstance(written, Map):
            message = "'pairs' needs a sheet's name, or a list such as [Lion, [dog, Hund]]."
            raise fault(place_of(written, entry.place), message)
        if isinstance(written, Seq):
            return self.of_list(read_list(listed(written), settings))
        if "\n" in written:
            return self.of_list(read_list(_lines_of(written, settings), settings))
        sheet, path = self._sheet(written, settings)
        found = read_list(sheet, settings)
        tiles = self.of_list(found, path)
        self.attachments.sheets[path].add(found.rows_read)
        return tiles

    def of_list(self, found: PairList, sheet: Path | None = None) -> list[Map]:
        """Two tiles for each pair. Their files are looked for beside their `sheet` first."""
        pairs = found.pairs()
        self.attachments.notes += found.notes()
        if len(pairs) * 2 > MAX_TILES:
            raise too_many_tiles(pairs[MAX_TILES // 2][0].place, len(pairs) * 2)
        entries = [tiles_of_pair(pair, found.languages) for pair in pairs]
        self._mute_words_that_lack_their_sound([tile for row in entries for tile in row], sheet)
        tiles = [t for row in entries for t in paired([self.with_media(t, sheet) for t in row])]
        return settle_arts(seq_at(tiles, tiles[0].place))

    def with_media(self, fields: Map, sheet: Path | None = None) -> Map:
        """`fields` with the full paths of its picture and its sound, less one that is at fault."""
        if fields.keys().isdisjoint((*MEDIA_KEYS, "cells")):
            return fields
        checked = map_at(
            (item for item in fields.items() if item[0] not in MEDIA_KEYS), fields.place
        )
        for kind in filter(fields.__contains__, MEDIA_KEYS):
            with self._problems.noted():
                path = self._folder.media(kind, fields[kind], sheet)
                self.attachments.media.add(path)
                checked[kind] = text_at(str(path), fields[kind].place)
        if "cells" in fields:
            checked["cells"] = self._cells_with_media(fields["cells"], sheet)
        return checked

    def _cells_with_media(self, cells: Any, sheet: Path | None) -> Any:
        if isinstance(cells, Seq):
            return seq_at((self._cells_with_media(cell, sheet) for cell in cells), cells.place)
        return self.with_media(cells, sheet) if isinstance(cells, Map) else cells

    def _mute_words_that_lack_their_sound(self, tiles: list[Map], sheet: Path | None) -> None:
        """Anki exports the names of its sounds and not the files. The words are a face anyway."""
        lacking = []
        for tile in (tile for tile in tiles if "sound" in tile and "label" not in tile):
            try:
                self._folder.media("sound", tile["sound"], sheet)
            except ModError as error:
                lacking.append(error.problems[0])
                del tile["sound"]
        if lacking:
            outcome = f"So {many(len(lacking), 'face')} of this list will have words and no sound."
            first = lacking[0]
            self.attachments.notes.append(Problem(first.place, f"{first.message} {outcome}"))

    def _sheet(self, name: Text, settings: ListSettings) -> tuple[Spreadsheet, Path]:
        if not is_sheet(name):
            raise fault(
                name.place,
                f"{shown(name)} is no .csv, .tsv, .txt or .xlsx file. "
                "A list goes in brackets, as in 'pairs: [Lion, Zebra]'.",
            )
        self._sheets_named += 1
        if self._sheets_named > MAX_SHEETS:
            raise fault(name.place, f"A mod can name at most {MAX_SHEETS} sheets.")
        path = self._folder.find(name, "sheet")
        label, notes = label_of(path), self.attachments.notes
        read = self.attachments.sheets.setdefault(path, CellsRead(settings.separator))
        data = sheet_bytes(path, label)
        sheet = read_sheet(data, label, notes, settings.encoding, settings.separator)
        read.has_header = sheet.has_header
        return sheet, path


def _lines_of(block: Text, settings: ListSettings) -> Spreadsheet:
    """Text under `pairs: |`, with each row at its line of the mod."""
    return sheet_of_text("\n" * block.place.line + block, block.place.file, settings.separator)
