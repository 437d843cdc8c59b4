"""Sheets as spreadsheets save them, read into rows and pairs."""

import pytest

from facedown import ModError
from facedown.engine.errors import Place
from facedown.language.nodes import nodes_of
from facedown.loading.files.reading import CODE_PAGES, detected_encoding
from facedown.loading.lists.list_settings import ListSettings
from facedown.loading.lists.pair_lists import read_list
from facedown.loading.lists.spreadsheets import read_sheet

WORDS = [("dog", "Hund"), ("bear", "Bär")]


def found(content, name="words.csv", **settings):
    data = content.encode() if isinstance(content, str) else content
    settings = ListSettings.of(nodes_of(settings, Place("mod.yaml")))
    return read_list(read_sheet(data, name, [], settings.encoding, settings.separator), settings)


def pairs(content, name="words.csv", **settings):
    return found(content, name, **settings).pairs()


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
        "Unit 3 - Animals\ndog;Hund\nbear;Bär\n",
        "Unit 3 - Animals\n\ndog - Hund\nbear \u2013 Bär\n",
        "Animals\ndog=Hund\nbear = Bär\n",
        "dog, Hund\nbear - Bär",
        *(f"dog{sign}Hund\nbear{sign}Bär" for sign in ("|", " :: ", "->", " → ", ": ", "###")),
        *(
            f"dog{sign}Hund\nbear{sign}Bär"
            for sign in ("–", "- ", ":", " / ", "：", "，", "\xa0: ")
        ),
        "dog    Hund\nbear   Bär",
        "Animals\n1.\tdog - Hund\n2.\tbear - Bär",
        "• dog = Hund\n• bear = Bär",
        "1) dog\tHund\n2) bear\tBär",
        "dog\tHund||bear\tBär||",
        "<div>dog</div>\tHund&nbsp;\nbear\tBär<br>",
        "dog,Hund;bear,Bär;",
        "dog\tHund;bear\tBär",
        "| Englisch | Deutsch |\n|---|:--|\n| dog | Hund |\n| bear | Bär |\n",
        "Englisch;Deutsch\ndog;Hund\nbear;Bär",
        "Country,Capital\ndog,Hund\nbear,Bär",
        "Side A\tSide B\ndog\tHund\nbear\tBär",
        "#separator:Space\n#deck column:1\n#tags column:4\nA dog Hund pet\nA bear Bär\n",
        "#separator:tab\n#html:true\n<b>dog</b>\t<div>Hund&nbsp;</div>\nbear\tB&auml;r<br>\n",
        "#separator:;\n#columns:Tier;Wort\ndog;Hund\nbear;Bär\n",
        "# Exported,Monday\n# Source,Ann\nEnglish,German\ndog,Hund\nbear,Bär\n",
        "# Week 3\ndog - Hund\nbear - Bär\n",
        "Saved on,Monday\n\nEnglish,German\ndog,Hund\nbear,Bär\n",
        *("dog;Hund\nbear;Bär".encode(e) for e in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
    ],
)
def test_the_same_pairs_however_they_are_saved(content):
    assert pairs(content) == WORDS


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('"Yes, please","Ja,\nbitte"\n', [("Yes, please", "Ja,\nbitte")]),
        ('a\t"Hi" in French\n"b\tc\nd\te"\n', [("a", '"Hi" in French'), ('"b', "c"), ("d", 'e"')]),
        ('"to be\nor not"\t"a ""b"""\n', [("to be\nor not", 'a "b"')]),
        ("#1,first\n#2,second\n", [("#1", "first"), ("#2", "second")]),
        ("7 - 3\n3 + 4 = ?\nx <= 2\n", [("7 - 3",) * 2, ("3 + 4 = ?",) * 2, ("x <= 2",) * 2]),
        ("7 - 3 = 4\n1,5 = 3/2\n", [("7 - 3", "4"), ("1,5", "3/2")]),
        ("equal - =\nsame - a = b\n", [("equal", "="), ("same", "a = b")]),
        ("Jay - Z\nAdele\nSia\n", [("Jay - Z",) * 2, ("Adele",) * 2, ("Sia",) * 2]),
        ("twenty-one\ntwenty-two", [("twenty-one",) * 2, ("twenty-two",) * 2]),
        ("12 : 3\n10:30", [("12 : 3",) * 2, ("10:30",) * 2]),
        ("1.\tfirst\n2.\tsecond", [("1.", "first"), ("2.", "second")]),
        ("go - gehen,fahren\ndog - Hund", [("go", "gehen,fahren"), ("dog", "Hund")]),
        ("1/2 = 0,5\n1/4 = 0,25", [("1/2", "0,5"), ("1/4", "0,25")]),
        ("# of legs,4\n# of eyes,2\nx,y", [("# of legs", "4"), ("# of eyes", "2"), ("x", "y")]),
        (
            "#html:true\n{{c1::Paris}} is in {{c2::France::land}}\t\n",
            [("… is in [land]", "Paris, France")],
        ),
        ('#html:true\n<img src="my%20pic.png">\tb', [("[picture:my pic.png]", "b")]),
        ("|x|\n|y|\n", [("|x|",) * 2, ("|y|",) * 2]),
        ("<b>a</b>\tb&amp;\n", [("<b>a</b>", "b&amp;")]),
        ("#html:true\n2<sup>3</sup>\ta<br>b<style>p{}</style>\n", [("2³", "a\nb")]),
        ('#html:true\n"<img src=""a b.jpg"">"\tx<sup>a</sup>\n', [("[picture:a b.jpg]", "xᵃ")]),
        ("#html:false\nfront\tback\n", [("front", "back")]),
        (
            "English,Englisch\nFrench,Französisch\n",
            [("English", "Englisch"), ("French", "Französisch")],
        ),
        ("question,Frage\ndog,Hund\n", [("question", "Frage"), ("dog", "Hund")]),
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
    notes = found("Week 3\n\nTier\nLöwe", header=True).notes()
    assert list(map(str, notes)) == ["words.csv:1:1: The row 'Week 3' is taken as the header."]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("cat;кошка\r\ndog;собака\r\nhouse;дом", "cp1251"),
        ("turtle;żółw\r\nhand;ręka\r\nbook;książka", "cp1250"),
        ("cat;γάτα\ndog;σκύλος\nwater;νερό", "cp1253"),
        ("cat;חתול\ndog;כלב\nhouse;בית", "cp1255"),
        ("cat;ねこ\ndog;いぬ\nwater;みず", "shift_jis"),
        ("cat;고양이\napple;사과\nschool;학교", "cp949"),
        ("cheese;Käse\r\ndoor;Tür\r\nsummer;été", "mac-roman"),
        ("6 × 7;42\r\n8 ÷ 2;4\r\nboiling;100 °C", "cp1252"),
        ("8 ÷ 2;4\n9 ÷ 3;3\n6 ÷ 3;2", "cp1252"),
        ("child;niño\ntomorrow;mañana", "cp1252"),
        ("a;b\n" * 5000 + "bear;Bär", "utf-8"),
    ],
    ids=lambda value: value[:12],
)
def test_the_encoding_is_found(text, encoding):
    assert pairs(text.encode(encoding)) == [tuple(line.split(";")) for line in text.splitlines()]


