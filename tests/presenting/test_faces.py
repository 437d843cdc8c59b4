"""Each tile has its own face, with a name that is never broken inside a word."""

import json
from base64 import b64decode
from pathlib import Path

import pytest
from PIL import Image

from facedown import Table
from facedown.presenting.line_breaks import layouts, words_of
from facedown.presenting.looks import Looks, face_key
from facedown.web.art import art_of, tile_picture
from facedown.web.lettering import MIDDLE, lettering

TWO_GRANS = "{name: Gran, picture: red.png}, {name: Gran, picture: blue.png}, {name: Al, copies: 2}"


@pytest.fixture
def game_of(load):
    for name in ("red.png", "blue.png", "green.webp", "grey.gif"):
        Image.new("RGB", (4, 4), Path(name).stem).save(name)
    return lambda tiles: load(f"{{extends: classic-memory, tiles: [{tiles}]}}")


def faces_of(ruleset):
    kit = ruleset.rules.kit
    faces = art_of(kit)["faces"]
    return [faces[face_key(tile.to_json())] for tile in kit.tiles]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("name: dog", "name: Hund"),
        ("name: dog, picture: red.png", "name: dog, picture: blue.png"),
        ("name: dog, symbol: x", "name: dog, symbol: y"),
        ("name: dog, colour: red", "name: dog, colour: blue"),
        ("name: dog, picture: red.png", "name: dog, picture: red.png, label: false"),
        ("name: dog, picture: red.png, label: false", "name: dog, colour: white"),
        ("name: dog, picture: red.png, label: false", "name: dog"),
    ],
)
def test_the_tiles_of_a_pair_can_differ(game_of, first, second):
    one, other = faces_of(game_of(f"{{art: a, {first}}}, {{art: a, {second}}}"))
    assert (one["picture"], one["words"]) != (other["picture"], other["words"])


def test_an_entry_with_no_look_is_like_the_first_of_its_name(game_of):
    assert len(faces_of(game_of("{name: dog, picture: red.png}, {name: dog}"))) == 1


def test_a_word_does_not_borrow_its_partners_picture(game_of):
    drawn, word = faces_of(
        game_of("{name: dog, picture: red.png, label: false}, {name: Hund, art: dog}")
    )
    assert drawn["words"] is None and drawn["picture"].startswith("data:image/png")
    assert word["stand_in"] and word["words"]["lines"] == ["Hund"]


def test_a_tile_whose_picture_has_gone_shows_its_name(game_of):
    ruleset = game_of("{name: dog, picture: red.png, label: false, copies: 2}")
    Path("red.png").unlink()
    assert faces_of(ruleset)[0]["words"]["lines"] == ["dog"]


def test_nothing_but_the_words_tells_which_belong_together(game_of):
    kit = game_of("{name: dog}, {name: Hund, art: dog}, {name: cat, copies: 2}").rules.kit
    looks = Looks(kit)
    assert len({tile_picture(tile, looks)["picture"] for tile in kit.tiles}) == 1
    assert len({repr(looks.of_tile(tile.to_json())) for tile in kit.tiles}) == 1


@pytest.mark.parametrize("name", ["green.webp", "grey.gif"])
def test_webp_and_gif_are_shown(game_of, name):
    (face,) = faces_of(game_of(f"{{name: A, picture: {name}, copies: 2}}"))
    kind, _, data = face["picture"].partition(";base64,")
    assert (kind, b64decode(data)[1:4]) == ("data:image/png", b"PNG")


def test_a_variant_clashes_with_no_trait(game_of):
    traits = "traits: {face variant: 5, variant: 6}"
    kit = game_of(f"{{name: A, symbol: x, {traits}}}, {{name: A, symbol: y, {traits}}}").rules.kit
    tile = kit.tiles[1].to_json()
    assert (tile["face-variant"], tile["variant"], tile["face variant"]) == (5, 6, "1")


def test_a_save_keeps_its_faces_when_the_pictures_have_gone(game_of):
    with Table(game_of(TWO_GRANS), ["Ann", "bot:perfect"], seed=1, save="game.json") as table:
        table.play("flip a1")
        view = table.view(0)
    for picture in Path().glob("*.png"):
        picture.unlink()
    with Table.resume("game.json") as table:
        assert table.view(0) == view
        assert [tile.variant for tile in table.ruleset.rules.kit.tiles] == [0, 1, 0]


def test_a_save_from_when_looks_made_no_face_still_opens(game_of):
    merged = game_of(TWO_GRANS.replace("blue", "red"))
    with Table(merged, ["Ann", "bot:perfect"], seed=1, save="game.json") as table:
        table.play("flip a1")
        view = table.view(0)
    saved = json.loads(Path("game.json").read_text(encoding="utf-8"))
    del saved["variants"]
    saved["ruleset"]["tiles"][1]["picture"] = str(Path("blue.png").absolute())
    Path("game.json").write_text(json.dumps(saved), encoding="utf-8")
    with Table.resume("game.json") as table:
        assert table.view(0) == view


@pytest.mark.parametrize(
    "parted",
    [
        "Schmetterling",
        "Où |est |la |gare ?",
        "mother-|in-|law",
        "-12 |+ |3 |= ?",
        "我|喜欢|看书。",
        "コンピューター",
        "ฉัน|ชอบ|กิน|ข้าว",
        "नमस्ते |दुनिया",
        "👨\u200d👩\u200d👧",
    ],
)
def test_a_name_is_broken_only_between_words(parted):
    name = parted.replace("|", "")
    assert "|".join(words_of(name)) == parted
    assert all("".join(lines) == name for lines in layouts(name, len))


@pytest.mark.parametrize(
    ("name", "lines", "direction"),
    [
        ("3 + 4 = ?", ["3 + 4 = ?"], "ltr"),
        ("120 + 345 = ?", ["120 + 345 ", "= ?"], "ltr"),
        ("The cat is asleep", ["The cat ", "is asleep"], "ltr"),
        ("مرحبا بالعالم!", ["مرحبا ", "بالعالم!"], "rtl"),
        ("כמה זה 5 - 3", ["כמה זה \u20665 - 3\u2069"], "rtl"),
        ("ผีเสื้อ", ["ผีเสื้อ"], "ltr"),
    ],
)
def test_a_name_is_set_in_lines(name, lines, direction):
    words = lettering(name, MIDDLE, 1.0)
    assert (words["lines"], words["dir"]) == (lines, direction)
