"""Reads the cells of an .xlsx file, within limits on the work that this takes."""

import re
import warnings
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl import load_workbook
from openpyxl.cell.read_only import EMPTY_CELL

from facedown.engine.errors import Place
from facedown.language.nodes import shown
from facedown.language.problems import ModError, Problem, fault
from facedown.loading.files.cell_formats import as_shown

MAX_UNPACKED_BYTES = 10 * 1024 * 1024
MAX_ELEMENTS = 60_000
MAX_WORKSHEETS = 30
_MAX_COVER = 3
_MAX_PARTS = 1000
_MAX_STYLES = 5000
_MAX_SPAN = 2_500_000  # openpyxl fills the gaps between cells, however far apart they are
_COUNTED = (
    (re.compile(rb"<[^/]"), MAX_ELEMENTS, "XML elements"),
    (re.compile(rb"=\s*[\"']"), 3 * MAX_ELEMENTS, "XML attributes"),
    (re.compile(rb"[<:]sheet\s"), MAX_WORKSHEETS, "worksheets"),
    (re.compile(rb"[<:](?:xf|dxf|font|fill|border|cellStyle)[\s/>]"), _MAX_STYLES, "styles"),
)


def workbook_cells(data: bytes, label: str, notes: list[Problem]) -> Iterator[tuple[Place, str]]:
    """The filled cells of the first worksheet that is not hidden, empty or a mere cover."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about features that it would not save
            yield from _Workbook(data, label).cells(notes)
    except ModError:
        raise
    except Exception as error:  # a damaged file makes openpyxl raise errors of many kinds
        message = "This is no .xlsx workbook, or a damaged one. Save it again, as .xlsx or .csv."
        raise fault(Place(label, 1, 1), message) from error


class _Workbook:
    def __init__(self, data: bytes, label: str) -> None:
        self._label, self._span = label, 0
        self._parts = self._unpacked(data)

    def cells(self, notes: list[Problem]) -> Iterator[tuple[Place, str]]:
        book = load_workbook(self._archive(), read_only=True, data_only=True, keep_links=False)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        filled = [sheet for sheet in visible if self._has_cells(sheet, 1)]
        # A first page with no more than a title on it is a cover.
        sheet = next(
            (each for each in filled if self._has_cells(each, _MAX_COVER + 1)),
            (filled or visible)[0],
        )
        if len(filled) > 1:
            message = f"Only the worksheet {shown(sheet.title)} is read."
            notes.append(Problem(Place(self._label), message))
        blank = set()
        for place, cell in self._stored(sheet):
            if cell.value is not None:
                yield place, as_shown(cell, place)
            elif cell.data_type == "n":
                blank.add(place)
        self._refuse_formulas(sheet.title, blank)

    def _has_cells(self, sheet: Any, least: int) -> bool:
        values = (cell for _, cell in self._stored(sheet) if cell.value is not None)
        return len(list(islice(values, least))) == least

    def _stored(self, sheet: Any) -> Iterator[tuple[Place, Any]]:
        sheet.reset_dimensions()  # what a file declares is often far too large, or too small
        for row in sheet.iter_rows():
            self._span += len(row) + 1
            if self._span > _MAX_SPAN:
                raise self._too_large(f"{_MAX_SPAN:,} cells, counting the empty ones in between")
            for cell in row:
                if cell is not EMPTY_CELL:
                    yield Place(self._label, cell.row, cell.column), cell

    def _refuse_formulas(self, title: str, blank: set[Place]) -> None:
        """A formula that no spreadsheet has worked out yet would pass for an empty cell."""
        if not blank or not any(re.search(rb"[<:]f[\s>]", part) for part in self._parts.values()):
            return
        book = load_workbook(self._archive(), read_only=True, keep_links=False)
        for place, cell in self._stored(book[title]):
            if cell.data_type == "f" and place in blank:
                advice = "Open the file in a spreadsheet, and save it again."
                raise fault(place, f"This formula has no stored result. {advice}")

    def _unpacked(self, data: bytes) -> dict[str, bytes]:
        """The archive's parts, less its pictures."""
        parts, room = {}, MAX_UNPACKED_BYTES
        with ZipFile(BytesIO(data)) as archive:
            if len(archive.infolist()) > _MAX_PARTS:
                raise self._too_large(f"{_MAX_PARTS:,} parts")
            for entry in archive.infolist():
                if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                    raise ValueError("zipfile unpacks other methods with no bound on memory")
                if not entry.filename.startswith("xl/media/"):
                    with archive.open(entry) as part:
                        parts[entry.filename] = part.read(room + 1)
                    if (room := room - len(parts[entry.filename])) < 0:
                        raise self._too_large("10 MB when unpacked")
        for pattern, limit, what in _COUNTED:
            found = (match for part in parts.values() for match in pattern.finditer(part))
            if any(count > limit for count, _ in enumerate(found, 1)):
                raise self._too_large(f"{limit:,} {what}")
        return parts

    def _archive(self) -> BytesIO:
        """Packed anew, so that openpyxl gets only what was measured, whatever the file claims."""
        packed = BytesIO()
        with ZipFile(packed, "w") as archive:
            for name, part in self._parts.items():
                archive.writestr(name, part)
        return packed

    def _too_large(self, limit: str) -> ModError:
        advice = "Copy the cells that you need to a new one, or save it as .csv."
        return fault(
            Place(self._label, 1, 1), f"This workbook is past the limit of {limit}. {advice}"
        )