@pytest.mark.parametrize(
    ("text", "encoding"), [("Käse,Tür\nété,x", "mac-roman"), ("貓,狗\n蘋果,學校\n房子,書", "big5")]
)
def test_the_encoding_that_is_found_has_a_name_for_people(text, encoding):
    assert detected_encoding(text.encode(encoding)) in CODE_PAGES


def test_a_further_column_gives_the_first_face_its_sound():
    text = "Word;Audio;Meaning\nperro;perro.mp3;dog\nsol.png;[sound:sol.mp3];sun\ngato;;cat"
    assert [first for first, _ in pairs(text, sounds="audio")] == [
        "perro[sound:perro.mp3]",
        "[picture:sol.png][sound:sol.mp3]",
        "gato",
    ]
    assert "2:3: 'dog' names no sound file" in refusal(text, sounds=3, columns=[1, 2])


def test_encoding_settles_what_bytes_cannot():
    horse = "horse;koń".encode("cp1250")
    assert pairs(horse, encoding="Windows-1250") == [("horse", "koń")]
    assert pairs("horse;koń".encode("utf-8-sig"), encoding="cp1250") == [("horse", "koń")]
    assert refusal(b"a;b\n" + horse, encoding="utf8").startswith(
        "words.csv:2:1: This line is not in"
    )
    for name in ("polish", "zlib", "a\0"):
        assert "Unknown encoding" in refusal(horse, encoding=name)


