"""Rules that a scenario cannot state: what is in the boxes, and who sits where."""

from collections import Counter

import pytest

import facedown
from tests.support import arranged, random_play, ruleset


def deck(rules):
    kit = rules.rules.kit
    return [kit.tiles[face] for face in kit.deal.deck]


def test_plains_walker_tiles():
    tiles = deck(ruleset("plains-walker"))
    types = Counter(tile.type for tile in tiles)
    assert types == {"sun": 12, "mountain": 12, "water": 10, "forest": 10, "wildlife": 4}
    assert set(Counter((tile.art, tile.type) for tile in tiles).values()) == {2}
    assert {tile.art for tile in tiles if tile.type == "wildlife"} == {"bison", "pronghorn"}
    assert tiles[2].to_json() == {
        "art": "big-bend",
        "type": "sun",
        "name": "Big Bend",
        "set": "plains-walker",
        "state": "Texas",
    }


def test_the_park_sets_share_no_art_or_scene():
    tiles = deck(ruleset("grand-tour"))
    assert Counter(tile.set for tile in tiles) == dict.fromkeys(
        ("plains-walker", "tidewater", "high-country"), 48
    )
    assert len({tile.art for tile in tiles}) == 72
    assert len({(tile.look.picture, *tile.look.scene.values()) for tile in tiles}) == 72


def test_orchard_pieces():
    rules = ruleset("orchard-memo")
    assert Counter(tile.type for tile in deck(rules)) == dict.fromkeys(
        ("apple", "pear", "cherry", "plum"), 4
    )
    assert rules.rules.kit.dice == {"die": ("apple", "pear", "cherry", "plum", "basket", "crow")}
    assert rules.player_counts == range(1, 5)


def test_classic_memory_picks_its_pairs_at_random():
    rules = ruleset("classic-memory", pairs=3)
    deals = [Counter(rules.new_game(1, seed).to_json()["cells"]) for seed in range(5)]
    assert all(list(deal.values()) == [2, 2, 2] for deal in deals)
    assert len({frozenset(deal) for deal in deals}) == 5


@pytest.mark.parametrize(
    ("players", "teams", "sides"),
    [
        (3, None, ((0,), (1,), (2,))),
        (4, None, ((0, 2), (1, 3))),
        (4, 3, ((0, 3), (1,), (2,))),
        (7, 2, ((0, 2, 4, 6), (1, 3, 5))),
        (8, 3, ((0, 3, 6), (1, 4, 7), (2, 5))),
    ],
)
def test_sides(players, teams, sides):
    assert ruleset("plains-walker").new_game(players, 1, teams).sides == sides


def test_uneven_teams_alternate_and_rotate():
    game = ruleset("plains-walker").new_game(5, 1)
    turns = [(game.turn, game.seat) for _ in random_play(game, 1)]
    seats = dict(turns)
    assert list(seats.values())[:10] == [0, 1, 2, 3, 4, 1, 0, 3, 2, 1]


def test_a_team_shares_its_secrets():
    moves = ["use forest", "peek a1"]
    game = arranged(
        ruleset("plains-walker"), moves, players=4, grid=[["arches"]], active=[["forest"]]
    )
    seen = [game.view(seat)["grid"]["a1"]["tile"] is not None for seat in (0, 1, 2, 3, None)]
    assert seen == [True, False, True, False, False]


def test_a_drafted_ability_can_be_picked_again_when_its_type_has_run_out():
    game = facedown.load("plains-walker", draft=["plains-walker", "tidewater"]).new_game(3, 1)
    game.play("draft tidewater/sun")
    assert "draft tidewater/sun" not in game.legal_moves()
    game.play("draft plains-walker/sun")
    assert {"draft tidewater/sun", "draft plains-walker/sun"} <= set(game.legal_moves())
    seats = [game.seat for _ in random_play(game, 1) if game.turn == 0]
    assert seats == [2, 2, 1, 0, 0, 1, 2, 2, 1, 0]
