"""A server's bots think in other processes, and nobody waits for them."""

import asyncio
import gc
import json
import multiprocessing
import os
import pickle
import random
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from types import ModuleType

import psutil
import pytest
from websockets.sync.client import connect

from facedown import RuleError, SetupError, Table
from facedown.loading.library import Library
from facedown.master.messages import Screen
from facedown.table.seats import BotError
from facedown.web.server.bots import processes
from facedown.web.server.bots.hosting import BotHost, BotSetup
from facedown.web.server.bots.remote_bot import bots_in_other_processes
from facedown.web.server.bots.sights import pack, unpack
from facedown.web.server.threaded_master import ThreadedMaster
from facedown_plugins.bots.players import Adult
from facedown_plugins.bots.study.study import study_of
from tests.generated.mods import ModWriter
from tests.generated.test_generated_mods import loaded
from tests.support import saves_folder
from tests.web import odd_bots
from tests.web.in_process import host_client
from tests.web.tables import ask, new_table

slow = pytest.mark.slow
GAMES = [
    "cambio",
    "dark-maze",
    "go-fish",
    "grand-tour",
    "high-country",
    "orchard-memo",
    "ring-race",
]


@pytest.fixture(scope="module")
def library():
    return Library({"odd": odd_bots})


def until(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def held_at(gate):
    """The process in which a bot has come to this gate."""
    path = Path(f"at-{gate}")
    return int(until(lambda: path.exists() and path.read_text()))


def played(ruleset, bots, save, choose=lambda table: table.begin_thought().move()):
    """The save after some moves."""
    with Table(ruleset, [f"bot:{each}" for each in bots], seed=7, save=save) as table:
        while table.bot_to_move and len(table.moves) < 30:
            table.play(choose(table))
    return Path(save).read_text()


def played_here(ruleset, bots, save):
    return played(ruleset, bots, save, Table.bot_move)


@pytest.mark.parametrize(
    ("games", "bots"),
    [
        (["plains-walker"], ["dreamer", "random", "child:effort=5"]),
        pytest.param(GAMES, ["expert:effort=60", "adult"], marks=slow),
    ],
)
def test_the_moves_and_the_save_are_those_of_bots_in_this_process(library, games, bots):
    rulesets = [library.load(game) for game in games]
    with bots_in_other_processes():
        there = [played(each, bots, f"{each.id}-there.json") for each in rulesets]
    assert there == [played_here(each, bots, f"{each.id}-here.json") for each in rulesets]


@slow
def test_the_sights_of_mods_that_nobody_wrote_arrive_whole():
    for seed in range(150):
        chance = random.Random(seed)
        if (ruleset := loaded(ModWriter(chance).mod())) is None:
            continue
        far_rules = pickle.loads(pickle.dumps(ruleset)).rules
        with suppress(RuleError):
            game = ruleset.new_game(1 + seed % 4, seed)
            for _ in range(20):
                near = game.sight(game.seat)
                far = unpack(pack(near), far_rules)
                assert far.view() == near.view()
                assert far.imagine(1).to_json() == near.imagine(1).to_json()
                if game.result:
                    break
                game.play(chance.choice(game.legal_moves()))


def test_tables_of_one_game_share_one_study(library):
    host = BotHost()
    study_of.cache_clear()
    for number in range(2):
        ruleset = library.load("classic-memory")
        game = ruleset.new_game(2, number)
        setup = BotSetup(pickle.dumps(ruleset), "adult", 0, number, Adult.settings)
        host.call(number, "create", setup)
        host.call(number, "observe", game.events(0))
        for _ in range(2):
            assert host.call(number, "choose", pack(game.sight(0))).move in game.legal_moves()
    assert study_of.cache_info().misses == 1


def test_what_travels_does_not_depend_on_what_the_seat_never_saw(library):
    ruleset = library.load("classic-memory")
    games = [ruleset.new_game(2, seed) for seed in (1, 2)]
    assert pack(games[0].sight(0)) == pack(games[1].sight(0))
    for game in games:
        game.play("flip a1")
    assert pack(games[0].sight(0)) != pack(games[1].sight(0))


@slow
def test_a_bots_faults_read_as_they_do_in_this_process(library):
    def messages():
        with pytest.raises(SetupError) as refusal:
            Table(library.load("plains-walker"), ["Ann", "bot:adult:fading=2"])
        with pytest.raises(BotError) as failure:
            Table(library.load("plains-walker"), ["bot:faulty", "Ann"], seed=1).bot_move()
        return str(refusal.value), str(failure.value)

    with bots_in_other_processes():
        there = messages()
    assert there == messages()


@slow
def test_a_bot_goes_on_when_its_process_dies_or_another_bot_kills_it(library):
    ruleset, bots = library.load("plains-walker"), ["gated", "adult"]
    expected = played_here(ruleset, bots, "here.json")
    Path("choosing").touch()
    with ThreadPoolExecutor() as threads, bots_in_other_processes():
        there = threads.submit(played, ruleset, bots, "there.json")
        psutil.Process(held_at("choosing")).kill()
        with pytest.raises(BotError, match=r"'fatal'.*keeps ending"):
            Table(ruleset, ["bot:fatal", "Ann"]).bot_move()
        Path("choosing").unlink()
        assert there.result() == expected


@pytest.mark.parametrize("fault", ["pickled", pytest.param("imported", marks=slow)])
def test_a_plugin_that_cannot_travel_thinks_here(monkeypatch, capsys, fault):
    plugin = ModuleType("made_on_the_spot")
    plugin.facedown_bots = odd_bots.facedown_bots
    if fault == "imported":
        monkeypatch.setitem(sys.modules, plugin.__name__, plugin)
    ruleset, bots = Library({"odd": plugin}).load("plains-walker"), ["gated", "gated"]
    with bots_in_other_processes():
        there = played(ruleset, bots, "there.json")
    assert there == played_here(ruleset, bots, "here.json")
    assert capsys.readouterr().err.count(f"cannot be {fault}") == 1


@slow
def test_a_thought_that_nobody_wants_is_ended(library, monkeypatch):
    monkeypatch.setattr(processes, "GRACE_SECONDS", 0)
    Path("choosing").touch()
    with ThreadPoolExecutor() as threads, bots_in_other_processes():
        table = Table(library.load("plains-walker"), ["bot:gated", "bot:random"])
        threads.submit(table.begin_thought().move)
        thinker = held_at("choosing")
        table.reseat(0, "Ann")
        until(lambda: not psutil.pid_exists(thinker))
        table.play("flip a1")
    until(lambda: not multiprocessing.active_children())


@pytest.fixture(params=["here", pytest.param("elsewhere", marks=slow)])
def site(request, library):
    """A server's routes, with its bots in its own process or in others."""
    with ExitStack() as stack:
        if request.param == "elsewhere":
            stack.enter_context(bots_in_other_processes())
        client = stack.enter_context(host_client(library=library))
        for gate in ("seating", "observing", "choosing"):
            stack.callback(Path(gate).unlink, missing_ok=True)

        def join(table, role):
            screen = stack.enter_context(client.websocket_connect("ws://127.0.0.1/ws"))
            screen.send_json({"type": "join", "ticket": client.keys.ticket(table, role)})
            screen.state = screen.receive_json()
            return screen

        def set_up(*seats, game="grand-tour"):
            return client.post("/api/start", json={"form": {"game": game, "seats": seats}}).json()[
                "table"
            ]

        client.join, client.set_up = join, set_up
        yield client


def act(screen, **request):
    screen.send_json({**request, "position": screen.state["position"]})
    screen.state = screen.receive_json()


def make_a_move(screen):
    act(screen, type="move", move=screen.state["now"]["view"]["moves"][0]["move"])


def save_of(table):
    return json.loads((saves_folder() / f"{table}.json").read_text())


def test_a_thinking_bots_seat_can_be_given_away_and_its_move_is_dropped(site):
    Path("choosing").touch()
    table = site.set_up("bot:gated", "Ann")
    ann = site.join(table, "1")
    held_at("choosing")
    assert site.join(table, "watch").state["type"] == "state"
    site.post("/api/give_seat", json={"table": table, "seat": 0, "to": "bot:random"})
    while ann.receive_json()["position"] == "0.0":
        pass  # the new bot moves while the old one is still thinking
    Path("choosing").unlink()
    site.join(table, "watch")
    assert len(save_of(table)["moves"]) == 1 and save_of(table)["seats"][0]["bot"] == "random"


def test_an_undo_does_not_wait_for_a_thought_and_leaves_no_trace_of_it(site):
    Path("choosing").touch()
    table = site.set_up("Ann", "bot:gated")
    ann = site.join(table, "0")
    make_a_move(ann)
    held_at("choosing")
    act(ann, type="undo")
    assert save_of(table)["moves"] == []
    Path("choosing").unlink()
    make_a_move(ann)
    while not ann.receive_json()["now"]["view"]["moves"]:
        pass
    assert save_of(table)["bots"] == {"1": len(save_of(table)["moves"]) - 1}


def test_a_server_that_stops_during_a_thought_reports_nothing(library, caplog):
    async def serve():
        master = ThreadedMaster(library, pace=0)
        table = Table(library.load("plains-walker"), ["bot:gated", "Ann"], save=True)
        table.close()
        with master.connected(screen := Screen(), lambda *_: None):
            ticket = master.keys.ticket(table.path.stem, "1")
            await master.receive(screen, {"type": "join", "ticket": ticket})
            await asyncio.to_thread(held_at, "choosing")
        master.close()

    Path("choosing").touch()
    with bots_in_other_processes():
        asyncio.run(serve())
    gc.collect()  # asyncio reports a failure that nobody has asked for only now
    assert caplog.messages == []


@pytest.mark.parametrize("gate", ["seating", "observing"])
def test_a_bot_that_is_slow_to_sit_down_holds_up_no_other_table(site, gate):
    ann = site.join(site.set_up("Ann", "bot:random"), "0")
    Path(gate).touch()
    with ThreadPoolExecutor() as threads:
        slow_table = threads.submit(site.set_up, "Bo", "bot:gated")
        held_at(gate)
        make_a_move(ann)
        assert ann.receive_json()["position"] == "2.0" and not slow_table.done()
        Path(gate).unlink()


@slow
@pytest.mark.skipif(sys.platform == "win32", reason="It sends signals.")
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGTERM", "SIGINT", "SIGINT SIGINT"])
def test_processes_start_late_give_way_and_end_quietly_with_the_server(server, ending):
    running = server("plains-walker", stderr=subprocess.PIPE)
    own = psutil.Process(running.process.pid)
    new_table(running, ["Ann", "Bo"])
    assert own.children() == []
    table, _ = new_table(running, ["bot:expert:effort=9000000"] * 2)
    [ticket, *_] = (each["ticket"] for each in ask(running, "links", {"table": table})["links"])
    with connect(f"ws://127.0.0.1:{running.port}/ws", proxy=None, max_queue=None) as screen:
        screen.send(json.dumps({"type": "join", "ticket": ticket}))
        screen.recv()
        children = own.children()
        assert max(each.nice() for each in children) > own.nice()
        screen.recv()  # a bot has moved, and the next thought is under way
        for name in ending.split():
            os.kill(own.pid, getattr(signal, name))
            time.sleep(0.02)  # or the system makes one signal of two
        _, complaints = running.process.communicate(timeout=60)  # its children hold these open too
    assert complaints == ""
