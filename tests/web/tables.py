"""Sets tables up through the host's routes, and acts at them as a player would."""

import os

import httpx
from playwright.sync_api import expect

from facedown import Table
from tests.support import saves_folder

expect.set_options(timeout=30_000)

IN_FIREFOX = os.environ.get("FACEDOWN_BROWSER") == "firefox"
SMALL_MEMORY = ("classic-memory", "--set=pairs=4", "--seed=1")
DOUBLE_TAP_OVER = 450


def ask(running, kind, body):
    answer = httpx.post(
        f"{running.address}/api/{kind}",
        json=body,
        headers={"Authorization": f"Bearer {running.key}"},
        trust_env=False,
        timeout=60,
    )
    return answer.raise_for_status().json()


def new_table(running, seats, apart=False):
    """The table's id, and its links by role."""
    form = {"game": "@served", "seats": seats, "apart": apart}
    table = ask(running, "start", {"form": form})["table"]
    links = ask(running, "links", {"table": table})["links"]
    return table, {link["role"]: link["url"] for link in links}


def saved(table):
    return Table.peruse(saves_folder() / f"{table}.json")


def bounds_of(locator):
    """A page may draw a piece anew while it is being measured, and the old one has no box."""
    for _ in range(5):
        locator.wait_for()
        if box := locator.bounding_box():
            return box
    raise AssertionError(f"{locator} does not stay on the page.")


def middle_of(locator):
    box = bounds_of(locator)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def cell(page, name):
    return page.locator(f'[data-key="cell {name}"]')


def retype(field, text):
    """In Firefox, `fill` alone adds to the number that a field has."""
    for key in ("ControlOrMeta+a", "Backspace"):
        field.press(key)
    field.fill(text)


def play(page, *moves):
    """Makes each move once it glows, and waits for its answer."""
    for move in moves:
        piece = page.locator(f'main[data-position] [data-move="{move}"]')
        piece.wait_for()
        before = page.evaluate("document.querySelector('main').dataset.position")
        page.keyboard.press("Shift")  # so that no press is taken for the second of a double tap
        piece.click()
        expect(page.locator(f'main[data-position="{before}"]')).to_have_count(0)


def pairs_of(ruleset, seed=1):
    """The two cells of each pair."""
    by_art = {}
    for name in ruleset.new_game(2, seed).view(0)["grid"]:
        game = ruleset.new_game(2, seed)
        if f"flip {name}" in game.legal_moves():
            game.play(f"flip {name}")
            by_art.setdefault(game.view(0)["grid"][name]["tile"]["art"], []).append(name)
    return list(by_art.values())


# Notes each sentence of the story line, however briefly it stands.
KEEP_THE_STORY = """
    window.told = [];
    new MutationObserver(() => {
        const text = document.querySelector(".story")?.textContent;
        if (text && text !== told.at(-1)) told.push(text);
    }).observe(document, { subtree: true, childList: true, characterData: true });
"""


def flips_told(page):
    """The cells that the story line has said were flipped since the page was loaded."""
    told = page.evaluate("told")
    return [text.split(" flips ")[1][:2] for text in told if " flips " in text]
