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
