import json
from pathlib import Path

import numpy as np
import pytest

import facedown
from tests.support import ruleset


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"ruleset": None}, "an id or a path, not None"),
        ({"ruleset": b"plains-walker"}, "an id or a path"),
        ({"ruleset": "a\0.yaml"}, "an id or a path"),
        ({"options": "pairs_to_win=2"}, "'options' is a mapping"),
        ({"options": {1: 2}}, "'options' is a mapping"),
        ({"tiles": None}, "'tiles' is a list"),
        ({"draft": True}, "'draft' is a list"),
        ({"abilities": ["tidewater"]}, "'abilities' is a mapping"),
        ({"abilities": {"sun": 3}}, "'abilities' for 'sun' is a list"),
        ({"plugins": [json]}, "'plugins' is a mapping"),
        ({"plugins": {"builtin": json}}, "'plugins' failed to load.*builtin"),
    ],
)
def test_load_names_a_wrong_argument(arguments, message):
    with pytest.raises(facedown.SetupError, match=message):
        facedown.load(**{"ruleset": "plains-walker", **arguments})


def test_load_takes_a_path_and_sets_that_can_be_read_only_once(write):
    rules = facedown.load(Path(write("extends: plains-walker")), tiles=iter(["tidewater"]))
    assert rules.rules.kit.tiles == facedown.load("mod.yaml", tiles="tidewater").rules.kit.tiles
    assert rules.rules.kit.tiles != ruleset("plains-walker").rules.kit.tiles


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": "2"}, "'players' is a whole number, not '2'"),
        ({"players": 2.0}, "'players' is a whole number, not 2.0"),
        ({"players": True}, "'players' is a whole number, not True"),
        ({"players": ["Ann", "Bo"]}, "'players' is a whole number"),
        ({"players": 4, "teams": "2"}, "'teams' is a whole number"),
        ({"players": 4, "teams": True}, "'teams' is a whole number"),
        ({"seed": "1"}, "A seed is a whole number"),
        ({"seed": False}, "A seed is a whole number"),
        ({"abilities": 3}, "ids for each side"),
        ({"abilities": "plains-walker/sun"}, "ids for each side"),
        ({"abilities": ["plains-walker/sun"]}, "ids for each side"),
        ({"abilities": [[1]]}, "ids for each side"),
        ({"abilities": [None]}, "ids for each side"),
        ({"abilities": {"sun": "tidewater"}}, "ids for each side"),
    ],
)
def test_new_game_names_a_wrong_argument(arguments, message):
    with pytest.raises(facedown.SetupError, match=message):
        ruleset("plains-walker").new_game(**arguments)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: game.view("0"), "A seat is a whole number, not '0'"),
        (lambda game: game.sight(0.0), "A seat is a whole number"),
        (lambda game: game.events([0]), "A seat is a whole number"),
        (lambda game: game.events(0, None), "'since' is a whole number"),
        (lambda game: game.sight(0).imagine(None), "A seed is a whole number"),
        (lambda game: game.sight(0).imagine("1"), "A seed is a whole number"),
        (lambda game: game.sight(0).imagine(1, ["a1"]), "A guess is a mapping"),
        (lambda game: game.sight(0).imagine(1, {"a1": 0}), "a spot of this game"),
        (lambda game: game.sight(0).imagine(1, {("cell", 999, 0): 0}), "a spot of this game"),
        (lambda game: game.sight(0).imagine(1, {("cell", 0, 0): "arches"}), "face is a whole"),
        (lambda game: game.sight(0).imagine(1, {("cell", 0, 0): 999}), "no face 999"),
    ],
)
def test_a_game_names_a_wrong_argument(call, message):
    with pytest.raises(facedown.SetupError, match=message):
        call(ruleset("plains-walker").new_game(2, 1))


@pytest.mark.parametrize(("data", "message"), [("{}", "json.loads"), ([], "not from list")])
def test_restore_names_a_wrong_argument(data, message):
    with pytest.raises(facedown.SaveError, match=message):
        ruleset("plains-walker").restore(data)


def test_numpy_integers_are_as_good_as_ints():
    def everything(number):
        game = ruleset("plains-walker").new_game(number(4), number(1), number(2))
        imagined = game.sight(number(1)).imagine(number(5), {("cell", 0, 0): number(3)})
        seen = game.view(number(1)), game.events(number(1), number(1))
        return json.dumps([game.to_json(), imagined.to_json(), seen])

    assert everything(np.int64) == everything(int)
