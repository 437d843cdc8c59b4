"""Sheets in .xlsx files."""

from datetime import date, datetime, time
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from facedown import ModError
from facedown.loading.files.sheets import read_rows

SHEET = "xl/worksheets/sheet1.xml"


def saved(book):
    book.save(data := BytesIO())
    return data.getvalue()


def column(*cells):
    """A workbook with these values, or values and their formats, from B1 down."""
    book = Workbook()
    for row, cell in enumerate(cells, 1):
        value, form = cell if isinstance(cell, tuple) else (cell, "General")
        book.active.cell(row, 2, value).number_format = form
    return saved(book)


def edited(data, old, new):
    with ZipFile(BytesIO(data)) as source, ZipFile(out := BytesIO(), "w", ZIP_DEFLATED) as copy:
        assert old in source.read(SHEET)
        for name in source.namelist():
            part = source.read(name)
            copy.writestr(name, part.replace(old, new, 1) if name == SHEET else part)
    return out.getvalue()


def texts(data, notes=None):
    return [cell for row in read_rows(data, "w.xlsx", notes) for cell in row.values()]


def test_cells_read_as_they_are_shown():
    shown = {
        "2": 2.0,
        "0.3": 0.1 + 0.2,
        "0.00001": 1e-5,
        "TRUE": True,
        "two lines": "two_x000D_\nlines",
        "50%": (0.5, "0%"),
        "12.5%": (0.125, "0.0%"),
        "1/2": (0.5, "# ?/?"),
        "1 2/8": (1.25, r"#\ ?/8"),
        "2.50": (2.5, "#,##0.00"),
        "3": (2.5, "0"),
        "007": (7, "000"),
        "-$1.50": (-1.5, '"$"#,##0.00_);[Red]("$"#,##0.00)'),
        "4.00 €": (4, r"#,##0.00\ [$€-407]"),
        "5 kg": (5, '0" kg"'),
        "1969-07-20": (date(1969, 7, 20), "mm-dd-yy"),
        "1969-07-20 20:17": (datetime(1969, 7, 20, 20, 17), "m/d/yy h:mm"),
        "7:30": (time(7, 30), "h:mm"),
        "3:05 PM": (time(15, 5), "h:mm AM/PM"),
    }
    assert texts(column(*shown.values())) == list(shown)


def test_a_formula_gives_its_stored_result():
    assert texts(edited(column("=3+4"), b"</f>", b"</f><v>7</v>")) == ["7"]


def test_the_first_worksheet_with_more_than_a_title_in_sight_is_read():
    book, notes = Workbook(), []
    for title, cells in {"Cover": 1, "Hidden": 4, "Week 1": 4, "Week 2": 5}.items():
        book.create_sheet(title).append([title] * cells)
    book["Hidden"].sheet_state = "hidden"
    assert texts(saved(book), notes) == ["Week 1"] * 4
    assert list(map(str, notes)) == ["w.xlsx: Only the worksheet 'Week 1' is read."]


@pytest.mark.parametrize("declared", [b"A1:XFD1048576", b"A1"])
def test_declared_dimensions_are_not_believed(declared):
    assert texts(edited(column("a", "b"), b"B1:B2", declared)) == ["a", "b"]


ENTITIES = b'<!DOCTYPE w [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><worksheet'
PAST = "w.xlsx:1:1: This workbook is past the limit of "


@pytest.mark.parametrize(
    ("made", "start"),
    [
        (lambda: column("a", "=3+4"), "w.xlsx:2:2: This formula has no stored result."),
        (lambda: column("a", "#DIV/0!"), "w.xlsx:2:2: This cell holds the error '#DIV/0!'."),
        (lambda: column((date(2026, 1, 2), "d-mmm")), "w.xlsx:1:2: This is a date with no year"),
        (column, "w.xlsx:1:1: This sheet is empty."),
        (lambda: column("a")[:-40], "w.xlsx:1:1: This is no .xlsx workbook, or a damaged one."),
        (lambda: edited(column("a"), b"<worksheet", ENTITIES), "w.xlsx:1:1: This is no .xlsx"),
        (lambda: edited(column("a"), b"<row", b" " * 11_000_000 + b"<row"), PAST + "10 MB"),
        (lambda: edited(column("a"), b"<c ", b"<c/>" * 90_000 + b"<c "), PAST + "60,000 XML"),
    ],
)
def test_what_cannot_be_read_is_refused(made, start):
    with pytest.raises(ModError) as error:
        texts(made())
    assert str(error.value).startswith(start)
