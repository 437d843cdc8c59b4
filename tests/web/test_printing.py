import re

import pytest

from facedown.web.printing.document import print_sheets
from tests.support import ruleset

RACE = """
tiles: []
zones: {road: {shape: ring, size: 18, title: <i>Road}}
markers: {car: {per_side: true}}
tracks: {fuel: {per_side: true, min: -3, length: 2}, helper: {hidden: true}}
dice: {die: [1, 2, 3]}
turn: [roll]
end: [{when: {at_least: [turns, 4]}, winners: everybody}]
"""


def texts(page, kind):
    return re.findall(rf'class="{kind}[^"]*">([^<]*)', page)


@pytest.mark.parametrize(
    ("name", "tiles", "places"),
    [("picture-lotto", 48, 18), ("cambio", 52, 14), ("ring-race", 36, 24), ("dark-maze", 25, 0)],
)
def test_every_tile_has_a_back_and_every_mat_its_places(name, tiles, places):
    page = print_sheets(ruleset(name), 3)
    assert page.count('<div class="piece">') == 2 * len(texts(page, "name")) == 2 * tiles
    assert len(texts(page, "place")) == places


def test_a_game_with_no_tiles_gets_its_board_pawns_die_and_track(load):
    page = print_sheets(load(RACE), 2)
    assert 'class="sheet"' not in page and "helper" not in page.lower() and "<i>" not in page
    assert texts(page, "step") == [f"{place} \u2192" for place in range(1, 19)]
    assert texts(page, "space") == ["-3", "-2", "-1", "0", "1", "2"]
    assert texts(page, "numeral") == ["1", "2", "3"]
    pawns = re.findall(r'title="car" class="own" style="--side: (\d)".*?>(\d)</b>', page, re.DOTALL)
    assert pawns == [("0", "1"), ("1", "2")]


def test_cards_carry_only_the_numbers_that_count():
    assert "King of hearts<small>points -1" in print_sheets(ruleset("cambio"), 2)
    page = print_sheets(ruleset("go-fish"), 2)
    assert "<small>" not in page and not texts(page, "numbers")


def test_a_track_too_long_to_print_gets_a_table():
    page = print_sheets(ruleset("cambio"), 2)
    assert {"-4", "0", "50"} <= set(texts(page, "space")) and '<table class="pad">' in page
    assert '<table class="pad">' not in print_sheets(ruleset("orchard-memo"), 2)
