"""Words that were each right by themselves, and wrong together."""

from itertools import islice

import pytest

import facedown
from facedown.plugin import Belief
from tests.plugins.test_zone_words import TABLE, after, arts, seats_in_turn
from tests.support import belief_is_true, finished, random_play


@pytest.mark.parametrize(
    "then", ["disclose: $bid", "{if: {anyone: {where: {is: [$bid, 1]}}}, say: Low}"]
)
def test_a_move_that_used_another_sides_secret_cannot_be_undone(load, then):
    steps = f"each_side: [name: {{among: [1, 2], secret: true, as: bid}}], {then}"
    table = facedown.Table(load(TABLE % steps), ["Ann", "Bo"])
    table.play("name 1")
    assert table.undo_seat == 0
    table.play("name 2")
    assert table.undo_seat is None


def test_a_loop_over_a_secret_selection_keeps_it_secret(load):
    game = after(load, "for_each: {tile: {in: hand, art: owl}, do: [roll]}")
    for place in (1, 3):
        assert game.view(0)["variables"]["tile"] == [f"hand {place} of side 1"]
        assert game.view(1)["variables"] == {}
        assert game.sight(1)._known.frames[0].cells == 0
        game.play("roll")


@pytest.mark.parametrize(
    ("to", "sizes"),
    [("{hand: next}", [3, 3, 0]), ("{hand: rivals}", [3, 3, 2]), ("{hand: all}", [5, 3, 2])],
)
def test_a_deal_goes_to_the_sides_that_it_names(load, to, sizes):
    game = after(load, f"deal: {{from: deck, to: {to}, count: 2}}")
    assert [len(arts(game, "hand", side)) for side in range(3)] == sizes


def test_one_part_of_a_list_does_not_search_the_zone_of_another(load):
    game = after(load, "set: {x: [top: path, face: up]}")
    assert game.view(0)["variables"]["x"] == ["path 6"]


def test_only_your_own_pawn_lifts_your_lock(load):
    steps = (
        "put: {marker: pawn, at: path}, {if: {equal: [turns, 0]}, lock: {in: road, until: pawn}}"
    )
    game, locked = after(load, steps), []
    for _ in range(4):
        locked.append(game.view(0)["zones"][1]["places"][0]["locked"])
        game.play("roll")
    assert locked == [True, True, True, False]


@pytest.mark.parametrize(
    "more", ["turn: [play_next: next, roll]", "turn: [roll, end_round]\nround: {}"]
)
def test_teammates_take_turns_however_play_is_passed_on(load, write, more):
    write(TABLE % "roll", "base.yaml")
    assert seats_in_turn(load(f"extends: base.yaml\n{more}").new_game(4, 1), 6) == [
        0,
        1,
        2,
        3,
        0,
        1,
    ]


@pytest.mark.parametrize(
    ("steps", "seats"),
    [
        ("{if: {equal: [turns, 0]}, each_side: {of: next, do: [last_turns]}}", [0, 2, 0]),
        ("last_turns, {if: {equal: [turns, 1]}, reverse: }", [0, 1, 2]),
        ("last_turns, play_next: next", [0, 1, 2]),
        ("last_turns, {if: {equal: [turns, 0]}, miss_turn: next}", [0, 2]),
        ("last_turns, {if: {equal: [turns, 2]}, play_again: }", [0, 1, 2, 2]),
    ],
)
def test_every_other_side_has_just_one_last_turn(load, steps, seats):
    rules = load(TABLE.replace("{at_least: [turns, 9]}", "last_turns_over") % steps)
    assert seats_in_turn(rules.new_game(3, 1), 9) == seats


@pytest.mark.parametrize("jump", ["end_turn", "end_round"])
def test_a_trigger_does_not_jump_out_of_the_scoring(load, jump):
    game = load(
        TABLE % "say: hi"
        + "round: {until: {at_least: [turns, {plus: [rounds, 1]}]},"
        + " score: [each_side: [advance: gold]]}\n"
        + f"abilities: {{rush: {{on: advanced, token: false, do: [{jump}]}}}}"
    ).new_game(2, 1)
    game.play("roll")
    view = game.view(0)
    assert (view["round"], [side["tracks"]["gold"] for side in view["sides"]]) == (2, [1, 1])


