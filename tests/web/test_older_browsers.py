"""The pages are meant for Safari 15.0, which every iPad that has Safari 14 can be updated to."""

import re
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

import facedown.web
from tests.table.test_undo import FOREST
from tests.web.crowds import FAULTS
from tests.web.tables import bounds_of, new_table, play

WEB = Path(facedown.web.__file__).parent
FOLDERS = (WEB / "static", WEB / "workshop" / "static")
SUPPORTS = re.compile(r"@supports[^{]*\{(?:[^{}]*\{[^{}]*\})*\s*\}")
NEWER_STYLES = {
    "a container unit": r"\dcq(w|h|i|b|min|max)\b",
    "a container query": r"@container",
    "a dynamic viewport unit": r"\d[dsl]v(h|w|min|max)\b",
    ":has": r":has\(",
    "a variable in a backdrop": r"::backdrop[^{]*\{[^}]*var\(",
    "user-select with no prefix": r"(?<!-webkit-user-select: none;)\n +user-select",
    "appearance with no prefix": r"(?<!-webkit-appearance: none;)\n +appearance",
    "nesting": r"(?m)^ *[^@\s][^{}\n]*\{[^{}]*\{",
    "a list that one newer selector voids": r",[^{};]*:(focus-visible|modal)|:focus-visible[^{]*,",
    "a range in a media query": r"@media[^{]*[<>]",
    "a newer function or keyword": r"color-mix|oklch|light-dark|subgrid|@layer|@property|\bsafe ",
}
NEWER_SCRIPTS = {
    "a lookbehind": r"\(\?<[=!]",
    "a static block": r"\bstatic \{",
    "a newer method": r"\.(toSorted|toReversed|toSpliced|with|findLastIndex|groupBy|fromAsync"
    r"|withResolvers|union|intersection|difference|isWellFormed|requestSubmit|showPicker"
    r"|checkVisibility|showPopover|randomUUID|canParse|roundRect)\(",
    "a newer object": r"\b(OffscreenCanvas|BroadcastChannel|CompressionStream|requestIdleCallback"
    r"|AbortSignal\.(timeout|any)|\.inert)\b",
    "a newer selector": r":has\(|:modal",
    "a dialog that dialog.js does not open": r"""h\(\s*["`]dialog[."`](?!\$)""",
}
AS_IN_SAFARI_15 = """
    for (const name of ["showModal", "close"]) delete HTMLDialogElement.prototype[name];
    delete Object.hasOwn;
    delete Array.prototype.at;
    delete Array.prototype.findLast;
    delete window.structuredClone;
"""


def found_in(text, patterns):
    return [what for what, pattern in patterns.items() if re.search(pattern, text)]


def styles_for_all(text):
    return SUPPORTS.sub("", re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL))


def sources(pattern):
    paths = (path for folder in FOLDERS for path in folder.rglob(pattern))
    return {path.relative_to(WEB).as_posix(): path.read_text(encoding="utf-8") for path in paths}


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        (".a {\n  width: 5cqw;\n}", "a container unit"),
        (".a {\n  top: 0;\n  .b {\n  }\n}", "nesting"),
        ("a::backdrop {\n  background: var(--felt);\n}", "a variable in a backdrop"),
        (".a {\n  user-select: none;\n}", "user-select with no prefix"),
        ("@supports (a: b) {\n  .a {\n    top: 1dvh;\n  }\n}\n.a:has(b) {\n}", ":has"),
    ],
)
def test_the_search_finds_newer_styles(style, fault):
    assert found_in(styles_for_all(style), NEWER_STYLES) == [fault]


def test_newer_styles_are_only_an_extra():
    faults = {
        name: found_in(styles_for_all(text), NEWER_STYLES)
        for name, text in sources("*.css").items()
    }
    assert {name: found for name, found in faults.items() if found} == {}


def test_scripts_use_nothing_newer_than_what_is_supplied():
    scripts = sources("*.js")
    faults = {name: found_in(text, NEWER_SCRIPTS) for name, text in scripts.items()}
    assert {name: found for name, found in faults.items() if found} == {}
    # Safari runs a module's importers too early if it awaits at its top level.
    awaiting = (name for name, text in scripts.items() if re.search(r"(?m)^\w[^>\n]*await ", text))
    assert {Path(name).name for name in awaiting} <= {"main.js"}
    for page in sources("*.html").values():
        assert page.index("/static/polyfills.js") < page.index('type="module"')


@pytest.fixture
def older(device):
    """Opens a page without the newer methods, and without the styles that are only an extra."""

    def without_extras(route):
        path = WEB / route.request.url.split("/", 3)[3]
        route.fulfill(body=styles_for_all(path.read_text("utf-8")), content_type="text/css")

    def open_page(url):
        page = device("about:blank", 768, 950)
        page.add_init_script(AS_IN_SAFARI_15)
        page.route("**/static/**/*.css", without_extras)
        page.route("**/static/*.css", without_extras)
        page.goto(url)
        return page

    return open_page


def test_a_hand_over_hides_everything_and_names_fit_their_tiles(server, older, write):
    _, links = new_table(server(write(FOREST)), ["Ann", "Bo"])
    page = older(links["all"])
    play(page, "use forest", "peek a1")
    expect(page.locator("dialog.by-hand")).to_contain_text("Only Ann")
    page.evaluate("document.querySelector('main').style.background = '#0f0'")
    colours = Image.open(BytesIO(page.screenshot())).convert("RGB").getcolors(1 << 20)
    assert not any(green > 100 > red + blue for _, (red, green, blue) in colours)
    page.keyboard.press("Escape")
    page.keyboard.press("Shift")
    page.get_by_text("Show me").click()
    line = page.locator(".cell .name span").first
    expect(line).to_be_visible()
    tile = bounds_of(page.locator(".cell[data-peeked]"))
    assert 0.25 * tile["width"] < bounds_of(line)["width"] < tile["width"]
    assert page.evaluate(FAULTS) == []
    assert page.locator(".backdrop").count() == 0


def test_the_lobby_starts_a_game_and_a_form_in_a_dialog_is_sent(server, older):
    page = older(server("orchard-memo").lobby)
    page.get_by_role("button", name="Start").click()
    page.wait_for_selector("[data-move]")
    for part in (".company", "dialog.players li button", ".pictures :text('🐙')", "text=That's me"):
        page.keyboard.press("Shift")
        page.locator(part).first.click()
    expect(page.locator(".mover")).to_have_text("🐙")


def test_a_browser_that_cannot_read_the_scripts_says_so(server, device):
    page = device("about:blank", tolerates_errors=True)
    page.route("**/dom.js", lambda route: route.fulfill(body="#", content_type="text/javascript"))
    page.goto(server().lobby)
    expect(page.locator("#app")).to_contain_text("too old for Facedown")
