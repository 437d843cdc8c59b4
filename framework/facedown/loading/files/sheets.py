"""Reads a sheet, as spreadsheets save it, into rows of cells that know their row and column."""

import re
from collections.abc import Iterable
from pathlib import Path

from facedown.engine.errors import Place
from facedown.language.nodes import Text, printable, text_at
from facedown.language.problems import Problem, fault
from facedown.loading.files.delimited import delimited_cells
from facedown.loading.files.reading import decoded, read_bytes

SHEET_TYPES = (".csv", ".tsv", ".txt", ".xlsx")
MAX_SHEET_BYTES = 2 * 1024 * 1024
MAX_ROWS = 5020  # the most tiles, a header and a title
MAX_COLUMNS = 50
MAX_CELLS = 20_000
MAX_CELL_LENGTH = 1000
MAX_PROBLEMS = 20
"""A fault in a sheet's layout is often in every row, and the first few say it all."""

Row = dict[int, Text]
"""The cells that are not empty, by their column, which counts from 1. There is at least one."""

_OTHER_TYPES = (".xls", ".xlsm", ".xlsb", ".ods", ".numbers")
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
# Pasted text brings these along. They would make two faces differ that look the same.
_INVISIBLE = re.compile("[\x1a\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_SAVE_AGAIN = "Save it as .xlsx or .csv, with no password."


def is_sheet(name: str) -> bool:
    """Whether `name` is that of a spreadsheet's file, if only of a kind that is refused."""
    return name.lower().endswith(SHEET_TYPES + _OTHER_TYPES)


def read_sheet(path: Path, label: str, notes: list[Problem] | None = None) -> list[Row]:
    """The rows of the sheet at `path`."""
    return read_rows(read_bytes(path, label, MAX_SHEET_BYTES), label, notes)


def read_rows(data: bytes, label: str, notes: list[Problem] | None = None) -> list[Row]:
    """The rows that are not empty. `label` is the file's name, and what messages call it.

    `notes` is told what was passed over. Raises ModError.
    """
    start = Place(label, 1, 1)
    if len(data) > MAX_SHEET_BYTES:
        raise fault(start, "This sheet is larger than the limit of 2 MB.")
    if data.startswith(_OLD_OFFICE) or label.lower().endswith(_OTHER_TYPES):
        raise fault(start, f"This kind of spreadsheet cannot be read. {_SAVE_AGAIN}")
    if data.startswith(_ZIP) or label.lower().endswith(".xlsx"):
        from facedown.loading.files.workbook import workbook_cells  # openpyxl is slow to import

        rows = _rows_of(workbook_cells(data, label, [] if notes is None else notes))
    elif _BINARY.search(text := decoded(data)):
        raise fault(start, f"This is not a text file. {_SAVE_AGAIN}")
    else:
        rows = _rows_of(delimited_cells(text, label))
    if not rows:
        raise fault(start, "This sheet is empty.")
    return rows


def first_cell(row: Row) -> Text:
    """The leftmost cell that is not empty."""
    return next(iter(row.values()))


def _rows_of(cells: Iterable[tuple[Place, str]]) -> list[Row]:
    rows: dict[int, Row] = {}
    columns: set[int] = set()
    for count, (place, written) in enumerate(cells, 1):
        if len(written) > MAX_CELL_LENGTH:
            raise fault(place, f"This cell is past the limit of {MAX_CELL_LENGTH:,} characters.")
        if text := printable(" ".join(_INVISIBLE.sub("", written).split())):
            rows.setdefault(place.line, {})[place.column] = text_at(text, place)
            columns.add(place.column)
        for what, found, limit in (
            ("rows", len(rows), MAX_ROWS),
            ("columns", len(columns), MAX_COLUMNS),
            ("cells", count, MAX_CELLS),
        ):
            if found > limit:
                raise fault(place, f"This sheet is past the limit of {limit:,} filled {what}.")
    return list(rows.values())
