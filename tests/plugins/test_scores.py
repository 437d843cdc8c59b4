"""What a track and a ranking make of numbers at their edges."""

import pytest

from tests.support import finished

TRACK = """
    tiles: []
    dice: {die: [1]}
    tracks: {score: %s}
    turn: [roll, advance: {track: score, by: %d}]
    end: [{when: {at_least: [turns, 3]}, winners: everybody}]
"""


@pytest.mark.parametrize(
    ("track", "by", "position"),
    [
        ("{}", -2, -6),
        ("{start: -1}", -2, -7),
        ("{}", 10**9, 3 * 10**9),
        ("{min: 0}", -2, 0),
        ("{min: -5}", -2, -5),
        ("{length: 4, start: 3}", -2, 0),
        ("{length: 4}", 2, 4),
    ],
)
def test_a_track_stops_only_at_the_ends_that_it_has(load, track, by, position):
    game = finished(load(TRACK % (track, by)).new_game(1, 1))
    assert game.view(0)["tracks"] == {"score": position}


AVERAGE = """
    players: {min: 1, max: 2}
    tiles: [{name: Debt, copies: 4, traits: {points: %d}}]
    turn: [flip: {as: new}, choose: {keep: [collect: $new], drop: [discard: $new]}]
    end: [{when: {at_most: [tiles_left, 2]}, winners: %s}]
"""
MEAN = "{divide: [total: points, tiles]}"


def played(ruleset, *choices):
    game = ruleset.new_game(len(choices), 1)
    while game.result is None:
        game.play(game.legal_moves()[0])
        game.play(choices[game.seat])
    return game.result


@pytest.mark.parametrize("points", [-3, 3])
@pytest.mark.parametrize(
    "winners",
    [
        "{most: MEAN}",
        "{fewest: MEAN}",
        "{most: {minus: [MEAN, best_rival: MEAN]}}",
        "{most: {minus: [MEAN, {lowest: {numbers: MEAN, among: all}}]}}",
        "{sides: {fewest: MEAN}}",
        "{sides: {where: {at_most: [MEAN, 9]}}}",
    ],
)
def test_a_side_whose_score_divides_by_0_ranks_last(load, winners, points):
    result = played(load(AVERAGE % (points, winners.replace("MEAN", MEAN))), "drop", "keep")
    assert result.winners == [1] and result.scores[0] == {}


def test_sides_without_a_score_tie(load):
    ruleset = load(AVERAGE % (3, f"{{most: [{MEAN}, seat]}}"))
    assert played(ruleset, "drop", "drop").winners == [1]
    assert played(load(AVERAGE % (3, f"{{most: {MEAN}}}")), "drop").winners == [0]
