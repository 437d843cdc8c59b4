import pytest

from facedown.web.server.maker.routes import Maker
from tests.web.in_process import host_client

TOKEN = "0123456789abcdef"
PROJECT = f"/api/maker/{TOKEN}"
PAIRS = [{"faces": [{"text": "dog"}, {"text": "Hund"}]}, {"faces": [{"text": "Owl"}]}]


@pytest.fixture
def host():
    with host_client() as client:
        yield client


def edit(host, **draft):
    draft = {"title": "Zoo", "game": "classic-memory", "pairs": PAIRS, **draft}
    state = host.get(PROJECT).json()
    sent = {"draft": draft, "revision": state["revision"], "edition": state["edition"]}
    return host.post(f"{PROJECT}/draft", json=sent)


def test_every_route_is_for_the_host_alone(host):
    guest = {"Authorization": f"Bearer {host.keys.ticket('table', '0')}"}
    for route in Maker().routes():
        method = "POST" if "POST" in route.methods else "GET"
        assert (
            host.request(method, route.path.format(token=TOKEN), headers=guest).status_code == 403
        )


@pytest.mark.slow
def test_a_stored_game_is_played_as_last_saved_and_can_be_opened(host):
    assert edit(host).json()["faces"][0][1]["words"]["lines"] == ["Hund"]
    for title in ("Zoo", "Farm"):
        edit(host, title=title)
        host.post(f"{PROJECT}/store", json={})
        assert host.post("/api/rules", json={"form": {"game": "zoo"}}).json()["name"] == title
    assert host.get("/api/maker").json() == {"drafts": [], "editable": ["zoo"]}
    assert host.post("/api/maker/open", json={"game": "zoo"}).json() == {"token": TOKEN}


@pytest.mark.parametrize("game", ["opposites", "mod.yaml", "../server-secret"])
def test_only_a_game_of_ones_own_is_opened(host, write, game):
    write("extends: classic-memory\ntiles: [pairs: [a, b]]")
    assert "not among your own" in host.post("/api/maker/open", json={"game": game}).json()["error"]


@pytest.mark.parametrize(
    "draft",
    [
        {"pairs": [{"faces": []}]},
        {"pairs": [{"faces": [{"text": "x" * 81}]}]},
        {"pairs": [{"faces": [{"photo": "../server-secret"}]}]},
        {"pairs": [{"faces": [{"photo": TOKEN, "crop": [0.5, 0, 0.5, 1]}]}]},
        {"pairs": [{"faces": [{"text": "a", "more": {"picture": "/etc/a.png"}}]}]},
        {"pairs": [{"faces": [{"text": "a", "more": {"scene": {"x": 1}, "traits": 3}}]}]},
        {"pairs": PAIRS * 170},
    ],
)
def test_a_faulty_draft_is_refused_and_the_last_one_kept(host, draft):
    edit(host)
    assert edit(host, **draft).status_code == 400
    assert host.get(PROJECT).json()["draft"]["pairs"] == PAIRS


@pytest.mark.slow
def test_the_list_of_games_says_how_each_comes_out(host):
    edit(host, pairs=[{"faces": [{"text": f"a{n}"}, {"text": f"b{n}"}]} for n in range(20)])
    answer = host.get(f"{PROJECT}/games").json()
    sizes = {game["id"]: game["sizes"] for game in answer["fits"]}
    assert "only 16 of the 20 pairs are ever used" in sizes["orchard-memo"][0]["terms"]
    assert [size["most_players"] for size in sizes["picture-lotto"]] == [4, 3]
    assert "go-fish" in {game["id"] for game in answer["misfits"]}


def test_a_game_is_an_installed_one_and_no_file(host, write):
    edit(host, game=write("extends: classic-memory"))
    assert "Choose a game" in host.post(f"{PROJECT}/store", json={}).json()["error"]


def test_a_refused_file_says_why(host):
    assert "not a picture" in host.post(f"{PROJECT}/file", content=b"words").json()["error"]
    assert "empty" in host.post(f"{PROJECT}/list?name=a.csv", content=b"").json()["error"]
    assert host.post(f"{PROJECT}/list", content=b"a\n" * 2**20 + b"b").status_code == 413
    assert host.post("/api/maker/elsewhere/file", content=b"").status_code == 400