def test_rounds_with_moves_but_no_turn_are_stopped(load):
    rules = load(TABLE % "roll" + "round: {setup: [roll], until: {equal: [1, 1]}}\nturn_limit: 20")
    assert finished(rules.new_game(2, 1)).result.unfinished


def test_a_deals_condition_is_judged_as_things_stood_then(load):
    game = load("""
        tiles: [{name: Safe, copies: 2}, {name: Pit, copies: 7}]
        markers: {pawn: }
        setup:
          - put: {marker: pawn, at: a1}
          - set: {goal: c3}
          - shuffle: {until: {not: {has: {in: [under: pawn, $goal], art: pit}}}}
        turn: [move: pawn]
        end: [{when: {at_least: [turns, 9]}, winners: nobody}]
    """).new_game(1, 1)
    game.play("pawn b2")
    assert {tuple(game.sight(0).imagine(seed).to_json()["cells"]) for seed in range(5)} == {
        (0, 1, 1, 1, 1, 1, 1, 1, 0)
    }


def test_a_belief_stays_true_as_tiles_go_out_and_come_back(load):
    steps = "discard: {top: deck}, swap: [top: out, {in: road, place: 1}], turn_up: out, "
    rules = load(
        TABLE
        % (
            steps
            + "turn_down: road, send: {top: {of: out, bottom: true}, to: hand, count: seat},"
            + " discard: {top: deck}"
        )
    )
    game, belief, heard = rules.new_game(2, 1), Belief(rules.rules, 2), 0
    for _ in islice(random_play(game, 1), 8):
        events = game.events(0, heard)
        heard += len(events)
        belief.observe(events)
        assert belief_is_true(belief, game)


def test_a_zone_whose_size_is_left_to_chance_is_refused(load):
    with pytest.raises(facedown.ModError, match=r"size of “pond”"):
        load("extends: go-fish\ndeal: {count: 30}\nzones: {pond: {holds: {colour: red}}}")


def test_bottom_puts_a_tile_at_the_start_of_a_hand(load):
    game = after(load, "send: {top: deck, to: hand, bottom: true}")
    assert arts(game, "hand", 0) == ["bat", "owl", "lion", "owl"]


@pytest.mark.parametrize("to", ["area", "out", "road"])
def test_bottom_is_refused_where_it_means_nothing(load, to):
    with pytest.raises(facedown.FacedownError, match=r"mod.yaml:\d+:\d+: 'bottom' is for a pile"):
        after(load, f"discard: road, send: {{top: deck, to: {to}, bottom: true}}")


HIDING = """
players: {min: 2, max: 2}
tiles: [{name: Ship, copies: 2}, {name: Water, copies: 2}, {name: Rock, copies: 2}]
zones: {sea: {shape: line, size: 3, per_side: true, seen_by: owner, holds: {copies: 1}}}
setup:
  - each_side:
      - name: {among: [1, 2, 3], secret: true, as: spot}
      - swap: {cells: [{in: sea, art: ship}, {in: sea, place: $spot}], behind: %s}
turn: [flip: {sea: rivals}]
end: [{when: {has: {sea: rivals, face: up, art: ship}}, winners: achiever}]
"""


def test_a_swap_behind_a_screen_tells_a_rival_nothing(load):
    rules, told = load(HIDING % "sea"), []
    for spot in (1, 2, 3):
        game = rules.new_game(2, 5)
        game.play(f"name {spot}")
        game.play("name 1")
        assert arts(game, "sea", 0)[spot - 1] == "ship"
        told.append((game.view(1), game.events(1), game.legal_moves()))
        for seat in (0, 1):
            belief = Belief(rules.rules, 2)
            belief.observe(game.events(seat))
            assert belief_is_true(belief, game)
    assert told[0] == told[1] == told[2]


def test_a_swap_outside_its_screen_is_an_error(load):
    game = load(HIDING % "{sea: rivals}").new_game(2, 5)
    with pytest.raises(facedown.FacedownError, match=r"mod.yaml:7:\d+: These tiles must be"):
        game.play("name 1")
