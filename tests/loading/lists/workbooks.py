"""Makes workbooks, and reads them."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.utils import get_column_letter
from xlsxwriter import Workbook as Writer

from facedown import ModError
from facedown.loading.lists.special_cells import problem_in
from facedown.loading.lists.xlsx.workbook import workbook_cells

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


def written(fill, rows=(), **options):
    """A workbook by XlsxWriter, which stores as Excel does. `fill` gets its sheet and a styler."""
    with Writer(data := BytesIO(), {"in_memory": True, **options}) as book:
        sheet = book.add_worksheet()
        for index, row in enumerate(rows):
            sheet.write_row(index, 0, row)
        fill(sheet, lambda **style: book.add_format(style))
    return data.getvalue()


def edited(data, old, new, part=SHEET):
    with ZipFile(BytesIO(data)) as source, ZipFile(out := BytesIO(), "w", ZIP_DEFLATED) as copy:
        assert old in source.read(part)
        for name in source.namelist():
            content = source.read(name)
            copy.writestr(name, content.replace(old, new, 1) if name == part else content)
    return out.getvalue()


def cells(data, notes=None):
    """By addresses such as B2. Every one of them counts as used."""
    found = list(workbook_cells(data, "w.xlsx", [] if notes is None else notes))
    if problem := problem_in(*(text for _, text in found)):
        raise ModError([problem])
    return {f"{get_column_letter(place.column)}{place.line}": text for place, text in found}


def texts(data, notes=None):
    return list(cells(data, notes).values())
