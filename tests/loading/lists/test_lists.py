"""A file, lines of text and a list in YAML are read alike, and so are their copies."""

import io
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.comments import Comment
from openpyxl.drawing.image import Image as Pasted

import facedown
from facedown.authoring.sharing.packing import pack
from facedown.loading.library import Library
from tests.support import located_photo, recording

GAME = "extends: classic-memory\nplayers: {max: 1}\ntiles:\n"
PRIVATE = "12 Elm Street"


def faces(mod):
    tiles = facedown.load(mod).rules.kit.tiles
    return [(t.name, t.look.language, Path(t.look.sound).name, t.look.unlabelled) for t in tiles]


@pytest.mark.parametrize(
    "entry",
    [
        "pairs: words.txt",
        'pairs: ["el perro - dog", "la silla[sound:silla.wav] - chair"]',
        'pairs: [[el perro, dog], ["la silla [sound:silla.wav]", chair]]',
        "pairs: |\n      el perro = dog\n      la silla[sound:silla.wav] = chair",
        'pairs: [[N, B, A], [1, dog, el perro], [2, chair, "[sound:silla.wav]la silla"]]\n'
        "    columns: [A, B]",
    ],
)
def test_every_kind_of_list_follows_the_same_rules(write, entry):
    write(recording(), "silla.wav")
    write("el perro - dog\nla silla[sound:silla.wav] - chair", "words.txt")
    assert faces(write(f"{GAME}  - {entry}\n    languages: [es, en]")) == [
        ("el perro", "es", "", False),
        ("dog", "en", "", False),
        ("la silla", "es", "silla.wav", False),
        ("chair", "en", "", False),
    ]


def test_a_fault_in_lines_of_text_has_its_line_of_the_mod(load):
    with pytest.raises(facedown.ModError, match=r"mod\.yaml:6:2: 'owl' has no partner"):
        load(f"{GAME}  - pairs: |\n      a - b\n      owl\n      c - d")


def test_a_mod_with_three_columns_is_told_to_choose(load, write):
    write("a,b,c\nd,e,f", "w.csv")
    with pytest.raises(facedown.ModError, match=r"w\.csv:1:3: A pair has two faces"):
        load(f"{GAME}  - pairs: w.csv")


def test_a_cell_with_two_pictures_is_refused(load):
    with pytest.raises(facedown.ModError, match="several pictures"):
        load(f'{GAME}  - pairs: ["[picture:a.png][picture:b.png]"]')


def test_check_names_a_file_that_cannot_be_played(cli, write):
    write(b"fLaC and so on", "moo.flac")
    said = cli("check", write(f"{GAME}  - pairs: [[cow, moo.flac], hen]")).stderr
    assert "mod.yaml:4:19: warning: 'moo.flac' cannot be used: it is not a sound" in said


def test_a_sound_alone_is_a_face_without_words(write):
    write(recording(), "moo.wav")
    assert faces(write(f"{GAME}  - pairs: [[cow, moo.wav]]"))[1] == ("moo", "", "moo.wav", True)


def test_words_whose_sound_was_not_exported_stay_words_and_that_is_said(cli, write):
    write("#separator:tab\nla silla[sound:silla.mp3]\tchair\nel vaso\tglass", "anki.txt")
    said = cli("new ruleset deck --pairs anki.txt").stdout
    assert "anki.txt:2:1: There is no sound 'silla.mp3'. So 1 face of this list will" in said
    assert faces("deck/deck.yaml")[0] == ("la silla", "", "", False)


def test_a_sheet_of_tiles_has_a_sound_only_where_a_cell_names_one(write):
    write(recording(), "moo.wav")
    write("Name,Copies,Sound,Language\nCow,2,moo.wav,\nCat,2,meow,Cattish", "zoo.csv")
    cow, cat = facedown.load(write(f"{GAME}  - zoo.csv")).rules.kit.tiles
    assert Path(cow.look.sound).name == "moo.wav"
    assert cat.traits == {"sound": "meow", "language": "Cattish"}


def test_new_shows_the_first_rows_and_stores_the_chosen_columns_as_utf_8(cli, write):
    rows = "".join(f"{n};кошка {n};{PRIVATE};cat {n}\r\n" for n in range(7))
    write(f"Nr;слово;Notiz;word\r\n{rows}".encode("cp1251"), "words.csv")
    made = cli("new ruleset cats --pairs words.csv --columns word,2 --languages en,ru")
    assert "words.csv is read as Cyrillic" in made.stdout
    assert "  cat 0 | кошка 0\n" in made.stdout and "  and 2 more\n" in made.stdout
    stored = Path("cats/words.csv").read_text("utf-8")
    assert "кошка 6" in stored and PRIVATE not in stored
    assert faces("cats/cats.yaml")[:2] == [("cat 0", "en", "", False), ("кошка 0", "ru", "", False)]
    assert cli("check --strict cats/cats.yaml").exit_code == 0


