"""Words that were each right by themselves, and wrong together."""

import pytest

import facedown
from tests.plugins.test_zone_words import TABLE, after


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
