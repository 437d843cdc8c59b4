"""Pictures in a workbook belong to the cells where they are seen."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from openpyxl import Workbook
from openpyxl.drawing.image import Image as Drawn
from openpyxl.drawing.spreadsheet_drawing import AbsoluteAnchor
from openpyxl.drawing.xdr import XDRPoint2D, XDRPositiveSize2D
from PIL import Image

from facedown import ModError
from tests.loading.lists.workbooks import cells, edited, saved, written

DRAWING = "xl/drawings/drawing1.xml"
WORDS = [["apple"], ["leaf"], ["sky"]]
PAIRS = [["dog", "Hund"], ["cat", "Katze"], ["cow", "Kuh"]]
PIXEL = 9525


def png(shade, size=(40, 16)):
    Image.new("L", size, shade).save(data := BytesIO(), "PNG")
    return data


def mark(number):
    return f"[picture:xl/media/image{number}.png]"


def floating(rows, *addresses, size=(40, 16), **options):
    def fill(sheet, _):
        for shade, address in enumerate(addresses):
            sheet.insert_image(address, "a.png", {"image_data": png(shade, size), **options})

    return written(fill, rows)


def pictures(data, notes=None):
    return {at: text for at, text in cells(data, notes).items() if "[picture:" in text}


IN_B = {"B1": mark(1), "B2": mark(2), "B3": mark(3)}


def test_pictures_that_are_placed_in_cells():
    def fill(sheet, _):
        for row, shade in enumerate([1, 2, 1]):
            sheet.embed_image(row, 1, "a.png", {"image_data": png(shade)})

    assert pictures(written(fill, WORDS)) == IN_B | {"B3": mark(1)}


def test_a_picture_follows_the_text_of_its_cell():
    assert cells(floating(WORDS, "A1", "A2"))["A2"] == "leaf" + mark(2)


def test_a_sheet_may_have_nothing_but_pictures():
    assert cells(floating([], "B1", "B2", "B3")) == IN_B


def test_a_picture_may_jut_into_the_cell_before():
    data = floating([[], *WORDS], "A1", "A2", "A3", x_offset=60, y_offset=17)
    assert pictures(data) == {"B2": mark(1), "B3": mark(2), "B4": mark(3)}


def test_a_large_picture_belongs_to_the_cell_where_it_starts():
    assert pictures(floating(WORDS, "B1", "B2", "B3", size=(300, 200))) == IN_B


@pytest.mark.parametrize("is_absolute", [False, True])
def test_pictures_with_one_anchor_or_none(is_absolute):
    book = Workbook()
    book.active.column_dimensions["A"].width = 30
    for index, row in enumerate(WORDS):
        book.active.append(row)
        book.active.row_dimensions[index + 1].height = 75
        corner = XDRPoint2D(215 * PIXEL, index * 100 * PIXEL)
        anchor = AbsoluteAnchor(corner, XDRPositiveSize2D(40 * PIXEL, 90 * PIXEL))
        book.active.add_image(Drawn(png(index)), anchor if is_absolute else f"B{index + 1}")
    assert pictures(saved(book)) == IN_B


def test_each_picture_of_a_group_has_its_own_cell():
    member = (
        '<pic><blipFill><blip embed="rId{}"/></blipFill>'
        '<spPr><xfrm><off x="0" y="{}"/><ext cx="10" cy="10"/></xfrm></spPr></pic>'
    )
    group = (
        f'<oneCellAnchor><from><col>1</col><row>0</row></from><ext cx="9" cy="{60 * PIXEL}"/>'
        '<grpSp><grpSpPr><xfrm><chOff x="0" y="10"/><chExt cx="10" cy="30"/></xfrm></grpSpPr>'
        f"{''.join(member.format(n, 10 * n) for n in (1, 2, 3))}</grpSp></oneCellAnchor>"
    )
    data = floating(WORDS, "F1", "G1", "H1")
    assert pictures(edited(data, b"</xdr:wsDr>", f"{group}</xdr:wsDr>".encode(), DRAWING)) == IN_B


def test_a_picture_is_hidden_with_its_row():
    data = edited(floating(WORDS, "B1", "B2", "B3"), b'<row r="2"', b'<row r="2" hidden="1"')
    assert cells(data) == {"A1": "apple", "B1": mark(1), "A3": "sky", "B3": mark(3)}


@pytest.mark.parametrize(
    ("rows", "logo"),
    [
        (PAIRS, "C1"),
        (PAIRS, "E2"),
        (PAIRS, "A4"),
        (PAIRS, "B9"),
        ([[], *PAIRS], "A1"),
        ([[], [], *WORDS], "A1"),
        ([["Week 3"], *PAIRS], "A1"),
        ([[None, "Week 3"], [], *PAIRS], "A1"),
    ],
)
def test_a_logo_is_left_out(rows, logo):
    assert cells(floating(rows, logo), notes := []) == cells(floating(rows))
    assert "Pictures outside the table are left out" in str(notes[0])


def test_a_logo_is_told_from_the_pictures_below_it():
    assert list(pictures(floating([[], [], *WORDS], "B1", "B3", "B4", "B5"))) == ["B3", "B4", "B5"]


def test_one_picture_among_words_is_kept():
    assert pictures(floating([["sun"], *PAIRS], "B1")) == {"B1": mark(1)}


def altered(old, new):
    return edited(floating([[], *WORDS], "B2", "B3", "B4"), old, new, DRAWING)


def with_metafile():
    data = edited(
        floating(WORDS, "B1", "B2", "B3"),
        b"image2.png",
        b"image2.emf",
        "xl/drawings/_rels/drawing1.xml.rels",
    )
    with ZipFile(out := BytesIO(data), "a") as archive:
        archive.writestr("xl/media/image2.emf", b"")
    return out.getvalue()


def with_text_boxes(sheet, _):
    for address in IN_B:
        sheet.insert_textbox(address, "words", {"width": 40, "height": 16})


def one_arrow_turned():
    data = altered(b'r:embed="rId1"', b'r:embed="rId2"')
    return edited(data, b"<a:xfrm>", b'<a:xfrm rot="10800000">', DRAWING)


@pytest.mark.parametrize(
    ("made", "start"),
    [
        (lambda: floating(WORDS, "B1", "B2", "B2"), "2:2: This cell has 2 pictures."),
        (with_metafile, "2:2: This picture, 'xl/media/image2.emf', is of a kind"),
        (lambda: altered(b"r:embed", b"r:link"), "2:2: This picture is a link"),
        (lambda: altered(b"<a:stretch>", b'<a:srcRect b="30000"/><a:stretch>'), "2:2: The work"),
        (lambda: altered(b"<a:xfrm>", b'<a:xfrm flipH="1">'), "2:2: The workbook crops, mirrors"),
        (one_arrow_turned, "2:2: The workbook crops, mirrors or turns"),
        (lambda: altered(b"<a:xfrm>", b'<a:xfrm rot="5400000">'), "2:2: The workbook crops"),
        (lambda: written(with_text_boxes, WORDS), "1:2: A text box lies over this cell."),
        (
            lambda: written(lambda s, style: s.write("B1", "Hunt", style(font_strikeout=True))),
            "1:2: 'Hunt' is struck out",
        ),
    ],
)
def test_what_cannot_be_used_is_refused_by_its_address(made, start):
    with pytest.raises(ModError) as error:
        cells(made())
    assert str(error.value).startswith(f"w.xlsx:{start}")
