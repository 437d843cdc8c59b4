"""What a page fetches, shows and plays."""

import io
from collections import Counter
from pathlib import Path

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.presenting.test_moments import GAME, MOO
from tests.recordings import recording
from tests.support import picture
from tests.terminal.test_names import face_up_game
from tests.web.tables import cell, new_table, play
from tests.web.test_without_reading import EARS, PROMPTS, SOUNDS, WORDS, press, switch

# Notes the length of each recording that starts. As in any browser, none can before a press.
RECORDER = """
    window.played = [];
    const begin = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () {
        played.push(Math.round(this.buffer.duration * 100));
        begin.call(this);
    };
    let isPressed = false;
    addEventListener("pointerdown", () => (isPressed = true), true);
    const state = Object.getOwnPropertyDescriptor(BaseAudioContext.prototype, "state").get;
    Object.defineProperty(BaseAudioContext.prototype, "state", {
        get() { return isPressed ? state.call(this) : "suspended"; },
    });
"""


@pytest.fixture
def sit(server, device, write):
    write(recording(5), "moo.wav")

    def at_a_table(game, *roles):
        _, links = new_table(server(write(game)), ["Ann", "Bo"], apart="all" not in roles)
        pages = [device("about:blank", 800, 700) for _ in roles]
        for page, role in zip(pages, roles, strict=True):
            page.add_init_script(EARS + RECORDER)
            page.goto(links[role])
            page.wait_for_selector("main[data-position]")
        return pages

    return at_a_table


def has_played(page, *lengths):
    page.wait_for_function(f"() => played.length >= {len(lengths)}")
    return page.evaluate("played") == [*lengths]


def test_a_flipped_sound_plays_for_all_and_is_named_only_where_it_cannot(sit):
    ann, bo, spectator = sit(GAME % (MOO, "flip"), "0", "1", "watch")
    play(ann, "flip a1")
    assert has_played(ann, 5) and "moo" not in ann.locator("main").inner_html()
    press(ann, cell(ann, "a1"))
    assert has_played(ann, 5, 5)
    bo.get_by_role("button", name="Listen").click()
    assert has_played(bo, 5)
    expect(cell(spectator, "a1")).to_contain_text("moo")
    press(spectator, spectator.locator("h1"))
    switch(ann, SOUNDS)
    expect(cell(ann, "a1")).to_contain_text("moo")
    play(bo, "flip b1")
    expect(cell(ann, "b1")).to_contain_text("moo")
    assert has_played(spectator, 5) and has_played(ann, 5, 5)
    expect(spectator.locator("main")).not_to_contain_text("moo")


def test_a_secret_sound_plays_on_its_own_device_and_not_on_a_shared_one(sit):
    game = GAME % (MOO, "peek, flip")
    ann, bo = sit(game, "0", "1")
    press(bo, bo.locator("h1"))
    play(ann, "peek a1")
    expect(bo.locator("[data-peeked]")).to_have_count(1)
    assert has_played(ann, 5) and bo.evaluate("played") == []
    (shared,) = sit(game, "all")
    play(shared, "peek a1")
    press(shared, shared.get_by_role("button", name="Show me"))
    expect(cell(shared, "a1")).to_contain_text("moo")
    assert shared.evaluate("played") == [] and shared.locator(".listen").count() == 0


def test_a_tile_that_is_a_move_can_be_heard_without_making_it(sit):
    (page,) = sit(GAME % (MOO, "flip, {pick: {face: up}}"), "0")
    play(page, "flip a1")
    press(page, page.locator("[data-move] .listen"))
    assert has_played(page, 5, 5)
    expect(page.locator("main")).to_have_attribute("data-position", "1.0")


def test_a_sound_that_the_browser_cannot_play_shows_its_name(sit, write):
    write(b"\x1a\x45\xdf\xa3 cut short", "moo.webm")
    (page,) = sit(GAME % (MOO.replace("wav", "webm"), "flip"), "0")
    play(page, "flip a1")
    expect(cell(page, "a1")).to_contain_text("moo")


