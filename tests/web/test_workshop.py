from pathlib import Path

import pytest
from starlette.testclient import TestClient

from facedown.authoring.workshop.bench import Bench
from facedown.authoring.workshop.watching import WatchedMod
from facedown.engine.game import zone_view
from facedown.loading.library import Library
from facedown.loading.merging.mix import Mix
from facedown.master.keys import LinkKeys
from facedown.web.server import app as ordinary
from facedown.web.server.threaded_master import ThreadedMaster
from facedown.web.workshop.app import create_app

HERE = "http://127.0.0.1:8737"
MOD = """\
name: <b>Tiny</b>
players: {min: 2, max: 3}
tiles: [{name: Owl, copies: 2}, {name: Fox, copies: 2}]
dice: {die: [sun, moon]}
turn:
  - roll: {as: sky}
  - flip: {count: 2, as: up}
  - if: {same: $up}
    collect: $up
    else: [turn_down]
end:
  - {when: {at_most: [tiles_left, 0]}, winners: {most: pairs}}
"""
API = [
    ("GET", "/api/workshop/version"),
    ("GET", "/api/workshop/box"),
    ("GET", "/api/media/{name}"),
    ("GET", "/api/workshop/state"),
    ("POST", "/api/workshop/actions"),
]


def bearing(key):
    return {"Authorization": f"Bearer {key}"}


@pytest.fixture
def shop(write):
    bench, keys = (
        Bench(WatchedMod(Library(), write(MOD), Mix()), None, None, 1),
        LinkKeys(b"secret"),
    )
    client = TestClient(create_app(bench, keys), base_url=HERE, headers=bearing(keys.host))
    client.keys, client.bench = keys, bench
    client.act = lambda **action: client.post("/api/workshop/actions", json=action)
    client.state = lambda eyes="all": client.get(f"/api/workshop/state?eyes={eyes}").json()
    return client


def test_only_the_host_s_key_opens_the_workshop(shop):
    assert {route.path for route in shop.app.routes if "api" in route.path} == {p for _, p in API}
    for key in ("", "wrong", shop.keys.ticket("table", "0"), shop.keys.ticket("table", "all")):
        for method, path in API:
            body = {"do": "scenario", "name": ""}
            assert shop.request(method, path, headers=bearing(key), json=body).status_code == 403
    assert not Path("mod.scenarios.yaml").exists()
    assert (
        shop.get("/api/workshop/state", headers={"Origin": "http://else.test"}).status_code == 403
    )
    assert shop.post("/api/lobby", json={}).status_code == 404


def test_an_ordinary_server_has_none_of_it_even_for_its_host():
    master = ThreadedMaster(Library(), pace=0)
    with TestClient(ordinary.create_app(master), base_url=HERE) as site:
        for method, path in [*API, ("GET", "/workshop/main.js"), ("GET", "/static/workshop/")]:
            assert site.request(method, path, headers=bearing(master.keys.host)).status_code == 404


def test_a_seat_s_eyes_see_what_that_seat_does(shop):
    for eyes, seat in (("0", 0), ("1", 1), ("onlooker", None)):
        assert shop.state(eyes)["game"]["view"] == zone_view(shop.bench.game, seat)
    assert all(held["tile"] for held in shop.state()["game"]["view"]["zones"][0]["places"])


def test_bad_requests_are_refused_and_change_nothing(shop):
    before = shop.state()
    for action, words in (
        ({"do": "fly"}, "A request is JSON"),
        ({"do": []}, "A request is JSON"),
        ({"do": "go", "position": "3"}, "A request is JSON"),
        ({"do": "play", "move": "roll", "version": "old"}, "moved on"),
        ({"do": "play", "move": "flip a1", "version": before["version"]}, "not a move now"),
        ({"do": "roll", "die": "dye", "face": "sun"}, "Did you mean 'die'?"),
        ({"do": "bots", "bot": "nobody", "on": True}, "Unknown bot"),
        ({"do": "deal", "players": 9, "seed": ""}, "2 to 3 players"),
        ({"do": "deal", "players": 2, "seed": "x"}, "whole number"),
    ):
        answer = shop.act(**action)
        assert answer.status_code == 400 and words in answer.json()["error"]
    assert shop.post("/api/workshop/actions", content=b"[").status_code == 400
    assert shop.state() == before


