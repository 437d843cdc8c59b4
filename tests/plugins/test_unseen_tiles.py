"""What a rule makes of a tile that its player cannot see."""

import pytest

import facedown
from tests.support import arranged, finished

CARDS = """
    players: {min: 2, max: 2}
    tiles:
      - {name: Low, copies: 4, traits: {worth: 1}}
      - {name: High, copies: 4, traits: {worth: 5}}
    zones:
      deck: {shape: pile, holds: all}
      hand: {shape: hand, per_side: true}
      lane: {shape: pile, per_side: true}
    setup: [deal: {from: deck, to: hand, count: 2}, deal: {from: deck, to: lane, count: 1}]
    dice: {die: [1]}
    tracks: {score: {per_side: true}}
"""
DEAL = {
    "hand 1": ["high", "high"],
    "hand 2": ["low", "high"],
    "lane 1": ["low"],
    "lane 2": ["high"],
}
ROUND = """
    turn: [roll]
    round: {until: {at_least: [turns, {plus: [rounds, 1]}]}, score: [%s]}
    end: [{when: {at_least: [rounds, 2]}, winners: {most: {track: score}}}]
"""
WORTH = "{total: {trait: worth, cells: %s}}"


def after_a_round(load, score):
    return arranged(load(CARDS + ROUND % score), ["roll"], zones=DEAL)


def scores(game):
    return [side["tracks"]["score"] for side in game.view(None)["sides"]]


def shown(game):
    turned = (event for event in game.events(None) if event["kind"] == "revealed")
    return sorted((e["at"]["zone"], e["at"]["owner"], e["tile"]["art"]) for e in turned)


def open_tiles(game):
    places = (place for zone in game.view(None)["zones"] for place in zone["places"])
    return sorted(place["tile"]["art"] for place in places if place["face_up"])


@pytest.mark.parametrize(
    "best",
    [
        "{most: %s}" % (WORTH % "hand"),
        "{most: {pairs: {in: hand}}}",
        "{fewest: {kinds: {trait: art, in: hand}}}",
        "{most: {tiles: {in: hand, art: high}}}",
        "{most: {tiles: {in: hand, paired: true}}}",
        "{where: {same: hand}}",
        "{where: {not: {has: {in: hand, art: low}}}}",
    ],
)
def test_scoring_compares_all_hands_and_shows_each_once(load, best):
    game = after_a_round(load, f"each_side: {{of: {best}, do: [advance: score]}}")
    assert scores(game) == [1, 0]
    assert shown(game) == [("hand", 0, "high")] * 2 + [("hand", 1, "high"), ("hand", 1, "low")]
    assert open_tiles(game) == []


def test_scoring_finds_a_face_down_tile_as_it_lay_in_every_step(load):
    add = "advance: {track: score, by: %s}" % (WORTH % "{in: lane, face: down}")
    game = after_a_round(load, f"each_side: [{add}, {add}]")
    assert scores(game) == [2, 10] and len(shown(game)) == 2
    game.play("roll")
    assert game.result and open_tiles(game) == ["high", "low"]


def test_a_card_dealt_face_down_to_an_open_pile_counts_in_the_end(load):
    cards = CARDS.replace("pile, per_side: true", "pile, per_side: true, seen_by: all")
    end = "end: [{when: {at_least: [turns, 1]}, winners: {most: %s}}]" % (WORTH % "lane")
    ruleset = load(
        f"{cards.replace('count: 1', 'count: 1, face: down')}    turn: [roll]\n    {end}"
    )
    game = finished(ruleset.new_game(2, 1))
    worths = sorted(worth for scores in game.result.scores for worth in scores.values())
    assert [{1: "low", 5: "high"}[worth] for worth in worths[::-1]] == open_tiles(game)


def test_scoring_picks_the_highest_and_notes_a_hidden_tile(load):
    top = "{highest: {trait: worth, of: {lane: all}}}"
    game = after_a_round(
        load, f"note: {{cells: {top}, trait: worth, as: n}}, advance: {{track: score, by: $n}}"
    )
    assert scores(game) == [5, 0]


@pytest.mark.parametrize(
    "number", ["{tiles: {art: high, face: up, in: lane}}", "{seen: %s}" % (WORTH % "lane")]
)
def test_scoring_shows_no_tile_that_it_leaves_out(load, number):
    game = after_a_round(load, f"each_side: [advance: {{track: score, by: {number}}}]")
    assert scores(game) == [0, 0] and shown(game) == []


def test_a_step_of_the_scoring_picks_among_the_tiles_that_its_player_sees(load):
    assert shown(after_a_round(load, "discard: {in: deck, art: low}")) == []


def test_the_winners_count_a_hole_card_and_turn_it_up(load):
    end = "end: [{when: {at_least: [turns, 1]}, winners: {most: %s}}]" % (WORTH % "lane")
    game = arranged(load(f"{CARDS}    turn: [roll]\n    {end}"), zones=DEAL)
    assert [[*side["scores"].values()] for side in game.view(1)["sides"]] == [[], []]
    game.play("roll")
    assert game.result.winners == [1]
    assert [[*each.values()] for each in game.result.scores] == [[1], [5]]
    assert open_tiles(game) == ["high", "low"]


COLUMN = """
    tiles: [{name: A, copies: 2}, {name: B}]
    grid: {rows: 3, columns: 1}
    turn: [flip, {if: %s, say: Alike.}]
    end: [{when: {not: {has: {face: down}}}, winners: everybody}]
"""


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("{same: {column: a1}}", False),
        ("{same: {column: a1, face: up}}", True),
        ("{seen: {same: {column: a1}}}", True),
    ],
)
def test_tiles_are_not_the_same_while_one_is_unseen(load, test, holds):
    game = arranged(load(COLUMN % test), ["flip a1", "flip a2"], grid=[["a"], ["a"], ["b"]])
    assert any(event["kind"] == "said" for event in game.events(None)) == holds


BLIND = [
    "advance: {track: score, by: %s}" % (WORTH % "lane"),
    "advance: {track: score, by: {best_rival: %s}}" % (WORTH % "hand"),
    "advance: {track: score, by: {kinds: {trait: art, in: deck}}}",
    "advance: {track: score, by: {pairs: {in: {hand: all}}}}",
    "pick: {highest: {trait: worth, of: deck}}",
    "set: {next: top(deck).type}",
]
TURN = """\
    end: [{when: {at_least: [turns, 999]}, winners: everybody}]
    turn:
      - roll
      - {if: {at_least: [turns, %d]}, %s}
"""


@pytest.mark.parametrize("step", BLIND)
def test_any_other_count_of_an_unseen_tile_is_refused_on_loading(load, step):
    with pytest.raises(facedown.ModError, match=r"mod.yaml:15:\d+: .*'face: up'.*'referee'"):
        load(CARDS + TURN % (3, step))


def test_one_that_comes_up_late_is_an_error_then_and_check_finds_it(load, cli):
    game = load(CARDS + TURN % (500, BLIND[0])).new_game(2, 1)
    with pytest.raises(facedown.RuleError, match=r"mod.yaml:15:\d+: .*cannot see"):
        while True:
            game.play("roll")
    assert game.turn == 501
    assert "cannot see" in cli("check mod.yaml").stderr
