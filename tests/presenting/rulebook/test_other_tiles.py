"""What a shipped game says and asks for when a mod gives it other tiles."""

import json

import pytest

import facedown
from facedown.presenting.rulebook.book import rulebook_text
from tests.support import random_play, ruleset

WORDS = [[f"word {n}", f"Wort {n}"] for n in range(12)]
PAIRS = f"tiles: [pairs: {json.dumps(WORDS)}]"
TRIPLES = "tiles: " + json.dumps([{"name": f"The {word}", "copies": 3} for word, _ in WORDS])


def book(rules):
    return " ".join(rulebook_text(rules, 80).split())


def all_that_is_said(rules):
    said = {book(rules), *(ending.text for ending in rules.rules.endings)}
    game = rules.new_game(2, 1)
    for _, _ in zip(range(200), random_play(game, 1), strict=False):
        said.add(game.view(game.seat)["prompt"])
    return " ".join(said)


@pytest.mark.parametrize(
    ("game", "tiles", "gone", "kept"),
    [
        ("orchard-memo", PAIRS, "fruit", "put it in your basket"),
        ("orchard-easy", PAIRS, "fruit", "Name a tile"),
        ("orchard-who-has-more", PAIRS, "fruit", "Whoever has the most tiles wins"),
        ("picture-lotto", f"options: {{pictures: 3}}\n{PAIRS}", "picture", "into two heaps"),
        ("ring-race", TRIPLES, "picture", "to find “The word"),
    ],
)
def test_a_game_with_other_tiles_does_not_speak_of_its_own(load, game, tiles, gone, kept):
    said = all_that_is_said(load(f"extends: {game}\n{tiles}"))
    assert gone not in said.lower() and "type" not in said and kept in said
    assert gone in book(ruleset(game))


def test_a_flag_rewords_too_but_a_mods_own_sentence_and_its_parents_tiles_do_not(load, write):
    mixed = facedown.load("orchard-memo", tiles=[write(PAIRS, "words.yaml")])
    assert "fruit" not in book(mixed)
    own = load(f"extends: orchard-memo\nrulings: {{ours: Eat a fruit.}}\n{PAIRS}")
    assert book(own).count("fruit") == 1
    assert "right fruit" in book(
        load("extends: orchard-memo\ntiles: {change: {plum: {copies: 5}}}")
    )


def test_a_die_without_six_faces_is_drawn_from_a_cup(load, cli):
    text = book(load(f"extends: orchard-memo\n{PAIRS}"))
    assert "a set of 14 lots" in text and "draw one from a cup" in text and "faces:" not in text
    assert cli("print mod.yaml -o game.html").exit_code == 0
    with open("game.html", encoding="utf-8") as page:
        assert "stick on a die" not in page.read()
    assert "The die has 6 faces" in book(ruleset("orchard-memo"))
