"""A simulation as CSV."""

import codecs
import csv
import re
from collections.abc import Iterable
from pathlib import Path

from facedown.engine.kit import Json
from facedown.lab.simulate.simulation import Row
from facedown.loading.files.writing import WholeFile

_HEADER = re.compile(
    r"([^,]+,)*game,seed,turns,ending,unfinished(,bot_\d+,won_\d+)+(,abilities_\d+)*"
)


class CsvRows:
    """Writes one row for each game."""

    def __init__(self, file: WholeFile, texts: Iterable[str]) -> None:
        """`texts` are all that the rows may hold besides numbers."""
        # Excel takes a file for UTF-8 only by this mark. It trips other readers, so ASCII has none.
        if not all(text.isascii() for text in texts):
            file.write(codecs.BOM_UTF8)
        self._writer = csv.writer(file)
        self._has_header = False

    def write(self, options: Json, rows: list[Row]) -> None:
        """Add games that were played with these swept options."""
        for row in rows:
            if not self._has_header:
                self._writer.writerow(map(_inert, [*options, *row]))
                self._has_header = True
            self._writer.writerow(map(_inert, [*options.values(), *row.values()]))


def holds_only_games(path: Path) -> bool:
    """Whether `CsvRows` wrote this file, and nobody has added a column or a row of their own."""
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        rows = csv.reader(file)
        try:
            header = next(rows, [])
            if not _HEADER.fullmatch(",".join(header)):
                return False
            number = header.index("unfinished") - 4
            return all(len(row) == len(header) and row[number].isdigit() for row in rows)
        except csv.Error:
            return False


def _inert(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@\t\r")) else value
