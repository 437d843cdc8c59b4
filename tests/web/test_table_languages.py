"""A table says nothing that has bypassed the catalogue, and lies the same way in every language."""

import random

import pytest
from playwright.sync_api import expect

from facedown import load
from facedown.loading.merging.catalog import data_folder
from tests.made_up_language import TAG, bypassing, install
from tests.web.crowds import GAMES
from tests.web.running import Server
from tests.web.tables import SMALL_MEMORY, ask, bounds_of, cell, new_table
from tests.web.test_without_reading import EARS

NAMES = ["Ann", "Bo"]
PRESSES = 12
MADE_UP_AND_ALOUD = f"""
    for (const name of ["prompts", "words"]) localStorage.setItem(`switch ${{name}}`, "on");
    localStorage.setItem("language", "{TAG}");
    speechSynthesis.getVoices().push({{ lang: "{TAG}", name: "{TAG}", localService: true }});
"""
# `shown` gets each text and label, however briefly it stands. Languages go by their own names.
EYES = """
    window.shown = new Set();
    new MutationObserver(() => {
        for (const part of document.querySelectorAll("title, body *:not(noscript, option)")) {
            if (!document.querySelector("main")) break;
            for (const node of part.childNodes) shown.add(node.data ?? "");
            for (const name of ["aria-label", "title", "alt"])
                shown.add(part.getAttribute(name) ?? "");
        }
    }).observe(document, { subtree: true, childList: true });
"""
# Passes whatever covers the table. Else it confirms a tile that is tried, or presses any offer.
PRESS = """(chance) => {
    const find = (selector) => [...document.querySelectorAll(selector)];
    const offers = [
        ".gate button, dialog:not(.end) .primary, dialog.end",
        ...["[data-move].confirm", '[data-step="ghost"][data-fits="false"]', '[data-step="place"]',
            "[data-move], [data-step]"].map((each) => `main[data-position] :is(${each})`),
    ].map(find).find((found) => found.length);
    offers?.[Math.floor(chance * offers.length)].click();
    return Boolean(offers);
}"""


def open_table(running, device, game, *size):
    seats = NAMES[: load(game).rules.players.most]
    table = ask(running, "start", {"form": {"game": game, "seats": seats}})
    page = device("about:blank", *size)
    page.add_init_script(EARS + MADE_UP_AND_ALOUD + EYES)
    page.goto(ask(running, "links", {"table": table["table"]})["links"][0]["url"])
    return page


def press_on(page, presses):
    chance = random.Random(1)
    for _ in range(presses):
        page.wait_for_function(PRESS, arg=chance.random())


def english_at(page):
    said = page.evaluate("said")
    texts = [*page.evaluate("[...shown]"), *(text for text, _ in said)]
    assert said and len(texts) > 20
    return sorted(text for text in texts if bypassing(text, NAMES))


@pytest.fixture(scope="module")
def lobby(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FACEDOWN_HOME", str(tmp_path_factory.mktemp("home")))
        install()
        running = Server()
    yield running
    running.stop()


@pytest.mark.parametrize("game", GAMES)
def test_all_that_is_shown_labelled_or_spoken_is_translated(lobby, device, game):
    page = open_table(lobby, device, game, 360, 640)
    press_on(page, PRESSES)
    for button in (".goal", ".company", ".bar > button:nth-last-child(2)"):
        page.locator(button).dispatch_event("click")
    assert english_at(page) == []
    assert {voice for _, voice in page.evaluate("said")} == {TAG}


def test_a_lost_connection_is_told_in_the_devices_language(server, device):
    running = server("cambio")
    page = device(new_table(running, NAMES, apart=True)[1]["0"], locale="de")
    expect(page.get_by_role("group", name="44 Karten")).to_be_attached()
    running.process.kill()
    expect(page.locator("#notice")).to_contain_text("Die Verbindung ist weg. Neuer Versuch")


def test_the_switch_turns_the_page_round_but_not_the_board(server, device):
    arabic = data_folder() / "locale" / "ar.po"
    arabic.parent.mkdir(parents=True)
    arabic.write_text('msgid "Settings"\nmsgstr "ضبط"\n', encoding="utf-8")
    page = device(new_table(server(*SMALL_MEMORY), NAMES)[1]["all"], 360, 640)
    places = [bounds_of(cell(page, name))["x"] for name in ("a1", "b1")]
    page.get_by_label("Settings").click()
    page.get_by_label("Language").select_option(label="العربية")
    assert bounds_of(page.get_by_label("ضبط"))["x"] < 180
    turned = [bounds_of(cell(page, name))["x"] for name in ("a1", "b1")]
    assert turned == pytest.approx(places, abs=10)


@pytest.mark.parametrize(
    ("game", "options"), [("cambio", {"limit": 12}), ("plains-walker", {"pairs_to_win": 1})]
)
def test_a_german_and_an_arabic_device_play_together(lobby, device, game, options):
    form = {"game": game, "seats": NAMES, "options": options, "apart": True}
    links = ask(lobby, "links", {"table": ask(lobby, "start", {"form": form})["table"]})["links"]
    pages = [device("about:blank", 360, 640, locale=tag) for tag in ("de-AT", "ar-EG")]
    for seat, page in enumerate(pages):
        page.add_init_script(EYES)
        page.goto(next(link["url"] for link in links if link["role"] == str(seat)))
    chance, ending = random.Random(1), "dialog.end"
    for _ in range(3000):
        if not (playing := [page for page in pages if not page.locator(ending).count()]):
            break
        for page in playing:
            page.evaluate(PRESS, chance.random())
            page.wait_for_timeout(20)
    assert not playing
    german, arabic = (" ".join(page.evaluate("[...shown]")) for page in pages)
    assert bypassing(arabic, NAMES) == []
    assert "gewinn" in german
    assert not set(bypassing(german.lower())) & {
        "the",
        "you",
        "your",
        "turn",
        "card",
        "tile",
        "and",
    }