def test_a_names_language_goes_with_it_to_the_voice_the_story_and_the_rules(sit):
    turn = "{flip: {as: one}}, {name: {trait: art}}, {flip: {}, prompt: Find $named now}"
    (page,) = sit(GAME % ("name: der Hund, language: de", turn), "0")
    switch(page, WORDS, PROMPTS)
    play(page, "flip a1")
    expect(page.locator(".story [lang=de]")).to_have_text("der Hund")
    expect(cell(page, "a1").locator("[lang=de]")).to_have_text("der Hund")
    play(page, "name der-hund")
    page.wait_for_function("() => said.some(([text]) => text === 'now')")
    said = page.evaluate("said")
    assert [voice for text, voice in said if "hund" in text.lower()] == ["de-DE"] * 3
    assert said[-1] == ["now", "en-GB"]
    press(page, page.get_by_label("Rules"))
    expect(page.locator(".rulebook [lang=de]")).to_have_text("der Hund")


def corners(size):
    """Black, with a red square in each corner."""
    image = Image.new("RGB", size)
    for x, y in ((x, y) for x in (0, size[0] - 60) for y in (0, size[1] - 60)):
        ImageDraw.Draw(image).rectangle((x + 20, y + 20, x + 40, y + 40), "red")
    image.save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def red_spots(png):
    image, spots = Image.open(io.BytesIO(png)).convert("RGB"), 0
    red = Image.new("L", image.size)
    red.putdata(
        [
            255 * (r > 200 and g < 60)
            for r, g in zip(*map(Image.Image.tobytes, image.split()[:2]), strict=True)
        ]
    )
    while (at := red.tobytes().find(255)) >= 0:
        ImageDraw.floodfill(red, divmod(at, red.width)[::-1], 0)
        spots += 1
    return spots


def test_every_corner_of_a_picture_shows_on_the_screen_and_on_paper(server, device, write, cli):
    tiles = [
        f"{{name: A caption, art: a, picture: {write(corners(size), f'{n}.png')}, {more}}}"
        for n, size in enumerate(((500, 200), (200, 500), (300, 300)))
        for more in ("label: false", "traits: {points: 3}")
    ]
    game = write(face_up_game([]).replace("[]", f"[{', '.join(tiles)}]"))
    page = device(new_table(server(game), ["Ann"])[1]["all"])
    expect(page.locator(".cell[data-move]")).to_have_count(6)
    assert red_spots(page.locator(".grid").screenshot()) == 24
    cli("print", game, "-o sheets.html")
    page.goto("about:blank")
    page.set_content(Path("sheets.html").read_text("utf-8"))
    assert red_spots(page.locator(".front").first.screenshot()) == 24


@pytest.mark.chromium("way to watch the cache")
def test_each_file_is_fetched_once_before_play_and_no_script_runs(server, device, write):
    script = "<script>localStorage.setItem('ran', 1)</script>"
    write(f'<svg xmlns="http://www.w3.org/2000/svg">{script}</svg>', "a.svg")
    write(picture("red"), "b.png")
    write(recording(1), "b.wav")
    tiles = (
        "[{name: A, picture: a.svg, copies: 2}, {name: B, picture: b.png, sound: b.wav, copies: 2}]"
    )
    running = server(write(f"{{extends: classic-memory, tiles: {tiles}}}"))
    page, answers = device("about:blank"), []
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.responseReceived", lambda event: answers.append(event["response"]))

    def fetched():
        files = (each for each in answers if "/api/media/" in each["url"])
        return Counter(each["url"] for each in files if not each["fromDiskCache"])

    page.goto(new_table(running, ["Ann", "Bo"])[1]["all"])
    page.wait_for_selector("[data-move]")
    before = fetched()
    play(page, "flip a1", "flip b1")
    page.reload()
    page.wait_for_selector("[data-move]")
    assert fetched() == before and {*before.values()} == {1} and len(before) >= 3
    for drawing in (address for address in before if address.endswith(".svg")):
        page.goto(drawing)
    page.goto(running.address)
    assert page.evaluate("localStorage.getItem('ran')") is None


def test_a_file_that_stalls_is_cancelled_and_asked_for_again(server, device):
    page, held, cancelled = device("about:blank"), [], []
    page.clock.install()
    page.route("**/api/media/*", lambda route: held.append(route), times=1)
    page.on("requestfailed", lambda request: cancelled.append(request.url))
    with page.expect_response("**/api/media/*"):
        page.goto(new_table(server("orchard-memo"), ["Ann"])[1]["all"])
    page.clock.fast_forward(7000)
    page.wait_for_selector("[data-move]")
    assert cancelled.count(held[0].request.url) == 1
