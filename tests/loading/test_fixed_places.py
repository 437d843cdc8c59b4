"""A board whose tiles start at given places."""

import pytest

import facedown
from facedown.engine.position import faces_of
from facedown.plugin import Belief
from facedown.presenting.rulebook.table_setup import table_sentences
from tests.support import belief_is_true, hold_invariants

GAME = """\
players: {min: 2, max: 2}
tiles: [{name: Path, copies: 4}, {name: Goose, copies: 3}, {name: Bridge, copies: 2}]
dice: {die: [1]}
turn: [roll]
end: [{when: {at_least: [turns, 2]}, winners: achiever}]
zones:
  first: {shape: line, size: 1, holds: all}
  road: {%s}
  box: {shape: pile, holds: all}
"""
LINE = "shape: line, size: 5, seen_by: all, "


def roads(game):
    state = game._state
    return [
        "".join(state.rules.kit.tiles[f].art[0] if f >= 0 else "-" for f in faces_of(state, road))
        for road in state.layout.of_zone("road")
    ]


@pytest.mark.parametrize(
    ("road", "laid"),
    [
        (LINE + "fixed: {goose: [1, 4], Bridge: 2}", ["gb-g-"]),
        (LINE + "holds: {art: path}, fixed: {goose: [1, 4, 5]}", ["gppgg"]),
        ("shape: grid, rows: 2, columns: 2, seen_by: all, fixed: {goose: B2, path: 1}", ["p--g"]),
        (LINE + "per_side: true, fixed: {bridge: 5}", ["----b", "----b"]),
    ],
)
def test_fixed_tiles_lie_at_their_places(load, road, laid):
    rules = load(GAME % road)
    for seed in range(20):
        game, belief = rules.new_game(2, seed), Belief(rules.rules, 2)
        belief.observe(game.events(0))
        assert roads(game) == laid and belief_is_true(belief, game)
    hold_invariants(rules, 2, 1)


def test_the_others_are_shuffled_round_them(load):
    rules = load(GAME % (LINE + "holds: all, fixed: {bridge: [2, 5]}"))
    laid = {roads(rules.new_game(2, seed))[0] for seed in range(200)}
    assert laid == {f"{a}b{b}{c}b" for a in "pg" for b in "pg" for c in "pg"}
    text = " ".join(table_sentences(rules.rules, ()))
    assert "It starts with Bridge at 2 and 5. Any other place gets a random tile." in text


@pytest.mark.parametrize(
    "text",
    [
        GAME % (LINE + "holds: all, fixed: {bridge: 2}") + "setup: [turn_down: road]",
        GAME % "shape: line, size: 5, holds: all, fixed: {bridge: 2}",
    ],
)
def test_of_a_face_down_board_only_the_fixed_tiles_are_known(load, text):
    table = facedown.Table(load(text), ["Ann", "Bo"], seed=1)
    game = table.ruleset.new_game(2, 1)
    assert "art" not in str([table.view_as_dealt()["zones"], game.view(0)["zones"], game.events(0)])
    imagined = {roads(game.sight(0).imagine(seed))[0] for seed in range(60)}
    assert [{road[place] for road in imagined} for place in (0, 1)] == [{"p", "g", "b"}, {"b"}]


@pytest.mark.parametrize(
    "setup", ["[roll, turn_down: road]", "[turn_down: road, turn_up: road, turn_down: road]"]
)
def test_a_board_that_was_on_show_is_remembered(load, setup):
    game = load(GAME % (LINE + "holds: all, fixed: {bridge: 2}") + f"setup: {setup}").new_game(2, 1)
    game.play("roll")
    assert not game._state.showing
    assert {roads(game.sight(0).imagine(seed))[0] for seed in range(9)} == {*roads(game)}


@pytest.mark.parametrize(
    ("road", "message"),
    [
        (LINE + "fixed: {gose: 1}", "Did you mean 'goose'"),
        (LINE + "fixed: {goose: 6}", "no place '6': it goes from 1 to 5"),
        (LINE + "fixed: {goose: -1}", "no place '-1'"),
        (LINE + "fixed: {goose: a1}", "no place 'a1'"),
        (LINE + "fixed: {goose: 1, path: 1}", "Two tiles are fixed at '1'"),
        (LINE + "fixed: {bridge: [1, 2, 3]}", "at 3 places, but has only 'copies: 2'"),
        (LINE + "per_side: true, fixed: {goose: [1, 2]}", "With 2 playing, 'goose' is fixed at 4"),
        (LINE + "holds: {art: bridge}, fixed: {goose: 1}", "4 tiles besides the fixed ones"),
        ("shape: pile, seen_by: all, fixed: {goose: 1}", "only a board"),
    ],
)
def test_a_bad_place_or_tile_is_a_located_error(load, road, message):
    with pytest.raises(facedown.ModError, match=f"mod.yaml:8:.*{message}"):
        load(GAME % road)


def test_a_deal_that_might_leave_a_fixed_tile_out_is_refused(load):
    with pytest.raises(facedown.ModError, match="might not be among them"):
        load(GAME % (LINE + "fixed: {goose: 1}") + "deal: {count: 8}")
