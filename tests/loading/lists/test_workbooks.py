"""Sheets in .xlsx files."""

from datetime import date
from pathlib import Path

import pytest
from openpyxl import Workbook

import facedown
from facedown import ModError
from tests.loading.lists.workbooks import cells, column, edited, saved, texts, written

RAISED, LOWERED = {"font_script": 1}, {"font_script": 2}
WORDS = [["dog", "A+", "Hund"], ["cat", "B", "Katze"], ["cow", "C", "Kuh"]]


def rich(*runs):
    """One cell of these texts, each of which may follow its style."""

    def fill(sheet, style):
        sheet.write_rich_string("B2", *(style(**r) if isinstance(r, dict) else r for r in runs))

    return written(fill)


@pytest.mark.parametrize(
    ("runs", "shown"),
    [
        (["2", RAISED, "3"], "2³"),
        (["10", RAISED, "-12", " m"], "10⁻¹² m"),
        (["H", LOWERED, "2", "O"], "H₂O"),
        (["x", LOWERED, "n+1"], "xₙ₊₁"),
        (["1", RAISED, "st"], "1ˢᵗ"),
        (["der ", {"bold": True}, "Hund"], "der Hund"),
    ],
)
def test_raised_and_lowered_text_stays_so(runs, shown):
    assert texts(rich(*runs)) == [shown]


def test_a_whole_cell_can_be_raised():
    def fill(sheet, style):
        sheet.write_row("A1", [23, "n"], style(**RAISED))

    assert texts(written(fill)) == ["²³", "ⁿ"]


def test_a_first_run_has_the_font_of_its_cell():
    def fill(sheet, style):
        sheet.write_rich_string("A1", "14", style(bold=True), "C", style(**RAISED))

    assert texts(written(fill)) == ["¹⁴C"]


def test_line_breaks_stay_and_reading_aids_do_not():
    data = edited(column("one_x000A_two\n犬"), b"</t>", b'</t><rPh sb="0" eb="1"><t>inu</t></rPh>')
    assert texts(data) == ["one\ntwo\n犬"]


def test_a_formula_gives_its_stored_result():
    assert texts(written(lambda sheet, _: sheet.write("A1", "=3+4", None, 7))) == ["7"]


def test_a_result_of_0_is_believed_once_it_has_been_worked_out():
    data = written(lambda sheet, _: sheet.write("A1", "=3-3"))
    assert texts(edited(data, b' fullCalcOnLoad="1"', b"", "xl/workbook.xml")) == ["0"]


def test_the_first_worksheet_with_more_than_a_title_in_sight_is_read():
    book, notes = Workbook(), []
    for title, count in {"Cover": 1, "Hidden": 4, "Week 1": 4, "Week 2": 5}.items():
        book.create_sheet(title).append([title] * count)
    book["Hidden"].sheet_state = "hidden"
    book["Cover"]["A2"] = book["Week 2"]["A2"] = "#N/A"
    assert texts(saved(book), notes) == ["Week 1"] * 4
    assert list(map(str, notes)) == ["w.xlsx: Only the worksheet 'Week 1' is read."]


def test_hidden_rows_and_columns_are_left_out():
    def fill(sheet, _):
        sheet.set_column("B:B", None, None, {"hidden": True})
        sheet.set_row(1, None, None, {"hidden": True})

    assert texts(written(fill, WORDS), notes := []) == ["dog", "Hund", "cow", "Kuh"]
    assert str(notes[0]).startswith("w.xlsx:1:2: Hidden rows and columns are left out")


def test_a_merged_cell_belongs_to_each_row_beside_it_and_covers_the_rest():
    def fill(sheet, style):
        sheet.merge_range("A1:B2", "Sums", style())
        sheet.merge_range("B3:B4", 12, style())
        sheet.write_column("A3", ["3×4", "2×6"])
        sheet.write("B1", "covered")

    assert cells(written(fill)) == {"A1": "Sums", "A3": "3×4", "B3": "12", "A4": "2×6", "B4": "12"}


@pytest.mark.parametrize("declared", [b"A1:XFD1048576", b"A1"])
def test_declared_dimensions_are_not_believed(declared):
    assert texts(edited(column("a", "b"), b"B1:B2", declared)) == ["a", "b"]


