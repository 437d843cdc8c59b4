"""A workbook's numbers, dates and texts read as their formats show them."""

from datetime import date, datetime, time, timedelta

import pytest

from facedown import ModError
from tests.loading.lists.workbooks import column, edited, texts, written

MARCH = date(2024, 3, 1)
EUROS = r'_-* #,##0.00\ "€"_-;\-* #,##0.00\ "€"_-;_-* "-"??\ "€"_-;_-@_-'
THOUSANDS = '[>=1000000]0.0,,"M";[>=1000]0.0,"K";0'
SHOWN = [
    (2.0, "General", "2"),
    (0.1 + 0.2, "General", "0.3"),
    (1 / 3, "General", "0.333333333"),
    (1e-5, "General", "0.00001"),
    (1.23456789e-5, "General", "1.23457E-05"),
    (99_999_999_999, "General", "99999999999"),
    (6.022e23, "General", "6.022E+23"),
    (-5, 'General" kg"', "-5 kg"),
    (5, '0" m"', "5 m"),
    (5, "@", "5"),
    (0.125, "0.0%", "12.5%"),
    (5, '0" %"', "5 %"),
    (2.5, "0", "3"),
    (1.005, "0.00", "1.01"),
    (-0.001, "0.0", "0.0"),
    (0.5, "#.0#", ".5"),
    (7, "000", "007"),
    (1234567.5, "#,##0.00", "1,234,567.50"),
    (5551234, r"000\-0000", "555-1234"),
    (5, "+0;-0", "+5"),
    (-5, "+0;-0", "-5"),
    (0, '+0;-0;"none"', "none"),
    (-1.5, '"$"#,##0.00_);[Red]("$"#,##0.00)', "($1.50)"),
    (4, r"#,##0.00\ [$€-407]", "4.00 €"),
    (-4, EUROS, "-4.00 €"),
    (0, EUROS, "- €"),
    (2_500_000, THOUSANDS, "2.5M"),
    (2500, THOUSANDS, "2.5K"),
    (-25, THOUSANDS, "-25"),
    (-5, '[<0]"minus "0;0', "minus 5"),
    (1, '[=1]0" apple";0" apples"', "1 apple"),
    (12345, "0.00E+00", "1.23E+04"),
    (0.00999, "0.0E+0", "1.0E-2"),
    (12345, "##0.0E+0", "12.3E+3"),
    (0.5, "# ?/?", "1/2"),
    (-1.25, r"#\ ?/8", "-1 2/8"),
    (2.5, "??/??", "5/2"),
    (2, '# ?/?" cups"', "2 cups"),
    (MARCH, "mmmm", "March"),
    (MARCH, "ddd d mmm yy", "Fri 1 Mar 24"),
    (MARCH, r"dd\.mm\.yyyy", "01.03.2024"),
    (MARCH, "[$-407]dddd", "Freitag"),
    (MARCH, "[$-fr-FR]mmmm", "mars"),
    (MARCH, "[$-415]mmmm", "marzec"),
    (MARCH, "[$-415]d mmmm", "1 marca"),
    (MARCH, "[$-411]aaaa", "金曜日"),
    (MARCH, r"[$-F800]dddd\,\ mmmm\ dd\,\ yyyy", "Friday, March 1, 2024"),
    (1, "dddd", "Sunday"),
    (60, "yyyy-mm-dd", "1900-02-29"),
    # Excel's own short forms, which each computer shows in its way.
    (date(1969, 7, 20), "mm-dd-yy", "1969-07-20"),
    (datetime(1969, 7, 20, 20, 17), "m/d/yy h:mm", "1969-07-20 20:17"),
    (time(7, 30, 45), "h:mm", "7:30"),
    (time(15, 5), "h:mm AM/PM", "3:05 PM"),
    (time(0, 3), "mm:ss", "03:00"),
    (timedelta(seconds=9.58), "s.00", "9.58"),
    (timedelta(hours=36, minutes=5), "[h]:mm", "36:05"),
    (timedelta(minutes=90), '[m]" min"', "90 min"),
    ("cat", '"the "@', "the cat"),
    ("cat", EUROS, " cat "),
    ("cat", "[DBNum1]0", "cat"),
    (True, "General", "TRUE"),
]


def test_cells_read_as_they_are_shown():
    read = texts(column(*((value, form) for value, form, _ in SHOWN)))
    assert [(*case[:2], text) for case, text in zip(SHOWN, read, strict=True)] == SHOWN


def test_what_a_format_hides_is_empty():
    assert texts(column((5, ";;;"), ("secret", ";;;"), (0, "0;-0;"), "seen")) == ["seen"]


def test_dates_may_count_from_1904():
    def fill(sheet, style):
        sheet.write("A1", MARCH, style(num_format="dddd d mmmm yyyy"))

    assert texts(written(fill, date_1904=True)) == ["Friday 1 March 2024"]


def test_a_date_may_be_stored_as_text():
    data = edited(column((MARCH, "mmmm")), b't="n"><v>45352', b't="d"><v>2024-03-01T00:00:00')
    assert texts(data) == ["March"]


@pytest.mark.parametrize(
    "cell",
    [
        (5, "[DBNum1]0"),
        (5, "[$-2000401]0"),
        (MARCH, "[$-1070000]d/m/yyyy"),
        (MARCH, '[$-411]ggge"年"'),
        (MARCH, "[$-7777]mmmm"),
        (-1, "h:mm"),
        (5, "0 days"),
        (5, "[=1]0;[=2]0"),
        (5, '0"open'),
    ],
)
def test_a_format_that_is_not_known_is_refused_by_its_address(cell):
    with pytest.raises(ModError, match=r"^w.xlsx:2:2: It is not certain how the format"):
        texts(column("a", cell))
