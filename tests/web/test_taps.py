"""A tap does what was meant, once."""

import pytest
from playwright.sync_api import expect

from facedown.table.saves import saves_folder
from tests.support import ruleset
from tests.table.test_undo import FOREST
from tests.web.tables import (
    DOUBLE_TAP_OVER,
    SMALL_MEMORY,
    cell,
    middle_of,
    new_table,
    pairs_of,
    play,
    saved,
)


@pytest.fixture
def sit(server, device):
    def at_one_device(*arguments, seats=("Ann", "Bo"), **more):
        table, links = new_table(server(*arguments), seats)
        page = device(links["all"], **more)
        page.wait_for_selector("[data-move]")
        return table, page

    return at_one_device


def twice(page, locator, how):
    if how == "tap":
        page.mouse.dblclick(*middle_of(locator), delay=40)
    else:
        locator.focus()
        page.keyboard.press("Enter")
        page.keyboard.press("Enter", delay=40)
    page.wait_for_timeout(DOUBLE_TAP_OVER)


@pytest.mark.parametrize("gap", [30, 350])
@pytest.mark.parametrize(
    "by", ["mouse", pytest.param("touch", marks=pytest.mark.chromium("touch"))]
)
def test_a_pair_that_is_tapped_quickly_flips_and_a_third_tap_does_not(sit, by, gap):
    table, page = sit(*SMALL_MEMORY, "--pace=1.5", has_touch=True)
    page.emulate_media(reduced_motion="no-preference")
    for spot in [middle_of(cell(page, name)) for name in ("a2", "b2", "c2")]:
        (page.touchscreen.tap if by == "touch" else page.mouse.click)(*spot)
        page.wait_for_timeout(gap)
    page.wait_for_selector('main[data-position]:not([data-position="1.0"]) [data-move]')
    assert saved(table).moves == ["flip a2", "flip b2"]


@pytest.mark.parametrize("how", ["tap", "Enter"])
def test_show_me_twice_spends_no_look_and_the_screen_is_handed_back(sit, write, how):
    table, page = sit(write(FOREST))
    play(page, "use forest", "peek a1")
    page.wait_for_timeout(DOUBLE_TAP_OVER)
    twice(page, page.get_by_text("Show me"), how)
    assert saved(table).moves == ["use forest", "peek a1"]
    play(page, "peek b1", "swap")
    expect(page.locator("dialog")).to_contain_text("Everyone may look again")
    assert page.locator(".cell").count() == 0
    page.wait_for_timeout(DOUBLE_TAP_OVER)
    page.get_by_text("We are all looking").click()
    expect(page.locator(".story")).to_have_text("Ann may have swapped a1 and b1.")


@pytest.mark.parametrize("how", ["tap", "Enter"])
def test_a_double_press_drafts_once_and_undoes_once(sit, how):
    table, page = sit("grand-tour")
    twice(page, page.locator("[data-move]").first, how)
    assert len(saved(table).moves) == 1
    play(page, "draft tidewater/water", "draft tidewater/forest")
    page.keyboard.press("Shift")
    twice(page, page.get_by_text("Undo"), how)
    assert len(saved(table).moves) == 2
    expect(page.locator(".story")).to_contain_text("Bo takes back a move")


def test_a_held_enter_makes_one_move_and_the_focus_stays(sit):
    table, page = sit("plains-walker", "--seed=1")
    cell(page, "b2").focus()
    for pause in (600, 50, 50, 600, 50):
        page.keyboard.down("Enter")
        page.wait_for_timeout(pause)
    page.keyboard.up("Enter")
    page.wait_for_selector('main[data-position="1.0"]')
    assert saved(table).moves == ["flip b2"]
    expect(page.locator(":focus")).to_have_attribute("data-key", "cell b2")
    page.keyboard.press("ArrowRight")
    expect(page.locator(":focus")).to_have_attribute("data-move", "flip c2")


def test_tapping_on_after_the_last_tile_leaves_the_result_to_be_seen(sit):
    _, page = sit(*SMALL_MEMORY)
    pairs = pairs_of(ruleset("classic-memory", pairs=4))
    play(page, *(f"flip {name}" for pair in pairs for name in pair))
    again = page.locator("dialog.end").get_by_text("Play again")
    spot = middle_of(again)
    for _ in range(5):
        page.mouse.click(*spot)
        page.wait_for_timeout(DOUBLE_TAP_OVER)
    expect(page.locator("dialog.end h2")).to_have_text("Ann wins!")
    assert len([*saves_folder().glob("*.json")]) == 1
    again.click()
    expect(page.locator("[data-move]")).to_have_count(8)


def test_a_double_tap_starts_one_game(server, device):
    page = device(server(*SMALL_MEMORY).lobby)
    start = page.get_by_role("button", name="Start")
    start.scroll_into_view_if_needed()
    twice(page, start, "tap")
    page.wait_for_selector("[data-move]")
    assert len([*saves_folder().glob("*.json")]) == 1