@pytest.mark.parametrize("flag", ["--encoding polish", "--languages x,y", "--columns 1,2,3"])
def test_a_faulty_flag_is_wrong_usage(cli, write, flag):
    result = cli(f"new ruleset a {flag} --pairs", write("a,b\nc,d", "words.csv"))
    assert result.exit_code == 2 and flag.split()[0] in result.stderr


AWKWARD = [
    ("1,5", "=1+1"), ("front", "back"), ('"Hi" she said', "a\nb"),
    ("a - b", "c; d"), ("#html:true", "|"),
]  # fmt: skip


def workbook(rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for cell in (cell for row in book.active for cell in row if cell.value):
        cell.data_type = "s"
    return book


def packed_files(mod):
    with zipfile.ZipFile(io.BytesIO(pack(Library(), mod).data)) as archive:
        archive.extractall("friend")
    return [path for path in Path("friend").rglob("*") if path.is_file()]


@pytest.mark.parametrize("name", ["words.csv", "words.txt", "words.xlsx"])
def test_a_copy_reads_as_its_original_does(cli, write, name):
    if name.endswith(".xlsx"):
        workbook(AWKWARD).save(name)
    else:
        cells = ([f'"{cell.replace(chr(34), chr(34) * 2)}"' for cell in row] for row in AWKWARD)
        write("\n".join(map(";".join, cells)).encode(), name)
    assert cli(f"new ruleset copy --pairs {name}").exit_code == 0
    packed_files("copy/copy.yaml")
    for mod in ("copy/copy.yaml", "friend/copy/copy.yaml"):
        assert [face[0] for face in faces(mod)] == [cell for row in AWKWARD for cell in row]
    if name.endswith(".xlsx"):
        assert load_workbook(f"friend/copy/{name}").active["B1"].data_type == "s"


@pytest.mark.parametrize(
    ("content", "settings"),
    [
        (f"{PRIVATE}\nA;B;C\ndog;{PRIVATE};Hund\n;{PRIVATE}\ncat;;Katze", "columns: [C, A]"),
        (f"Word;{PRIVATE};Meaning;Audio\na;1;b;x.wav\nc;2;d;", "columns: [1, 3], sounds: 4"),
        (f"#tags column:3\nfront\tback\t{PRIVATE}\nup\tdown", ""),
        ("#columns:Obst;Farbe\nfig;red\nlime;green", ""),
        ("horse is koń\ncat is kot".encode("cp1250"), "encoding: cp1250, separator: ' is '"),
    ],
)
def test_a_pack_has_the_cells_that_were_read(write, content, settings):
    write(content, "words.txt"), write(recording(), "x.wav")
    mod = write(f"{GAME}  - {{pairs: words.txt, {settings}}}")
    assert not any(PRIVATE.encode() in path.read_bytes() for path in packed_files(mod))
    assert faces("friend/mod/mod.yaml") == faces(mod) and len(faces(mod)) == 4


def test_a_packed_workbook_has_no_marks_comments_authors_or_locations(write):
    book = workbook(
        [["Picture", "Word", PRIVATE], [None, "fox", PRIVATE], ["dog", "Hund", PRIVATE]]
    )
    book.properties.creator = PRIVATE
    book.active["B2"].comment = Comment(PRIVATE, PRIVATE)
    book.active.add_image(Pasted(io.BytesIO(located_photo(PRIVATE))), "A2")
    book.create_sheet(PRIVATE).append([PRIVATE])
    book[PRIVATE].sheet_state = "hidden"
    book.save("class.xlsx")
    files = packed_files(write(f"{GAME}  - {{pairs: class.xlsx, columns: [Picture, Word]}}"))
    with zipfile.ZipFile("friend/mod/class.xlsx") as copy:
        contents = [*map(copy.read, copy.namelist()), *map(Path.read_bytes, files)]
    assert not any(PRIVATE.encode() in content for content in contents)
    photo, *words = facedown.load("friend/mod/mod.yaml").rules.kit.tiles
    assert Path(photo.look.picture).is_file() and [t.name for t in words] == ["fox", "dog", "Hund"]
    assert pack(Library(), "mod.yaml").data == pack(Library(), "mod.yaml").data


def test_a_number_with_thousands_is_still_that_number_in_a_pack(write):
    book = Workbook()
    for row in (["Name", "Copies", "Weight"], ["Whale", 2, 1200]):
        book.active.append(row)
    book.active["C2"].number_format = "#,##0"
    book.save("zoo.xlsx")
    packed_files(write(f"{GAME}  - zoo.xlsx"))
    assert facedown.load("friend/mod/mod.yaml").rules.kit.tiles[0].traits == {"weight": 1200}


def test_a_column_named_like_a_key_of_shaped_tiles_is_a_trait(load, write):
    write("name,copies,edges,cells,if,mirrors\nTriangle,2,3,a,b,c\n", "shapes.csv")
    [tile] = load("extends: classic-memory\ntiles: [shapes.csv]").rules.kit.tiles
    assert tile.traits == {"edges": 3, "cells": "a", "if": "b", "mirrors": "c"}
