"""Laying tiles by touch, by drag and by key, on boards of every shape."""

import json
import math
import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

from facedown import Table, load
from facedown.presenting.stage import Stage
from tests.web.crowds import FAULTS, OPEN_A_SCENE, SHOW, box_of, state_of
from tests.web.tables import bounds_of, cell, middle_of, new_table, saved

MODS = Path(__file__).with_name("mods")
PHONE, LAPTOP = (390, 844), (1280, 800)
NAMES = ["Ann", "Bo"]
OPEN = OPEN_A_SCENE.replace("choose() {}", "choose: (move) => (window.sent ??= []).push(move)")
# Every legal move that presses can reach, and any other that they would send.
REACH_ALL = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const [turn, mirror] = ["Turn", "Mirror"].map((name) => all(`[data-key="laying ${name}"]`)[0]);
    const found = new Set();
    for (const tile of all("[data-step=tile]")) {
        tile.click();
        for (const place of all("[data-step=place]")) {
            tile.click();
            place.click();
            for (let press = 0; press < (mirror ? 14 : 6); press++) {
                found.add(all(".confirm")[0].dataset.move);
                (press === 6 ? mirror : turn).click();
            }
        }
    }
    return [...found].filter(Boolean);
}"""


class Shown:
    """A game that the test plays, on a page that only notes the moves that it would send."""

    def __init__(self, page, game, moves):
        self.page, self.table = page, Table(load(MODS / f"{game}.yaml"), NAMES, seed=1)
        self.chance = random.Random(1)
        page.wait_for_selector(".lost")
        page.evaluate(OPEN, box_of(self.table.ruleset))
        self.play(moves)

    def play(self, moves=1):
        for _ in range(moves):
            self.table.play(self.chance.choice(self.legal))
        now = vars(Stage(self.table, [self.table.seat]).now())
        self.page.evaluate(
            f"(state) => ({SHOW})(JSON.parse(state))", json.dumps(state_of(self.table, NAMES, now))
        )

    @property
    def legal(self):
        return [each["move"] for each in Stage(self.table, [self.table.seat]).now().view["moves"]]

    @property
    def sent(self):
        return self.page.evaluate("window.sent ?? []")


@pytest.fixture
def show(device, pages):
    return lambda game, size, moves=0, **more: Shown(device(pages, *size, **more), game, moves)


def ghost_of(page):
    keys = page.locator("[data-step=ghost]").evaluate_all("(all) => all.map((c) => c.dataset.key)")
    return [key.split()[2] for key in keys]


def tap(page, piece):
    page.touchscreen.tap(*middle_of(piece))


def drag_by_finger(page, start, end):
    session = page.context.new_cdp_session(page)
    (x, y), (to_x, to_y) = middle_of(start), middle_of(end)
    points = [[{"x": x + (to_x - x) * n / 3, "y": y + (to_y - y) * n / 3}] for n in range(4)]
    kinds = ["touchStart", *["touchMove"] * 3, "touchEnd"]
    for kind, touching in zip(kinds, [*points, []], strict=True):
        if kind == "touchEnd":
            page.wait_for_timeout(200)  # the browser swallows the tap that follows a fling
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touching})


def pass_the_gate(page):
    page.wait_for_selector(".gate button")
    page.keyboard.press("Shift")  # so that no press is taken for the second of a double tap
    page.click(".gate button")


@pytest.mark.chromium("touch")
def test_a_fleet_is_laid_by_finger_in_secret(server, device):
    table, links = new_table(server(str(MODS / "fleet.yaml")), NAMES)
    page = device(links["all"], *PHONE, has_touch=True)
    own, confirm = lambda name: cell(page, f"sea {name} of side 1"), page.locator(".confirm")
    pass_the_gate(page)
    expect(confirm).to_have_text("Choose a place")
    assert page.locator(".choices button").count() == 2
    tap(page, own("j2"))
    assert ghost_of(page) == ["h2", "i2", "j2"]
    for lying in (["j1", "j2", "j3"], ["h2", "i2", "j2"], ["j1", "j2", "j3"]):
        tap(page, page.get_by_role("button", name="Turn", exact=True))
        assert ghost_of(page) == lying
    drag_by_finger(page, own("j1"), own("c4"))
    expect(confirm).to_have_attribute("data-move", "lay ship sea c4 turned 1")
    spot = middle_of(confirm)
    for _ in range(3):
        page.touchscreen.tap(*spot)
    expect(page.locator(".own .card")).to_have_count(1)
    expect(confirm).to_have_text("Choose a place")
    drag_by_finger(page, page.locator("[data-step=tile]"), own("c5"))
    expect(confirm).to_have_text("✕ No fit")
    tap(page, confirm)
    tap(page, own("f8"))
    page.keyboard.press("Shift")
    tap(page, own("f8"))
    assert ghost_of(page) == ["f8", "f9"]
    tap(page, confirm)
    pass_the_gate(page)
    page.wait_for_selector("dialog.hand-over")
    assert page.locator("main .face").count() == 0 and "f8" not in page.text_content("main")
    assert [*saved(table).moves] == ["lay ship sea c4 turned 1", "lay boat sea f8 turned 1"]


def test_the_sea_to_be_pressed_is_the_large_one(show):
    game = show("fleet", PHONE, moves=10)
    page = game.page
    own, rival = (cell(page, f"sea a1 of side {side}") for side in (1, 2))
    assert page.evaluate(FAULTS, 33) == [] and bounds_of(own)["width"] < 20
    assert page.locator(".back").count() == 0
    assert page.locator(".middle .coordinate").all_inner_texts()[-3:] == ["8", "9", "10"]
    shot = page.locator('.middle [aria-label*="unexplored, marked"]')
    assert shot.count() == shot.locator(".writing img").count() == 3
    page.get_by_label("Look at Ann's Sea").click()
    assert bounds_of(own)["width"] > 30 > bounds_of(rival)["width"]
    page.set_viewport_size({"width": 1280, "height": 800})
    expect(page.locator(".middle .plan")).to_have_count(2)
    assert page.evaluate(FAULTS, 33) == []


@pytest.mark.parametrize("name", ["rivers", "patches"])
def test_presses_reach_every_legal_move_and_no_other(show, name):
    game = show(name, PHONE, moves=1)
    assert sorted(game.page.evaluate(REACH_ALL)) == sorted(game.legal)
    assert game.sent == []


def test_keys_lay_a_tile_and_a_screen_reader_is_told(show):
    game = show("patches", LAPTOP, moves=1)
    page, told = game.page, game.page.locator(".unseen")
    page.get_by_label("Hook").and_(page.locator("[data-step=tile]")).first.focus()
    tried = []
    for key in ("Enter", "ArrowDown", "r", "m"):
        page.keyboard.press(key)
        tried.append(page.get_attribute(".confirm", "data-move"))
    assert len({*tried}) == 4 and "mirrored" in tried[-1] and tried[-1] in game.legal
    assert all(word in told.text_content() for word in ("Hook, mirrored", "fits", *ghost_of(page)))
    game.play(0)
    for key in ("Space", "Enter"):
        page.keyboard.press(key)
    assert game.sent == tried[-1:]
    game.play()
    assert (ghost_of(page), told.text_content()) == ([], "")


def test_a_hexagon_takes_what_the_mouse_drops_in_its_corner(show):
    game = show("patches", LAPTOP, moves=2)
    page, dot = game.page, game.page.locator('[data-step=tile][aria-label*="Dot"]').first
    assert page.locator(".writing[data-private]").all_inner_texts() == ["psst"]
    assert "!" in page.locator(".own .writing:not([data-private])").all_inner_texts()
    name = next(move for move in game.legal if " dot " in move).removeprefix("lay dot ")
    box = bounds_of(cell(page, name))
    assert box["height"] / box["width"] == pytest.approx(2 / math.sqrt(3), abs=0.01)
    for down, is_inside in ((0.1, False), (0.9, True)):
        page.mouse.move(*middle_of(dot))
        page.mouse.down()
        across = 0.5 if is_inside else 0.1
        page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"], steps=2)
        page.mouse.up()
        assert (ghost_of(page) == name.split()[1:]) == is_inside
    page.click(".confirm")
    assert game.sent == [f"lay dot {name}"]


def test_a_growing_table_lies_still_and_stays_large_enough(show):
    game = show("rivers", PHONE)
    page, boxes = game.page, []
    for _ in range(12):
        boxes.append(tuple(bounds_of(cell(page, "table 0,0")).values()))
        game.play()
    assert len({*boxes}) <= 4
    game.play(58)
    places, window = page.locator("[data-step=place]"), bounds_of(page.locator(".window"))
    for place in (places.first, places.last):
        page.keyboard.press("Shift")
        place.click()
        assert page.get_attribute(".confirm", "data-move") in game.legal
        assert bounds_of(page.locator("[data-step=ghost]"))["width"] >= 36
    page.get_by_label("See the whole table").click()
    assert bounds_of(page.locator(".plan"))["width"] <= window["width"]
    faces = page.locator(".plan > .cell > .face").evaluate_all(
        "(all) => all.map((f) => f.offsetWidth - f.parentElement.offsetWidth)"
    )
    assert len(faces) == 71 and min(faces) >= 0


def test_a_path_has_its_links(show):
    game = show("forks", PHONE, moves=1)
    page = game.page
    assert page.locator(".links .arrow").count() == 12
    assert page.evaluate(FAULTS, 36) == []
    page.locator("[data-move]").last.click()
    assert game.sent == game.legal[-1:]
