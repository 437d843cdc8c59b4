"""Quotes the line of a mod, or the row of a sheet, that a message is about."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from facedown.engine.errors import Place
from facedown.language.nodes import one_line, printable
from facedown.language.problems import ModError
from facedown.loading.files import yaml_file
from facedown.loading.lists.spreadsheets import Row, first_cell, is_sheet, read_sheet, sheet_bytes

_BETWEEN = " | "


class SourceLines:
    """Reads each file once."""

    def __init__(self) -> None:
        self._lines, self._rows = cache(_lines), cache(_rows)

    def at(self, place: Place) -> tuple[str, int]:
        """The text, which is empty if it cannot be read, and how far into it `place` is."""
        if place.file.lower().endswith(".xlsx"):
            return "", 0  # reading a workbook again would double the time that it takes to refuse
        if not is_sheet(place.file):
            line = "".join(self._lines(place.file)[place.line - 1 : place.line])
            return printable(line.replace("\t", " ")), place.column - 1
        row = self._rows(place.file).get(place.line, {})
        cells = {column: one_line(row.get(column, "")) for column in sorted({*row, place.column})}
        before = (cell + _BETWEEN for column, cell in cells.items() if column < place.column)
        return _BETWEEN.join(cells.values()), sum(map(len, before))


def _lines(file: str) -> list[str]:
    with suppress(ModError):
        return yaml_file.read_text(Path(file), file).split("\n")
    return []


def _rows(file: str) -> dict[int, Row]:
    with suppress(ModError):
        rows = read_sheet(sheet_bytes(Path(file), file), file).rows
        return {first_cell(row).place.line: row for row in rows}
    return {}
