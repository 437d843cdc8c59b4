"""`pairs`, sheets of tiles, and the files that they name."""

import os
import shutil
from pathlib import Path

import pytest

import facedown
from facedown.loading.library import Library
from tests.support import arranged


@pytest.fixture
def memory(load):
    return lambda tiles: load(f"extends: classic-memory\ntiles: {tiles}")


@pytest.fixture
def refusal(memory):
    def refusal(tiles):
        with pytest.raises(facedown.ModError) as error:
            memory(tiles)
        return str(error.value)

    return refusal


def matches(ruleset):
    """The names of the tiles that can be dealt, by art."""
    kit, found = ruleset.rules.kit, {}
    for face in kit.deal.deck:
        found.setdefault(kit.tiles[face].art, []).append(kit.tiles[face].name)
    return found


def test_a_list_gives_two_of_each_or_two_faces(memory):
    game = memory("[pairs: [Red panda, [dog, Hund], [0, Null], No]]")
    assert matches(game) == {
        "red-panda": ["Red panda"] * 2, "dog": ["dog", "Hund"], "0": ["0", "Null"], "no": ["No"] * 2
    }  # fmt: skip
    played = arranged(game, ["flip a1", "flip b1"], grid=[["dog", "dog"]])
    assert played.view(0)["grid"]["a1"] is None


def test_faces_that_differ_never_share_an_art(memory):
    faces = ["A", "a", "a 2", "3 - 4", "3 * 4", "3/4", "?", "!", "-1", "(-1)", "1"]
    faces += ["كلب", "狗", "🐶", "👩‍🚀", "its", "it's"]
    written = ", ".join(f'"{face}"' for face in faces)
    found = matches(memory(f'[pairs: [{written}], pairs: ["A."], {{name: ITS, copies: 2}}]'))
    assert sorted(found.values()) == sorted([face] * 2 for face in [*faces, "A.", "ITS"])


def test_a_written_tile_can_join_a_pair_by_its_art(memory):
    tiles = memory("[pairs: [[dog, Hund]], {name: chien, art: dog, copies: 2}]")
    assert matches(tiles) == {"dog": ["dog", "Hund", "chien", "chien"]}


def test_a_pair_takes_no_look_that_was_meant_for_something_else(load):
    pairs = "[pairs: [[sun, Sonne], [back, Rücken], [water, Wasser]]]"
    game = load(f"extends: classic-memory\ntiles: {pairs}\nlooks: {{water: {{colour: blue}}}}")
    assert set(matches(game)) & set(game.rules.kit.looks) == {"water"}


def test_patches_take_pairs_and_sheets_and_reach_their_tiles(write):
    write("extends: classic-memory\ntiles: [pairs: [[dog, Hund], [cat, Katze], Ox]]", "parent.yaml")
    write("cow,Kuh\nhen,Huhn", "more.csv")
    write("""
        extends: parent
        tiles:
          remove: [ox, hen]
          replace: {cat: {pairs: [[cat, chat]]}}
          change: {dog: {colour: red}}
          add: {pairs: more.csv}
    """)
    game = facedown.load("mod.yaml")
    assert matches(game) == {"dog": ["dog", "Hund"], "cat": ["cat", "chat"], "cow": ["cow", "Kuh"]}
    assert [bool(tile.look.colour) for tile in game.rules.kit.tiles] == [True] * 2 + [False] * 4


def test_a_cell_that_names_a_picture_is_that_picture(write):
    write(b"1", "lists/Lion.JPG")
    write(b"2", "lion.webp")
    write("lion.jpg,Löwe\nlion.webp,Simba", "lists/words.csv")
    library = Library()
    game = library.load(write("extends: classic-memory\ntiles: [pairs: Lists/Words.csv]"))
    tiles = game.rules.kit.tiles
    assert matches(game) == {"lion": ["lion", "Löwe"], "lion-2": ["lion 2", "Simba"]}
    assert [(Path(t.look.picture).name, t.look.unlabelled) for t in tiles[:3]] == [
        ("Lion.JPG", True), ("", False), ("lion.webp", True),
    ]  # fmt: skip
    assert Path("lists/words.csv").resolve() in library.composer.files_used
    assert {path.name for path in library.composer.media_used} > {"Lion.JPG", "lion.webp"}


def test_a_word_stays_a_word_beside_a_picture_of_its_name(memory, write):
    write(b"1", "lion.png")
    tiles = memory("[pairs: [[lion.png, lion]]]").rules.kit.tiles
    assert [(tile.art, bool(tile.look.picture)) for tile in tiles] == [("lion", 1), ("lion", 0)]


def test_a_picture_is_found_in_another_case_or_normal_form(memory, refusal, write):
    write(b"1", "Photos/Lo\u0308we.GIF")
    (tile,) = memory(r"[{name: Lion, copies: 2, picture: 'photos\löwe.gif'}]").rules.kit.tiles
    assert os.path.samefile(tile.look.picture, "Photos/Lo\u0308we.GIF")
    write(b"4", "At 9\u202fAM.png")
    assert list(matches(memory("[pairs: [At 9 AM.png]]"))) == ["at-9-am"]
    write(b"2", "a.PNG"), write(b"3", "A.png")
    if not os.path.samefile("a.PNG", "A.png"):
        assert "'a.png' could be 'A.png' or 'a.PNG'" in refusal("[pairs: [a.png]]")
        assert len(matches(memory("[pairs: [a.PNG, A.png]]"))) == 2


