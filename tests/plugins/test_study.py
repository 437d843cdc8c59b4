"""A bot learns the same about a game, whichever zones it is written with."""

import pytest

from facedown_plugins.bots.study.study import Study

GAME = """
tiles: [{{name: Ant, copies: 2}}, {{name: Bee, copies: 2}}, {{name: Cat, copies: 2}}]
players: {{min: 1, max: 2}}
zones:
  board: {{shape: grid, size: 6, holds: all}}
  junk: {{shape: hand, per_side: true, seen_by: all}}
  won: {{shape: hand, per_side: true, seen_by: all}}
turn:
  - flip: {{in: board, as: flipped}}
  - send: {{cells: $flipped, to: won}}
end: [{{when: {{at_most: [tiles: board, 0]}}, winners: {winners}}}]
"""


def study(load, winners):
    return Study(load(GAME.format(winners=winners)).rules, ((0,), (1,)))


def test_it_wants_the_partner_of_a_tile_in_the_zone_that_scores(load):
    learnt = study(load, "{most: {pairs: {in: won}}}")
    node = learnt.start.after(learnt.start.state.moves[0])
    mine, theirs = learnt.wants.of(learnt.goals.collected(node))
    won = node.faces[node.state.layout.of_zone("won")[0].first]
    assert mine.gains == {won: 1} and not theirs.gains


def test_it_finds_the_board_that_is_to_be_cleared(load):
    learnt = study(load, "everybody")
    assert learnt.board_to_clear.name == "board" and learnt.clearing == pytest.approx(1)


@pytest.mark.parametrize(
    ("offered", "steps", "is_a_look"),
    [
        ("[flip, take]", "[peek: {count: 2}]", True),
        ("[flip, take]", "[peek: {count: 2}, advance: gold]", False),
        ("[flip, take]", "[flip]", False),
        ("take", "[peek: {count: 2}]", False),  # it has no better moment to wait for
    ],
)
def test_it_tells_an_ability_that_only_looks_from_others(load, offered, steps, is_a_look):
    rules = load(f"""
        extends: plains-walker
        tracks: {{gold: {{per_side: true}}}}
        abilities: {{forest: {{id: scout, offered: {offered}, do: {steps}}}}}
    """).rules
    assert len(Study(rules, ((0,), (1,))).looks) == is_a_look
