"""Sheets as spreadsheets save them, read into rows and pairs."""

import pytest

from facedown import ModError
from facedown.loading.files.pair_lists import pairs_of
from facedown.loading.files.sheets import read_rows

WORDS = [("dog", "Hund"), ("bear", "Bär")]


def pairs(content, name="words.csv", **settings):
    data = content.encode() if isinstance(content, str) else content
    return pairs_of(read_rows(data, name), **settings)


def refusal(content, name="words.csv", **settings):
    with pytest.raises(ModError) as error:
        pairs(content, name, **settings)
    return str(error.value)


@pytest.mark.parametrize(
    "content",
    [
        "dog,Hund\nbear,Bär",
        "dog;Hund\r\nbear;Bär\r\n",
        "dog\tHund\rbear\tBär\r",
        "dog, Hund\n bear , Ba\u0308r\u00a0\n",
        '"dog","Hund"\n"bear", "Bär"\n',
        "```csv\ndog,Hund\nbear,Bär\n```\n",
        "sep=|\ndog|Hund\nbear|Bär\n",
        '"sep=;"\ndog;Hund\nbear;Bär\n',
        ",,,\n,dog,,Hund,\n\n,,,\n,bear,,Bär,\n",
        "Week 3, animals\n\ndog;Hund\nbear;Bär\n",
        "Week 3,,\n,WORD,Translation\n,dog,Hund\n,bear,Bär\n",
        "Saved on,Monday\n\nEnglish,German\ndog,Hund\nbear,Bär\n",
        *("dog;Hund\nbear;Bär".encode(e) for e in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
    ],
)
def test_the_same_pairs_however_they_are_saved(content):
    assert pairs(content) == WORDS


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('"Yes, please","Ja,\nbitte"\n', [("Yes, please", "Ja, bitte")]),
        ("Halves, week 2\n0,5;1/2\n1,5;3/2\n", [("0,5", "1/2"), ("1,5", "3/2")]),
        ("dog,Hund; Köter\ncat,Katze; Mieze\n", [("dog", "Hund; Köter"), ("cat", "Katze; Mieze")]),
        ("3+4,7\n4/2,2.0\n", [("3+4", "7"), ("4/2", "2.0")]),
        ("Yes\nNo, thanks\nMaybe\n", [("Yes",) * 2, ("No, thanks",) * 2, ("Maybe",) * 2]),
        ('a 12" record,"""LP"""\n', [('a 12" record', '"LP"')]),
        ("Rechnung,Ergebnis\n1+1,2\n2+2,4\n", [("1+1", "2"), ("2+2", "4")]),
        ("Bild,Wort\na.png,A\nb.png,B\n", [("a.png", "A"), ("b.png", "B")]),
        ("one,1\ntwo,2\nsix,6\n", [("one", "1"), ("two", "2"), ("six", "6")]),
        ("word,Wort\nname,Name\n", [("word", "Wort"), ("name", "Name")]),
        ("Name\nLion\n", [("Lion", "Lion")]),
        ("sep=;\n1,5\n2,5\n", [("1,5", "1,5"), ("2,5", "2,5")]),
        ("sep=,\n2,4\n3,9\n", [("2", "4"), ("3", "9")]),
        ("Number,Square\n2,4\n3,9\n", [("2", "4"), ("3", "9")]),
        ('"1,5"\n"2,5"\n', [("1,5", "1,5"), ("2,5", "2,5")]),
    ],
)
def test_cells_keep_their_text(content, expected):
    assert pairs(content) == expected


def test_header_settles_what_the_first_row_is():
    assert pairs("Englisch,Deutsch\ndog,Hund\nbear,Bär", header=True) == WORDS
    assert pairs("front,back\nup,down", header=False) == [("front", "back"), ("up", "down")]


def test_a_header_that_may_be_a_title_is_shown():
    notes = []
    assert len(pairs("Week 3\n\nTier\nLöwe", header=True, notes=notes)) == 2
    assert list(map(str, notes)) == ["words.csv:1:1: The row 'Week 3' is taken as the header."]


@pytest.mark.parametrize(
    ("content", "start"),
    [
        ("dog,Hund\n\ncat,\ncow,Kuh", "words.csv:3:2: 'cat' has no partner."),
        ('"a\nb",c\n,Kuh', "words.csv:2:1: 'Kuh' has no partner."),
        ("dog,Hund\nyes,ja, bitte", "words.csv:2:3: 'bitte' is outside the pairs' columns"),
        ('dog,Hund\ncat,"Katze\ncow,Kuh', "words.csv:2:2: This cell starts with a quote"),
        ("word,meaning\ndog,\ncat,", "words.csv:2:2: 'dog' has no partner."),
        ("word,meaning\n", "words.csv:1:1: This sheet has a header, but no pairs"),
        ("0,5\n1,25\n-2,75\n", "words.csv:1:1: '0,5' could be one number or two cells."),
        ("Preis\n\n1,50 €\n2 €\n1.200,5 €", "words.csv:3:1: '1,50 €' could be one number"),
        ("Zoo\nName,Copies,Legs\nAnt,2,6", "words.csv:2:3: 'Legs' heads a third column"),
        (",,\n \n", "words.csv:1:1: This sheet is empty."),
        (b"\x89PNG\r\n\x1a\n\0\0", "words.csv:1:1: This is not a text file."),
        (b"\xd0\xcf\x11\xe0", "words.csv:1:1: This kind of spreadsheet cannot be read."),
        ("a,b\n" * 6000, "words.csv:5021:1: This sheet is past the limit of 5,020 filled rows."),
        ("a," * 60, "words.csv:1:51: This sheet is past the limit of 50 filled columns."),
        ("a," + "b" * 1001, "words.csv:1:2: This cell is past the limit of 1,000 characters."),
        ("a" * 2_100_000, "words.csv:1:1: This sheet is larger than the limit of 2 MB."),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_has_its_row_and_column(content, start):
    assert refusal(content).startswith(start)
