"""Words that were each right by themselves, and wrong together."""

import pytest

import facedown
from tests.plugins.test_zone_words import TABLE, after, arts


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
    game = after(load, "each_tile: {in: hand, art: owl, do: [roll]}")
    for place in (1, 3):
        assert game.view(0)["variables"]["tile"] == [f"hand {place} of side 1"]
        assert game.view(1)["variables"] == {}
        assert game.sight(1).sketch(0).frames[0].cells == 0
        game.play("roll")


@pytest.mark.parametrize(
    ("to", "sizes"),
    [("{hand: next}", [3, 3, 0]), ("{hand: rivals}", [3, 3, 2]), ("{hand: all}", [5, 3, 2])],
)
def test_a_deal_goes_to_the_sides_that_it_names(load, to, sizes):
    game = after(load, f"deal: {{from: deck, to: {to}, count: 2}}")
    assert [len(arts(game, "hand", side)) for side in range(3)] == sizes


def test_one_part_of_a_list_does_not_search_the_zone_of_another(load):
    game = after(load, "mark: {cells: [top: path, face: up], as: x}")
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