def test_a_sheet_of_tiles_gives_keys_and_traits(memory, write):
    write(
        "Our zoo\n\n;NAME;Copies;Colour;Height;Home;Label\n"
        ";Lion;2.0;orange;\u22121 200,0;Kenya, Chad;0\n;;;\n;Snail;4,0;;0,05\n",
        "zoo.csv",
    )
    game = memory("[zoo.csv]")
    lion, snail = game.rules.kit.tiles
    assert matches(game) == {"lion": ["Lion"] * 2, "snail": ["Snail"] * 4}
    assert lion.traits == {"height": -1200, "home": "Kenya, Chad"}
    assert (lion.look.colour, lion.look.unlabelled, lion.set) == ("#e8862e", True, "mod")
    assert snail.traits == {"height": "0.05"}


@pytest.mark.parametrize(
    ("sheet", "start"),
    [
        ("dog,Hund", "zoo.csv:1:1: A sheet of tiles needs a header with a column called 'name'"),
        ("name,copies", "zoo.csv:1:1: This sheet has a header, but no tiles"),
        ("name,Legs,legs\nAnt,6,6", "zoo.csv:1:3: Column 2 is called 'legs' too"),
        ("name;copies\nAnt;2,5", "zoo.csv:2:2: 'copies' must be a whole number, not '2,5'"),
        ("name;points\nAnt;1,500", "zoo.csv:2:2: '1,500' could be 1500 or 1.5."),
        ("name;copies\nAnt;2.000", "zoo.csv:2:2: '2.000' could be 2000 or 2."),
        ("name,points\nAnt,1,5", "zoo.csv:2:3: '5' is in a column that the header does not name"),
        ("copies,name\n2,Ant\n\n2,", "zoo.csv:4:2: This row has no name."),
        ("name,copies\nAnt,2\nName,Copies", "zoo.csv:3:1: This row repeats the header."),
        ("name,copies\nAnt,2\nBee,4\nTotal,6", "zoo.csv:4:1: 'Total' adds up the rows above"),
        ("name,copies,colour\nAnt,2,rde", "zoo.csv:2:3: Unknown colour 'rde'."),
        ("name,copies,picture\nAnt,2,ant.png", "zoo.csv:2:3: There is no picture 'ant.png'."),
    ],
)
def test_a_fault_in_a_sheet_of_tiles_has_its_row_and_column(refusal, write, sheet, start):
    write(sheet, "zoo.csv")
    assert refusal("[zoo.csv]").startswith(start)


@pytest.mark.parametrize(
    ("tiles", "start"),
    [
        ("[pairs: []]", "mod.yaml:2:16: 'pairs' needs a sheet's name, or a list"),
        ("[pairs: {dog: Hund}]", "mod.yaml:2:16: 'pairs' needs a sheet's name, or a list"),
        ("[pairs: [dog: Hund]]", "mod.yaml:2:17: A pair is one face, or two as in [dog, Hund]."),
        ("[pairs: [[a, b, c]]]", "mod.yaml:2:24: A pair has two faces, and this list has 3"),
        ("[pairs: [[0, null]]]", "mod.yaml:2:17: A face cannot be empty. The word 'null' needs"),
        ("[pairs: [w.csv]]", "mod.yaml:2:17: A sheet is named without a list"),
        ("[pair: [a]]", "mod.yaml:2:9: Unknown key 'pair'. Did you mean 'pairs'?"),
        ("[pairs: Lion]", "mod.yaml:2:16: 'Lion' is no .csv, .tsv, .txt or .xlsx file."),
        ("[pairs: w.csv]", "mod.yaml:2:16: There is no sheet 'w.csv'."),
        ("[pairs: ../w.csv]", "mod.yaml:2:16: The sheet '../w.csv' is outside the mod's folder."),
        ("[pairs: [a.heic]]", "mod.yaml:2:17: There is no picture 'a.heic'."),
        ("[pairs: [[cow, moo.mp3]]]", "mod.yaml:2:23: There is no sound 'moo.mp3'."),
    ],
)
def test_a_fault_in_pairs_has_its_line(refusal, tiles, start):
    assert refusal(tiles).startswith(start)


def test_a_flag_cannot_name_a_sheet(write):
    with pytest.raises(facedown.SetupError, match="--tiles: Only a mod can name a sheet"):
        facedown.load("classic-memory", tiles=[write("name\nAnt\nAnt", "zoo.csv")])


def test_a_save_holds_the_tiles_and_not_the_sheet(write):
    write("A,1\na,2", "mod/words.csv")
    game = facedown.load(write("extends: classic-memory\ntiles: [pairs: words.csv]", "mod/m.yaml"))
    with facedown.Table(game, ["Ann", "Bo"], save="game.json") as table:
        table.play("flip a1")
    shutil.rmtree("mod")
    assert "words.csv" not in Path("game.json").read_text()
    with facedown.Table.resume("game.json") as table:
        assert matches(table.ruleset) == {"a": ["A", "1"], "a-2": ["a", "2"]}


def test_a_bare_name_is_told_how_to_become_a_pair_in_few_words(cli, write):
    said = cli("check", write("extends: classic-memory\ntiles: [Red panda, plains-walkr]")).stderr
    assert "write {pairs: [Red panda]}." in said and "Choose from" not in said
    assert "Did you mean 'plains-walker'?" in said
