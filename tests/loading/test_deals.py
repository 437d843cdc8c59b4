"""Tiles that take part only if something holds, and deals in which tiles repeat."""

from collections import Counter

import pytest

from facedown import ModError
from tests.support import finished

GAME = """
options: {colours: {default: 2}, joker: {default: false}}
players: {min: 1, max: 4}
tiles: TILES
turn: [flip]
end: [{when: turn_over and not has(face = down), winners: everybody}]
"""


def dealt(game):
    return [place["tile"]["art"] for place in finished(game).view(0)["grid"].values() if place]


@pytest.mark.parametrize(
    ("condition", "players", "is_in"),
    [
        ("$joker", 1, False),
        ("not $joker", 1, True),
        ("$colours >= 2", 1, True),
        ("$colours * 2 < 4", 1, False),
        ("sides >= 4", 3, False),
        ("2 <= sides <= 3 or $joker", 3, True),
    ],
)
def test_a_tile_takes_part_only_if_its_condition_holds(load, condition, players, is_in):
    rules = load(GAME.replace("TILES", f"[name: Plain, {{name: Extra, if: {condition}}}]"))
    assert ("extra" in dealt(rules.new_game(players, 0))) == is_in


def test_a_tiles_condition_is_settled_before_play(load):
    with pytest.raises(ModError, match=r"mod.yaml:3:\d+: .*fixed before play"):
        load(GAME.replace("TILES", "[name: Plain, {name: Extra, if: turns > 2}]"))


def test_tiles_that_repeat_are_picked_independently(load):
    rules = load(GAME.replace("TILES", "[name: A, name: B]\ndeal: {count: 3, repeats: true}"))
    rows = Counter("".join(dealt(rules.new_game(1, seed))) for seed in range(400))
    assert len(rows) == 8 and all(abs(count - 50) < 23 for count in rows.values())


def test_an_ending_can_let_the_turn_finish(load):
    text = GAME.replace("TILES", "[name: A]").replace("[flip]", "[flip, say: done]")
    assert "said" in [event["kind"] for event in finished(load(text).new_game(1, 0)).events(0)]
