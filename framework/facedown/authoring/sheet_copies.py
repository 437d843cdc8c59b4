"""Writes the cells that were read as a sheet of their own, which holds nothing else.

A teacher's file may also have marks, comments, hidden worksheets and her name.
"""

import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path, PurePosixPath

from facedown.engine.errors import SetupError
from facedown.language.nodes import slug
from facedown.loading.lists.delimited import quoted
from facedown.loading.lists.special_cells import GroupedNumber
from facedown.loading.media.files import file_of, prepared
from facedown.loading.media.kinds import IN_WORKBOOK, MediaError

Cells = dict[int, str]
"""A row's, by their columns."""

_PLAIN = re.compile(r"(?:[^\W\d]|[ .'()?!-])+")


def sheet_copy(
    name: str, rows: Sequence[Cells], separator: str = "", has_header: bool | None = None
) -> bytes:
    """A file of the kind that `name` has. Text is UTF-8. `has_header` is as the original said."""
    if name.lower().endswith(".xlsx"):
        return _workbook(rows, _pictures_folder(Path(name)))
    separator = separator or ("," if name.lower().endswith(".csv") else "\t")

    def written(cell: str) -> str:
        return (
            cell if not cell or (_PLAIN.fullmatch(cell) and separator not in cell) else quoted(cell)
        )

    lines = (separator.join(written(row.get(c + 1, "")) for c in range(max(row))) for row in rows)
    top = {None: "", True: "#columns:", False: "#html:false\r\n"}[has_header]  # as Anki says it
    return (top + "".join(f"{line}\r\n" for line in lines)).encode("utf-8-sig")  # marked for Excel


def media_copies(paths: Iterable[Path], folder: Path) -> dict[str, bytes]:
    """Prepared pictures and sounds, by their paths from `folder`. A workbook's lie beside it."""
    copies = {}
    for path in sorted(paths):
        book = file_of(path)
        place = path if book == path else book.with_name(_pictures_folder(book)) / path.name
        name = str(PurePosixPath(*place.relative_to(folder).parts))
        try:
            copies[name] = prepared(path).data
        except MediaError as error:
            raise SetupError(f"{path.relative_to(folder)} cannot be used: {error}") from None
    return copies


def _pictures_folder(book: Path) -> str:
    return f"{slug(book.stem)[:40]}-pictures"


def _workbook(rows: Sequence[Cells], pictures: str) -> bytes:
    """Cells are text, so that a spreadsheet makes no formula or date of it."""
    from xlsxwriter import Workbook

    data = io.BytesIO()
    with Workbook(data, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})
        sheet, as_text = book.add_worksheet(), book.add_format({"num_format": "@"})
        sheet.set_column(0, max(map(max, rows)) - 1, 30, as_text)
        for number, row in enumerate(rows):
            for column, cell in row.items():
                if isinstance(cell, GroupedNumber):  # as text, it could mean two numbers
                    form = "#,##0" + re.sub("[0-9]", "0", "".join(cell.partition(".")[1:]))
                    grouped = book.add_format({"num_format": form})
                    sheet.write_number(number, column - 1, float(cell.replace(",", "")), grouped)
                else:
                    text = cell.replace(f"[picture:{IN_WORKBOOK}", f"[picture:{pictures}/")
                    sheet.write_string(number, column - 1, text, as_text)
    return data.getvalue()
