"""An ending fires the moment that it holds, whatever its words say that they read."""

import pytest

from facedown.plugin import Condition, Reads
from tests.support import arranged, plugin


def test_an_ending_that_holds_from_the_start_fires_at_once(load):
    rules = load("{extends: classic-memory, end: [{when: {equal: [sides, 1]}, winners: nobody}]}")
    assert (rules.new_game(1, 1).result.turns, rules.new_game(2, 1).result) == (0, None)


def test_but_not_before_the_set_up_has_had_its_say(load):
    rules = load("""
        extends: classic-memory
        tracks: {lives: }
        setup: [say: hello, advance: {track: lives, to: 3}]
        end: [{when: {at_most: [track: lives, 0]}, winners: nobody}]
    """)
    assert rules.new_game(1, 1).result is None


def test_an_ending_does_not_compare_variables_before_any_is_set(load):
    game = load("""
        extends: classic-memory
        turn: [name: {among: [x, y], as: one}, name: {among: [x, y], as: other}]
        end: [{when: {is: [$one, $other]}, winners: achiever}]
    """).new_game(2, 1)
    for move in ("name x", "name y", "name y", "name y"):
        game.play(move)
    assert game.result.winners == [1]


@pytest.mark.parametrize("hint", [Reads.NOTHING, Reads.AREAS, Reads.TRACKS | Reads.SIDE])
def test_a_wrong_hint_changes_nothing(load, hint):
    class Holds(Condition):
        word, reads = "holds", hint

        def holds(self, state, side):
            return bool(state.areas[side])

    rules = load(
        """
        extends: classic-memory
        turn: [flip: {as: got}, collect: $got, remove: {from: me, to: next}]
        end: [{when: [holds, at_least: [turns, 1]], winners: achiever}]
        """,
        sloppy=plugin(conditions=[Holds]),
    )
    game = arranged(rules, ["flip a1", "remove bison"], grid=[["bison"]])
    assert game.result.winners == [1]


def test_a_total_in_the_grid_is_achieved_by_whoever_acts(load):
    rules = load("""
        tiles: [{name: Gem, copies: 4, traits: {points: 3}}]
        turn: [flip]
        end: [{when: {at_least: [total: {trait: points, cells: {face: up}}, 6]}, winners: achiever}]
    """)
    assert arranged(rules, ["flip a1", "flip b1"]).result.winners == [1]