def test_the_box_asks_for_a_sentence_where_the_rulebook_has_no_plain_one(shop, write):
    assert shop.get("/api/workshop/box").json()["sentences_wanted"] == []
    write(MOD.replace("{same: $up}", "((pairs + 1) * 2 - turns) * 3 > 1"))
    while not shop.bench.follow_files():
        pass
    [asked] = shop.get("/api/workshop/box").json()["sentences_wanted"]
    assert asked["place"]["line"] == 8 and "rulebook" in asked["message"]


def test_a_new_game_and_bots_to_its_end(shop):
    shop.act(do="deal", players=3, seed=str(2**100))
    while shop.act(do="bots", bot="random", on=True).json()["goes_on"]:
        pass
    game = shop.state()["game"]
    assert (game["seed"], len(game["names"]), game["is_over"]) == (str(2**100), 3, True)
    assert shop.act(do="scenario", name="").json()["failure"] == ""


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "needs a RULESET"),
        ("nothing.yaml", "no file"),
        ("classic-memory --players 99", "not 99"),
    ],
)
def test_wrong_usage_starts_no_workshop(cli, arguments, words):
    result = cli("serve --workshop --no-browser --port 0", arguments)
    assert result.exit_code == 2 and words in result.stderr


def test_an_author_s_session_in_a_browser(server, device, write, cli):
    from playwright.sync_api import expect

    def at(position):
        expect(page.locator("main.workshop")).to_have_attribute("data-position", str(position))

    page = device(server(write("turn: ["), "--workshop", "--seed=1").lobby)
    table, alerts = page.frame_locator("iframe"), page.locator(".alerts")
    expect(alerts).to_contain_text("There is no game yet")
    write(MOD)
    expect(page.locator("h1")).to_have_text("<b>Tiny</b>")
    expect(table.locator("[data-face-down]")).to_have_count(4)

    page.get_by_label("Next roll of the die").select_option("moon")
    expect(page.locator("[data-set]")).to_be_visible()
    table.locator("[data-move=roll]").click()
    table.locator("[data-move='flip a1']").click()
    at(2)
    expect(page.locator(".panel")).to_contain_text("a1 not on offer: it is already face up")
    page.get_by_role("button", name="Player 2", exact=True).click()
    expect(table.locator(".back")).to_have_count(3)
    page.get_by_role("tab", name="State").click()
    expect(page.locator("tr", has_text="$sky")).to_contain_text("moon")

    write(MOD.replace("count: 2", "cuont: 2"))
    expect(alerts.locator("mark")).to_have_text("cuont")
    at(2)
    write(MOD.replace("count: 2", "not: a1"))
    expect(alerts).to_contain_text("Move 2, “flip a1”, no longer goes")
    write(MOD)
    at(2)
    page.keyboard.press("ArrowLeft")
    at(1)

    page.get_by_role("button", name="To the end").click()
    expect(table.locator(".prompt")).to_contain_text("win")
    page.get_by_role("button", name="Write as a scenario").click()
    expect(page.locator("dialog")).to_contain_text("next_roll: {die: moon}")
    assert "1 scenario" in cli("check mod.yaml").stdout
    expect(page.locator("[data-sound]")).to_contain_text("1 scenario passes")
    write(MOD.replace("count: 2", "not: a1"))
    expect(alerts).to_contain_text("1 of 1 scenario fails")
    expect(alerts.locator(".finding")).to_contain_text("Scenario 'Workshop game 1'")
    expect(page.locator("[data-sound]")).to_have_count(0)
