"""Spells out the tiles that a file brings itself, and finds its sheets and pictures."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from facedown.language.nodes import Map, Text, map_at, place_of, seq_at, shown, text_at
from facedown.language.problems import Problem, fault
from facedown.language.values import Problems, optional_flag
from facedown.loading.files.mod_folder import ModFolder
from facedown.loading.files.pair_lists import Pair, pairs_of
from facedown.loading.files.sheets import Row, is_sheet, read_sheet
from facedown.loading.files.source import MAX_TILES, label_of, too_many_tiles
from facedown.loading.files.tile_sheets import tiles_of
from facedown.loading.media.kinds import MEDIA_KEYS
from facedown.loading.merging.generated_tiles import generated_tiles
from facedown.loading.merging.pairs import listed_pair, paired, settle_arts, tiles_of_pair

MAX_SHEETS = 50


@dataclass
class Attachments:
    """The sheets and pictures that one mod names, by their real paths."""

    sheets: list[Path] = field(default_factory=list)
    media: set[Path] = field(default_factory=set)
    notes: list[Problem] = field(default_factory=list)
    """How the sheets were understood, where they left room for doubt."""

    @property
    def files(self) -> set[Path]:
        return {*self.sheets, *self.media}


class OwnTiles:
    """Gives plain entries, which name no sheet and have the full path of each picture."""

    def __init__(self, folder: ModFolder, problems: Problems) -> None:
        self.attachments = Attachments()
        self._folder, self._problems = folder, problems

    def spelt_out(self, entry: Any) -> list[Map]:
        """The tiles of a mapping under `tiles`, or of a sheet's name."""
        if not isinstance(entry, Map):
            rows, sheet = self._sheet(entry)
            return [self.with_media(tile, sheet) for tile in tiles_of(rows, self._problems)]
        if "pairs" not in entry:
            return [self.with_media(tile) for tile in generated_tiles(entry)]
        if not entry["pairs"] or isinstance(entry["pairs"], Map):
            message = "'pairs' needs a sheet's name, or a list such as [Lion, [dog, Hund]]."
            raise fault(place_of(entry["pairs"], entry.place), message)
        if isinstance(entry["pairs"], list):
            return self.of_pairs(self._listed(entry))
        rows, sheet = self._sheet(entry["pairs"])
        header = optional_flag(entry, "header", False) if entry.get("header") else None
        return self.of_pairs(pairs_of(rows, header, self.attachments.notes), sheet)

    def of_pairs(self, pairs: list[Pair], sheet: Path | None = None) -> list[Map]:
        """Two tiles for each pair. Their files are looked for beside their `sheet` first."""
        if len(pairs) * 2 > MAX_TILES:
            raise too_many_tiles(pairs[MAX_TILES // 2][0].place, len(pairs) * 2)
        tiles = []
        for pair in pairs:
            tiles += paired([self.with_media(tile, sheet) for tile in tiles_of_pair(pair)])
        return settle_arts(seq_at(tiles, tiles[0].place)) if tiles else []

    def with_media(self, fields: Map, sheet: Path | None = None) -> Map:
        """`fields` with the full paths of its picture and its sound, less one that is at fault."""
        if fields.keys().isdisjoint(MEDIA_KEYS):
            return fields
        checked = map_at(
            (item for item in fields.items() if item[0] not in MEDIA_KEYS), fields.place
        )
        for kind in filter(fields.__contains__, MEDIA_KEYS):
            with self._problems.noted():
                path = self._folder.media(kind, fields[kind], sheet)
                self.attachments.media.add(path)
                checked[kind] = text_at(str(path), fields[kind].place)
        return checked

    def _listed(self, entry: Map) -> list[Pair]:
        if entry.get("header"):
            raise fault(entry["header"].place, "'header' goes with a sheet, not with a list.")
        pairs = []
        for item in entry["pairs"]:
            with self._problems.noted():
                pairs.append(listed_pair(item, entry["pairs"].place))
        return pairs

    def _sheet(self, name: Text) -> tuple[list[Row], Path]:
        """A sheet's rows, and its path."""
        if not is_sheet(name):
            raise fault(
                name.place,
                f"{shown(name)} is no .csv, .tsv, .txt or .xlsx file. "
                "A list goes in brackets, as in 'pairs: [Lion, Zebra]'.",
            )
        if len(self.attachments.sheets) >= MAX_SHEETS:
            raise fault(name.place, f"A mod can name at most {MAX_SHEETS} sheets.")
        path = self._folder.find(name, "sheet")
        self.attachments.sheets.append(path)
        return read_sheet(path, label_of(path), self.attachments.notes), path