def test_a_separator_of_ones_own_can_be_given():
    assert pairs('dog means Hund\n"a means b" means c, d', separator=" means ") == [
        ("dog", "Hund"),
        ("a means b", "c, d"),
    ]


def test_a_dash_goes_before_a_comma_in_typed_text_only():
    text = "dog - Hund, der\ncat - Katze, die"
    assert pairs(text, "words.txt")[0] == ("dog", "Hund, der")
    assert pairs(text, "words.csv")[0] == ("dog - Hund", "der")


WIDE = "Week 3\nNr;Tier;Notiz;Wort\n1;dog;;Hund\n;;half way;\n2;bear;hard;Bär\n"


@pytest.mark.parametrize(
    "settings",
    [
        {"columns": ["tier", "WORT"]},
        {"columns": ["Tier", 4]},
        {"columns": [2, 4]},
    ],
)
def test_columns_are_chosen_by_heading_or_by_number(settings):
    assert pairs(WIDE, **settings) == WORDS


def test_a_fault_in_a_column_that_is_not_used_costs_nothing():
    text = f"#html:true\ndog\tHund\t{'x' * 2000}\nbear\tBär\tx<sup>1/2</sup>"
    assert pairs(text, columns=[1, 2]) == WORDS
    assert "words.csv:3:3: A tile cannot show '/'" in refusal(text, columns=[1, 3])


def test_one_column_gives_two_of_each_as_it_is_written():
    assert pairs("a - b\nc - d", columns=1) == [("a - b", "a - b"), ("c - d", "c - d")]


def test_one_message_shows_the_columns_and_how_to_choose():
    (message,) = refusal("italiano;deutsch;Lektion\n" + "cane;Hund;1\n" * 30).splitlines()
    assert "1 'italiano', 2 'deutsch', 3 'Lektion'" in message and "--columns 1,2" in message
    assert len(refusal("a,b\n" * 40 + "c,d,note\n" * 30).splitlines()) == 1


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"columns": ["Tiere", "Wort"]}, "no column 'Tiere'. Did you mean 'Tier'?"),
        ({"columns": [2, 9]}, "no column '9'. Its first row has 1 'Nr', 2 'Tier'"),
        ({"columns": [0, 1]}, "no column '0'"),
        ({"columns": [1, 2, 3]}, "give one or two columns"),
        ({"columns": [2, 3]}, "words.csv:3:3: 'dog' has no partner"),
        ({"languages": ["Spanish", "en"]}, "'Spanish' is no language's tag"),
    ],
)
def test_a_faulty_setting_names_its_cause(settings, cause):
    assert cause in refusal(WIDE, **settings)


@pytest.mark.parametrize(
    ("content", "is_guess"),
    [
        ("Frucht;Farbe\nApfel;rot", True),
        ("Frage;Antwort\na;b", False),
        ("dog - Hund\na - b", False),
        ("Obst - Farbe\na - b", True),
        ("3+4;7\n1+1;2", False),
        ("Unit 3 English;Unit 3 German\na;b", True),
        ("Word in English;Meaning in my language\na;b", True),
    ],
)
def test_a_first_row_that_could_be_either_is_known_as_a_guess(content, is_guess):
    assert found(content).is_guess == is_guess


def test_languages_are_given_or_else_named_by_the_header():
    assert found("Deutsch;español\na;b").languages == ("de", "es")
    assert found("Deutsch;español\na;b", languages=["ZH_hant", "en"]).languages == ("zh-Hant", "en")
    assert found("a;b", languages="fr").languages == ("fr", "fr")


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
        ("Zoo\nName,Copies,Legs\nAnt,2,6", "words.csv:2:3: A pair has two faces, and this"),
        ("6 × 7;\n8 ÷ 2;4\n3 × 3;9", "words.csv:1:2: '6 × 7' has no partner."),
        ("6 × 7;42\n3 × 3;9\nTotal;51", "words.csv:3:1: 'Total' adds up the rows above it."),
        (
            "go - went - gone\nsee - saw - seen",
            "words.csv:1:1: A pair has two faces, and this list",
        ),
        ("Front,Back\na,b\nFront,Back\nc,d", "words.csv:3:1: This row repeats the header."),
        ("dog - Hund\nbird Vogel\ncat - Katze", "words.csv:2:2: 'bird Vogel' has no partner."),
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
