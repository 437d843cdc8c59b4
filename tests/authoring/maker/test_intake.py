import pytest

from facedown.authoring.maker.intake import from_sheet, from_text, photo_face
from facedown.engine.errors import SetupError


def words(found):
    return [[face["text"] for face in pair] for pair in found.pairs]


@pytest.mark.parametrize(
    ("line", "faces"),
    [
        ("Lion", ["Lion"]),
        ("dog, Hund", ["dog", "Hund"]),
        ("dog\tHund", ["dog", "Hund"]),
        ("dog - Hund", ["dog", "Hund"]),
        ("dog, dog", ["dog"]),
        ("7 - 3", ["7 - 3"]),
        ("7 - 3 = 4", ["7 - 3", "4"]),
        ("1,5 = 3/2", ["1,5", "3/2"]),
        ("Yes, please; Ja, bitte", ["Yes, please", "Ja, bitte"]),
        ('"Yes, please", Ja', ["Yes, please", "Ja"]),
        ('"two\nlines"\tb', ["two lines", "b"]),
        ("猫, كلب", ["猫", "كلب"]),
    ],
)
def test_a_typed_line_is_a_pair(line, faces):
    assert words(from_text(f"\n{line}\r\n")) == [faces]


def test_a_line_that_is_not_understood_is_handed_back_and_costs_no_other():
    unclear = ["a, b, c", "x" * 81]
    found = from_text("\n".join(["Lion", *unclear, "dog, Hund"]))
    assert words(found) == [["Lion"], ["dog", "Hund"]]
    assert found.rest == unclear
    assert ["3 parts" in found.notes[0], "holds 80" in found.notes[1]] == [True, True]


def test_a_sheet_says_which_rows_were_taken_as_headings():
    found = from_sheet("English;German\ndog;Hund\nbear;Bär\n".encode("cp1252"), "words.csv")
    assert words(found) == [["dog", "Hund"], ["bear", "Bär"]]
    assert found.notes == ["The row 'English' and 'German' is taken as a heading, and left out."]


def test_a_cell_that_names_a_picture_waits_for_that_file():
    found = from_sheet(b"photos\\Lion.JPG,lion\nowl.png,owl\n", "zoo.csv")
    assert [pair[0]["file"] for pair in found.pairs] == ["Lion.JPG", "owl.png"]


def test_a_sheet_of_tiles_gives_its_names():
    found = from_sheet(b"Name,Copies\nLion,2\nOwl,4\n", "tiles.csv")
    assert words(found) == [["Lion"], ["Owl"]]
    assert "'Copies'" in found.notes[0]


def test_a_faulty_sheet_is_refused_with_its_row():
    with pytest.raises(SetupError, match="Row 2, column 2: 'cat' has no partner"):
        from_sheet(b"dog,Hund\ncat\nowl,Eule\n", "words.csv")


@pytest.mark.parametrize(
    ("file", "name"),
    [("Aunt_May.jpg", "Aunt May"), ("1984.png", "1984"), ("IMG_2041.HEIC", ""), ("image.jpg", "")],
)
def test_a_photo_is_named_after_its_file_unless_a_camera_named_that(file, name):
    assert photo_face("0" * 16, file)["text"] == name


def test_a_sheet_of_tiles_may_have_a_title():
    found = from_sheet(b"Zoo\n\nName,Copies,Legs\nAnt,2,6\nEmu,4,2", "zoo.csv")
    assert found.pairs == [[{"text": "Ant"}], [{"text": "Emu"}]]
    assert "The row 'Zoo' is taken as a heading, and left out." in found.notes