def with_rows(rows):
    return edited(column("a"), b"</sheetData>", rows + b"</sheetData>")


def test_formatted_empty_cells_count_towards_no_limit():
    row = '<row r="{0}" ht="20">' + '<c r="A{0}" s="0"/><c r="XFD{0}" s="0" t="n"></c>' * 2
    rows = "</row>".join(map(row.format, range(2, 160_000)))
    last = '</row><row r="160000"><c r="A160000"><v>7</v></c></row>'
    assert cells(with_rows((rows + last).encode())) == {"B1": "a", "A160000": "7"}


def test_a_cell_with_no_address_follows_the_one_before():
    rows = b'<row r="20000"/><row><c r="B20001"/><c r="C20001"/><c/><c><v>7</v></c></row>'
    assert cells(with_rows(rows)) == {"B1": "a", "E20001": "7"}


def test_a_fault_counts_only_in_a_column_that_is_used(cli):
    Path("w.xlsx").write_bytes(written(lambda sheet, _: sheet.write("B2", "=1+1"), WORDS))
    assert cli("new ruleset good --pairs w.xlsx --columns 1,3").exit_code == 0
    assert "w.xlsx:2:2: This formula" in cli("new ruleset bad --pairs w.xlsx --columns 1,2").stderr


def test_thousands_are_shown_and_still_count_as_a_number(write):
    def fill(sheet, style):
        sheet.write_row("A2", [1200, 2, 1200], style(num_format="#,##0"))

    Path("w.xlsx").write_bytes(written(fill, [["name", "copies", "height"], [], ["hill", 2, 9]]))
    tile = facedown.load(write("{extends: classic-memory, tiles: [w.xlsx]}")).rules.kit.tiles[0]
    assert (tile.name, dict(tile.traits)["height"]) == ("1,200", 1200)


def hidden_answers(sheet, _):
    sheet.set_column("B:C", None, None, {"hidden": True})


def conditional_unit(sheet, style):
    rule = {"type": "cell", "criteria": ">", "value": 1, "format": style(num_format='0" kg"')}
    sheet.conditional_format("A1:B1048576", rule)


def merged_over_and_over():
    merges = b"<mergeCells>" + b'<mergeCell ref="A1:A9999"/>' * 9000 + b"</mergeCells>"
    return edited(column(*range(500)), b"</sheetData>", b"</sheetData>" + merges)


ENTITIES = b'<!DOCTYPE w [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><worksheet'
PAST = "1:1: This workbook is past the limit of "


@pytest.mark.parametrize(
    ("made", "start"),
    [
        (lambda: column("a", "=3+4"), "2:2: This formula has no stored result."),
        (
            lambda: written(lambda *_: None, [["a", "=3+4"]]),
            "1:2: This formula has no stored result.",
        ),
        (lambda: column('=IMAGE("a.png")'), "1:2: A formula fetches this picture."),
        (lambda: column("a", "#DIV/0!"), "2:2: This cell holds the error '#DIV/0!'."),
        (lambda: column((date(2026, 1, 2), "d-mmm")), "1:2: This is a date with no year"),
        (lambda: rich("4", RAISED, "1/2"), "2:2: A tile cannot show '/' as a superscript."),
        (lambda: rich("2", {"font_name": "Symbol"}, "p"), "2:2: The font 'Symbol' draws other"),
        (lambda: written(hidden_answers, WORDS), "1:2: Column B is hidden, which leaves only one."),
        (lambda: written(conditional_unit, [["a", 5]]), "1:2: Conditional formatting may change"),
        (lambda: column("a")[:-40], "1:1: This is no .xlsx workbook, or a damaged one."),
        (lambda: edited(column("a"), b"<worksheet", ENTITIES), "1:1: This is no .xlsx"),
        (lambda: with_rows(b" " * 11_000_000), PAST + "10 MB"),
        (lambda: with_rows(b"<c/>" * 200_000), PAST + "150,000 XML"),
        (merged_over_and_over, PAST + "3,000,000 steps"),
    ],
)
def test_what_cannot_be_read_is_refused(made, start):
    with pytest.raises(ModError) as error:
        texts(made())
    assert str(error.value).startswith(f"w.xlsx:{start}")
