import io

import pytest
from openpyxl import Workbook
from openpyxl.drawing.image import Image

from facedown import SetupError
from facedown.authoring.maker.album import Album
from facedown.authoring.maker.design import DesignFace
from facedown.authoring.maker.list_preview import preview
from facedown.authoring.photos import name_of
from tests.support import picture


@pytest.fixture
def read(tmp_path):
    def read(content, name="", **choices):
        data = content.encode() if isinstance(content, str) else content
        return preview(data, name, choices, read.album)

    read.album = Album(tmp_path / "album")
    return read


def words(found):
    return [[face["text"] for face in row["faces"]] for row in found["rows"] if "remark" not in row]


@pytest.mark.parametrize(
    ("line", "faces"),
    [
        ("Lion", ["Lion"]),
        ("dog, Hund", ["dog", "Hund"]),
        ("dog\tHund", ["dog", "Hund"]),
        ("dog - Hund", ["dog", "Hund"]),
        ("Hund=dog", ["Hund", "dog"]),
        ("dog, dog", ["dog"]),
        ("7 - 3", ["7 - 3"]),
        ("7 - 3 = 4", ["7 - 3", "4"]),
        ("1,5 = 3/2", ["1,5", "3/2"]),
        ("Yes, please; Ja, bitte", ["Yes, please", "Ja, bitte"]),
        ('"Yes, please", Ja', ["Yes, please", "Ja"]),
        ('"two\nlines"\tb', ["two\nlines", "b"]),
        ("猫, كلب", ["猫", "كلب"]),
    ],
)
def test_a_typed_line_is_a_pair(read, line, faces):
    assert words(read(f"\n{line}\r\n")) == [faces]


def test_a_row_that_is_not_understood_says_why_and_costs_no_other(read):
    found = read(f"dog, Hund\na, b, c\n{'x' * 81}, y\nLion\ncat - Katze\nowl; Eule")
    assert words(found) == [["dog", "Hund"], ["cat", "Katze"], ["owl", "Eule"]]
    parts, long, lone = found["rows"][1:4]
    assert "3 parts" in parts["remark"] and "holds 80" in long["remark"] and "faces" not in long
    assert "no partner" in lone["remark"] and lone["faces"] == [{"text": "Lion"}]


def test_a_heading_is_found_or_asked_about_and_can_be_switched(read):
    known = read("Week 3\nEnglisch;Deutsch\ndog;Hund\nbear;Bär\n".encode("cp1252"), "words.csv")
    assert (words(known), known["is_guess"]) == ([["dog", "Hund"], ["bear", "Bär"]], False)
    assert known["rows"][0]["is_title"] and known["encoding"] == "cp1252"
    assert known["languages"] == ("en", "de")
    assert read("Obst\tFarbe\nFeige\tlila")["is_guess"]
    assert words(read("Obst\tFarbe\nFeige\tlila", header="true")) == [["Feige", "lila"]]


def test_the_likeliest_columns_are_offered_first(read):
    text = "Nr;Notes;Term;Meaning\n1;;dog;Hund\n2;hard;cat;Katze\n3;;owl;Eule"
    assert (read(text)["chosen"], read(text)["columns"]) == ([3, 4], [1, 2, 3, 4])
    assert words(read(text, columns=["4", "1"]))[0] == ["Hund", "1"]
    assert words(read("Zoo\n\nName,Copies\nLion,2\nOwl,4\n", "tiles.csv")) == [["Lion"], ["Owl"]]


def test_a_column_of_sounds_goes_with_the_first_tile(read):
    found = read("Nr;Spanisch;Deutsch;Audio;Notiz\n1;el perro;Hund;a.mp3;\n2;el sol;Sonne;b.mp3;x")
    assert (found["chosen"], found["sounds"]) == ([2, 3], 4)
    assert found["rows"][0]["faces"][0] == {"text": "el perro", "sound_file": "a.mp3"}


def test_a_cell_that_names_a_file_waits_for_it(read):
    (row,) = read("photos\\Lion.JPG,el león[sound:leon.mp3]", "zoo.csv")["rows"]
    assert row["faces"] == [
        {"text": "Lion", "caption": False, "file": "photos/Lion.JPG"},
        {"text": "el león", "sound_file": "leon.mp3"},
    ]


def test_a_picture_in_a_cell_comes_along(read):
    book, data = Workbook(), io.BytesIO()
    book.active["B1"] = "red"
    book.active.add_image(Image(io.BytesIO(picture("red"))), "A1")
    book.save(data)
    ((photo, _),) = (row["faces"] for row in read(data.getvalue(), "w.xlsx")["rows"])
    assert read.album.picture(DesignFace(photo=photo["photo"])).data == picture("red")


def test_a_faulty_sheet_is_refused_with_its_row(read):
    with pytest.raises(SetupError, match="Row 2, column 2: This cell starts with a quote"):
        read('dog,Hund\ncat,"Katze\nowl,Eule\n', "words.csv")


@pytest.mark.parametrize(
    ("file", "name"),
    [("Aunt_May.jpg", "Aunt May"), ("1984.png", "1984"), ("IMG_2041.HEIC", ""), ("image.jpg", "")],
)
def test_a_photo_is_named_after_its_file_unless_a_camera_named_that(file, name):
    assert name_of(file) == name
