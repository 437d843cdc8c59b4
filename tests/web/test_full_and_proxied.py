"""A real server that is full, or stands behind a proxy."""

import json
import shutil
import socket
import sys
from contextlib import ExitStack
from urllib.parse import unquote

import httpx
import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from facedown.master.open_table import MAX_SCREENS
from facedown.web.server.limits import USUAL_LIMITS, Limits, limits_within_reach
from tests.support import saves_folder
from tests.web.in_process import host_client
from tests.web.running import Server
from tests.web.tables import SMALL_MEMORY, new_table, play, saved
from tests.web.tls_proxy import tls_proxy

with_file_limits = pytest.mark.skipif(sys.platform == "win32", reason="It has no such limit.")
TRY_AGAIN = 1013
UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def joining(link):
    return json.dumps({"type": "join", "ticket": unquote(link.partition("#table=")[2])})


def sit(running, link):
    """A screen that needs no thread, and reads no further than the start of its first message."""
    screen, text = socket.create_connection(("127.0.0.1", running.port), 60), joining(link).encode()
    screen.sendall(UPGRADE)
    assert b" 101 " in screen.recv(4096)
    screen.sendall(b"\x81\xfe" + len(text).to_bytes(2) + bytes(4) + text)  # masked with zeros
    assert b'"type":"state"' in screen.recv(64)
    return screen


def test_a_screen_or_a_table_too_many_is_told_to_try_again():
    with host_client(limits=Limits(screens=1, tables=1)) as site:
        form = {"game": "classic-memory", "seats": ["Ann", "Bo"]}
        assert [site.post("/api/start", json={"form": form}).status_code for _ in range(2)] == [
            200,
            409,
        ]
        assert len([*saves_folder().glob("*.json")]) == 1
        with (
            site.websocket_connect("ws://127.0.0.1/ws"),
            site.websocket_connect("ws://127.0.0.1/ws") as second,
        ):
            assert "This server already has 1" in second.receive_json()["reason"]
            assert second.receive()["code"] == TRY_AGAIN
        assert site.master.sockets == 0


@pytest.mark.slow
@with_file_limits
def test_the_stated_number_of_screens_is_reached_from_a_shell_that_allows_few_files():
    if limits_within_reach() != USUAL_LIMITS:
        pytest.skip("This system allows too few open files.")
    with ExitStack() as stack:
        running = Server(*SMALL_MEMORY, before="ulimit -Sn 256")
        stack.callback(running.stop)
        for number in range(2000):
            if number % 25 == 0:
                link = new_table(running, ["Ann", "Bo"])[1]["watch"]
            stack.enter_context(sit(running, link))
        with connect(f"ws://127.0.0.1:{running.port}/ws", proxy=None) as extra:
            assert "already has 2,000 screens" in extra.recv()
        assert httpx.get(running.address, trust_env=False).status_code == 200


@with_file_limits
def test_a_lower_limit_is_stated_and_a_screen_beyond_it_gets_in_later(device):
    with ExitStack() as stack:
        running = Server(*SMALL_MEMORY, before="ulimit -n 170")
        stack.callback(running.stop)
        assert "only 28 screens at 8 tables" in running.process.stdout.readline()
        _, links = new_table(running, ["Ann", "Bo"])
        screens = [stack.enter_context(sit(running, links["watch"])) for _ in range(28)]
        page = device(links["all"])
        expect(page.locator("#notice")).to_have_text(
            "This server already has 28 screens. Trying again…"
        )
        screens[0].close()
        play(page, "flip a1")
        expect(page.locator("#notice")).to_be_hidden()


def test_a_screen_at_a_full_table_says_so_and_gets_in_later(server, device):
    running = server(*SMALL_MEMORY)
    _, links = new_table(running, ["Ann", "Bo"])
    page = device("about:blank")
    with ExitStack() as stack:
        screens = [stack.enter_context(sit(running, links["watch"])) for _ in range(MAX_SCREENS)]
        page.goto(links["all"], wait_until="commit")
        refusal = page.get_by_text("This table already has 32 screens. Trying again…")
        beat = b'{"type":"here","seen":""}'
        for _ in range(300):  # a silent screen would have to make way
            for screen in screens:
                screen.sendall(bytes([0x81, 0x80 | len(beat), 0, 0, 0, 0]) + beat)
            if refusal.is_visible():
                break
            page.wait_for_timeout(100)
        expect(refusal).to_be_visible()
    play(page, "flip a1")


@pytest.mark.skipif(not shutil.which("openssl"), reason="It makes a certificate with openssl.")
def test_a_game_is_played_through_an_https_proxy(server, device):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        front = f"https://games.localhost:{listener.getsockname()[1]}"  # a name for loopback
        running = server(*SMALL_MEMORY, f"--url={front}")
        assert f"{front}/#host={running.key}" in running.process.stdout.readline()
        with tls_proxy(listener, running.port):
            table, links = new_table(running, ["Ann", "Bo"])
            assert links["all"].startswith(f"{front}/#table=")
            play(device(links["all"], ignore_https_errors=True), "flip a1")
    assert saved(table).moves == ["flip a1"]
