import json

import pytest

GOLD = """\
tiles: [{name: Gold, copies: 4, traits: {points: 3}}, {name: Stone, copies: 4}]
tracks: {score: %s}
end: [{when: {at_least: [turns, 6]}, winners: {most: tiles}}]
turn:
  - %s: {as: chosen}
  - %s
  - turn_down: {}
"""
TOTAL = "{if: {at_least: [{total: {trait: points, cells: $chosen}}, 1]}, say: rich}"


def warnings(cli, write, track, first, step):
    report = json.loads(cli("check --json", write(GOLD % (track, first, step))).stdout)
    assert report["ok"]
    return [each["message"] for each in report["warnings"] if each["line"] == 6]


@pytest.mark.parametrize(
    ("first", "step", "message"),
    [
        ("pick", TOTAL, "a hidden tile counts for nothing"),
        ("pick", "{if: {has: {in: $chosen, art: gold}}, say: rich}", "counts for nothing"),
        ("pick", "note: {cells: $chosen, as: kind}", "counts for nothing"),
        ("flip", "advance: {track: score, by: -1}", "take the score track below 0"),
        ("flip", "pick: {empty: true}", "never had anything to act on"),
        ("flip", "swap: $chosen", "never had anything to act on"),
    ],
)
def test_a_rule_that_cannot_do_what_it_says_is_warned_of(cli, write, first, step, message):
    [found] = warnings(cli, write, "{}", first, step)
    assert message in found


@pytest.mark.parametrize(
    ("track", "first", "step"),
    [
        ("{}", "flip", TOTAL),
        ("{}", "peek", TOTAL),
        ("{}", "flip", "take: {art: gold}"),
        ("{min: 0}", "flip", "advance: {track: score, by: -1}"),
        ("{min: -9}", "flip", "advance: {track: score, by: -1}"),
    ],
)
def test_a_sound_one_is_not(cli, write, track, first, step):
    assert warnings(cli, write, track, first, step) == []


def test_a_warning_is_shown_beside_the_error_that_play_hits(cli, write):
    mod = """
        tiles: [{name: Gold}, {name: Stone, copies: 3}]
        zones: {deck: {shape: pile, holds: all}, hand: {shape: hand, per_side: true}}
        setup: [send: {cells: {in: deck, art: gold}, to: hand}]
        pass_over: {not: {has: hand}}
        turn: [pick: {in: hand, as: card}, discard: $card]
        end: [{when: {not: {has: deck}}, winners: achiever}]
    """
    report = json.loads(cli("check --json", write(mod)).stdout)
    [problem], [warning] = report["problems"], report["warnings"]
    assert "passed over" in problem["message"]
    assert warning["line"] == 3 and "cannot see" in warning["message"]
