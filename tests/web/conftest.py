import os
import re
import shutil

import pytest

from tests.web.proxy import Proxy
from tests.web.running import Server
from tests.web.tables import IN_FIREFOX, KEEP_THE_STORY

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
FIREFOX_SETTINGS = {
    "browser.download.alwaysOpenPanel": False,  # it would take the keyboard
    "media.cubeb.force_mock_context": True,  # in place of a sound card
    "ui.prefersReducedMotion": 1,
}
# Firefox gives these as script errors: a connection that a test cut, and the style `body {}` that
# Playwright adds for a screenshot.
HARMLESS = re.compile("connection to the server at ws:|ws:.* was interrupted|sha256-YjaKGiklmzC6")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)
            item.add_marker(pytest.mark.browser)
        if IN_FIREFOX and (mark := item.get_closest_marker("chromium")):
            item.add_marker(pytest.mark.skip(f"Playwright has no {mark.args[0]} in Firefox."))


@pytest.fixture
def server():
    """Starts servers on loopback, and stops them after the test."""
    started = []

    def start(*arguments, **more):
        started.append(Server(*arguments, **more))
        return started[-1]

    yield start
    for each in started:
        each.stop()


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """The address of a server that is wanted only for the page's own files."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FACEDOWN_HOME", str(tmp_path_factory.mktemp("home")))
        running = Server()
    yield running.address
    running.stop()


@pytest.fixture
def proxy():
    """Puts proxies in front of servers."""
    started = []

    def start(running):
        started.append(Proxy(running.port))
        return started[-1]

    yield start
    for each in started:
        each.close()


@pytest.fixture(scope="module")
def browser():
    names = ("firefox-esr", "firefox") if IN_FIREFOX else ("chromium", "chromium-browser")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("FACEDOWN_REQUIRE_BROWSER") else pytest.skip
        give_up(f"The browser tests need {'Firefox' if IN_FIREFOX else 'Chromium'} on PATH.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if IN_FIREFOX:  # the stock one, through WebDriver BiDi
            yield playwright.firefox.launch(
                channel="moz-firefox", executable_path=path, firefox_user_prefs=FIREFOX_SETTINGS
            )
        else:
            yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def device(browser):
    """Opens a page with storage of its own. A script error fails the test."""
    contexts, errors = [], []

    def open_page(url, width=1280, height=800, tolerates_errors=False, **more):
        contexts.append(
            browser.new_context(
                viewport={"width": width, "height": height}, reduced_motion="reduce", **more
            )
        )
        page = contexts[-1].new_page()
        if not tolerates_errors:
            page.on("pageerror", lambda error: errors.append(error))
        page.add_init_script(KEEP_THE_STORY)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert [error for error in errors if not (IN_FIREFOX and HARMLESS.search(str(error)))] == []
