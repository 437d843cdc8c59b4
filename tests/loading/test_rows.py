"""Which tiles count as one face, and which rows they stand in, also across sets."""

import json
import shutil
import wave
from itertools import combinations
from pathlib import Path

import pytest

import facedown
from facedown.loading import portable
from facedown.loading.registry import Registry
from tests.support import finished, picture


def answers(ruleset):
    """Any two tiles that match, by their names."""
    kit = ruleset.rules.kit
    pairs = (two for two in combinations(kit.deal.deck, 2) if kit.matching().all_match(two))
    return {"=".join(sorted(kit.tiles[face].name for face in two)) for two in pairs}


@pytest.fixture
def mix(write):
    def mix(*sets):
        names = [write(f"tiles: {tiles}", f"set-{n}.yaml") for n, tiles in enumerate(sets)]
        return facedown.load("classic-memory", tiles=names)

    return mix


def plain(*names, art):
    return json.dumps([{"name": name, "art": art} for name in names])


def test_like_faces_are_one_tile_to_every_seat(mix):
    rules = mix("[pairs: [[2 x 6, 12], [3 x 4, 12], [pain, douleur], [bread, pain]]]")
    assert answers(rules) == {"12=2 x 6", "12=3 x 4", "douleur=pain", "bread=pain"}
    assert len(rules.rules.kit.tiles) == 6


@pytest.mark.parametrize(
    ("sets", "expected"),
    [
        (["[pairs: [[dog, Hund]]]", "[pairs: [[dog, chien]]]"], {"Hund=dog", "chien=dog"}),
        (
            [plain("dog", "Hund", art="dog"), plain("dog", "chien", art="dog")],
            {"Hund=dog", "chien=dog"},
        ),
        (
            [plain("Hund", "dog", art="hund"), plain("chien", "dog", art="chien")],
            {"Hund=dog", "chien=dog"},
        ),
        ([plain("dog", "Hund", art="dog"), "[pairs: [[chien, dog]]]"], {"Hund=dog", "chien=dog"}),
        (
            [plain("dog", "Hund", art="p1"), plain("cat", "chat", art="p1")],
            {"Hund=dog", "cat=chat"},
        ),
        (["[{name: Hund, copies: 2}]", "[pairs: [[dog, Hund]]]"], {"Hund=Hund", "Hund=dog"}),
        ([plain("dog", "Hund", art="dog")] * 2, {"Hund=dog"}),
        ([plain("dog", art="dog"), plain("Hund", art="dog")], {"Hund=dog"}),
        (
            ["[{name: Ox, copies: 2}]", plain("os", "bue", art="ox")],
            {"Ox=Ox", "Ox=os", "Ox=bue", "bue=os"},
        ),
    ],
)
def test_rows_hold_across_mixed_sets(mix, sets, expected):
    assert answers(mix(*sets)) == expected


def test_a_set_that_is_named_twice_brings_each_row_twice(load, write):
    write("tiles: [pairs: [[dog, Hund]]]", "words.yaml")
    assert answers(load("extends: classic-memory\ntiles: [words, words]")) == {"Hund=dog"}


@pytest.mark.parametrize("difference", ["type: high", "traits: {points: 1}", "colour: red"])
def test_written_tiles_that_differ_in_more_than_their_art_stay_apart(mix, difference):
    kit = mix(f"[{{name: Ace, art: a, copies: 2}}, {{name: Ace, art: b, copies: 2, {difference}}}]")
    assert [tile.art for tile in kit.rules.kit.tiles] == ["a", "b"]
    assert not kit.rules.kit.matching().all_match([0, 1])


def test_an_art_that_a_rule_names_stays_apart(load):
    rules = load("""
        extends: classic-memory
        tiles: [{name: Door, art: trap, copies: 2}, {name: Door, art: exit, copies: 2}]
        turn: {add: {if: {has: {face: up, art: trap}}, say: Ouch}}
    """)
    assert [tile.art for tile in rules.rules.kit.tiles] == ["trap", "exit"]


def test_a_word_stands_for_the_pictured_tile_of_that_name(mix, write):
    write(picture("red"), "lion.png")
    rules = mix(
        "[pairs: [[Löwe, Lion]]]", "[{name: Lion, type: cat, picture: lion.png, copies: 2}]"
    )
    assert answers(rules) == {"Lion=Lion", "Lion=Löwe"}


def test_pictures_are_alike_by_their_content_also_in_a_save_without_them(load, write):
    for name, colour in (("a", "red"), ("b", "red"), ("c", "tan")):
        write(picture(colour), f"photos/{name}.png")
    rows = "[photos/a.png, red], [photos/b.png, rot], [photos/c.png, tan]"
    rules = load(f"extends: classic-memory\ntiles: [pairs: [{rows}]]")
    assert answers(rules) == {"a=red", "a=rot", "c=tan"}
    with facedown.Table(rules, ["Ann", "Bo"], save="game.json") as table:
        table.play("flip a1")
    saved = json.loads(Path("game.json").read_text())
    shutil.rmtree("photos")
    assert answers(portable.rebuild(saved, Registry(), "the save")) == answers(rules)
    with facedown.Table.resume("game.json") as table:
        assert answers(table.ruleset) == answers(rules)


def test_a_save_from_before_rows_goes_on_by_its_arts(mix):
    saved = portable.export(
        mix(plain("Hund", "dog", art="hund"), plain("chien", "dog", art="chien"))
    )
    del saved["variants"]
    kit = portable.rebuild(saved, Registry(), "the save").rules.kit
    assert [tile.art for tile in kit.tiles] == ["hund", "hund", "chien", "chien"]
    assert not kit.matching().tangled


def test_a_game_that_splits_its_pairs_uses_one_of_those_that_share_a_face(load, cli):
    rows = "[2 x 6, 12], [3 x 4, 12], [a, 1], [b, 2], [c, 3]"
    lotto = "extends: picture-lotto\nplayers: {max: 2}\noptions: {pictures: 2}\n"
    rules = load(f"{lotto}tiles: [pairs: [{rows}]]")
    assert answers(rules) == {"12=2 x 6", "1=a", "2=b", "3=c"}
    assert answers(portable.rebuild(portable.export(rules), Registry(), "it")) == answers(rules)
    assert not any(finished(rules.new_game(2, seed), seed).result.unfinished for seed in range(9))
    assert "The pair with '3 x 4' is left out" in cli("check mod.yaml").stderr


def test_so_does_a_game_that_compares_noted_arts(load):
    rules = load("""
        extends: classic-memory
        tiles: [pairs: [[2 x 6, 12], [3 x 4, 12], [2 x 2, 4]]]
        turn:
          - flip: {as: first}
          - set: {sought: $first.art}
          - find: {is: $sought, trait: art, then: [collect: {face: up}]}
          - turn_down
    """)
    assert answers(rules) == {"12=2 x 6", "2 x 2=4"}
    assert finished(rules.new_game(2, 0)).result.ending == "empty"


def test_recordings_are_alike_by_their_content(mix, write):
    for name, pitch in (("cow", 1), ("ox", 1), ("hen", 2)):
        with wave.open(write(b"", f"{name}.wav"), "wb") as file:
            file.setparams((1, 1, 8000, 0, "NONE", ""))
            file.writeframes(bytes([0, pitch] * 400))
    rules = mix("[pairs: [[cow.wav, Kuh], [ox.wav, Ochse], [hen.wav, Huhn]]]")
    assert answers(rules) == {"Kuh=cow", "Ochse=cow", "Huhn=hen"}
