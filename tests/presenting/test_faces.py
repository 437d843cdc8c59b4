"""Each tile has its own face, with a name that is set in lines."""

import json
from pathlib import Path

import pytest
from PIL import Image

from facedown import Table
from facedown.presenting.line_breaks import layouts, words_of
from facedown.presenting.looks import Looks, face_key
from facedown.presenting.pictures.art import art_of, silent_face, tile_picture
from facedown.presenting.pictures.lettering import MIDDLE, lettering
from facedown.presenting.rulebook.names_in_text import NamesInText
from tests.recordings import recording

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
    assert drawn["words"] is None and drawn["picture"].endswith(".png")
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
    media = face["picture"].media
    assert (media.content_type, media.data[1:4]) == ("image/png", b"PNG")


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
        ("a\nb\nc", ["a\n", "b\n", "c"], "ltr"),
        ("The cat is asleep\nZ", ["The cat ", "is asleep\n", "Z"], "ltr"),
    ],
)
def test_a_name_is_set_in_lines(name, lines, direction):
    words = lettering(name, MIDDLE, 1.0)
    assert (words["lines"], words["dir"]) == (lines, direction)


@pytest.mark.parametrize(
    ("name", "language", "parted"),
    [
        ("die Geschwindigkeitsbegrenzung", "de", "die Geschwin-|digkeitsbe-|grenzung"),
        ("die Geschwindigkeitsbegrenzung", "", "die Geschwin-|digkeitsbe-|grenzung"),
        ("Geschwindigkeits\xadbegrenzung", "de", "Geschwindigkeits-|begrenzung"),
        ("internationalization", "en-US", "internation-|alization"),
        ("internationalization", "fi", "internatio-|nalization"),
        ("достопримечательность", "", "достоприме-|чательность"),
        ("Schmetterling", "de", "Schmetterling"),
        ("1234567890" * 3, "en", "1234567890" * 3),
    ],
)
def test_a_word_that_would_be_small_is_hyphenated(name, language, parted):
    words = lettering(name, MIDDLE, 1.0, language)
    assert "|".join(words["lines"]).replace("\xad", "-") == parted
    assert (words["text"], words["lang"]) == (name.replace("\xad", ""), language)


@pytest.mark.parametrize(
    ("tiles", "languages"),
    [
        ("{name: 骨, language: zh}, {name: 直, language: ja}", ["zh", "ja"]),
        ("{name: 骨}, {name: 门}, {name: door}", ["zh-Hans", "zh-Hans", ""]),
        ("{name: 骨}, {name: いぬ}", ["ja", ""]),
        ("{name: 骨}, {name: 犬}", ["", ""]),
    ],
)
def test_han_characters_get_their_language(game_of, tiles, languages):
    faces = faces_of(game_of(tiles.replace("}", ", copies: 2}")))
    assert [face["words"]["lang"] for face in faces] == languages


def test_a_name_keeps_its_language_in_a_list_and_is_not_taken_for_an_english_word(game_of):
    tiles = "{name: die, language: de, art: a}, {name: 骨, language: zh, art: a}"
    parts = NamesInText(game_of(tiles).rules.kit).parts("Roll the die for 骨: die, 骨.")
    assert [part for part in parts if part[1]] == [("骨", "zh"), ("die", "de"), ("骨", "zh")]
    assert parts[0] == ("Roll the die for ", "")


@pytest.mark.parametrize(
    ("body", "is_light"),
    [
        ('<circle r="4" fill="none" stroke="#fff"/>', True),
        ('<g style="fill:white"><path d="M0 0h4v4z"/></g>', True),
        ('<style>.a{fill:#FFF}</style><path class="a" d="M0 0h4v4z"/>', True),
        ('<g color="#eee"><path fill="currentColor" d="M0 0h4v4z"/></g>', True),
        ('<rect fill="#fff"/><path d="M0 0h4v4z"/>', False),
        ('<rect fill="#fff"/><line stroke="navy"/>', False),
        ('<rect fill="#fff"/><path fill="currentColor"/>', False),
        ('<rect fill="#fff"/><path fill="no colour"/>', False),
        ('<rect fill="#fff"', False),
    ],
)
def test_a_drawing_in_light_colours_gets_a_dark_ground(game_of, write, body, is_light):
    write(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{body}</svg>', "a.svg")
    (face,) = faces_of(game_of("{name: A, picture: a.svg, copies: 2}"))
    assert (b"background:#30323a" in face["picture"].media.data) == is_light


def test_sounds_look_alike_until_they_cannot_be_heard(game_of, write):
    tiles = ", ".join(
        f"{{name: {name}, sound: {write(recording(n), f'{name}.wav')}, label: false, copies: 2}}"
        for n, name in enumerate(("moo", "baa"), 1)
    )
    kit = game_of(tiles).rules.kit
    moo, baa = (tile_picture(tile, Looks(kit)) for tile in kit.tiles)
    assert (moo["picture"], moo["words"]) == (baa["picture"], None) and moo["sound"] != baa["sound"]
    assert silent_face(kit.tiles[0], Looks(kit))["words"]["lines"] == ["♪\xa0moo"]
