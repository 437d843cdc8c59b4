import copy
import json
from collections import Counter

import pytest

import facedown
from facedown.plugin import Chance
from tests.support import arranged, faces_known, finished, random_play, ruleset


@pytest.mark.parametrize(
    ("move", "kind", "reason"),
    [
        ("flip z9", facedown.IllegalMove, "no cell 'z9'"),
        ("flip", facedown.IllegalMove, "needs a cell"),
        ("flpi a1", facedown.MalformedMove, "Did you mean 'flip'"),
        ("use sun", facedown.IllegalMove, "Sun is not active"),
        ("use snu", facedown.MalformedMove, "Did you mean 'sun'"),
        ("", facedown.MalformedMove, "such as 'flip a1'"),
        (None, facedown.MalformedMove, "A move is text"),
    ],
)
def test_a_refused_move_gives_the_reason_and_changes_nothing(move, kind, reason):
    game = ruleset("plains-walker").new_game(2, 1)
    before = game.to_json()
    with pytest.raises(kind, match=reason):
        game.play(move)
    assert game.to_json() == before


def test_no_move_after_the_end():
    game = finished(ruleset("orchard-memo").new_game(1, 1))
    assert game.legal_moves() == []
    with pytest.raises(facedown.IllegalMove, match="over"):
        game.play("roll")


def test_the_view():
    moves = ["flip a1", "flip b1", "take b1", "use water", "hide badlands", "draw 2", "hiker a1"]
    game = arranged(
        ruleset("plains-walker"), moves, grid=[["big-bend", "badlands"]], active=[["water"]]
    )
    view = game.view(1)
    assert view == json.loads(json.dumps(view))
    assert view["grid"]["a1"]["locked"] and view["grid"]["a1"]["tile"]["name"] == "Big Bend"
    assert view["grid"]["b1"] == {"face_up": False, "locked": False, "tile": None}
    assert (view["stacks"], view["markers"], view["tracks"]) == ([13, 12, 13], {"hiker": "a1"}, {})
    assert view["sides"][0]["area"] == [{"face_up": False, "tile": None}]
    assert game.view(0)["sides"][0]["area"][0]["tile"]["art"] == "badlands"
    assert view["moves"][0] == {"move": "flip b1", "target": {"cell": "b1"}}
    assert game.view(0)["moves"] == []


def test_a_miss_shows_only_in_the_events():
    game = arranged(ruleset("orchard-memo"), ["roll", "flip a1"], grid=[["pear"]], rolls=["apple"])
    assert game.view(0)["grid"]["a1"]["tile"] is None
    assert [e["kind"] for e in game.events(None, since=1)] == [
        "rolled",
        "revealed",
        "turned_down",
        "turn_began",
    ]


def test_events_since_an_index_span_copies():
    game = ruleset("plains-walker").new_game(2, 1)
    for _ in random_play(game, 1):
        game.copy()
    every = game.events(0)
    assert all(game.events(0, since) == every[since:] for since in (1, 7, 100, len(every), 10**6))


def test_a_copy_is_independent():
    game = ruleset("orchard-memo").new_game(2, 1)
    before = game.to_json()
    for twin in (game.copy(), copy.copy(game), copy.deepcopy(game)):
        finished(twin)
    assert game.to_json() == before


def test_a_seed_gives_the_same_numbers_on_every_python():
    chance = Chance(7)
    assert [chance.below(1000) for _ in range(4)] == [87, 519, 618, 844]


@pytest.mark.parametrize("name", ["plains-walker", "grand-tour", "orchard-memo"])
def test_an_imagined_game_fits_the_sight_and_can_be_played_out_from_any_choice(name):
    game = ruleset(name).new_game(2, 3)
    tiles = Counter(faces_known(game._state))
    for number, _ in enumerate(random_play(game, 3)):
        seat = number % 2
        imagined = game.sight(seat).imagine(number)
        assert imagined.view(seat) == game.view(seat)
        assert Counter(faces_known(imagined._state)) == tiles
        if number % 10 == 0 or game.view(seat)["using"]:
            assert not finished(imagined).result.unfinished


def test_an_imagined_game_keeps_a_guess_and_deals_its_twin():
    imagined = (
        ruleset("classic-memory", pairs=2).new_game(1, 1).sight(0).imagine(5, {("cell", 3, 0): 9})
    )
    cells = imagined.to_json()["cells"]
    assert cells[3] == 9 and cells.count(9) == 2


def test_a_position_is_stored_by_step_path():
    game = arranged(ruleset("plains-walker"), ["use forest", "peek a1"], active=[["forest"]])
    data = game.to_json()
    assert (data["at"], data["frames"][0][1]) == ("abilities/plains-walker/forest/#1", "turn/flip")


@pytest.mark.parametrize("damage", [{"at": "nowhere"}, {"format": 4}, {"faces": []}, {"locks": 3}])
def test_a_damaged_position_is_refused(damage):
    rules = ruleset("plains-walker")
    with pytest.raises(facedown.SaveError):
        rules.restore({**rules.new_game(2, 1).to_json(), **damage})


def test_sides_can_have_different_abilities():
    rules = facedown.load("plains-walker", abilities={"sun": ["tidewater", "high-country"]})
    sides = rules.new_game(2, 1).view(0)["sides"]
    assert [side["ability_texts"]["sun"]["name"] for side in sides] == ["Low tide", "Alpenglow"]
